"""The unit of work: some deals in one seating, played by players new to all of them."""

from collections.abc import Container, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Protocol, Self, cast, runtime_checkable

from msgspec import Struct
from msgspec.structs import replace

from cardtable.arena.playing.seating import Seat, player_seed
from cardtable.catalog.bots import Bot
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.record import Fault
from cardtable.engine.referee import Referee
from cardtable.engine.rules import Result
from cardtable.engine.runner import Turn, game_turns
from cardtable.engine.teams import team_scores
from cardtable.isolation.limits import BotLimits
from cardtable.kit.game import Game

PARTS = 10**6  # Of a point. Sums of whole numbers do not depend on their order.


@runtime_checkable
class HasButton(Protocol):
    def moved_on(self, hands: int) -> Self:
        """The same hand, with the button and all that goes by seat so many seats to the left."""


class Outcome(Struct, frozen=True, omit_defaults=True):
    result: Result
    faults: tuple[Fault, ...]
    luck_adjusted: tuple[int, ...] = ()  # The scores in `PARTS`, if that was asked for.


class PlayedBlock(Struct, frozen=True):
    """`records` is empty unless they were asked for. `logs` go by seat."""

    outcomes: list[Outcome]
    records: list[str]
    logs: list[str]


@dataclass(frozen=True)
class Block:
    """The first of the `bots` takes the place `rotation`, and the others follow clockwise.

    A place is a seat, or with a bot for each team a whole side, whose seats get a player each.
    """

    game: Game
    bots: Sequence[Bot]
    seed: int
    deals: range
    rotation: int
    limits: BotLimits
    recorded: bool
    moves_button: bool = field(default=True, kw_only=True)

    @property
    def placed(self) -> list[Bot]:
        return [self.bots[place - self.rotation] for place in range(len(self.bots))]

    @property
    def seated(self) -> list[Bot]:
        if not self._is_by_side:
            return self.placed
        sides = zip(self.game.teams, self.placed, strict=True)
        by_seat = {seat: bot for team, bot in sides for seat in team}
        return [by_seat[seat] for seat in range(self.game.players)]

    def by_place(self, outcome: Outcome) -> Outcome:
        """As if each place were a seat. Partners share their scores, and a side its first fault."""
        if not self.game.teams:
            return outcome
        result, seats = outcome.result, range(self.game.players)
        places = self.game.teams if self._is_by_side else [(seat,) for seat in seats]
        scores = team_scores(self.game, result.scores)
        faults = {
            place: replace(fault, seat=place)
            for fault in sorted(outcome.faults, key=lambda fault: -(fault.action or 0))
            for place, own in enumerate(places)
            if fault.seat in own
        }
        winners = tuple(place for place, own in enumerate(places) if own[0] in result.winners)
        by_place = Result(tuple(scores[own[0]] for own in places), winners, result.ending)
        return Outcome(by_place, tuple(faults.values()))

    @property
    def _is_by_side(self) -> bool:
        return len(self.bots) == len(self.game.teams)

    def __call__(self) -> PlayedBlock:
        try:
            next(self.turns(()))
        except StopIteration as end:
            return cast("PlayedBlock", end.value)
        raise AssertionError("no seat was set apart")

    def turns(self, apart: Container[int]) -> Generator[Turn, object, PlayedBlock]:
        """Play it, stopping at each turn of the seats that are apart to be sent their answer."""
        names = [bot.name for bot in self.seated]
        seats = [Seat(bot, self.game, self.limits) for bot in self.seated]
        games, records = self._games(), []
        outcomes: list[Outcome] = []
        with ExitStack() as stay:
            for seat in seats:
                stay.enter_context(closing(seat)).launch()
            for deal in self.deals:
                referee = Referee(games[deal % len(games)], SeededDealer(self.seed, deal))
                for seat in seats:
                    seat.log.follow(referee, len(outcomes))
                yield from _seated_turns(referee, seats, self.seed, deal, self.rotation, apart)
                outcomes.append(self._outcome(referee, seats, deal))
                if self.recorded:
                    records.append(referee.record(names).to_json())
        return PlayedBlock(outcomes, records, [seat.log.text() for seat in seats])

    def _games(self) -> Sequence[Game]:
        """Deals take these in turn, so a player has every position and yet keeps its seat."""
        if self.moves_button and isinstance(self.game, HasButton):
            return [self.game.moved_on(hands) for hands in range(self.game.players)]
        return [self.game]

    def _outcome(self, referee: Referee, seats: Sequence[Seat], deal: int) -> Outcome:
        assert referee.result
        return Outcome(referee.result, referee.fault_list())


def play_seated(
    referee: Referee, seats: Sequence[Seat], seed: int, deal: int, rotation: int
) -> Result:
    next(_seated_turns(referee, seats, seed, deal, rotation, ()), None)
    assert referee.result
    return referee.result


def _seated_turns(
    referee: Referee,
    seats: Sequence[Seat],
    seed: int,
    deal: int,
    rotation: int,
    apart: Container[int],
) -> Generator[Turn, object, None]:
    players = [
        seat.join(referee, place, 0 if seat.is_seated else player_seed(seed, deal, rotation, place))
        for place, seat in enumerate(seats)
    ]
    yield from game_turns(
        referee, players, forgive=lambda place, error: seats[place].note(error), apart=apart
    )
    for place, fault in referee.faults.items():
        seats[place].after(fault)


def rotations(
    game: Game, bots: Sequence[Bot], seed: int, deals: range, limits: BotLimits, recorded: bool
) -> Iterator[Block]:
    return (Block(game, bots, seed, deals, turn, limits, recorded) for turn in range(len(bots)))
