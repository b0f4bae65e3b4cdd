"""All that comes from a run's seed. Each use has its own name, and tells nothing of another."""

import hashlib
import operator
import secrets

from cardtable.errors import InputError, quoted

_VALUES = 2**512


def seed_or_secret(seed: int | None) -> int:
    """The seed that was given, or a new one of 128 bits."""
    if seed is None:
        return secrets.randbits(128)
    try:
        return operator.index(seed)
    except TypeError:
        raise InputError(f"seed must be a whole number, not {quoted(seed)}") from None


def derive(seed: int, *purpose: str | int) -> int:
    """512 bits for one purpose: BLAKE2b of the purpose, keyed by the seed's SHA-256."""
    key = hashlib.sha256(b"%d" % seed).digest()
    message = "/".join(map(str, purpose)).encode()
    return int.from_bytes(hashlib.blake2b(message, key=key).digest(), "big")


def uniform(bound: int, seed: int, *purpose: str | int) -> int:
    """A number below `bound`, each exactly as likely as any other."""
    fair_limit = _VALUES - _VALUES % bound
    attempt = 0
    while (bits := derive(seed, *purpose, attempt)) >= fair_limit:
        attempt += 1
    return bits % bound
