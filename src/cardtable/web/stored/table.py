"""What may be done at one table. Every change is checked, then stored, then carried out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from cardtable.engine.events import Event
from cardtable.engine.options import configure
from cardtable.engine.replay import check_version
from cardtable.errors import IllegalMoveError, MoveError
from cardtable.kit.game import usual_bot
from cardtable.tables.cash import CanRunTwice
from cardtable.tables.schedule import TournamentOptions
from cardtable.web.entries import (
    Began,
    Ended,
    Entry,
    RanTwice,
    Rested,
    Setup,
    Showed,
    Status,
    StoredMove,
)
from cardtable.web.journal import Journal
from cardtable.web.limits import RefusedError
from cardtable.web.stored.bots import TableBot
from cardtable.web.stored.deal import Deal
from cardtable.web.stored.games import served_game, title_of
from cardtable.web.stored.log import TableLog
from cardtable.web.stored.occupants import Occupant
from cardtable.web.stored.seating import Seating
from cardtable.web.stored.single import SingleSeating
from cardtable.web.stored.tournament import TournamentSeating

_GAMES_RETOLD = 20  # At each table, to fill the log again.


def new_seating(setup: Setup) -> Seating:
    """Each game keeps the rules that it began under, and those to come have today's."""
    kind = served_game(setup.game)
    check_version(kind, setup.rules)
    game = configure(kind, setup.options)
    if setup.tournament is None:
        return SingleSeating(game, setup.dealers_choice)
    return TournamentSeating(game, TournamentOptions.read(setup.tournament), int(setup.seed))


