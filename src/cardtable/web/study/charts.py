"""The charts before the flop, of push or fold and of ranges, and equity."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from msgspec import Struct

from cardtable.errors import InputError, quoted
from cardtable.poker import Range, equity, solve_preflop, solve_push_fold
from cardtable.poker.odds.results import Equity
from cardtable.poker.ranges.starting_hands import classes
from cardtable.poker.ranges.text import shortest_text
from cardtable.poker.solver.preflop.betting import PreflopState
from cardtable.poker.solver.preflop.points import PreflopAction, PreflopHand, PreflopSolution
from cardtable.poker.solver.preflop.shipped import ANTE, RAKE, RAKE_CAP
from cardtable.poker.solver.preflop.table import BLIND
from cardtable.poker.solver.push_fold.solving import PushFold
from cardtable.support.numbers import list_items, read_amount, read_measure, read_whole
from cardtable.support.progress import Progress, no_progress

_KINDS = {
    "plain": "",
    "ante": f" ante={ANTE / BLIND:g}",
    "rake": f" rake={RAKE:g} rake-cap={RAKE_CAP / BLIND:g}",
}


class ChartTable(Struct, frozen=True):
    """A `kind` is plain, ante or rake."""

    players: str = "6"
    stack: str = "100"
    kind: str = "plain"

    @property
    def settings(self) -> str:
        """As a line may begin with them."""
        if self.kind not in _KINDS:
            raise InputError(f"a table is plain, ante or rake, not {quoted(self.kind)}")
        players, stack = read_whole(self.players), read_measure(self.stack)
        return f"players={players} stack={stack:g}{_KINDS[self.kind]}"

    def __str__(self) -> str:
        kind = {"ante": ", antes", "rake": ", raked"}.get(self.kind, "")
        return f"{self.players} players, {self.stack} bb{kind}"


class PushTable(Struct, frozen=True):
    """Each text is as the flag of `solve push-fold` takes it."""

    stacks: str = "10 10"
    ante: str = ""
    prizes: str = ""
    bounties: str = ""


class ChartView(Struct):
    """`steps` are positions and their actions. It `sees_flop` if two players do."""

    steps: list[tuple[str, str]]
    position: str | None
    pot: float
    actions: list[PreflopAction]
    hands: list[PreflopHand]
    notes: list[str]
    sees_flop: bool


class Painting(Struct, frozen=True):
    """A range, and new weights for some of its classes."""

    text: str
    paint: dict[str, float] = {}


class PaintedRange(Struct):
    text: str
    weights: dict[str, float]  # By class.
    combinations: float


class EquityForm(Struct, frozen=True):
    ranges: list[str]
    board: str = ""
    variant: str = "holdem"


@dataclass(frozen=True)
class _Watcher:
    """All are equal, so that a solution is remembered whoever watched it being made."""

    progress: Progress = field(compare=False)


def preflop_start(table: ChartTable, progress: Progress = no_progress) -> PreflopSolution:
    return _preflop_start(table, _Watcher(progress))


def push_or_fold(table: PushTable, progress: Progress = no_progress) -> PushFold:
    return _push_or_fold(table, _Watcher(progress))


@lru_cache(maxsize=8)
def _preflop_start(table: ChartTable, watcher: _Watcher) -> PreflopSolution:
    return solve_preflop(line=f"{table.settings}:", progress=watcher.progress)


@lru_cache(maxsize=8)
def _push_or_fold(table: PushTable, watcher: _Watcher) -> PushFold:
    stacks, prizes, bounties = (
        [*map(read_amount, list_items(text))]
        for text in (table.stacks, table.prizes, table.bounties)
    )
    ante = read_measure(table.ante or "0")
    return solve_push_fold(
        stacks=stacks, ante=ante, prizes=prizes, bounties=bounties, progress=watcher.progress
    )


@lru_cache(maxsize=256)
def preflop_point(table: ChartTable, line: str) -> PreflopSolution:
    """Each point is kept, since one that is off the shipped lines takes seconds."""
    earlier, _, step = line.rpartition(", ")
    return preflop_point(table, earlier).after(step) if line else preflop_start(table)


def steps_to(point: PreflopSolution) -> list[tuple[str, str]]:
    state, steps = PreflopState.at_start(point.state.table), []
    for play in point.plays:
        steps.append((state.table.positions[state.player], str(play)))
        state = state.after(play)
    return steps


def chart_view(table: ChartTable, line: str, progress: Progress) -> ChartView:
    preflop_start(table, progress)
    point, notes = preflop_point(table, line), []
    if point.range_assumed:
        notes.append(
            "This line has an action that the solution hardly ever takes. It was solved again as "
            "if that were taken with the hands that it costs least."
        )
    elif point.position and point.solved_again:
        notes.append("This line was solved again, from the ranges that come to it.")
    state = point.state
    has_chips = all(state.bets[seat] < state.table.stacks[seat] for seat in state.seats)
    sees_flop = not point.position and len(state.seats) == 2 and has_chips
    return ChartView(
        steps_to(point), point.position, point.pot, point.actions, point.hands, notes, sees_flop
    )


def painted(painting: Painting) -> PaintedRange:
    """The classes that are not painted keep their weights, suit by suit."""
    weights = dict(Range(painting.text).items()) if painting.text.strip() else {}
    for name, weight in painting.paint.items():
        if name not in classes() or not 0 <= weight <= 1:
            raise InputError(f"{quoted(name)} cannot be given the weight {weight:g}")
        weights |= dict.fromkeys(classes()[name], weight)
    weights = {hand: weight for hand, weight in weights.items() if weight}
    by_class = {
        name: float(np.mean([weights.get(hand, 0) for hand in hands]))
        for name, hands in classes().items()
    }
    text = shortest_text(weights) if painting.paint else painting.text
    return PaintedRange(text, by_class, float(sum(weights.values())))


def equity_of(question: EquityForm) -> Equity:
    return equity(question.ranges, question.board, variant=question.variant)
