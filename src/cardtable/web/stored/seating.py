"""Who sits where and how they stand, as the entries of the journal have it."""

import hashlib
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardtable.engine.rules import Result
from cardtable.errors import quoted
from cardtable.kit.game import Game
from cardtable.support.words import suggestion
from cardtable.web.journal import Began, BoughtIn, Ended, Entry, Left, Rested, Sat, Status
from cardtable.web.limits import LONGEST_NAME, RefusedError

_BOT_NAMES = "Ada Blaise Cleo Dirk Emmy Felix Greta Hugo Iris Jonas Kit Lotte Milo Nora"
_JOINER = "\N{ZERO WIDTH JOINER}"  # Part of some emoji, though it is not printable.


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> str:
    """What is stored in place of a token, so that the file opens no seat."""
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass(eq=False)
class Occupant:
    """A person or a bot, from taking a chair until leaving it."""

    chair: int
    name: str
    key: str | None
    bot: str | None
    status: Status = "in"
    has_left: bool = False
    is_new: bool = True  # Not yet dealt in, so the chair's chips are still another's.
    total: int = 0
    wins: int = 0
    games: int = 0


@dataclass(frozen=True)
class Lineup:
    """The occupants of one game, by seat."""

    occupants: tuple[Occupant, ...]
    options: dict[str, Any]

    def seat_of(self, key: str | None) -> int | None:
        keys = [occupant.key for occupant in self.occupants]
        return keys.index(key) if key and key in keys else None


class Seating:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.table = game.open_table()
        self.chairs: list[Occupant | None] = [None] * game.players
        self.people: dict[str, Occupant] = {}  # By key, the longest seated first.
        self.keys: set[str] = set()  # Of all who ever sat here.
        self.gone: list[Occupant] = []
        self.lineups: list[Lineup] = []
        self.finished = 0
        self.entries = 0

    @property
    def is_playing(self) -> bool:
        return self.finished < len(self.lineups)

    def occupants(self) -> Iterator[Occupant]:
        return filter(None, self.chairs)

    def chips(self, occupant: Occupant) -> int | None:
        return None if occupant.is_new or occupant.has_left else self.table.chips(occupant.chair)

    def ready(self) -> list[Occupant]:
        """Who would be dealt in now. Bots always buy in again."""
        return [
            occupant
            for occupant in self.occupants()
            if (occupant.status == "in" or not self.table.runs_on)
            and (occupant.bot or self.chips(occupant) != 0)
        ]

    def person(self, chair: int, name: str, key: str) -> Sat:
        """The entry that would seat a person, if the name will do."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME or not name.replace(_JOINER, "").isprintable():
            raise RefusedError(f"A name needs 1 to {LONGEST_NAME} printable characters.")
        if name.casefold() in self._names():
            raise RefusedError(f"Somebody here is already called {name}: choose another name.")
        return Sat(chair, name, key=key)

    def bot(self, chair: int, bot: str) -> Sat:
        if bot not in self.game.bots():
            raise RefusedError(
                f"There is no bot {quoted(bot)}; {suggestion(bot, self.game.bots())}"
            )
        names, taken = _BOT_NAMES.split(), self._names()
        free = (name for name in names[chair - 1 :] + names if name.casefold() not in taken)
        return Sat(chair, next(free), bot=bot)

    def next_game(self, chairs: Sequence[int]) -> Began:
        """The entry that would begin a game. Doing this twice does no harm."""
        self._deal_in(chairs)
        return Began(tuple(chairs), self.table.next_game().options())

    def apply(self, entry: Entry) -> str | None:
        """Carry out a stored entry, and say it in words if it is news."""
        self.entries += 1
        match entry:
            case Sat(chair, name, key, bot):
                self.chairs[chair] = occupant = Occupant(chair, name, key, bot)
                if key:
                    self.people[key] = occupant
                    self.keys.add(key)
                return f"{name}{f' ({bot} bot)' if bot else ''} sits down."
            case Left(chair):
                occupant, self.chairs[chair] = self._at(chair), None
                occupant.has_left = True
                self.people.pop(occupant.key or "", None)
                if not occupant.is_new:
                    self.gone = [*self.gone[-19:], occupant]
                return f"{occupant.name} leaves the table."
            case Rested(chair, status):
                self._at(chair).status = status
                did = {"in": "is back", "out": "sits out", "away": "has run out of time"}[status]
                return f"{self._at(chair).name} {did}."
            case BoughtIn(chair):
                return f"{self._at(chair).name} buys in again for {self.table.buy_in(chair):,}."
            case Began(chairs, options):
                self._deal_in(chairs)
                self.lineups.append(Lineup(tuple(map(self._at, chairs)), options))
                for occupant in self.lineups[-1].occupants:
                    occupant.is_new = False
            case Ended(result):
                self._settle(result)
        return None

    def _deal_in(self, chairs: Sequence[int]) -> None:
        for chair in chairs:
            if self._at(chair).is_new:
                self.table.join(chair)
        self.table.deal_in(chairs)

    def _settle(self, result: Result) -> None:
        self.table.settle(result)
        self.finished += 1
        for seat, occupant in enumerate(self.lineups[-1].occupants):
            occupant.total += result.scores[seat]
            occupant.wins += seat in result.winners
            occupant.games += 1

    def _at(self, chair: int) -> Occupant:
        occupant = self.chairs[chair]
        assert occupant
        return occupant

    def _names(self) -> set[str]:
        return {occupant.name.casefold() for occupant in self.occupants()}
