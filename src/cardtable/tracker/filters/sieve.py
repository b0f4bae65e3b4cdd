"""A filter, read and ready to choose among a block's hands and seats."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from cardtable.engine.record import Record
from cardtable.errors import InputError, printable
from cardtable.histories.summaries import TournamentSummary
from cardtable.tracker.blocks import HandBlock, Seats
from cardtable.tracker.columns import Array
from cardtable.tracker.facts import HOME_GAME, seconds_of
from cardtable.tracker.filters import conditions
from cardtable.tracker.filters.terms import HandFilter, flag_of
from cardtable.tracker.filters.values import moment
from cardtable.tracker.tournaments import money_of

T = TypeVar("T")

_OF_SUMMARIES = {"player", "since", "until", "site", "money", "in_tournament"}


class Sieve:
    """It refuses a value that cannot be read. The seat filters are about the `players`, or the
    pool, or else the hero. In a hand with no hero they are about anyone.
    """

    def __init__(self, wanted: HandFilter) -> None:
        self.players = [*map(printable, wanted.get("player", ()))]
        self.is_pool = "pool" in wanted
        self.needs_others = not wanted.keys().isdisjoint(("player", "pool", "opponent"))
        self._wanted = wanted
        self._of_hands = [*_tests(conditions.OF_HANDS, wanted)]
        self._of_seats = [*_tests(conditions.OF_SEATS, wanted)]
        self._since = moment(wanted["since"], is_end=False) if "since" in wanted else 0
        self._until = moment(wanted["until"], is_end=True) if "until" in wanted else np.inf
        if self._since > self._until:
            raise InputError("--since is later than --until")
        if self.players and self.is_pool:
            raise InputError(
                "--pool is all the players but the hero, so it cannot go with --player"
            )

    def sift(self, block: HandBlock, whole_home_game: bool = False) -> tuple[Array, list[Seats]]:
        """Which hands pass, and the seats that do. A home game's ledger needs everyone."""
        hands = np.ones(len(block.values("hand.time")), bool)
        for hand_test in self._of_hands:
            hands &= hand_test(block)
        sheets = []
        for seats in self._whose(block, whole_home_game) if hands.any() else ():
            if self._of_hands and len(seats):
                seats = seats.where(hands.take(seats.hands))
            for test in self._of_seats:
                seats = seats.where(test(seats)) if len(seats) else seats
            sheets += [seats] if len(seats) else []
        return (_hands_of(sheets, len(hands)) if self._of_seats else hands), sheets

    def hands_in(self, block: HandBlock) -> Array:
        """Those in which a seat passes."""
        hands, sheets = self.sift(block)
        return _hands_of(sheets, len(hands))

    def takes_record(self, record: Record) -> bool:
        """One that has no facts, as it is unfinished or not poker, has only a game and players."""
        wanted = self._wanted
        if wanted.keys() - {"game", "player"}:
            return False
        is_game = "game" not in wanted or record.game in conditions.game_names(wanted["game"])
        return is_game and self._has_one_of(record.players)

    def takes_summary(self, summary: TournamentSummary) -> bool:
        wanted, time = self._wanted, seconds_of(summary.time)
        if wanted.keys() - _OF_SUMMARIES or not self._has_one_of([summary.player]):
            return False
        if "money" in wanted and not conditions.money_test(wanted["money"])(money_of(summary)):
            return False
        if "site" in wanted and not conditions.site_test(wanted["site"])(summary.site):
            return False
        numbers, own = wanted.get("in_tournament"), f"{summary.site} {summary.id}"
        if numbers and not conditions.tournament_test(numbers)(own):
            return False
        return self._since <= time <= self._until and bool(time or "until" not in wanted)

    def _has_one_of(self, names: Sequence[str]) -> bool:
        own = {printable(name).casefold() for name in names}
        return not self.players or any(name.casefold() in own for name in self.players)

    def _whose(self, block: HandBlock, whole_home_game: bool) -> list[Seats]:
        own, others = Seats(block, "own"), Seats(block, "others")
        if self.is_pool:
            return [own.where(~own["is_hero"]), others]
        has_home_game = HOME_GAME in own.words("money")
        if self.players and whole_home_game and has_home_game:
            is_home = own.passes("money", HOME_GAME.__eq__)
            elsewhere = own.where(~is_home).named(self.players)
            return [own.where(is_home), elsewhere, others.named(self.players)]
        if self.players:
            return [own.named(self.players), others.named(self.players)]
        if has_home_game and not whole_home_game:
            return [own.where(own["is_hero"] | ~own["has_hero"])]
        return [own]


def _tests(makers: Mapping[str, Callable[[Sequence[str]], T]], wanted: HandFilter) -> Iterator[T]:
    for name, make in makers.items():
        if name in wanted:
            try:
                yield make(wanted[name])
            except InputError as error:
                raise InputError(f"{flag_of(name)}: {error}") from None


def _hands_of(sheets: list[Seats], count: int) -> Array:
    hands = np.zeros(count, bool)
    for seats in sheets:
        hands[seats.hands] = True
    return hands
