"""The unit of work: up to 100 deals in one rotation of the seats, played by fresh players."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from cardtable.arena.seating import charge_absent, player_rng, start
from cardtable.catalog.bots import Bot
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.game import Game, Result
from cardtable.engine.record import Fault
from cardtable.engine.referee import Referee
from cardtable.engine.runner import run_game

DEALS_IN_A_BLOCK = 100


@dataclass(frozen=True, slots=True)
class Outcome:
    result: Result
    faults: tuple[Fault, ...]
    record: str | None


@dataclass(frozen=True)
class Block:
    """The first of the `bots` sits in seat `rotation`, and the others follow clockwise."""

    game: Game
    bots: Sequence[Bot]
    seed: int
    deals: range
    rotation: int
    recorded: bool

    def __call__(self) -> list[Outcome]:
        bots = [self.bots[seat - self.rotation] for seat in range(len(self.bots))]
        names = [bot.name for bot in bots]
        outcomes = []
        with ExitStack() as stay:
            players = [
                start(bot, player_rng(self.seed, self.deals.start, self.rotation, seat), stay)
                for seat, bot in enumerate(bots)
            ]
            for deal in self.deals:
                referee = Referee(self.game, SeededDealer(self.seed, deal))
                charge_absent(referee, players)
                result = run_game(referee, players, forgiving=True)
                record = referee.record(names).to_json() if self.recorded else None
                outcomes.append(Outcome(result, tuple(referee.faults.values()), record))
        return outcomes
