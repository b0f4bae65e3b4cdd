"""A match whose scores are also given with their luck taken out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from cardtable.arena.playing.blocks import PARTS, Block, Outcome
from cardtable.arena.playing.seating import Seat
from cardtable.engine.player import TellsProbabilities
from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.errors import InputError
from cardtable.kit.game import Game
from cardtable.support.crashes import BOT_ERRORS, describe_crash
from cardtable.support.seeds import derive


@runtime_checkable
class MeasuresLuck(Protocol):
    def luck(
        self, record: Record, tellers: Mapping[int, TellsProbabilities], seed: int
    ) -> Sequence[float]:
        """By seat: a part of its score whose mean is 0. `tellers` are by seat too."""


def check_measures_luck(game: Game) -> None:
    if not isinstance(game, MeasuresLuck):
        raise InputError(f"{game.name} cannot be adjusted for luck, as hold'em can")


def adjusting(blocks: Iterator[Block]) -> Iterator[Block]:
    return (_AdjustingBlock(**vars(block)) for block in blocks)


@dataclass(frozen=True)
class _AdjustingBlock(Block):
    def _outcome(self, referee: Referee, seats: Sequence[Seat], deal: int) -> Outcome:
        outcome, names = super()._outcome(referee, seats, deal), [b.name for b in self.seated]
        assert isinstance(referee.game, MeasuresLuck)
        # A seat that had a fault has no player now, and did not play by its probabilities.
        order = [*range(self.rotation, len(seats)), *range(self.rotation)]
        tellers = {n: bot for n in order if isinstance(bot := seats[n].player, TellsProbabilities)}
        try:
            seed = derive(self.seed, "luck", deal, self.rotation)
            luck = referee.game.luck(referee.record(names), tellers, seed)
        except BOT_ERRORS as error:
            if not tellers:
                raise
            name = names[next(iter(tellers))]
            raise InputError(
                f"{name} cannot tell its probabilities: {describe_crash(error)}"
            ) from error
        scores = zip(outcome.result.scores, luck, strict=True)
        adjusted = tuple(round(PARTS * (score - part)) for score, part in scores)
        return Outcome(outcome.result, outcome.faults, adjusted)
