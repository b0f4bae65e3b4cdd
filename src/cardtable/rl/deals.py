"""The deals that a learner gets."""

from collections.abc import Iterator
from itertools import count

from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee
from cardtable.errors import InputError
from cardtable.kit.game import Game

MOST_PASSED_OVER = 1000


def deals_with_a_choice(game: Game, seed: int) -> Iterator[Referee]:
    """Each at its first turn. An episode must have a step, so other deals are passed over."""
    last = -1
    for deal in count():
        advance(referee := Referee(game, SeededDealer(seed, deal)))
        if referee.waiting:
            last = deal
            yield referee
        elif deal - last >= MOST_PASSED_OVER:
            raise InputError("with these options nobody ever has a choice to make")


def advance(referee: Referee) -> None:
    while not (referee.waiting or referee.result):
        referee.advance()
