"""The compiled evaluators beside the readable rankings. The tests run shorter forms of these."""

import random
from itertools import combinations, islice, pairwise

import numba
import numpy as np

from benchmarks.measure import verdict
from cardtable.poker.hands.variant_lookup import evaluator
from cardtable.poker.hands.variants import RAZZ, SHORT_DECK, STUD, STUD_HI_LO, omaha
from cardtable.poker.odds.combos import CARD_MASKS

ANY_FIVE = {
    "high": (STUD, 0),
    "short deck": (SHORT_DECK, 0),
    "razz": (RAZZ, 0),
    "eight or better": (STUD_HI_LO, 1),
}
OMAHA = {
    f"Omaha {name} with {size} cards": (omaha(size, hi_lo=True), half)
    for half, name in enumerate(["high", "low"])
    for size in (4, 5, 6)
}


def main():
    for name, (variant, half) in ANY_FIVE.items():
        fives = ((five, ()) for five in combinations(variant.deck, 5))
        check(f"{name}, every five cards", variant, half, fives)
        check(f"{name}, 50,000 of seven cards", variant, half, sample(variant, 50_000))
    for name, (variant, half) in OMAHA.items():
        check(f"{name}, 10,000 deals", variant, half, sample(variant, 10_000))


def check(name, variant, half, deals):
    values = value_pairs(evaluator(variant, half), variant.rankings[half], deals)
    print(f"{name}: {len(values):,} values, in one order {verdict(agree(values))}", flush=True)


def sample(variant, count):
    """Hands with their boards. Half come from few suits or ranks, to make rare hands common."""
    rng, deck, own = random.Random(1), variant.deck, variant.hand_size
    for _ in range(count):
        start = 4 * rng.randrange(len(deck) // 4)
        neighbours = (deck + deck)[start : start + 24]
        cards = rng.choice([deck, deck, deck[rng.randrange(2) :: 2], neighbours])
        cards = rng.sample(cards, own + variant.board_size)
        yield cards[:own], cards[own:]


def value_pairs(compiled, ranking, deals):
    """Each readable value that occurs, with each compiled value that it occurs with."""
    pairs, deals = set(), iter(deals)
    while some := list(islice(deals, 50_000)):
        readable = [ranking.value(hand, board) for hand, board in some]
        pairs.update(zip(readable, compiled_values(compiled, some), strict=True))
    return pairs


def compiled_values(compiled, deals):
    numbers = (np.array([[*map(int, deal[part])] for deal in deals], int) for part in (0, 1))
    masks = np.array([CARD_MASKS[cards].sum(axis=1) for cards in numbers])
    values = np.zeros((1, len(deals)), np.uint16)
    _rate(compiled, masks, values)
    return values[0].tolist()


def agree(pairs):
    """Whether both put the hands in one order, and mean the same by 0."""
    return all(a < c and b < d for (a, b), (c, d) in pairwise(sorted({(0, 0), *pairs})))


@numba.njit
def _rate(compiled, masks, values):
    compiled.rate(masks, masks.shape[1], values)
