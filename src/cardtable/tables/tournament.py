"""A poker tournament: who sits where, at which blinds, and who has won what.

It has no clock and plays no hand. Whoever runs it asks what is due at a table, and says when that
is done, so its tables need not keep step. What changes it returns the news in sentences.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from cardtable.engine.options import RulesT, configure, converted
from cardtable.engine.record import Origin
from cardtable.engine.rules import Result, Rules
from cardtable.errors import InputError, whole_number
from cardtable.support.seeds import derive
from cardtable.support.words import ordinal
from cardtable.tables.blinds import BlindOrder, Blinds, HasBlinds, has_blinds
from cardtable.tables.schedule import MOST_CHIPS, TournamentOptions, divide

USUAL_TABLE_SIZE = 9


@dataclass(eq=False)
class Entrant:
    name: str
    chips: int  # As they stood before any hand in play.
    buy_ins: int = 1
    table: int | None = None  # Whoever is out keeps their chair until it is needed.
    paid_big_blind: bool = False  # In their last hand.


class Transfer(NamedTuple):
    entrant: Entrant
    table: int
    chair: int


@dataclass
class _Table:
    chairs: list[Entrant | None]
    order: BlindOrder = field(default_factory=BlindOrder)
    playing: Sequence[Entrant] = ()
    hands: int = 0  # In this level.
    has_dealt: bool = False  # In this round, in which each table has one hand.

    def taken(self) -> dict[int, Entrant]:
        return {chair: each for chair, each in enumerate(self.chairs) if each and each.chips}

    def chairs_of(self, players: Sequence[Entrant]) -> list[int]:
        return [self.chairs.index(entrant) for entrant in players]

    def big_blind_seat(self, players: Sequence[Entrant]) -> int:
        spared = self.chairs_of([entrant for entrant in players if entrant.paid_big_blind])
        return self.order.next_seat(self.chairs_of(players), spared)


class Tournament:
    """Tables count from 0, and levels from 1. `game` is a hand of the first level."""

    def __init__(self, game: Rules, options: TournamentOptions, seed: int) -> None:
        assert isinstance(game, HasBlinds)
        self.stack = whole_number("stack", game.starting_stacks()[0], 1, MOST_CHIPS)
        self.options = options
        self.table_size = game.players
        self.entrants: list[Entrant] = []
        self.level = 1
        self.is_on_break = self.has_begun = self.is_over = False
        self._game: Any = game
        self._seed = seed
        self._words: dict[int, str] = {}
        self._tables: list[_Table] = []
        self._out: list[list[Entrant]] = []  # The first out first. Those in one list share a place.
        self._just_out: dict[Entrant, int] = {}  # In this round, with their chips before it.
        self._is_one_hand = False  # Do the hands of this round count as one?

    # Entries.

    @property
    def is_open(self) -> bool:
        """For late entries and rebuys."""
        return not self.has_begun or (self.level <= self.options.late_levels and not self.is_over)

    def enter(self, name: str) -> Entrant:
        self.entrants.append(Entrant(name, self.stack))
        return self.entrants[-1]

    def withdraw(self, entrant: Entrant) -> None:
        assert not self.has_begun
        self.entrants.remove(entrant)

    def may_rebuy(self, entrant: Entrant) -> bool:
        return self.is_open and not entrant.chips and entrant.buy_ins <= self.options.rebuys

    def rebuy(self, entrant: Entrant) -> str:
        entrant.chips = self.stack
        entrant.buy_ins += 1
        groups = ([each for each in group if each is not entrant] for group in self._out)
        self._out = [group for group in groups if group]
        return f"{entrant.name} buys in again for {self.stack:,} chips."

    def still_in(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.chips]

    # Seats.

    def tables(self) -> dict[int, list[Entrant]]:
        """The tables in use, with their players in order."""
        every = ((number, [*table.taken().values()]) for number, table in enumerate(self._tables))
        return {number: players for number, players in every if players}

    def next_transfer(self, idle: int | None = None) -> Transfer | None:
        """Somebody who needs a seat, or who must leave the `idle` table before its next hand."""
        sizes = {number: len(players) for number, players in self.tables().items()}
        needed = -(-len(self.still_in()) // self.table_size)
        if waiting := [entrant for entrant in self.still_in() if entrant.table is None]:
            unused = min(set(range(len(sizes) + 1)) - set(sizes))
            table = unused if len(sizes) < needed else min(sizes, key=sizes.__getitem__)
            return self._transfer(min(waiting, key=self._lot), table)
        if idle not in sizes or len(sizes) == 1:
            return None
        size = sizes.pop(idle)
        smallest = min(sizes, key=sizes.__getitem__)
        is_spare = len(sizes) >= needed
        if size <= sizes[smallest] if is_spare else size >= sizes[smallest] + 2:
            # Whoever is due for the big blind goes, and will be due for it there too.
            players = self.dealt_in(idle)
            mover = players[self._tables[idle].big_blind_seat(players)]
            return self._transfer(mover, smallest)
        return None

    def transfer(self, entrant: Entrant, table: int, chair: int) -> str | None:
        while len(self._tables) <= table:
            self._tables.append(_Table([None] * self.table_size))
        if (left := entrant.table) is not None:
            chairs = self._tables[left].chairs
            chairs[chairs.index(entrant)] = None
        if earlier := self._tables[table].chairs[chair]:
            earlier.table = None
        self._tables[table].chairs[chair], entrant.table = entrant, table
        self.has_begun = True
        return None if left is None else f"{entrant.name} moves to table {table + 1}."

    def _transfer(self, entrant: Entrant, number: int) -> Transfer:
        if number == len(self._tables):
            return Transfer(entrant, number, 0)
        table = self._tables[number]
        taken = table.taken()
        free = table.order.from_next([c for c in range(self.table_size) if c not in taken])
        return Transfer(entrant, number, free[-1 if entrant.paid_big_blind else 0])

    def _lot(self, entrant: Entrant) -> int:
        return derive(self._seed, "seats", self.entrants.index(entrant))

    # Levels.

    def blinds(self, level: int) -> Blinds:
        return self.options.blinds_at(level, self._game.blind_sizes())

    def blinds_in_words(self, level: int) -> str:
        if level not in self._words:
            self._words[level] = self._game.with_blinds(self.blinds(level)).blinds_in_words()
        return self._words[level]

    @property
    def has_break_next(self) -> bool:
        every = self.options.break_every
        return bool(every) and not (self.is_on_break or self.level % every)

    def hands_left(self, table: int) -> int | None:
        """Before the blinds rise, if levels are counted in hands."""
        hands = self.options.level_hands
        return None if hands is None else max(0, hands - self._tables[table].hands)

    def next_level(self) -> str:
        """Go on to the next level, or to the break before it."""
        self.is_on_break = self.has_break_next
        if self.is_on_break:
            return "There is a break after this hand."
        self.level += 1
        for table in self._tables:
            table.hands = 0
        closes = self.level == self.options.late_levels + 1
        news = f"Level {self.level}: {self.blinds_in_words(self.level)}."
        return news + (" Entries have closed." if closes else "")

    # Hands.

    @property
    def is_hand_for_hand(self) -> bool:
        """Once the next player out decides a prize, slow play must not gain a place."""
        is_near = len(self.still_in()) <= len(self.prize_money()) + 1
        return is_near and not self.is_open and len(self.tables()) > 1

    def must_wait(self, number: int) -> bool:
        """For the other tables to finish their hands."""
        is_behind = (t.playing or (len(t.taken()) > 1 and not t.has_dealt) for t in self._tables)
        return self._tables[number].has_dealt and self.is_hand_for_hand and any(is_behind)

    def dealt_in(self, number: int) -> list[Entrant]:
        """The players of a table's next hand, by seat."""
        table = self._tables[number]
        taken = table.taken()
        chairs = table.order.dealt_in(list(taken)) if self._game.has_small_blind() else taken
        return [taken[chair] for chair in chairs]

    def next_game(self, number: int) -> Any:
        table, players = self._tables[number], self.dealt_in(number)
        seat = table.big_blind_seat(players)
        is_small_dead = table.order.is_small_dead(table.chairs_of(players), seat)
        game = self._game.with_blinds(self.blinds(self.level))
        return game.with_stacks([entrant.chips for entrant in players], seat, is_small_dead)

    def begin(self, number: int, players: Sequence[Entrant], hand_for_hand: bool) -> None:
        """It is told how the hand is dealt, since a stored one may have been under other rules."""
        table = self._tables[number]
        if table.has_dealt or hand_for_hand != self._is_one_hand:
            self._just_out, self._is_one_hand = {}, hand_for_hand
            for each in self._tables:
                each.has_dealt = bool(each.playing)
        table.has_dealt = True
        seat = table.big_blind_seat(players)
        table.order.move_on(table.chairs_of(players), seat)
        table.playing = players
        table.hands += 1
        for own, entrant in enumerate(table.playing):
            entrant.paid_big_blind = own == seat

    def settle(self, number: int, result: Result) -> list[str]:
        """Of two who go out in one hand, the one who began it with more places higher."""
        table = self._tables[number]
        before = {entrant: entrant.chips for entrant in table.playing}
        for entrant, score in zip(table.playing, result.scores, strict=True):
            entrant.chips += score
        table.playing = ()
        out = sorted((each for each in before if not each.chips), key=before.__getitem__)
        self._place({each: before[each] for each in out})
        if self.is_open or self._is_one_hand:  # No place is certain yet.
            return [f"{each.name} has no chips left." for each in out]
        return [f"{each.name} is out in {ordinal(self.places()[each])} place." for each in out]

    def _place(self, out: dict[Entrant, int]) -> None:
        """By the chips that they began with, among all who are out of this hand at any table."""
        if self._is_one_hand:
            self._out = [group for group in self._out if group[0] not in self._just_out]
            self._just_out = out = self._just_out | out
        in_order = sorted(out, key=out.__getitem__)
        self._out += [list(group) for _, group in groupby(in_order, out.__getitem__)]

    def finish(self) -> str:
        (winner,) = self.still_in()
        self._out.append([winner])
        self.is_over = True
        return f"{winner.name} wins the tournament."

    # Results.

    def places(self) -> dict[Entrant, int]:
        """Of those who are out, best first. Later entries can still push them down."""
        place = len(self.entrants) - sum(map(len, self._out)) + 1
        places: dict[Entrant, int] = {}
        for group in reversed(self._out):
            places |= dict.fromkeys(group, place)
            place += len(group)
        return places

    def prize_money(self) -> list[int]:
        buy_ins = sum(entrant.buy_ins for entrant in self.entrants)
        return self.options.prize_money(len(self.entrants), buy_ins)

    def prizes(self) -> dict[Entrant, int]:
        """Of those who are out. Whoever share a place divide the prizes that they cover."""
        money, places = self.prize_money(), self.places()
        prizes: dict[Entrant, int] = {}
        for group in self._out:
            covered = sum(money[places[group[0]] - 1 :][: len(group)])
            prizes.update(zip(group, divide(covered, [1] * len(group)), strict=True))
        return prizes

    def paid(self, entrant: Entrant) -> int:
        return entrant.buy_ins * self.options.buy_in


