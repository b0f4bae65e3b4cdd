"""`cardtable match`"""

from collections.abc import Sequence
from pathlib import Path

import click

from cardtable.arena.matches import Match
from cardtable.arena.standings import Standings
from cardtable.cli import shared
from cardtable.cli.output import notice, print_json, progress_bar, table
from cardtable.engine.game import Game
from cardtable.engine.scene import counted


@click.command()
@shared.game_argument
@click.argument("players", metavar="PLAYER...", nargs=-1, required=True)
@click.option("--games", type=shared.Count(), default=1000, help="How many; by default 1,000.")
@shared.options_flag
@shared.seed_flag
@shared.workers_flag
@shared.record_flag
@shared.json_flag
def match(
    name: str,
    players: Sequence[str],
    games: int,
    options: Sequence[str],
    seed: int | None,
    workers: int | None,
    record: Path | None,
    as_json: bool,
) -> None:
    """Measure bots against each other.

    A PLAYER is a built-in bot (random, heuristic), bot.py, bots.py:Class, or a folder that holds
    one such file. Each deal is played once for each rotation of the seats, so that luck cancels.

    \b
    Example: cardtable match tricks my_bot.py heuristic random --games 3000
    """
    game = shared.chosen_game(name, options, len(players))
    with shared.bots_kept_quiet():
        contest = Match(game, players, games, seed, workers)
    if contest.games != games:
        notice(f"Rounded up to {contest.games:,} games, so each deal is played from every seat.")
    with shared.recording(record) as keep:
        try:
            with progress_bar(contest.games, "Playing") as progress, shared.bots_kept_quiet():
                contest.run(progress, keep)
        finally:
            if contest.played and as_json:
                print_json(contest.standings())
            elif contest.played:
                _print_standings(game, contest.standings())
            elif seed is None:
                notice(f"Seed: {contest.seed}")


def _print_standings(game: Game, standings: Standings) -> None:
    rows = [["Player", "Wins", "Win share", f"Mean {game.score_unit}", "95% interval", "Faults"]]
    for player in standings.players:
        low, high = player.interval
        rows.append(
            [
                player.name,
                f"{player.wins:,}",
                f"{player.win_share:.3f}",
                f"{player.mean_score:.3f}",
                f"{low:.3f} to {high:.3f}",
                f"{sum(faults.count for faults in player.faults):,}",
            ]
        )
    print(f"{counted(standings.games, 'game')} of {game.name}, seed {standings.seed}\n")
    print(table(rows, "<>>>>>"))
    for player in standings.players:
        for faults in player.faults:
            print(f"\n{player.name}: {faults.kind} in {counted(faults.count, 'game')}, first in")
            print(f"  {faults.message}")
