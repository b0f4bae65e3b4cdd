"""How each player of a match did."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from cardtable.arena.blocks import Outcome
from cardtable.engine.game import Game
from cardtable.engine.record import FaultKind
from cardtable.intervals import Mean


@dataclass(frozen=True)
class Faults:
    """All of one player's faults of one kind. `message` describes the first."""

    kind: FaultKind
    message: str
    count: int


@dataclass(frozen=True)
class Standing:
    name: str
    wins: int
    win_share: float
    mean_score: float
    interval: tuple[float, float]
    faults: list[Faults]


@dataclass(frozen=True)
class Standings:
    seed: int
    games: int
    players: list[Standing]


class Scorecard:
    """One player's running totals. They are whole numbers, so no rounding depends on order."""

    def __init__(self, name: str, place: int) -> None:
        self._name = name
        self._place = place  # In the list of players, which is its seat in the first rotation.
        self._games = 0
        self._wins_among: Counter[int] = Counter()
        self._deal_scores = Mean()
        self._faults: dict[FaultKind, Faults] = {}

    def add_deal(self, rotations: Sequence[Outcome]) -> None:
        """A deal is one sample: its games share their luck, so they are not independent."""
        score = 0
        for rotation, outcome in enumerate(rotations):
            self._games += 1
            seat = (self._place + rotation) % len(rotations)
            score += outcome.result.scores[seat]
            if seat in outcome.result.winners:
                self._wins_among[len(outcome.result.winners)] += 1
            for fault in outcome.faults:
                if fault.seat == seat:
                    first = Faults(fault.kind, f"game {self._games}: {fault.message}", 0)
                    so_far = self._faults.get(fault.kind, first)
                    self._faults[fault.kind] = replace(so_far, count=so_far.count + 1)
        self._deal_scores.add(score)

    def standing(self, game: Game) -> Standing:
        shares = sum(Fraction(wins, among) for among, wins in self._wins_among.items())
        return Standing(
            name=self._name,
            wins=self._wins_among.total(),
            win_share=float(shares / self._games),
            mean_score=self._deal_scores.total / self._games,
            interval=self._deal_scores.interval(game.score_range(), per=game.players),
            faults=list(self._faults.values()),
        )
