"""Names for the numbers and arrays that kernels work on."""

import numpy as np
from numpy.typing import NDArray

Bits = np.uint64  # A set of cards, one card's number, or random bits.
BitsArray = NDArray[np.uint64]
Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Places = NDArray[np.int32]  # Indices into another array.
Flags = NDArray[np.bool_]
Rows = NDArray[np.void]  # An array whose rows have named fields.
