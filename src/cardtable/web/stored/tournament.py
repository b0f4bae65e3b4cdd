"""The seating of a poker tournament. A chair goes with its player from table to table."""

from collections.abc import Iterator

from cardtable.kit.game import Game, usual_bot
from cardtable.tables.schedule import MOST_ENTRANTS, USUAL_LEVEL, TournamentOptions
from cardtable.tables.tournament import Entrant, Tournament, origin_of
from cardtable.web.entries import (
    Began,
    BoughtIn,
    Ended,
    Entry,
    Finished,
    Left,
    NextLevel,
    Sat,
    Timed,
    Transferred,
)
from cardtable.web.limits import RefusedError
from cardtable.web.stored.occupants import Occupant
from cardtable.web.stored.seating import Seating


class TournamentSeating(Seating):
    """What an occupant has bought in for, and their `total`, are in money and not in chips."""

    runs_on = True

    def __init__(self, game: Game, options: TournamentOptions, seed: int) -> None:
        super().__init__(game, MOST_ENTRANTS)
        self.tournament = Tournament(game, options, seed)
        self.entrants: dict[Occupant, Entrant] = {}
        self.chair_of: dict[Entrant, int] = {}
        self.seconds = 0.0  # That have gone of this level or break.
        self._origin = origin_of(seed)

    def seconds_left(self) -> float | None:
        """Of this level or break, unless it is counted in hands."""
        tournament, options = self.tournament, self.tournament.options
        if tournament.is_on_break:
            return 60 * options.break_minutes - self.seconds
        if options.level_hands or tournament.is_over:
            return None
        return 60 * (options.level_minutes or USUAL_LEVEL) - self.seconds

    def moment(self) -> tuple[int, bool, float]:
        """Where the tournament's clock stands."""
        return self.tournament.level, self.tournament.is_on_break, self.seconds

    @property
    def is_over(self) -> bool:
        return self.tournament.is_over

    def awaited(self) -> list[Occupant]:
        """Those without whose rebuy the one player who is left has won."""
        tournament = self.tournament
        if not tournament.has_begun or tournament.is_over or len(tournament.still_in()) > 1:
            return []
        return [each for each in self.occupants() if not each.chips and self.may_rebuy(each)]

    def may_rebuy(self, occupant: Occupant) -> bool:
        return self.tournament.may_rebuy(self.entrants[occupant])

    def results(self) -> dict[Occupant, int]:
        if not self.tournament.is_over:
            raise RefusedError("A tournament is settled when it has its winner.", 409)
        return super().results()

    def bought(self, occupant: Occupant) -> int:
        return self.tournament.paid(self.entrants[occupant])

    def table_for(self, occupant: Occupant | None, wanted: int | None) -> int:
        """Whoever is still in sees their own, so that they miss no turn."""
        own = self.entrants[occupant].table if occupant else None
        in_use = self.tournament.tables()
        liked = [own] if occupant and occupant.chips else [wanted, own]
        return next((n for n in (*liked, *in_use) if n is not None and n in in_use), 0)

    def sitting(self, key: str, name: str) -> Iterator[Entry]:
        self._check_open()
        if None not in self.chairs:
            raise RefusedError(f"All {MOST_ENTRANTS} places are taken, but you may watch.")
        yield self._person(self.chairs.index(None), name, key)
        yield from self._late_seats()

    def seating_bot(self, chair: int, bot: str) -> Iterator[Entry]:
        self._check_open()
        yield from super().seating_bot(chair, bot)
        yield from self._late_seats()

    def leaving(self, occupant: Occupant) -> Iterator[Entry]:
        if self.tournament.has_begun:
            raise RefusedError("Nobody leaves a tournament that has begun, but anyone may sit out.")
        yield from super().leaving(occupant)

    def buying_in(self, occupant: Occupant) -> Iterator[Entry]:
        if occupant.chips:
            raise RefusedError("You can buy in again only when your chips are gone.")
        if not self.may_rebuy(occupant):
            is_open = self.tournament.is_open
            raise RefusedError("You have no rebuys left." if is_open else "Rebuys have closed.")
        yield BoughtIn(occupant.chair)
        yield from self._late_seats()

    def starting(self) -> Iterator[Entry]:
        """Draw for seats, or cut a break short."""
        if self.tournament.is_on_break and not self.tournament.is_over:
            yield NextLevel()
            return
        if self.tournament.has_begun:
            raise RefusedError("The tournament has begun.")
        if len(self.entrants) < 2:
            yield from self.seating_bot(self.chairs.index(None), usual_bot(self.game))
        yield from self._transfers(None)

    def can_go_on(self, table: int) -> bool:
        """Has this table a hand to deal, or somebody to send to another?"""
        tournament = self.tournament
        if self.is_playing(table):
            return False
        has_players = len(tournament.tables().get(table, ())) > 1
        may_deal = has_players and not (tournament.is_on_break or tournament.must_wait(table))
        return may_deal or bool(tournament.next_transfer(table))

    def dealing(self, table: int) -> Iterator[Entry]:
        tournament = self.tournament
        yield from self._transfers(table)
        if self.can_go_on(table) and tournament.hands_left(table) == 0:
            yield NextLevel()
        if self.can_go_on(table):
            chairs = tuple(self.chair_of[entrant] for entrant in tournament.dealt_in(table))
            game = tournament.next_game(table)
            in_step = tournament.is_hand_for_hand
            yield Began(chairs, game.options(), game.rules_version, table, hand_for_hand=in_step)

    def _check_open(self) -> None:
        if not self.tournament.is_open:
            raise RefusedError("Entries have closed, but you may watch.")

    def _late_seats(self) -> Iterator[Entry]:
        if self.tournament.has_begun:
            yield from self._transfers(None)

    def _transfers(self, idle: int | None) -> Iterator[Entry]:
        while transfer := self.tournament.next_transfer(idle):
            yield Transferred(self.chair_of[transfer.entrant], transfer.table, transfer.chair)

    def _apply(self, entry: Entry) -> list[str]:
        tournament = self.tournament
        match entry:
            case Left(chair):
                tournament.withdraw(self.entrants.pop(self._at(chair)))
            case Transferred(chair, table, position):
                news = tournament.transfer(self.entrants[self._at(chair)], table, position)
                return [news] if news else []
            case Timed(seconds):
                self.seconds = seconds
            case NextLevel():
                self.seconds = 0
                return [tournament.next_level()]
            case Finished():
                news = tournament.finish()
                for entrant, prize in tournament.prizes().items():
                    self._at(self.chair_of[entrant]).total += prize
                return [news]
        return super()._apply(entry)

    def _sit(self, entry: Sat) -> Occupant:
        occupant = super()._sit(entry)
        self.entrants[occupant] = entrant = self.tournament.enter(occupant.name)
        self.chair_of[entrant] = occupant.chair
        self._copy_standing(occupant)
        return occupant

    def _buy_in(self, occupant: Occupant) -> str:
        news = self.tournament.rebuy(self.entrants[occupant])
        self._copy_standing(occupant)
        return news

    def _begin(self, entry: Began) -> None:
        players = [self.entrants[self._at(chair)] for chair in entry.chairs]
        self.tournament.begin(entry.table, players, entry.hand_for_hand)
        super()._begin(entry)
        self.latest[entry.table].origin = self._origin

    def _settle(self, entry: Ended) -> list[str]:
        news = self.tournament.settle(entry.table, entry.result)
        for occupant in self.latest[entry.table].occupants:
            self._copy_standing(occupant)
        return super()._settle(entry) + news

    def _copy_standing(self, occupant: Occupant) -> None:
        entrant = self.entrants[occupant]
        occupant.chips, occupant.total = entrant.chips, -self.bought(occupant)
