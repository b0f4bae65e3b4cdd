"""The kernel behind `evaluate_many`."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardtable.cards import Card, parse_cards
from cardtable.errors import InputError
from cardtable.poker.hands.lookup import NO_CARDS, Lookup, hand_value, lookup, u64
from cardtable.support.kernels.arrays import Ints, Shorts
from cardtable.support.kernels.compiled import claim, count_bits, inlined, kernel
from cardtable.support.workers import together, worker_count

_ROWS_WORTH_A_THREAD = 100_000
_RUN = 8192

_Cards = NDArray[np.unsignedinteger]  # The rows, end to end.


def evaluate_rows(array: ArrayLike, workers: int | None) -> NDArray[np.uint16]:
    rows = _as_rows(array)
    values = np.empty(len(rows), np.uint16)
    threads = max(1, min(worker_count(workers), len(rows) // _ROWS_WORTH_A_THREAD))
    tables = lookup()
    # Unsigned, so that one test catches negative numbers as well as large ones.
    cards = rows.view(f"u{rows.itemsize}").reshape(-1)
    cards.flags.writeable = False  # Or read-only input would be compiled for separately.
    next_run = np.zeros(1, np.int64)
    first_bad = min(together(threads, _evaluate, tables, cards, rows.shape[1], values, next_run))
    if first_bad < len(rows):
        try:
            parse_cards(map(Card, rows[first_bad].tolist()))
        except InputError as error:
            raise InputError(f"row {first_bad}: {error}") from None
    return values


def _as_rows(array: ArrayLike) -> NDArray[np.integer]:
    try:
        rows = np.asarray(array)
    except ValueError:
        raise InputError("the rows must all have the same number of cards") from None
    if rows.ndim != 2 or not 5 <= rows.shape[1] <= 7:
        raise InputError(f"the array must have the shape (n, 5 to 7), not {rows.shape}")
    if rows.dtype.kind not in "iu":
        raise InputError(f"the array must hold integers, as from int(card), not {rows.dtype}")
    return np.ascontiguousarray(rows, rows.dtype.newbyteorder("="))


@inlined
def _evaluate_width(tables: Lookup, cards: _Cards, width: int, values: Shorts) -> int:
    for row in range(len(values)):
        key, mask, bits = NO_CARDS, u64(0), u64(0)
        for column in range(width):
            card = cards[u64(row * width + column)]
            bits |= card
            key += tables.keys[np.uint8(card)]
            mask |= tables.masks[np.uint8(card)]
        if count_bits(mask) != u64(width) or bits > u64(255):
            return row
        values[row] = hand_value(tables, key, mask)
    return -1


@kernel
def _evaluate(tables: Lookup, cards: _Cards, width: int, values: Shorts, next_run: Ints) -> int:
    """Fill in runs of `values` until none is left. Returns a bad row, or else their number."""
    while True:
        start = claim(next_run) * _RUN
        if start >= len(values):
            return len(values)
        rest, run = cards[start * width :], values[start : start + _RUN]
        if width == 7:  # A constant width lets the compiler unroll each row.
            bad = _evaluate_width(tables, rest, 7, run)
        elif width == 6:
            bad = _evaluate_width(tables, rest, 6, run)
        else:
            bad = _evaluate_width(tables, rest, 5, run)
        if bad >= 0:
            return int(start + bad)
