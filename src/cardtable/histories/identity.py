"""Knowing a real hand again when it is in two files."""

from collections.abc import Sequence
from hashlib import blake2b

from cardtable.engine.record import Origin


def identity_of(origin: Origin | None, stacks: Sequence[int]) -> int | None:
    """A number is small enough to keep for millions of hands, and the same in every process.

    The stacks count too, since a converter or a casino may use a hand's number again.
    """
    if not (origin and origin.site and origin.hand):
        return None
    digits = [str(stack).rstrip("0") for stack in stacks]  # Whether it counts in cents or not.
    text = " ".join([origin.site, origin.hand, *digits])
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=11).digest())
