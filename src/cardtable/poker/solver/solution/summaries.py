"""A point of a solution as players read it: by player, action, hand and kind of hand."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from cardtable.cards import Card, spell
from cardtable.poker.ranges.holdings import DRAWS, MADE_HANDS, kind_and_draws
from cardtable.poker.ranges.starting_hands import COMBINATIONS
from cardtable.poker.solver.solution.cursor import Cursor, HeldHands

_NONE = 1e-7  # Beside the likeliest hand. A weight or a chance so small counts as nothing.
_KINDS = [kind for category, kinds in MADE_HANDS.items() for kind in kinds or [category]]


@dataclass(frozen=True)
class SpotPlayer:
    """`realisation` is the EV beside what the equity alone would take of the pot."""

    range: str
    ev: float
    equity: float
    realisation: float | None


@dataclass(frozen=True)
class SpotAction:
    action: str
    frequency: float


@dataclass(frozen=True)
class SpotHand:
    """`weight` is its weight in the range times the chance that it plays this way so far."""

    hand: str
    weight: float
    ev: float
    equity: float
    frequencies: list[float]  # By action.
    action_evs: list[float]


@dataclass(frozen=True)
class SpotKind:
    """Every hand is of one made kind, and may be of any number of draws."""

    kind: str
    is_draw: bool
    share: float
    ev: float
    equity: float
    realisation: float | None
    frequencies: list[float]
    action_evs: list[float]


@dataclass(frozen=True)
class SpotCard:
    """The point after one of the cards that can come."""

    card: str
    players: list[SpotPlayer]
    actions: list[SpotAction]
    kinds: list[SpotKind]
    exploitability_here: float
    solved_again: bool


@dataclass(frozen=True)
class ChangedHand:
    hand: str
    before: list[float]  # By action.
    after: list[float]


@dataclass(frozen=True)
class LockChanges:
    """One point beside the same point without any lock."""

    players: list[SpotPlayer]  # As they were.
    actions: list[SpotAction]
    gains: list[float]  # By player: its EV now, less what that was.
    hands: list[ChangedHand]  # Those that now play otherwise, the largest change first.


def players_at(point: Cursor) -> list[SpotPlayer]:
    players = []
    for player, (text, own) in enumerate(
        zip(point.solved.spot.ranges, point.holdings, strict=True)
    ):
        ev, equity = float(own.chance @ own.ev), float(own.chance @ own.equity)
        players.append(SpotPlayer(text, ev, equity, _realisation(point, player, ev, equity)))
    return players


def actions_at(point: Cursor) -> list[SpotAction]:
    return list(map(SpotAction, point.actions, point.frequencies.tolist()))


def hands_at(point: Cursor) -> list[SpotHand]:
    if point.player is None:
        return []
    own = point.holdings[point.player]
    weights = np.where(own.weight > _NONE * own.weight.max(), own.weight, 0)
    return [
        SpotHand(
            hand=spell(COMBINATIONS[number], ""),
            weight=float(weights[number]),
            ev=float(own.ev[number]),
            equity=float(own.equity[number]),
            frequencies=point.mix[:, number].tolist(),
            action_evs=point.action_evs[:, number].tolist(),
        )
        for number in sorted(np.flatnonzero(own.listed).tolist(), key=_highest_first)
    ]


def kinds_at(point: Cursor) -> list[SpotKind]:
    if (player := point.player) is None:
        return []
    own, board = point.holdings[player], point.board
    members = defaultdict(list)
    for number in _likely(own):
        for name in _holdings(number, board):
            members[name].append(number)

    def summary(kind: str) -> SpotKind:
        hands = members[kind]
        share = float(own.chance[hands].sum())
        parts = own.chance[hands] / share
        ev, equity = float(own.ev[hands] @ parts), float(own.equity[hands] @ parts)
        mix, evs = ((each[:, hands] @ parts).tolist() for each in (point.mix, point.action_evs))
        realisation = _realisation(point, player, ev, equity)
        return SpotKind(kind, kind in DRAWS, share, ev, equity, realisation, mix, evs)

    return [summary(kind) for kind in (*_KINDS, *DRAWS) if kind in members]


def changes_between(before: Cursor, after: Cursor) -> LockChanges:
    were, hands = players_at(before), []
    gains = [now.ev - then.ev for then, now in zip(were, players_at(after), strict=True)]
    if after.player is not None and before.actions == after.actions:
        own = after.holdings[after.player]
        moved = (
            np.abs(after.mix - before.mix).sum(axis=0) / 2 * before.holdings[after.player].listed
        )
        numbers = [
            number for number in sorted(_likely(own), key=_highest_first) if moved[number] > 0.05
        ]
        for number in sorted(numbers, key=lambda n: -round(moved[n] * own.weight[n], 2)):
            mixes = (point.mix[:, number].tolist() for point in (before, after))
            hands.append(ChangedHand(spell(COMBINATIONS[number], ""), *mixes))
    return LockChanges(were, actions_at(before), gains, hands)


def _likely(own: HeldHands) -> list[int]:
    return [*np.flatnonzero(own.chance > _NONE * own.chance.max()).tolist()]


def _realisation(point: Cursor, player: int, ev: float, equity: float) -> float | None:
    fair = equity * point.solved.spot.payouts.at_stake(player, point.position.paid)
    return ev / fair if equity > 1e-4 and fair > 0 else None


@lru_cache(maxsize=2**13)
def _holdings(number: int, board: tuple[Card, ...]) -> tuple[str, ...]:
    return tuple(kind_and_draws(COMBINATIONS[number], board))


def _highest_first(number: int) -> tuple[int, ...]:
    high, low = COMBINATIONS[number]
    return -high.rank, -low.rank, high.suit != low.suit, -high.suit, -low.suit
