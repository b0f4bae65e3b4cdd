"""What many hands make or draw to at once. It mirrors `poker.ranges.holdings`, and is tested
against it. A set of ranks is a number with a bit for each, from the two up.
"""

from functools import cache

import numpy as np

from cardtable.poker.ranges.holdings import STRAIGHTS
from cardtable.tracker.columns import Array

_SETS = np.arange(1 << 13)
_CARD_BITS = 1 << np.arange(52) % 4 * 13 + np.arange(52) // 4  # A set of ranks for each suit.
_WORTH = np.full(256, -99)  # What each letter adds to a card's number.
_WORTH[[*b"23456789TJQKA"]], _WORTH[[*b"cdhs"]] = range(0, 52, 4), range(4)
_ROYAL = len(STRAIGHTS)


def card_numbers(texts: Array, count: int) -> Array:
    """From rows of bytes such as b"AhKd". A card that is not there is negative."""
    letters = np.frombuffer(texts.astype(f"S{2 * count}").tobytes(), np.uint8)
    numbers: Array = _WORTH.take(letters[::2]) + _WORTH.take(letters[1::2])
    return numbers.reshape(-1, count)


def held(hands: Array, boards: Array) -> dict[str, Array]:
    """For each thing that `kind_and_draws` names, the rows that hold it. Higher cards come first.

    A set also counts as three of a kind, and so on.
    """
    count, top, straight, outs = _tables()
    high, low = (1 << hands // 4).T
    shared, shared_twice, _, _ = _times(boards)
    ranks, twice, thrice, four_times = _times(cards := np.hstack([hands, boards]))
    suited = sum(_CARD_BITS[cards.T]) >> 13 * np.arange(4)[:, None] & _SETS[-1]
    flush = suited[count[suited].argmax(0), np.arange(len(cards))]
    straight_flush = straight[flush]
    ladder = {
        "royal_flush": straight_flush == _ROYAL,
        "straight_flush": straight_flush > 0,
        "four_of_a_kind": four_times > 0,
        "full_house": (thrice > 0) & (count[twice] > 1),
        "flush": count[flush] > 4,
        "straight": straight[ranks] > 0,
        "three_of_a_kind": thrice > 0,
        "two_pair": count[twice] > 1,
        "one_pair": twice > 0,
        "high_card": ranks > 0,
    }
    category = np.argmax([*ladder.values()], 0)
    made = {name: category == place for place, name in enumerate(ladder)}
    place_of = [*ladder].index

    matched = ((high & shared) > 0).astype(int) + ((low & shared) > 0)
    for number, name in enumerate(("trips_on_board", "trips", "set")):
        made[name] = made["three_of_a_kind"] & (matched == number)
    own_pairs = (top[twice] | top[twice ^ top[twice]]) & ~shared_twice
    made["one_pair"] |= made["two_pair"] & (count[own_pairs] < 2)
    made["two_pair"] &= count[own_pairs] == 2
    best, second = top[shared], top[shared ^ top[shared]]
    made |= {
        name: made["one_pair"] & is_kind
        for name, is_kind in {
            "overpair": own_pairs > best,
            "top_pair": own_pairs == best,
            "middle_pair": (own_pairs < best) & (own_pairs >= second) & (own_pairs > 0),
            "weak_pair": (own_pairs < second) & (own_pairs > 0),
            "pair_on_board": own_pairs == 0,
        }.items()
    }

    is_open = boards.shape[1] < 5
    own_suits = suited[hands.T % 4, np.arange(len(cards))]
    is_second = count[own_suits[1]] > count[own_suits[0]]
    suit, card = np.where(is_second, own_suits[1], own_suits[0]), np.where(is_second, low, high)
    mine = card | np.where(hands[:, 0] % 4 == hands[:, 1] % 4, low, 0)
    may_flush = (category > place_of("flush")) & is_open
    straight_outs = (
        (outs[ranks] > outs[shared]).sum(1) * (category > place_of("straight")) * is_open
    )
    return made | {
        "flush_draw": may_flush & (count[suit] == 4),
        "nut_flush_draw": may_flush & (count[suit] == 4) & (card == top[_SETS[-1] ^ suit ^ mine]),
        "backdoor_flush_draw": may_flush & (count[suit] == 3) & (boards.shape[1] == 3),
        "open_ended_straight_draw": straight_outs > 1,
        "gutshot": straight_outs == 1,
        "two_overcards": (category >= place_of("one_pair")) & (high > low) & (low > best) & is_open,
    }


def _times(cards: Array) -> list[Array]:
    """The ranks that come at least once, twice, three times and four times."""
    seen = [np.zeros(len(cards), int) for _ in range(4)]
    for rank in (1 << cards // 4).T:
        for times in 3, 2, 1:
            seen[times] |= seen[times - 1] & rank
        seen[0] |= rank
    return seen


@cache
def _tables() -> tuple[Array, Array, Array, Array]:
    """Of each set: its size, its top rank, its best straight, and that with each rank added."""
    top = np.where(_SETS, 1 << np.log2(np.maximum(_SETS, 1)).astype(int), 0)
    straight = np.zeros(len(_SETS), np.int8)
    for worth, ranks in enumerate(STRAIGHTS, 1):
        bits = sum(1 << rank - 2 for rank in ranks)
        straight[_SETS & bits == bits] = worth
    return np.bitwise_count(_SETS), top, straight, straight[_SETS[:, None] | 1 << np.arange(13)]
