"""Who sits where and how they stand, as the entries of the journal have it.

A method that gives entries changes nothing. Where it gives several, each must be applied before
the next is taken.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from cardtable.errors import quoted
from cardtable.kit.game import Game
from cardtable.support.words import suggestion
from cardtable.web.entries import (
    Began,
    BoughtIn,
    Ended,
    Entry,
    Left,
    Muted,
    Paced,
    Paused,
    Rested,
    Sat,
    Showed,
    UsedBank,
)
from cardtable.web.limits import RefusedError
from cardtable.web.stored.occupants import Lineup, Occupant, bot_name, checked_name

_STATUS_NEWS = {"in": "is back", "out": "sits out", "away": "has run out of time"}
_HOUSE = Occupant(0, 0, "The house", None, None)


class Seating(ABC):
    """What a single table and a tournament have in common."""

    runs_on: bool  # Do games follow each other by themselves?

    def __init__(self, game: Game, chairs: int) -> None:
        self.game = game
        self.chairs: list[Occupant | None] = [None] * chairs
        self.people: dict[str, Occupant] = {}  # The seated by key, the longest seated first.
        self.known: dict[str, Occupant] = {}  # All the people who ever sat here.
        self.gone: dict[Occupant, None] = {}  # Those who played and left, in order.
        self.lineups: list[Lineup] = []
        self.latest: dict[int, Lineup] = {}  # By table.
        self.is_paused = False
        self.is_last_hand = False
        self.pace: float | None = None  # If the host has changed it.
        self.entries = 0

    def occupants(self) -> Iterator[Occupant]:
        return filter(None, self.chairs)

    def is_playing(self, table: int) -> bool:
        return table in self.latest and not self.latest[table].is_finished

    def is_dealt_in(self, occupant: Occupant) -> bool:
        lineups = self.latest.values()
        return any(occupant in each.occupants for each in lineups if not each.is_finished)

    @property
    def is_over(self) -> bool:
        """If so, the ledger stands."""
        return self.is_last_hand and not any(map(self.is_playing, self.latest))

    def dead_money(self) -> int:
        """All that the house has put into the pots."""
        return 0

    def results(self) -> dict[Occupant, int]:
        """What each has won or lost, to be settled up."""
        results = {occupant: occupant.total for occupant in (*self.occupants(), *self.gone)}
        results[_HOUSE] = -self.dead_money()
        if sum(results.values()):
            raise RefusedError("There is nothing to settle: these scores are not winnings.", 409)
        return results

    @abstractmethod
    def bought(self, occupant: Occupant) -> int | None:
        """What somebody has paid in, if the game is for chips."""

    @abstractmethod
    def table_for(self, occupant: Occupant | None, wanted: int | None) -> int:
        """The table that somebody sees."""

    @abstractmethod
    def sitting(self, key: str, name: str) -> Iterator[Entry]:
        """The entries that seat a person."""

    @abstractmethod
    def buying_in(self, occupant: Occupant) -> Iterator[Entry]: ...

    @abstractmethod
    def starting(self) -> Iterator[Entry]:
        """The entries with which the host gets the play going."""

    @abstractmethod
    def dealing(self, table: int) -> Iterator[Entry]:
        """The entries that lead to a table's next game."""

    def leaving(self, occupant: Occupant) -> Iterator[Entry]:
        yield Left(occupant.chair)

    def calling_last_hand(self, called: bool) -> Iterator[Entry]:
        raise RefusedError("Only a cash game has a last hand.")

    def seating_bot(self, chair: int, bot: str) -> Iterator[Entry]:
        if chair >= len(self.chairs) or self.chairs[chair]:
            raise RefusedError("That seat is not free.")
        if bot not in (bots := self.game.bots()):
            raise RefusedError(f"There is no bot {quoted(bot)}; {suggestion(bot, bots)}")
        yield Sat(chair, bot_name(chair, self._by_name()), bot=bot)

    def apply(self, entry: Entry) -> list[str]:
        """Carry out a stored entry, and give any news of it in words."""
        self.entries += 1
        return self._apply(entry)

    def _apply(self, entry: Entry) -> list[str]:
        match entry:
            case Sat(bot=bot):
                return [f"{self._sit(entry).name}{f' ({bot} bot)' if bot else ''} sits down."]
            case Left(chair):
                occupant, self.chairs[chair] = self._at(chair), None
                occupant.has_left = True
                self.people.pop(occupant.key or "", None)
                if occupant.has_played:
                    self.gone[occupant] = None
                return [f"{occupant.name} leaves the table."]
            case Rested(chair, status):
                self._at(chair).status = status
                return [f"{self._at(chair).name} {_STATUS_NEWS[status]}."]
            case BoughtIn(chair):
                return [self._buy_in(self._at(chair))]
            case Began():
                self._begin(entry)
            case Ended():
                return self._settle(entry)
            case Paused(paused):
                self.is_paused = paused
                return ["The host pauses the game." if paused else "The game goes on."]
            case Paced(pace):
                self.pace = pace
            case Muted(chair, muted):
                self._at(chair).is_muted = muted
                return [f"The host {'mutes' if muted else 'unmutes'} {self._at(chair).name}."]
            case UsedBank(chair, seconds):
                self._at(chair).bank_used += seconds
            case Showed(seat, table):
                self.latest[table].shown += (seat,)
        return []

    def _person(self, chair: int, name: str, key: str) -> Sat:
        """The entry that would seat a person, if the name will do."""
        name = checked_name(name)
        if (other := self._by_name().get(name.casefold())) and other.key != key:
            whose = (
                f"{name} has played here" if other.has_left else f"Somebody here is called {name}"
            )
            mend = ", or use the browser that they did" if other.has_left and other.key else ""
            raise RefusedError(f"{whose}: choose another name{mend}.", field="name")
        return Sat(chair, name, key=key, keeps_chips=key in self.known)

    def _sit(self, entry: Sat) -> Occupant:
        chair, name, key = entry.chair, entry.name, entry.key
        occupant = self.known.get(key or "") or Occupant(self.entries, chair, name, key, entry.bot)
        occupant.chair, occupant.name, occupant.status = chair, name, "in"
        occupant.has_left = False
        self.chairs[chair] = occupant
        self.gone.pop(occupant, None)
        if key:
            self.people[key] = self.known[key] = occupant
        return occupant

    @abstractmethod
    def _buy_in(self, occupant: Occupant) -> str: ...

    def _begin(self, entry: Began) -> None:
        occupants = tuple(map(self._at, entry.chairs))
        self.latest[entry.table] = Lineup(
            number=len(self.lineups) + 1,
            table=entry.table,
            occupants=occupants,
            chairs=entry.chairs,
            game=entry.game or self.game.name,
            rules=entry.rules,
            options=entry.options,
        )
        self.lineups.append(self.latest[entry.table])
        for occupant in occupants:
            occupant.has_played = True

    def _settle(self, entry: Ended) -> list[str]:
        lineup = self.latest[entry.table]
        lineup.result = entry.result
        for seat, occupant in enumerate(lineup.occupants):
            occupant.wins += seat in entry.result.winners
            occupant.games += 1
        return []

    def _at(self, chair: int) -> Occupant:
        occupant = self.chairs[chair]
        assert occupant
        return occupant

    def _by_name(self) -> dict[str, Occupant]:
        return {each.name.casefold(): each for each in (*self.gone, *self.occupants())}
