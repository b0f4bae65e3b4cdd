"""How each player of a match did."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from cardtable.arena.playing.blocks import PARTS, Outcome
from cardtable.engine.record import FaultKind
from cardtable.support.intervals import Mean

_FORFEIT = "Three such faults forfeit the rest of a block of games, and those count too."
LESSONS = {
    "illegal": "The bot answered with a move that the rules did not allow just then. Its choices "
    "are exactly the legal moves, so test an answer with `answer in choices` before returning it.",
    "crash": "The bot raised an exception, or its process ended. Look for a case that it does not "
    "expect, such as an empty list, a suit that it lacks, or another number of players. "
    + _FORFEIT,
    "timeout": "The bot took too long over a move. Look for a loop that never ends when nothing "
    "fits, and do slow preparation in the constructor, which is allowed longer. " + _FORFEIT,
    "start": "The bot never reached the table. It must build or import without an error, and in "
    "Python hold one subclass of Player that can be made without arguments.",
}


@dataclass(frozen=True)
class Faults:
    """All of one player's faults of one kind. `message` describes the first."""

    kind: FaultKind
    message: str
    count: int


@dataclass(frozen=True)
class LuckAdjusted:
    mean_score: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Standing:
    name: str
    wins: int
    win_share: float
    mean_score: float
    interval: tuple[float, float]
    faults: list[Faults]
    luck_adjusted: LuckAdjusted | None = None


@dataclass(frozen=True)
class Standings:
    seed: int
    games: int
    players: list[Standing]


class FaultCount:
    def __init__(self) -> None:
        self._by_kind: dict[FaultKind, Faults] = {}

    def add(self, outcome: Outcome, seat: int, where: str) -> None:
        for fault in outcome.faults:
            if fault.seat == seat:
                first = Faults(fault.kind, f"{where}: {fault.message}", 0)
                so_far = self._by_kind.get(fault.kind, first)
                self._by_kind[fault.kind] = replace(so_far, count=so_far.count + 1)

    def listed(self) -> list[Faults]:
        return list(self._by_kind.values())


class Scorecard:
    """One player's running totals. They are whole numbers, so no rounding depends on order."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._games = 0
        self._wins_among: Counter[int] = Counter()
        self._deal_scores, self._adjusted = Mean(), Mean()
        self._faults = FaultCount()

    def add_deal(self, rotations: Sequence[Outcome], place: int) -> None:
        """A deal is one sample, since its games share their luck. `place` is the first game's."""
        score = adjusted = 0
        for rotation, outcome in enumerate(rotations):
            self._games += 1
            seat = (place + rotation) % len(rotations)
            score += outcome.result.scores[seat]
            if outcome.luck_adjusted:
                adjusted += outcome.luck_adjusted[seat]
            if seat in outcome.result.winners:
                self._wins_among[len(outcome.result.winners)] += 1
            if outcome.faults:
                self._faults.add(outcome, seat, f"game {self._games}")
        self._deal_scores.add(score)
        if rotations[0].luck_adjusted:
            self._adjusted.add(adjusted)

    def standing(self, score_range: tuple[int, int]) -> Standing:
        shares = sum(Fraction(wins, among) for among, wins in self._wins_among.items())
        return Standing(
            name=self._name,
            wins=self._wins_among.total(),
            win_share=float(shares / self._games),
            mean_score=float(self._deal_scores.total / self._games),
            interval=self._deal_scores.interval(
                score_range, per=self._games // self._deal_scores.count
            ),
            faults=self._faults.listed(),
            luck_adjusted=self._luck_adjusted(score_range) if self._adjusted.count else None,
        )

    def _luck_adjusted(self, score_range: tuple[int, int]) -> LuckAdjusted:
        mean, (least, most) = self._adjusted, score_range
        low, high = mean.interval((least * PARTS, most * PARTS), per=self._games // mean.count)
        return LuckAdjusted(mean.total / self._games / PARTS, (low / PARTS, high / PARTS))
