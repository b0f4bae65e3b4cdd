"""A match whose games are whole poker tournaments, each played once from every seat."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass

from msgspec import structs

from cardtable.arena.matches.match import Match
from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.blocks import Block, Outcome, PlayedBlock, play_seated
from cardtable.arena.playing.seating import Seat
from cardtable.catalog.bots import Bot
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.record import Fault
from cardtable.engine.referee import Referee
from cardtable.engine.rules import Result
from cardtable.kit.game import Game
from cardtable.support.seeds import derive
from cardtable.support.workers import runs
from cardtable.tables.director import run_tournament
from cardtable.tables.schedule import TournamentOptions
from cardtable.tables.tournament import Entrant, Tournament, origin_of

_IN_A_BLOCK = 5


class TournamentMatch(Match):
    """A bot's score is its prize less its buy-ins."""

    def __init__(
        self,
        game: Game,
        options: TournamentOptions,
        bots: Sequence[Bot],
        games: int,
        seed: int | None,
        arena: Arena,
    ) -> None:
        super().__init__(game, bots, games, seed, arena)
        self._options = options

    def _blocks(self, recorded: bool) -> Iterator[Block]:
        return (
            _TournamentBlock(
                *(self._game, self._bots, self.seed, numbers, rotation, self._arena.limits),
                recorded=recorded,
                options=self._options,
            )
            for numbers in runs(self._deals, _IN_A_BLOCK)
            for rotation in range(len(self._bots))
        )

    def _is_played_together(self) -> bool:
        return False

    def _score_range(self) -> tuple[int, int]:
        options, entrants = self._options, len(self._bots)
        most_paid = options.buy_in * (1 + options.rebuys)
        first_prize = options.prize_money(entrants, entrants * (1 + options.rebuys))[0]
        return -most_paid, first_prize - options.buy_in


@dataclass(frozen=True)
class _TournamentBlock(Block):
    """Its `deals` number tournaments, and each of its records is all the hands of one."""

    options: TournamentOptions

    def __call__(self) -> PlayedBlock:
        seats = [Seat(bot, self.game, self.limits) for bot in self.seated]
        with ExitStack() as stay:
            for seat in seats:
                stay.enter_context(closing(seat)).launch()
            outcomes, records = zip(*(self._play(n, seats) for n in self.deals), strict=True)
        return PlayedBlock(list(outcomes), list(records), [seat.log.text() for seat in seats])

    def _play(self, number: int, seats: Sequence[Seat]) -> tuple[Outcome, str]:
        seed = derive(self.seed, "tournament", number)
        tournament = Tournament(self.game, self.options, seed)
        places = {tournament.enter(seat.bot.name): place for place, seat in enumerate(seats)}
        faults: dict[int, Fault] = {}
        records: list[str] = []

        def recorded(referee: Referee, entrants: Sequence[Entrant]) -> str:
            record = referee.record([entrant.name for entrant in entrants])
            return structs.replace(record, origin=origin_of(seed, self.rotation)).to_json()

        def play(table: int, entrants: Sequence[Entrant], game: Game) -> Result:
            referee = Referee(game, SeededDealer(seed, len(records)))
            seated = [seats[places[entrant]] for entrant in entrants]
            result = play_seated(referee, seated, seed, len(records), self.rotation)
            for seat, fault in referee.faults.items():
                place = places[entrants[seat]]
                faults.setdefault(place, structs.replace(fault, seat=place))
            records.append(recorded(referee, entrants) if self.recorded else "")
            return result

        run_tournament(tournament, play)
        prizes, (winner,) = tournament.prizes(), tournament.still_in()
        scores = tuple(prizes[entrant] - tournament.paid(entrant) for entrant in places)
        outcome = Outcome(Result(scores, (places[winner],)), tuple(faults.values()))
        return outcome, "\n".join(records) if self.recorded else ""
