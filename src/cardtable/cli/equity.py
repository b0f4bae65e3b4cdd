"""`cardtable equity`"""

import dataclasses
import sys
from collections.abc import Sequence
from itertools import pairwise

import click

from cardtable.cli import shared
from cardtable.cli.charts import drawn_chart
from cardtable.cli.output import notice, print_json, share_bar, table
from cardtable.display.figures import percent
from cardtable.display.hand_chart import Figure, HandChart
from cardtable.errors import InputError, printable
from cardtable.poker.equities import prepare
from cardtable.poker.showdown.results import Effort, Equity
from cardtable.poker.variant_names import NAMED, NamedVariant, named_variant
from cardtable.support.words import counted, listed

_VARIANTS = [name for name, game in NAMED.items() if not game.variant.has_draws]


@click.command()
@click.argument("ranges", metavar="RANGE RANGE...", nargs=-1, required=True)
@click.option("--board", default="", metavar="CARDS", help="3, 4 or 5 shared cards.")
@click.option(
    "--variant",
    default="holdem",
    metavar="NAME",
    help=f"The game: {listed(_VARIANTS, 'or')}. The default is holdem.",
)
@click.option("--dead", default="", metavar="CARDS", help="Cards that are out of play.")
@click.option("--exact", is_flag=True, help="Count every deal, however long it takes.")
@click.option("--trials", type=shared.Count(), help="Sample this many deals.")
@click.option("--grid", is_flag=True, help="Show the first range as a 13 by 13 chart.")
@shared.seed_flag
@shared.workers_flag
@shared.json_flag
def equity(
    ranges: Sequence[str],
    board: str,
    variant: str,
    dead: str,
    exact: bool,
    trials: int | None,
    grid: bool,
    seed: int | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Work out each poker player's share of the pot.

    A RANGE is a hand (AhKd) or a list like QQ+,AKs,A5s-A2s,JTo:0.5, or 15%, or random. In Omaha
    and stud it is a player's cards, with x for one that is not known. The answer is exact if that
    takes under about two seconds, and is otherwise sampled.

    \b
    Examples: cardtable equity AhKh "TT+,AQs+" random --board Qh7h2c
              cardtable equity AAxx KsQsJdTd --variant omaha
    """
    game = named_variant(variant)
    if grid and not game.has_ranges:
        raise InputError(f"--grid charts hands of two cards, and is not for {game.title}")
    _spare_numba_its_blas(click.get_current_context())
    effort = Effort(exact or None, trials, seed, workers)
    calculation = prepare(ranges, board, dead, variant, effort)
    _note_split_ranges(ranges)
    try:
        with share_bar("Counting" if calculation.exact else "Sampling") as progress:
            calculation.run(progress)
    except KeyboardInterrupt:
        if calculation.trials:  # Part of a sample is still an answer, unlike part of a count.
            _print(calculation.result(), calculation.boards, game, grid, as_json)
        raise
    _print(calculation.result(), calculation.boards, game, grid, as_json)
    if calculation.is_cut_short:
        notice(
            "notice: these ranges are slow to deal, so sampling stopped above the usual standard "
            "error of 0.020%. A few million --trials reach it, but take much longer."
        )


def _note_split_ranges(ranges: Sequence[str]) -> None:
    """A shell parts a range at its spaces, and leaves a comma hanging."""
    for first, second in pairwise(ranges):
        is_quoted = " " in first + second
        if not is_quoted and (first.endswith((",", ";")) or second.startswith((",", ";"))):
            joined = printable(f"{first} {second}", 60)
            notice(
                f"notice: each argument is a player, so there are {len(ranges)}. "
                f'If "{joined}" is one range, put it in quotes.'
            )
            return


def _spare_numba_its_blas(context: click.Context) -> None:
    """Numba takes a quarter of a second to import this if it can, and our kernels need none."""
    name = "scipy.linalg.cython_blas"
    if name not in sys.modules:
        sys.modules[name] = None  # type: ignore[assignment]
        context.call_on_close(lambda: sys.modules.pop(name))


def _print(result: Equity, boards: int, game: NamedVariant, grid: bool, as_json: bool) -> None:
    if as_json:
        print_json({k: v for k, v in dataclasses.asdict(result).items() if grid or k != "grid"})
        return
    places = 4 if result.exact else 2
    names = ["equity", "scoop", "high", "low"] if game.is_hi_lo else ["equity", "win", "tie"]
    held = "Range" if game.has_ranges else "Hand"
    rows = [["", held, *map(str.title, names), "" if result.exact else "Std error"]]
    for number, player in enumerate(result.players, 1):
        shares = [percent(getattr(player, name), places) for name in names]
        error = "" if result.exact else percent(player.stderr, 3)
        rows.append([str(number), printable(player.range, 36), *shares, error])
    print(table(rows, "><>" + ">" * len(names)))
    each = f" of {boards} boards each" if boards > 1 else ""
    print(
        f"Sampled: {counted(result.trials, 'trial')}{each}, seed {result.seed}."
        if result.trials
        else "Exact."
    )
    if categories := result.players[0].categories:
        rows = [["Ends with", *(f"Player {n}" for n, _ in enumerate(result.players, 1))]]
        for name in categories:
            chances = [player.categories[name] for player in result.players]
            if any(chances):
                rows.append([name.replace("_", " "), *(percent(c) if c else "-" for c in chances)])
        print("\n" + table(rows, "<" + ">" * len(result.players)))
    if grid:
        print("\nPlayer 1's equity in percent. Suited hands are above the diagonal.")
        cells = {name: Figure(f"{100 * share:.0f}", share) for name, share in result.grid.items()}
        print(drawn_chart(HandChart(cells, ranks=len(game.variant.deck) // 4)))
