"""The kernel behind `evaluate_many`."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardtable.cards import Card, parse_cards
from cardtable.compiled import count_bits, inlined, kernel
from cardtable.errors import InputError
from cardtable.poker.lookup import NO_CARDS, Lookup, hand_value, lookup, u64
from cardtable.workers import worker_count

_ROWS_WORTH_A_THREAD = 100_000


def evaluate_rows(array: ArrayLike, workers: int | None) -> NDArray[np.uint16]:
    rows = _as_rows(array)
    values = np.empty(len(rows), np.uint16)
    threads = max(1, min(worker_count(workers), len(rows) // _ROWS_WORTH_A_THREAD))
    tables = lookup()
    # Unsigned, so that one test catches negative numbers as well as large ones.
    cards = rows.view(f"u{rows.itemsize}").reshape(-1)
    cards.flags.writeable = False  # Or read-only input would be compiled for separately.
    width = rows.shape[1]

    def run(share: int) -> int:
        start, stop = len(rows) * share // threads, len(rows) * (share + 1) // threads
        bad = _evaluate(tables, cards[start * width : stop * width], width, values[start:stop])
        return start + bad if bad >= 0 else len(rows)

    with ThreadPoolExecutor(threads) as pool:
        others = pool.map(run, range(1, threads))
        first_bad = min([run(0), *others])
    if first_bad < len(rows):
        try:
            parse_cards(map(Card, rows[first_bad].tolist()))
        except InputError as error:
            raise InputError(f"row {first_bad}: {error}") from None
    return values


def _as_rows(array: ArrayLike) -> NDArray[Any]:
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
def _evaluate_width(tables: Lookup, cards: Any, width: Any, values: Any) -> int:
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
def _evaluate(tables: Lookup, cards: Any, width: int, values: Any) -> int:
    """Fill in `values`, or stop and return the first bad row."""
    if width == 7:  # A constant width lets the compiler unroll each row.
        return _evaluate_width(tables, cards, 7, values)
    if width == 6:
        return _evaluate_width(tables, cards, 6, values)
    return _evaluate_width(tables, cards, 5, values)
