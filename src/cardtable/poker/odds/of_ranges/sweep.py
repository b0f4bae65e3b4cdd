"""Two ranges, exactly: on each runout, rank every hand once, sort, and sweep from the worst.

The weight that a hand beats is all that came before it, less the hands that hold its first card
and less those that hold its second.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.poker.hands.lookup import NO_CARDS, Lookup, hand_value, lookup, u64
from cardtable.poker.odds import combos
from cardtable.poker.odds.calculation import EquityJob
from cardtable.poker.odds.question import EquityQuestion, Showdowns
from cardtable.support.kernels.arrays import Bytes, Floats
from cardtable.support.kernels.compiled import inlined, kernel

_HANDS_IN_A_JOB = 400_000
_ALL = 52  # Beside the weight of the hands that hold each card, the weight of all.
_FIRST_WINS, _SECOND_WINS, _TIE = 0b01, 0b10, 0b11  # Sets of winners.

_Ranked = NDArray[np.uint32]  # A hand's value from bit 11, and its place in `_Hands` below.


class _Hands(NamedTuple):
    """The combinations that either player may hold."""

    highs: Bytes
    lows: Bytes
    cells: Bytes
    firsts: Floats  # The first player's weights.
    seconds: Floats


def jobs(question: EquityQuestion) -> Iterator[EquityJob[Showdowns]]:
    """Each job, with the number of runouts in it."""
    hands = np.flatnonzero(question.weights.any(axis=0))
    firsts, seconds = np.ascontiguousarray(question.weights[:, hands])
    held = _Hands(combos.HIGH[hands], combos.LOW[hands], combos.CELL[hands], firsts, seconds)

    def job(runouts: list[tuple[int, ...]]) -> Showdowns:
        boards = np.empty((len(runouts), 5), np.uint8)
        boards[:, : len(question.board)], boards[:, len(question.board) :] = (
            question.board_cards,
            runouts,
        )
        tally = Showdowns.empty(2)
        _sweep(lookup(question.variant), boards, held, tally)
        return tally

    deck = np.flatnonzero(combos.CARD_MASKS & question.gone == 0).tolist()
    runouts = combinations(deck, question.to_come)
    while some := list(islice(runouts, _HANDS_IN_A_JOB // (len(hands) + 20))):
        yield EquityJob(partial(job, some), len(some))


@inlined
def _sort_by_digit(
    source: _Ranked, target: _Ranked, count: int, shift: int, starts: NDArray[np.uint32]
) -> None:
    for digit in range(129):
        starts[digit] = 0
    for place in range(count):
        starts[(source[place] >> shift & 127) + 1] += 1
    for digit in range(128):
        starts[digit + 1] += starts[digit]
    for place in range(count):
        digit = source[place] >> shift & 127
        target[starts[digit]] = source[place]
        starts[digit] += 1


@inlined
def _count_in(sums: Floats, high: int, low: int, weight: float) -> None:
    sums[_ALL] += weight
    sums[high] += weight
    sums[low] += weight


@inlined
def _without(sums: Floats, high: int, low: int) -> float:
    return float(sums[_ALL] - sums[high] - sums[low])


@kernel
def _sweep(tables: Lookup, boards: Bytes, hands: _Hands, tally: Showdowns) -> None:
    highs, lows, cells = hands.highs, hands.lows, hands.cells
    winners, categories, grid = tally
    ranked, spare = np.empty(len(highs), np.uint32), np.empty(len(highs), np.uint32)
    starts, beaten, sums = np.empty(129, np.uint32), np.empty(len(highs)), np.empty((3, 53))
    firsts, seconds, so_far = sums[0], sums[1], sums[2]
    for board in range(len(boards)):
        board_key, board_mask, count = NO_CARDS, u64(0), 0
        for column in range(5):
            board_key += tables.keys[boards[board, column]]
            board_mask |= tables.masks[boards[board, column]]
        for card in range(53):
            firsts[card] = seconds[card] = so_far[card] = 0
        for hand in range(len(highs)):
            high, low = highs[hand], lows[hand]
            mask = tables.masks[high] | tables.masks[low]
            if not mask & board_mask:
                key = board_key + tables.keys[high] + tables.keys[low]
                ranked[count] = np.int64(hand_value(tables, key, mask | board_mask)) << 11 | hand
                count += 1
                _count_in(firsts, high, low, hands.firsts[hand])
                _count_in(seconds, high, low, hands.seconds[hand])
        _sort_by_digit(ranked, spare, count, 11, starts)
        _sort_by_digit(spare, ranked, count, 18, starts)

        start = 0
        while start < count:
            value, stop = ranked[start] >> 11, start
            while stop < count and ranked[stop] >> 11 == value:
                hand = ranked[stop] & 2047
                beaten[stop] = _without(so_far, highs[hand], lows[hand])
                stop += 1
            for place in range(start, stop):
                hand = ranked[place] & 2047
                _count_in(so_far, highs[hand], lows[hand], hands.seconds[hand])
            won = lost = tied = held = 0.0
            for place in range(start, stop):
                hand = ranked[place] & 2047
                high, low = highs[hand], lows[hand]
                first, second = hands.firsts[hand], hands.seconds[hand]
                # The very same hand holds both cards, so it has been taken off twice.
                no_better = _without(so_far, high, low) + second
                rivals = _without(seconds, high, low) + second
                won += first * beaten[place]
                tied += first * (no_better - beaten[place])
                lost += first * (rivals - no_better)
                held += second * (_without(firsts, high, low) + first)
                grid[cells[hand], 0] += first * (beaten[place] + no_better) / 2
                grid[cells[hand], 1] += first * rivals
            winners[_FIRST_WINS] += won
            winners[_SECOND_WINS] += lost
            winners[_TIE] += tied
            categories[0, tables.categories[value]] += won + lost + tied
            categories[1, tables.categories[value]] += held
            start = stop
