"""What going all in gains at each decision, from real deals: every seat's cards, and a board.

Those who have acted get hands from their ranges, so a rare decision is measured as well as any.
One hand of every class then tries the same deal, unless one of its cards is taken.

Decisions are rows. The seat's come after those of the seats before it, in the order of the bits
that say which of those are all in.
"""

from typing import NamedTuple

import numpy as np

from cardtable.poker.hands.lookup import NO_CARDS, Lookup, hand_value, u64
from cardtable.poker.solver.push_fold.payoffs import PushFoldTable, payoffs
from cardtable.support.kernels.arrays import Bits, BitsArray, Bytes, Floats, Ints
from cardtable.support.kernels.compiled import claim, inlined, kernel
from cardtable.support.kernels.generator import below, next_bits

KNOWN = 1 << 16  # Outcomes whose payoffs a thread remembers.

_TRIES = 12


class DeckByClass(NamedTuple):
    """Combinations, class by class."""

    high: Bytes
    low: Bytes
    starts: Ints  # Of each class, with one more for the end.
    classes: Bytes  # By two cards.
    keys: BitsArray  # Of each class's first.
    masks: BitsArray


class Pushes(NamedTuple):
    """By decision. All but the first are then by folding or not."""

    pushes: Floats  # By class.
    weights: Floats  # By class, and never quite 0.
    running: Floats  # The total of those over the combinations up to the end of each class.
    by_rank: Floats  # The total over the hands with a given card.


class DealJobs(NamedTuple):
    """For each decision that is measured."""

    seats: Ints
    all_in: Ints
    deals: Ints
    seeds: BitsArray
    taken: Ints


@kernel
def measure(
    table: PushFoldTable,
    tables: Lookup,
    deck: DeckByClass,
    plays: Pushes,
    jobs: DealJobs,
    known_keys: Ints,
    known: Floats,
    sums: Floats,
) -> None:
    """`sums` get, by job, each class's gains and then the weight of the deals that it was in."""
    players = len(table.stacks)
    cards = np.zeros(2 * players + 5, np.int64)
    values, ranks = np.zeros(players, np.int64), np.zeros(players, np.int64)
    worth, levels = np.zeros(2 * players + 1), np.zeros(players, np.int64)
    free = np.zeros(len(deck.keys), np.int64)
    while True:
        job = claim(jobs.taken)
        if job >= len(jobs.seats):
            return
        seat, before, state = jobs.seats[job], jobs.all_in[job], jobs.seeds[job]
        gains, met = sums[job, 0], sums[job, 1]
        for _ in range(jobs.deals[job]):
            state, dead, weight = _deal_earlier(state, tables, deck, plays, seat, before, cards)
            for place in range(2 * seat + 2, len(cards)):
                state, cards[place] = _any_card(state, tables, dead)
                dead |= tables.masks[cards[place]]
            folded, pushed = before, before | 1 << seat
            for later in range(seat + 1, players):
                state, lot = _lot(state)
                hand = deck.classes[cards[2 * later], cards[2 * later + 1]]
                folded |= int(lot < plays.pushes[(1 << later) - 1 + folded, hand]) << later
                pushed |= int(lot < plays.pushes[(1 << later) - 1 + pushed, hand]) << later
            key, mask = NO_CARDS, u64(0)
            for card in cards[-5:]:
                key, mask = key + tables.keys[card], mask | tables.masks[card]
            for other in range(players):
                if other != seat and (folded | pushed) >> other & 1:
                    one, two = cards[2 * other], cards[2 * other + 1]
                    own = tables.masks[one] | tables.masks[two]
                    held = key + tables.keys[one] + tables.keys[two]
                    values[other] = hand_value(tables, held, mask | own)
            _rank(values, folded, ranks, levels)
            folding = known[_find(table, ranks, known_keys, known), seat]
            rivals = _rank(values, pushed & ~(1 << seat), ranks, levels)
            for place in range(2 * rivals + 1):
                ranks[seat] = place + 1
                worth[place] = known[_find(table, ranks, known_keys, known), seat] - folding
            count = 0
            for hand in range(len(free)):  # With no branch, which could not be foreseen.
                free[count], count = hand, count + (deck.masks[hand] & dead == 0)
            for number in range(count):
                hand, place = free[number], 0
                if rivals:
                    value = hand_value(tables, key + deck.keys[hand], mask | deck.masks[hand])
                    for level in range(rivals):
                        place += (value >= levels[level]) + (value > levels[level])
                gains[hand] += weight * worth[place]
                met[hand] += weight


