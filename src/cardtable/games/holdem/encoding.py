"""Hold'em as numbers. Chips are shares of all the chips at the table."""

import math
from collections.abc import Collection, Iterator
from numbers import Real
from typing import Self

from cardtable.engine.choices import Choices
from cardtable.errors import InputError, quoted
from cardtable.games.holdem.actions import MUCK, SHOW, Action, HoldemChoices
from cardtable.games.holdem.events import HoldemView
from cardtable.kit.encoding import Encoding, Feature, place_of

STREETS = ("preflop", "flop", "turn", "river")


class HoldemEncoding(Encoding[HoldemView, Action]):
    """The actions are fold, check or call, the least raise, the `bet_sizes`, and the most."""

    def __init__(self, players: int, bet_sizes: Collection[float] = (0.5, 1)) -> None:
        is_list = isinstance(bet_sizes, Collection)
        if not (
            is_list and all(isinstance(s, Real) and 0 < float(s) < math.inf for s in bet_sizes)
        ):
            raise InputError(
                f"bet_sizes are shares of the pot, like (0.5, 1), not {quoted(bet_sizes)}"
            )
        self._players = players
        self._bet_sizes = tuple(bet_sizes)
        self.actions = 4 + len(bet_sizes)
        self.parts = {"hand": 52, "board": 52, "street": 4, "pot": 1, "to_call": 1}
        self.parts |= dict.fromkeys(["button", "stacks", "bets", "folded"], players)
        self.parts |= {"chips_put_in": 4 * players, "raises": 4 * players}

    def with_bet_sizes(self, bet_sizes: Collection[float]) -> Self:
        return type(self)(self._players, bet_sizes)

    def features(self, view: HoldemView) -> Iterator[Feature]:
        chips = sum(view.stacks) + view.pot
        yield from (("hand", int(card), 1) for card in view.hand)
        yield from (("board", int(card), 1) for card in view.board)
        yield "street", STREETS.index(view.street), 1
        yield "pot", 0, view.pot / chips
        yield "to_call", 0, view.to_call / chips
        yield "button", place_of(view.button, view), 1
        for seat in range(view.players):
            yield "stacks", place_of(seat, view), view.stacks[seat] / chips
            yield "bets", place_of(seat, view), view.bets[seat] / chips
            yield "folded", place_of(seat, view), view.folded[seat]
        for acted in view.history:
            place = STREETS.index(acted.street) * view.players + place_of(acted.seat, view)
            yield "chips_put_in", place, acted.chips / chips
            yield "raises", place, (acted.action.kind == "raise") / 4

    def numbered(self, view: HoldemView, choices: Choices[Action]) -> dict[int, Action]:
        assert isinstance(choices, HoldemChoices)
        if choices[0] == SHOW:
            return {0: MUCK, 1: SHOW}
        numbered = {0: choices[0], 1: choices[1]}
        if amounts := choices.amounts:
            by_pot = [
                max(view.bets) + round(s * (view.pot + view.to_call)) for s in self._bet_sizes
            ]
            for number, total in enumerate([amounts[0], *by_pot, amounts[-1]], 2):
                if total in amounts:
                    numbered[number] = Action("raise", total)
        return numbered
