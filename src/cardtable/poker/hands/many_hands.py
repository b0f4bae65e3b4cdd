"""The values of a whole array of hands. NumPy and Numba are loaded only by the first call."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def evaluate_many(array: ArrayLike, *, workers: int | None = None) -> NDArray[np.uint16]:
    """The value of each row of an (n, 5 to 7) array of card numbers, in compiled code."""
    from cardtable.poker.hands.bulk import evaluate_rows

    return evaluate_rows(array, workers)
