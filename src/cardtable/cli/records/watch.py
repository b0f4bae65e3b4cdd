"""`cardtable watch`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice
from cardtable.cli.common.signals import closing_before_termination
from cardtable.cli.records.filters import (
    filter_flags,
    keys_in,
    library_flag,
    library_instead,
    with_games_added,
)
from cardtable.display.sentences import distinct
from cardtable.errors import InputError, printable, quoted
from cardtable.support.words import counted, suggestion
from cardtable.tracker.filters.terms import HandFilter

if TYPE_CHECKING:
    from cardtable.web.watching.app import Showing

MOST_NOTICES = 5


@click.command()
@click.argument("path", type=flags.FILE, required=False)
@library_flag
@click.option("--only", type=flags.INDEX, metavar="N", help="Only this game of a file.")
@click.option("--final", is_flag=True, help="Play the final of a knockout or a course.")
@click.option(
    "--port",
    type=flags.PORT,
    default=0,
    metavar="N",
    help="By default any free one.",
)
@filter_flags
def watch(
    path: Path | None,
    library: Path | None,
    wanted: HandFilter,
    only: int | None,
    final: bool,
    port: int,
) -> None:
    """Step through recorded games in the browser.

    PATH is the results of a league or a knockout, or anything else that 'replay' reads. With no
    PATH, it reads the library that 'import' fills. All hands are open, and no bot is run. Only this
    machine can connect.

    The filters are those of 'stats'. --game PATH.py:CLASS adds a game from a file.

    \b
    Example: cardtable watch cup --final
    """
    from cardtable.web.serving import server
    from cardtable.web.watching.app import make_app, showing_of_hands

    wanted = with_games_added(wanted)
    if final and not path:
        raise InputError("--final needs the PATH of a knockout's results")
    if store := library_instead([path] if path else [], library):
        keys, path = keys_in(store, wanted, only), store.path
        showing = showing_of_hands(keys, lambda key: store.hand(key).record, distinct)
    else:
        assert path
        showing = _showing(path, wanted, only, final)
    app, games = make_app(showing), counted(len(showing.listing.numbers), "game")
    with closing_before_termination(), server.listen("127.0.0.1", port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        print(f"Watch {games} of {printable(str(path))} at {address}", flush=True)
        notice("Press Ctrl+C to stop.")
        server.server_for(app).run([listener])


def _showing(path: Path, wanted: HandFilter, only: int | None, final: bool) -> Showing:
    """A league knows who played in each game, so players alone need no judging."""
    from cardtable.course.projector import final_in
    from cardtable.tracker.filters.picking import Picker
    from cardtable.web.watching.app import showing_of
    from cardtable.web.watching.games import games_in

    needs_judging = bool(wanted.keys() - {"player"})
    if final and needs_judging:
        raise InputError("--final plays every game of the final, so it takes no filters")
    games = games_in(path, only, Picker(wanted).takes if needs_judging else None)
    if not games.played and (games.notices or needs_judging):
        raise wanted.leaves_none("games") if needs_judging else InputError(games.notices[0])
    played, scoreboard = final_in(path, games) if final else (games.played, None)
    if players := wanted.get("player"):
        names = {name.casefold(): name for each in played for name in sorted(each.players)}
        for player in players:
            if names and player.casefold() not in names:
                mend = suggestion(player, sorted(names.values()))
                raise InputError(f"{quoted(player)} played no game there; {mend}")
        asked = {*map(str.casefold, players)}
        played = [each for each in played if asked & {*map(str.casefold, each.players)}]
    places = {n: each.place for each in played for n in each.numbers if only in (None, n)}
    if not places:
        raise InputError(f"there is no game{'' if only is None else f' {only}'} to watch in {path}")
    for text in games.notices[:MOST_NOTICES]:
        notice(f"notice: {text}")
    return showing_of(games, places, scoreboard if only is None else None, distinct)