def origin_of(seed: int, rotation: int = 0) -> Origin:
    """For the records of a tournament's hands: a number for it, which does not tell the seed."""
    return Origin(tournament=str(derive(seed, "number", rotation) % 10**12))


def tournament_game(
    kind: type[RulesT], values: Mapping[str, object], options: TournamentOptions
) -> RulesT:
    """A hand of the first level at a full table, with these `values` for the game's options."""
    if not has_blinds(kind):
        raise InputError(f"{kind.name} has no blinds to raise: try a tournament of holdem")
    values = converted(kind, values)
    for name, value in values.items():
        if name == "players":
            raise InputError("a tournament takes table_size, and not players")
        if name in ("dead_money", "posts") and value:
            raise InputError(f"{name} is not for tournaments")
        if name in ("stack", "ante") and isinstance(value, tuple):
            raise InputError(f"{name} cannot go seat by seat in a tournament: give one for all")
    if options.table_size is not None:
        size = whole_number("table_size", options.table_size, kind.seats[0], kind.seats[-1])
        game = configure(kind, {**values, "players": size})
    else:
        game = _largest(kind, values, min(USUAL_TABLE_SIZE, kind.seats[-1]))
    Tournament(game, options, 0).blinds_in_words(1)  # This checks the stack and the first level.
    return game


def _largest(kind: type[RulesT], values: Mapping[str, object], most: int) -> RulesT:
    """The deck may be too small for a usual table."""
    for players in range(most, kind.seats[0], -1):
        with suppress(InputError):
            return configure(kind, {**values, "players": players})
    return configure(kind, {**values, "players": kind.seats[0]})
