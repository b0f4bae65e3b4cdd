"""The people and bots of a table, their tokens and their names."""

import hashlib
import itertools
import secrets
import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from cardtable.engine.record import Origin
from cardtable.engine.rules import Result
from cardtable.errors import printable
from cardtable.support.seeds import derive
from cardtable.web.entries import Status
from cardtable.web.limits import LONGEST_NAME, RefusedError

_BOT_NAMES = "Ada Blaise Cleo Dirk Emmy Felix Greta Hugo Iris Jonas Kit Lotte Milo Nora"

_RANDOM_PART = 32


@dataclass(eq=False)
class Occupant:
    """A person or a bot, and their row of the ledger. A person who comes back is the same one."""

    id: int
    chair: int
    name: str
    key: str | None
    bot: str | None
    status: Status = "in"
    has_left: bool = False
    has_played: bool = False
    is_muted: bool = False
    bank_used: float = 0
    choice: str | None = None  # The game that they deal.
    chips: int | None = None  # As they stood before any hand in play.
    total: int = 0
    wins: int = 0
    games: int = 0


@dataclass(slots=True)
class Lineup:
    """One game, with its occupants and their chairs by seat."""

    number: int
    table: int
    occupants: tuple[Occupant, ...]
    chairs: tuple[int, ...]
    game: str
    rules: int
    options: dict[str, Any]
    origin: Origin | None = None
    result: Result | None = None
    shown: tuple[int, ...] = ()  # The seats that showed their cards afterwards.

    @property
    def is_finished(self) -> bool:
        return self.result is not None

    def seat_of(self, key: str | None) -> int | None:
        keys = [occupant.key for occupant in self.occupants]
        return keys.index(key) if key and key in keys else None


def new_token(seed: int) -> str:
    return _signed(secrets.token_urlsafe(24), seed)


def is_drawn_here(token: str, seed: int) -> bool:
    """A signature tells, so that all tabs can share a token before it has a seat."""
    return token.isascii() and secrets.compare_digest(token, _signed(token[:_RANDOM_PART], seed))


def _signed(text: str, seed: int) -> str:
    return f"{text}{derive(seed, 'token', text) % 2**64:016x}"


def key_of(token: str) -> str:
    """What is stored in place of a token, so that the file opens no seat."""
    return hashlib.sha256(token.encode()).hexdigest()


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    shows = any(unicodedata.category(char) not in ("Cf", "Mn", "Zs") for char in name)
    if not shows or len(name) > LONGEST_NAME or printable(name) != name:
        raise RefusedError(f"A name needs 1 to {LONGEST_NAME} printable characters.", field="name")
    return name


def bot_name(chair: int, taken: Container[str]) -> str:
    names = _BOT_NAMES.split()
    numbered = (f"{name} {number}" for number in itertools.count(2) for name in names)
    every = itertools.chain(names[chair - 1 :], names, numbered)
    return next(name for name in every if name.casefold() not in taken)
