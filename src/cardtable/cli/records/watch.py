"""`cardtable watch`"""

from pathlib import Path

import click

from cardtable.cli.common import flags
from cardtable.cli.common.narration import distinct
from cardtable.cli.common.output import notice
from cardtable.cli.common.signals import closing_before_termination
from cardtable.errors import InputError, printable, quoted
from cardtable.support.words import counted, suggestion

MOST_NOTICES = 5


@click.command()
@click.argument("path", type=flags.FILE)
@click.option("--only", type=flags.INDEX, metavar="N", help="Only this game of a file.")
@click.option("--player", metavar="NAME", help="Only this player's games.")
@click.option("--final", is_flag=True, help="Play the final of a knockout or a course.")
@click.option(
    "--port",
    type=flags.PORT,
    default=0,
    metavar="N",
    help="By default any free one.",
)
@flags.game_files_flag
def watch(path: Path, only: int | None, player: str | None, final: bool, port: int) -> None:
    """Step through recorded games in the browser.

    PATH is the results of a league or a knockout, or anything else that 'replay' reads. All hands
    are open, and no bot is run. Only this machine can connect.

    \b
    Example: cardtable watch cup --final
    """
    from cardtable.course.projector import final_in
    from cardtable.web.serving import server
    from cardtable.web.watching.app import make_app, showing_of
    from cardtable.web.watching.games import games_in

    games = games_in(path, only)
    if games.notices and not games.played:
        raise InputError(games.notices[0])
    played, scoreboard = final_in(path, games) if final else (games.played, None)
    if player is not None:
        names = sorted({name for each in played for name in each.players})
        if names and player not in names:
            raise InputError(f"{quoted(player)} played no game there; {suggestion(player, names)}")
        played = [each for each in played if player in each.players]
    places = {n: each.place for each in played for n in each.numbers if only in (None, n)}
    if not places:
        raise InputError(f"there is no game{'' if only is None else f' {only}'} to watch in {path}")
    for text in games.notices[:MOST_NOTICES]:
        notice(f"notice: {text}")
    app = make_app(showing_of(games, places, scoreboard if only is None else None, distinct))
    with closing_before_termination(), server.listen("127.0.0.1", port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        print(
            f"Watch {counted(len(places), 'game')} of {printable(str(path))} at {address}",
            flush=True,
        )
        notice("Press Ctrl+C to stop.")
        server.server_for(app).run([listener])