@inlined
def _deal_earlier(
    state: Bits,
    tables: Lookup,
    deck: DeckByClass,
    plays: Pushes,
    seat: int,
    all_in: int,
    cards: Ints,
) -> tuple[Bits, Bits, float]:
    """The next state, the cards dealt, and the chance that those seats act so."""
    dead, chance = u64(0), 1.0
    for earlier in range(seat):
        row, did = (1 << earlier) - 1 + (all_in & (1 << earlier) - 1), all_in >> earlier & 1
        weights, running = plays.weights[row, did], plays.running[row, did]
        left = running[-1]
        for place in range(2 * earlier):
            left -= plays.by_rank[row, did, cards[place] // 4]
            for other in range(place):
                left += weights[deck.classes[cards[place], cards[other]]]
        chance *= 2 * left / ((52 - 2 * earlier) * (51 - 2 * earlier))
        for _ in range(_TRIES):
            state, lot = _lot(state)
            hand = min(np.searchsorted(running, lot * running[-1]), len(running) - 1)
            state, bits = next_bits(state)
            number = deck.starts[hand] + int(
                below(bits, deck.starts[hand + 1] - deck.starts[hand])[1]
            )
            if not _cards_of(tables, deck, number) & dead:
                break
        else:  # Nearly all of the range is blocked.
            state, lot = _lot(state)
            lot *= left
            for each in range(len(deck.high)):
                if lot >= 0 and not _cards_of(tables, deck, each) & dead:
                    lot, number = lot - weights[deck.classes[deck.high[each], deck.low[each]]], each
        cards[2 * earlier], cards[2 * earlier + 1] = deck.high[number], deck.low[number]
        dead |= _cards_of(tables, deck, number)
    return state, dead, chance


@inlined
def _cards_of(tables: Lookup, deck: DeckByClass, number: int) -> Bits:
    return u64(tables.masks[deck.high[number]] | tables.masks[deck.low[number]])


@inlined
def _lot(state: Bits) -> tuple[Bits, float]:
    state, bits = next_bits(state)
    return state, float(bits >> u64(11)) * 2.0**-53


@inlined
def _any_card(state: Bits, tables: Lookup, dead: Bits) -> tuple[Bits, int]:
    while True:
        state, bits = next_bits(state)
        card = below(bits, 52)[1]
        if not tables.masks[card] & dead:
            return state, int(card)


@inlined
def _rank(values: Ints, seats: int, ranks: Ints, levels: Ints) -> int:
    """A hand's rank is 1, and 2 more for each of these seats that it beats, or 1 for a tie.

    Their values go into `levels`. Returns how many there are.
    """
    count = 0
    for seat in range(len(values)):
        ranks[seat] = 0
        if seats >> seat & 1:
            levels[count], ranks[seat], count = values[seat], 1, count + 1
            for other in range(len(values)):
                ranks[seat] += (seats >> other & 1) * (
                    (values[seat] >= values[other]) + (values[seat] > values[other])
                )
    return count


@inlined
def _find(table: PushFoldTable, ranks: Ints, keys: Ints, known: Floats) -> int:
    """The row of `known` that has these ranks' payoffs."""
    key = 1
    for rank in ranks:
        key = 32 * key + rank
    row = int(next_bits(u64(key))[1] % u64(KNOWN))
    if keys[row] != key:
        keys[row] = key
        for seat, money in enumerate(payoffs(table, ranks)):
            known[row, seat] = money
    return row