class StoredTable:
    """All that one invitation leads to, which in a tournament is a deal at each of its tables."""

    def __init__(self, table: str, setup: Setup, journal: Journal, most_entries: int) -> None:
        self.id = table
        self.setup = setup
        self.seed = int(setup.seed)
        self.seating = new_seating(setup)
        self.game = self.seating.game
        self.deals: dict[int, Deal] = {}
        self.log = TableLog()
        self.changes = 0
        self._bots: dict[tuple[Occupant, str], TableBot] = {}
        self._journal = journal
        self._most_entries = most_entries

    @property
    def pace(self) -> float:
        return self.setup.pace if self.seating.pace is None else self.seating.pace

    def restore(self) -> Iterator[None]:
        """Go through the journal, with a stop after each small piece of the work."""
        entries: list[Entry] = []
        for page in self._journal.entries(self.id):
            entries += page
            yield
        begun: defaultdict[int, list[int]] = defaultdict(list)
        for number, entry in enumerate(entries):
            if isinstance(entry, Began):
                begun[entry.table].append(number)
            yield
        retold = {number for numbers in begun.values() for number in numbers[-_GAMES_RETOLD:]}
        # By the number of entries that came before them. Format 1 does not say, and has None.
        moves: defaultdict[int, list[tuple[Deal, StoredMove]]] = defaultdict(list)
        for number, entry in enumerate(entries):
            self._carry_out(entry, deals=number in retold)
            if isinstance(entry, Began) and number in retold:
                deal = self.deals[entry.table]
                for after, move in self._journal.timed_moves(self.id, deal.number):
                    moves[max(after or 0, number + 1)].append((deal, move))
            for deal, move in moves.pop(number + 1, ()):
                self._tell(deal, deal.play(move))
                yield
            yield
        self.log.take_fresh()

    def enter(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if self.seating.entries >= self._most_entries and not isinstance(entry, Ended):
                raise RefusedError("This table has run as long as a table can: open a new one.")
            self._journal.add_entry(self.id, self.seating.entries, entry)
            self.changes += 1
            self._carry_out(entry)

    def rest(self, occupant: Occupant, status: Status) -> None:
        if status == "out" and not self.seating.runs_on:
            raise RefusedError("Nobody can sit out of this game, but you may leave.")
        if status != occupant.status:
            self.enter([Rested(occupant.chair, status)])

    def answer(self, deal: Deal, seat: int, answer: object) -> None:
        try:
            action = deal.referee.check(seat, answer)
        except IllegalMoveError as error:
            raise RefusedError(f"Not allowed: you {error}.") from None
        except MoveError as error:
            raise RefusedError(f"Not a move: {error}.") from None
        self.play(deal, (seat, str(action)))

    def play(self, deal: Deal, move: StoredMove) -> None:
        self._journal.add_move(self.id, deal.number, len(deal.moves), move, self.seating.entries)
        self.changes += 1
        self._tell(deal, deal.play(move))
        self.settle(deal)

    def settle(self, deal: Deal) -> None:
        """Put a game that has just ended into the ledger."""
        if deal.referee.result and not deal.lineup.is_finished:
            self.enter([Ended(deal.referee.result, deal.lineup.table)])

    def asked_to_run_twice(self, deal: Deal) -> Sequence[int]:
        """The seats whose consent is still wanted. Bots give theirs, and the absent do not."""
        if not self.setup.run_twice or not all(deal.consents.values()):
            return ()
        occupants = deal.lineup.occupants
        people = [seat for seat in deal.all_in_seats() if not occupants[seat].bot]
        if any(occupants[seat].has_left or occupants[seat].status == "away" for seat in people):
            return ()
        return [seat for seat in people if seat not in deal.consents]

    def consent(self, deal: Deal, seat: int, agrees: bool) -> None:
        if seat not in (asked := self.asked_to_run_twice(deal)):
            raise RefusedError("You are not being asked to run it twice.")
        if agrees and len(asked) == 1:
            assert isinstance(deal.game, CanRunTwice)
            self.enter([RanTwice(deal.game.options_to_run_twice())])
        deal.consents[seat] = agrees
        self.changes += 1

    def show(self, deal: Deal, seat: int) -> None:
        if not deal.may_show(seat):
            raise RefusedError("You can show cards only after a game, if nobody has seen them.")
        self.enter([Showed(seat, deal.lineup.table)])

    def bot(self, deal: Deal, seat: int) -> TableBot:
        """A game that the dealer chose may lack the occupant's kind of bot."""
        occupant, game = deal.lineup.occupants[seat], deal.game
        if (occupant, game.name) not in self._bots:
            kinds = game.bots()
            kind = kinds.get(occupant.bot or "") or kinds[usual_bot(game)]
            self._bots = {key: bot for key, bot in self._bots.items() if self._stays(key[0])}
            self._bots[occupant, game.name] = TableBot(kind, occupant.name)
        return self._bots[occupant, game.name]

    def finished_game(self, number: int) -> tuple[Deal, list[StoredMove]]:
        """A game as it began, and the moves that it went through."""
        lineups = self.seating.lineups
        if not (1 <= number <= len(lineups) and lineups[number - 1].is_finished):
            raise RefusedError(f"This table has no finished game {number}.", 404)
        return Deal(self.seed, lineups[number - 1]), self._journal.moves(self.id, number)

    def games_of(self, key: str) -> list[int]:
        """The numbers of the finished games that somebody played."""
        occupant = self.seating.known.get(key)
        lineups = self.seating.lineups
        return [each.number for each in lineups if each.is_finished and occupant in each.occupants]

    def games_for(self, key: str) -> list[int]:
        """Those to step through: all that are finished, but in a tournament one's own, if any."""
        own = self.games_of(key) if isinstance(self.seating, TournamentSeating) else []
        return own or [lineup.number for lineup in self.seating.lineups if lineup.is_finished]

    def _stays(self, occupant: Occupant) -> bool:
        return not occupant.has_left or self.seating.is_dealt_in(occupant)

    def _carry_out(self, entry: Entry, deals: bool = True) -> None:
        """Games of long ago need no `deals`: the entries say how they came out."""
        for news in self.seating.apply(entry):
            self.log.add(news)
        match entry:
            case Began(table=table) if deals:
                self._open_deal(table)
            case RanTwice() if deal := self.deals.get(0):
                deal.take_new_options()
            case Showed(seat, table) if deal := self.deals.get(table):
                self.log.add(deal.shown_in_words(seat), table)

    def _open_deal(self, table: int) -> None:
        seating = self.seating
        self.deals[table] = deal = Deal(self.seed, seating.latest[table])
        if isinstance(seating, SingleSeating):
            seating.go_on_from(deal.game)
        which = f": {title_of(deal.game)}" if self.setup.dealers_choice else ""
        self.log.add(f"Game {deal.number} begins{which}.", table)
        self._tell(deal, deal.events)

    def _tell(self, deal: Deal, events: list[Event]) -> None:
        for seat, occupant in enumerate(deal.lineup.occupants):
            if occupant.bot:
                self.bot(deal, seat).hear(event for event in events if event.reaches(seat))
        self.log.add_events(deal, events)
