"""`cardtable solve preflop`"""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from cardtable.cli.common import flags
from cardtable.cli.common.charts import drawn_chart
from cardtable.cli.common.output import print_json, progress_bar, table
from cardtable.cli.solve.terms import SpotCommand, blinds_flag, hands_flag, measures_flag
from cardtable.display.figures import percent
from cardtable.display.hand_chart import HandChart, Mix
from cardtable.poker.ranges.range import Range
from cardtable.poker.ranges.starting_hands import class_of
from cardtable.poker.solver.entry import solve_preflop

if TYPE_CHECKING:
    from cardtable.poker.solver.preflop.points import PreflopSolution

_FIGURES = "position", "line", "pot", "frequency", "solved_again", "range_assumed"


@click.command(cls=SpotCommand)
@click.option("--players", type=flags.WHOLE, help="2 to 9. By default 6.")
@blinds_flag("--stack", "Everyone's, before posting. By default 100.")
@measures_flag("--stacks", "Seat by seat, from under the gun to the big blind.")
@blinds_flag("--ante", "What each player antes, like 0.125.", 0.0)
@blinds_flag("--straddle", "What the first seat posts, like 2.", 0.0)
@click.option("--rake", type=flags.MEASURE, default=0.0, help="Of a pot that sees a flop, like 5%.")
@blinds_flag("--rake-cap", "The most that is raked.")
@click.option(
    "--sizes",
    default="",
    metavar="SIZES",
    help='Of the first raise, the second and so on, like "2.5,3; 3x; 2.3x,all-in".',
)
@click.option(
    "--line",
    default="",
    metavar="STEPS",
    help='Show the decision after these, like "fold, raise" or "BTN raise 2.5, SB fold".',
)
@hands_flag
@flags.json_flag
def preflop(hands: Range | None, as_json: bool, **given: Any) -> None:
    """Hold'em before the flop, for 2 to 9 players.

    Amounts are in big blinds. The common tables are solved already, and answer at once.

    \b
    Example: cardtable solve preflop --line "BTN raise, SB fold"
    """
    with progress_bar("Solving") as progress:
        point = solve_preflop(**given, progress=progress)
    names = hands and {class_of(hand) for hand in hands}
    if as_json:
        lists = {name: [*map(asdict, getattr(point, name))] for name in ("actions", "players")}
        lists["hands"] = [asdict(each) for each in point.hands if not names or each.hand in names]
        print_json({name: getattr(point, name) for name in _FIGURES} | lists)
    else:
        print("\n\n".join(_parts(point, names or set())))


def _parts(point: PreflopSolution, asked: set[str]) -> Iterator[str]:
    after = f", after {', '.join(point.line)}" if point.line else ""
    yield f"{len(point.players)} players, pot {point.pot:g}{after}"
    if point.position:
        yield from _decision(point, asked)
    else:
        for seat in point.players:
            if not seat.has_folded:
                text = f"{seat.position} has {seat.range}".replace(",", ", ")
                yield textwrap.fill(text, 100, subsequent_indent="  ")
    gains = ", ".join(f"{seat.position} {seat.gain:.4f}" for seat in point.players)
    notes = [f"What each seat could gain in the whole game, in big blinds a hand: {gains}."]
    if len(point.players) > 2:
        notes.append("With three or more players this is one equilibrium of a model.")
    if point.range_assumed:
        notes.append("The line has an action that is hardly ever taken, so its range is assumed.")
    elif point.solved_again:
        notes.append("This point was solved again, from the ranges here.")
    yield "\n".join(notes)


def _decision(point: PreflopSolution, asked: set[str]) -> Iterator[str]:
    names: Sequence[str] = [each.action for each in point.actions]
    plays = ", ".join(f"{each.action} {percent(each.frequency, 1)}" for each in point.actions)
    cells = {
        each.hand: Mix(each.frequencies, each.weight) for each in point.hands if each.weight > 0.01
    }
    yield f"{point.position} to act: {plays}\n{drawn_chart(HandChart(cells, names))}"
    if not asked:
        yield "Suited hands are above the diagonal. For values, add --hands, like --hands AKs,QQ."
        return
    rows = [["", "Weight", *names]]
    for hand in point.hands:
        if hand.hand in asked:
            pairs = zip(hand.frequencies, hand.action_evs, strict=True)
            figures = [f"{percent(share, 0):>5} {ev:z7.2f}" for share, ev in pairs]
            rows.append([hand.hand, percent(hand.weight, 0), *figures])
    yield "How often each action is taken, and its EV:\n" + table(rows, "<>" + ">" * len(names))
