"""`cardtable simulate` and `cardtable odds`"""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from cardtable.arena.matches.simulating import Simulation
from cardtable.cli.common import flags
from cardtable.cli.common.figures import plot_flag, present
from cardtable.cli.common.output import progress_bar
from cardtable.errors import InputError
from cardtable.support.progress import counting


@click.command()
@flags.game_argument
@click.option("--games", type=flags.COUNT, default=10_000, help="How many; by default 10,000.")
@flags.options_flag
@flags.seed_flag
@flags.workers_flag
@click.option("--log", is_flag=True, help="Two-match: print a line for each game.")
@click.option(
    "--swaps",
    type=flags.WHOLE,
    metavar="K",
    help="Two-match: shuffle by K random swaps of an ordered deck.",
)
@plot_flag
@flags.json_flag
def simulate(
    name: str,
    games: int,
    options: Sequence[str],
    seed: int | None,
    workers: int | None,
    log: bool,
    swaps: int | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Measure a game itself, with its heuristic bot in every seat.

    Ctrl-C stops it and reports what was played.

    \b
    Example: cardtable simulate two-match --games 1e7 --plot endings.png
    """
    if log and as_json:
        raise InputError("--log writes text, so it cannot go with --json")
    run = Simulation(flags.chosen_game(name, options), games, seed, workers, swaps)
    try:
        with progress_bar("Simulating", hidden=log) as progress:
            run.run(counting(progress, games), sys.stdout.writelines if log else None)
    finally:
        if run.played:
            present(run.study.report(run.seed), as_json, plot)


@click.command()
@flags.game_argument
@flags.options_flag
@plot_flag
@flags.json_flag
def odds(name: str, options: Sequence[str], plot: Path | None, as_json: bool) -> None:
    """Work out the exact odds of two-match.

    \b
    Example: cardtable odds two-match -o piles=9
    """
    game = flags.chosen_game(name, options)
    if (report := game.odds()) is None:
        raise InputError(f"{game.name} has no exact odds: try cardtable simulate {game.name}")
    present(report, as_json, plot)
