"""Random numbers inside kernels: SplitMix64, whose whole state is one counter."""

import numpy as np
from numpy.typing import NDArray

from cardtable.support.kernels.arrays import Bits
from cardtable.support.kernels.compiled import high_product, inlined

u64 = np.uint64


def state_from(bits: int) -> np.uint64:
    return u64(bits % 2**64)


@inlined
def next_bits(state: Bits) -> tuple[Bits, Bits]:
    """The next state, and 64 random bits."""
    state += u64(0x9E3779B97F4A7C15)
    bits = (state ^ state >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> u64(27)) * u64(0x94D049BB133111EB)
    return state, bits ^ bits >> u64(31)


@inlined
def below(bits: Bits, bound: int | Bits) -> tuple[Bits, Bits]:
    """What is left of the bits, and a number below `bound`.

    Five draws from a deck use 29 of the 64 bits, which leaves a bias of under one in 10^10.
    """
    return bits * u64(bound), high_product(bits, u64(bound))


@inlined
def draw(
    deck: NDArray[np.integer], place: int | Bits, size: int | Bits, bits: Bits
) -> tuple[Bits, Bits]:
    """One step of a shuffle: bring any later card to `place`. Returns the bits left, and it."""
    bits, offset = below(bits, u64(size) - u64(place))
    other = u64(place) + offset
    card = deck[other]
    deck[other] = deck[u64(place)]
    deck[u64(place)] = card
    return bits, card
