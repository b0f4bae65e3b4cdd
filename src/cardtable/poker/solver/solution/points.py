"""A solved spot, to be walked by action and card. Any point that the rules allow has an answer."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self
from weakref import WeakValueDictionary

from cardtable.cards import CARDS, Card, spell
from cardtable.poker.solver.solution import summaries
from cardtable.poker.solver.solution.again import SolvingAgain, is_possible
from cardtable.poker.solver.solution.attempt import Attempt, SolvingProgress, unwatched
from cardtable.poker.solver.solution.cursor import Cursor
from cardtable.poker.solver.solution.saving import write_solved
from cardtable.poker.solver.solution.solved import SolvedSpot
from cardtable.poker.solver.solution.summaries import (
    LockChanges,
    SpotAction,
    SpotCard,
    SpotHand,
    SpotKind,
    SpotPlayer,
)
from cardtable.poker.solver.spots.reading import with_locks
from cardtable.poker.solver.spots.spot import Spot
from cardtable.poker.solver.spots.terms import Locks
from cardtable.poker.solver.tree.amounts import in_units
from cardtable.poker.solver.tree.lines import Line, words_of
from cardtable.support.words import in_megabytes

# A line that is played more often keeps its answer, whose mixes hold the earlier play together.
RARE_LINE = 0.02
_RARE_ACTION = 0.01  # The range that takes a rarer one is mostly what is left of early iterations.
_NEVER = 0.0001
_ROUGH = 2  # Times the accuracy.


class _Arrival(NamedTuple):
    """At a point, before asking whether it is too rough."""

    cursor: Cursor
    frequency: float
    is_assumed: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """One point of the tree. `after` gives those that follow. Nothing is worked out until asked."""

    _whole: SolvedSpot
    _line: Line
    _workers: int | None = None
    before: "Solution | None" = None
    _following: "WeakValueDictionary[str, Solution]" = field(default_factory=WeakValueDictionary)

    @classmethod
    def of(cls, solved: SolvedSpot, workers: int | None = None) -> Self:
        return cls(solved, solved.spot.line, workers)

    def __repr__(self) -> str:
        return f"<Solution on {spell(self.board)}: {', '.join(self.line) or 'the start'}>"

    @property
    def spot(self) -> Spot:
        """As it was asked."""
        return self._whole.spot

    @property
    def accuracy(self) -> float:
        """The exploitability that was asked for."""
        return self._whole.accuracy

    @property
    def exploitability(self) -> float:
        """Of the whole solution, as a share of its first pot."""
        return self._whole.exploitability

    @property
    def exploitability_here(self) -> float:
        """Of the play from here on, between the ranges here, as a share of the pot here."""
        return self.cursor.exploitability

    @property
    def is_rough(self) -> bool:
        return self.exploitability_here > self.rough_above

    @property
    def rough_above(self) -> float:
        return _ROUGH * self._again.accuracy

    @property
    def solved_again(self) -> bool:
        """Were the figures here found afresh, from the ranges here or at a point before?"""
        return self.cursor.solved is not self._whole

    @property
    def range_assumed(self) -> bool:
        """Has the line an action so rare that hands had to be chosen for it?"""
        return self._arrival.is_assumed

    @property
    def iterations(self) -> int:
        return self._whole.iterations

    @property
    def line(self) -> tuple[str, ...]:
        return self._line.steps

    @property
    def board(self) -> tuple[Card, ...]:
        return self._line.board

    @property
    def pot(self) -> float:
        return in_units(self.spot.pot + sum(self._line.position.paid), self.spot.per_unit)

    @property
    def player(self) -> int | None:
        """Who is to act, if anyone is."""
        return None if self._line.position.ending else self._line.position.player

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those that can come now."""
        is_due = self._line.position.ending == "deal"
        return tuple(card for card in CARDS if is_due and card not in self.board)

    @property
    def frequency(self) -> float:
        """How often the line is played, if its cards come."""
        return self._arrival.frequency

    @cached_property
    def players(self) -> list[SpotPlayer]:
        """`ev` is what a player takes from the pot, less what they put in from here."""
        return summaries.players_at(self.cursor)

    @cached_property
    def actions(self) -> list[SpotAction]:
        return summaries.actions_at(self.cursor)

    @cached_property
    def hands(self) -> list[SpotHand]:
        """Those of the player to act, the highest cards first, even if they never come here."""
        return summaries.hands_at(self.cursor)

    @cached_property
    def kinds(self) -> list[SpotKind]:
        """The same by made hand, the best first, and then by draw."""
        return summaries.kinds_at(self.cursor)

    @cached_property
    def next_cards(self) -> list[SpotCard]:
        """For each card that can come, unless one of the ranges is sure to hold it."""
        points = (self.after(card) for card in reversed(self.cards))
        return [
            SpotCard(
                p.line[-1], p.players, p.actions, p.kinds, p.exploitability_here, p.solved_again
            )
            for p in points
            if p.cursor.is_reached
        ]

    @cached_property
    def unlocked(self) -> "Solution | None":
        """The same point of the same spot without its locks, if it has any."""
        if self.before and self.before.unlocked:
            return self.before.unlocked.after(self.line[-1])
        return Solution.of(self._whole.unlocked, self._workers) if self._whole.unlocked else None

    @cached_property
    def changes(self) -> LockChanges | None:
        """What the locks changed here, and what each player gains by them."""
        free = self.unlocked
        return summaries.changes_between(free.cursor, self.cursor) if free else None

    @cached_property
    def cursor(self) -> Cursor:
        """The figures here as arrays, and a way to walk on that never solves again."""
        point = self._arrival.cursor
        if not self.before or not is_possible(point):
            return point
        is_rough = point.frequency < RARE_LINE and point.exploitability > self.rough_above
        return self._again.from_ranges(point) if is_rough or not point.is_reached else point

    def after(self, *steps: str | Card) -> "Solution":
        """The point after these actions and cards, such as "check", "bet 50", "call", "5d"."""
        point = self
        for word in words_of(steps):
            point = point._then(word)
        return point

    def locked(self, locks: Locks, *, progress: SolvingProgress = unwatched) -> "Solution":
        """This point, once the whole spot is solved again with these locks in place of its own."""
        attempt = Attempt.at(
            with_locks(self.spot, locks), self._whole.accuracy, self._workers, progress
        )
        if attempt.spot.locks:
            attempt.unlocked = self._whole.unlocked if self.spot.locks else self._whole.detached()
        return finished(attempt, self._workers, self.line)

    def save(self, path: str | os.PathLike[str], *, whole: bool = False) -> None:
        """From the start, for `open_solution`. Large rivers are kept only if `whole`."""
        write_solved(Path(path), self._whole, whole)

    def _then(self, word: str) -> "Solution":
        line = self._line.then(word)
        fresh = replace(self, _line=line, before=self, _following=WeakValueDictionary())
        return self._following.setdefault(line.steps[-1], fresh)

    @property
    def _again(self) -> SolvingAgain:
        """A solution that was stopped early is solved again only as well as it got."""
        return SolvingAgain(max(self._whole.accuracy, self.exploitability), self._workers)

    @cached_property
    def _arrival(self) -> _Arrival:
        if not (before := self.before):
            return _Arrival(Cursor.at_root(self._whole), 1.0)
        if before.player is None:  # The other cards are not needed, however rough they are.
            so_far = before._arrival
            return so_far._replace(cursor=so_far.cursor.deal(self.board[-1]))
        start, name = before.cursor, self.line[-1]
        if name not in start.actions:
            start = self._again.from_ranges(start, added=self._line.total)
        action = start.actions.index(name)
        point, share = start.play(action), float(start.frequencies[action])
        is_noise = share < _NEVER or (
            share < _RARE_ACTION and point.exploitability > self.rough_above
        )
        if is_assumed := is_noise and start.is_reached:
            point = self._again.with_assumed_range(start, action)
        return _Arrival(point, before.frequency * share, is_assumed or before.range_assumed)


class SolvingStopped(KeyboardInterrupt):
    """Ctrl-C, with what had been found by then."""

    def __init__(self, so_far: Solution) -> None:
        super().__init__()
        self.so_far = so_far


def finished(attempt: Attempt, workers: int | None, line: Sequence[str]) -> Solution:
    """Run the attempt, and give the point after the line."""
    log = logging.getLogger("cardtable")
    log.info("The tree takes %s of memory.", in_megabytes(attempt.solver.memory()))
    try:
        attempt.run(compare=True)
    except KeyboardInterrupt:
        if not (attempt.solver.iterations or attempt.unlocked):
            raise
        so_far = Solution.of(attempt.solved(), workers)
        if so_far.spot.locks != attempt.spot.locks:
            log.warning("notice: it was stopped before the locks were on, so this is without them")
        raise SolvingStopped(so_far.after(*line)) from None
    return Solution.of(attempt.solved(), workers).after(*line)
