"""`cardtable solve push-fold`"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from cardtable.cli.common import flags
from cardtable.cli.common.charts import drawn_chart
from cardtable.cli.common.output import print_json, progress_bar, table
from cardtable.cli.solve.terms import (
    SpotCommand,
    amounts_flag,
    blinds_flag,
    hands_flag,
    measures_flag,
)
from cardtable.display.figures import percent
from cardtable.display.hand_chart import HandChart, Mix
from cardtable.errors import InputError, quoted
from cardtable.poker.ranges.range import Range
from cardtable.poker.ranges.starting_hands import class_of, classes
from cardtable.poker.ranges.text import shortest_text
from cardtable.poker.solver.entry import solve_push_fold
from cardtable.poker.solver.preflop.table import positions_of
from cardtable.support.words import listed

if TYPE_CHECKING:
    from cardtable.poker.solver.push_fold.solving import PushFold, PushFoldDecision


@click.command("push-fold", cls=SpotCommand)
@blinds_flag("--stack", "The shorter of two. Give this or --stacks.")
@measures_flag("--stacks", "Of 2 to 9 seats in the order of acting, so the blinds come last.")
@blinds_flag("--ante", "What each player antes, like 0.125.", 0.0)
@amounts_flag("--prizes", "From first place down, if this is the last table.")
@amounts_flag("--bounties", "For knocking out each seat, or one for all.")
@click.option("--line", metavar="STEPS", help='Show one decision, like "all-in, fold".')
@hands_flag
@flags.workers_flag
@flags.json_flag
def push_fold(line: str | None, hands: Range | None, as_json: bool, **given: Any) -> None:
    """Short stacks, where each player goes all in or folds.

    Stacks are in big blinds, before the blinds and antes are posted.

    \b
    Example: cardtable solve push-fold --stack 10
    """
    asked = None if line is None else _turn_after(line, len(given["stacks"]) or 2)
    with progress_bar("Solving") as progress:
        solved = solve_push_fold(**given, progress=progress)
    if as_json:
        print_json(solved)
        return
    unit = "prize money" if given["prizes"] else "big blinds"
    print("\n\n".join(_parts(solved, asked, {class_of(hand) for hand in hands or ()}, unit)))


def _turn_after(line: str, players: int) -> tuple[int, list[int]]:
    """The seat, and those that are all in."""
    from cardtable.poker.solver.preflop.betting import PreflopState
    from cardtable.poker.solver.preflop.reading import plays_in, read_table

    plays = list(plays_in(PreflopState.at_start(read_table(players, sizes="all-in")), [line]))
    if plays and next((play for play in plays if play.kind != "fold"), plays[0]).kind == "call":
        raise InputError(f"each player goes all in or folds, so {quoted(line)} cannot be played")
    return len(plays), [seat for seat, play in enumerate(plays) if play.kind != "fold"]


def _parts(
    solved: PushFold, asked: tuple[int, list[int]] | None, hands: set[str], unit: str
) -> Iterator[str]:
    from cardtable.poker.solver.push_fold.solving import HeadsUpPushFold

    shown = [each for each in solved.decisions if asked in (None, (each.seat, each.all_in))]
    if not shown:
        raise InputError("nobody has a decision after that line")
    positions = positions_of(len(solved.gains))
    if isinstance(solved, HeadsUpPushFold) and not asked:
        for own, seat, share in zip(
            shown, ("small", "big"), (solved.push, solved.call), strict=True
        ):
            does = "calls with" if own.all_in else "pushes"
            yield f"The {seat} blind {does} {percent(share, 1)} of hands.\n{_chart(own)}"
        yield f"The small blind makes {solved.value:+.3f} big blinds a hand."
    elif asked:
        yield f"{_title(shown[0], positions)} {percent(shown[0].frequency, 1)} of the time."
        yield _chart(shown[0])
    else:
        shown = [each for each in shown if len(each.all_in) < 2 or len(positions) < 4]
        shown.sort(key=lambda each: each.all_in)
        rows = [
            [_title(each, positions), percent(each.frequency, 1), _range(each)] for each in shown
        ]
        yield table(rows, "<><")
    if hands:
        yield f"What going all in gains, in {unit}:"
        names = [each.hand for each in shown[0].hands if each.hand in hands]
        gains = [[f"{h.gain:+z.2f}" for h in each.hands if h.hand in hands] for each in shown]
        rows = [[_title(each, positions), *own] for each, own in zip(shown, gains, strict=True)]
        yield table([["", *names], *rows], "<" + ">" * len(names))
    if asked or isinstance(solved, HeadsUpPushFold):
        yield "Suited hands are above the diagonal."
    if not isinstance(solved, HeadsUpPushFold):
        more = "" if asked else "\nAdd --line for any decision's chart, and --hands for gains."
        yield f"No seat could gain more than {solved.exploitability:.4f} a hand, in {unit}.{more}"


def _title(decision: PushFoldDecision, positions: list[str]) -> str:
    rivals = [positions[seat] for seat in decision.all_in]
    return f"{decision.position} {f'calls {listed(rivals)}' if rivals else 'pushes'}"


def _chart(decision: PushFoldDecision) -> str:
    cells: Mapping[str, Mix] = {h.hand: Mix([1 - h.frequency, h.frequency]) for h in decision.hands}
    return drawn_chart(HandChart(cells, ["fold", "call" if decision.all_in else "push"]))


def _range(decision: PushFoldDecision) -> str:
    names = [each.hand for each in decision.hands if each.frequency >= 0.5]
    return shortest_text({hand: 1.0 for name in names for hand in classes()[name]}) or "nothing"
