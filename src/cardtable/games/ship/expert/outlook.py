"""What each pass promises: the view goes into the kernels, and their figures come out."""

import random
from dataclasses import dataclass
from functools import cache

import numpy as np

from cardtable.cards import CARDS, Suit
from cardtable.games.ship.expert.playouts import HANDS, PLAN, deal_unseen, try_plans
from cardtable.games.ship.rules import HAND_SIZE, ShipView, known_hands
from cardtable.support.kernels.arrays import Floats, Ints
from cardtable.support.kernels.generator import state_from

_MEMORY = 12  # Rounds of passes that say something about a hand as it is now.
_ATTACHMENT = 2.5  # Each card more in a suit makes a player e^this times less ready to pass one.
_WHIM = 0.01  # The chance that a player passes just any card.
_COUNTS = np.arange(HANDS)[:, None] >> 3 * np.arange(4) & 7


@dataclass(frozen=True)
class SuitPlan:
    """Collect `keep`, and pass a card of `give` now."""

    keep: Suit
    give: Suit
    chance: float


def look_ahead(
    view: ShipView, samples: int, rng: random.Random
) -> tuple[list[SuitPlan], list[Suit | None]]:
    """The best plan for each suit held, best first, and the suit that each seat seems to keep."""
    deals = _deals(view, samples, rng)
    held: list[int] = _COUNTS[deals[0, 0]].tolist()
    pairs = [(keep, give) for keep in Suit for give in Suit if held[give] and keep is not give]
    tried = np.array([(keep, give, 0, 0) for keep, give in pairs], PLAN)
    try_plans(state_from(rng.getrandbits(64)), deals, tried, _passing())

    def promise(place: int) -> float:
        keep, give = pairs[place]  # When nothing looks like winning, long suits still come first.
        return float(tried["worth"][place]) / samples + 0.001 * (held[keep] - held[give] / 4)

    plans: dict[Suit, SuitPlan] = {}
    for place in sorted(range(len(pairs)), key=promise, reverse=True):
        keep, give = pairs[place]
        plans.setdefault(give, SuitPlan(keep, give, float(tried["share"][place]) / samples))
    means = np.roll(_COUNTS[deals].mean(axis=0), view.seat or 0, axis=0).tolist()
    return [*plans.values()], [Suit(m.index(max(m))) if max(m) >= 3.5 else None for m in means]


def _deals(view: ShipView, samples: int, rng: random.Random) -> Ints:
    """Hands that could be out, by seat from the viewer's."""
    me, known = view.seat or 0, known_hands(view)
    known = known[me:] + known[:me]
    seen = set().union(*known)
    suits = [int(card.suit) for card in CARDS if card not in seen]
    rng.shuffle(suits)
    seats = [seat for seat, cards in enumerate(known) for _ in range(HAND_SIZE - len(cards))]
    hands = [sum(1 << 3 * card.suit for card in cards) for cards in known]
    for seat, suit in zip(seats, suits, strict=False):
        hands[seat] += 1 << 3 * suit
    seats += [0] * (len(suits) - len(seats))

    recent = [int(passed.action.suit) for passed in view.history[-_MEMORY * view.players :]]
    passes = np.roll(np.array(recent, np.int64).reshape(-1, view.players)[::-1].T, -me, axis=0)
    deals = np.empty((samples, view.players), np.int64)
    arrays = np.array(hands), np.array(seats), np.array(suits), np.ascontiguousarray(passes)
    deal_unseen(state_from(rng.getrandbits(64)), *arrays, _passing(), deals)
    return deals


@cache
def _passing() -> Floats:
    """By hand and suit, the chance of passing it: people hold on to their long suits."""
    counts = np.maximum(_COUNTS, 1e-300)
    readiness = counts * np.exp(-_ATTACHMENT * counts)
    usual: Floats = readiness / readiness.sum(axis=1)[:, None]
    any_card: Floats = counts / HAND_SIZE
    return (1 - _WHIM) * usual + _WHIM * any_card
