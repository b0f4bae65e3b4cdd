"""Poker as numbers. Chips are shares of all the chips at the table."""

import math
from collections.abc import Collection, Iterator
from numbers import Real
from typing import Self

from cardtable.engine.choices import Choices
from cardtable.errors import InputError, quoted
from cardtable.games.poker.rules.actions import (
    MUCK,
    SHOW,
    Action,
    Discard,
    DrawChoices,
    PokerChoices,
)
from cardtable.games.poker.rules.events import PokerView
from cardtable.kit.encoding import Encoding, Feature, place_of
from cardtable.poker.hands.variants import Variant


class PokerEncoding(Encoding[PokerView, Action]):
    """The actions are fold, check or call, the least raise, the `bet_sizes`, and the most.

    In a game with discards, one action for each set of cards follows. It has a bit for each card of
    the hand, from the lowest.
    """

    def __init__(
        self, variant: Variant, players: int, bet_sizes: Collection[float] = (0.5, 1)
    ) -> None:
        is_list = isinstance(bet_sizes, Collection)
        if not (
            is_list and all(isinstance(s, Real) and 0 < float(s) < math.inf for s in bet_sizes)
        ):
            raise InputError(
                f"bet_sizes are shares of the pot, like (0.5, 1), not {quoted(bet_sizes)}"
            )
        self._variant, self._players, self.bet_sizes = variant, players, tuple(bet_sizes)
        self._streets = [street.name for street in variant.streets]
        self.actions = self._bets = 4 + len(bet_sizes)
        streets = len(self._streets)
        parts = {"hand": 52, "board": 52, "street": streets, "pot": 1, "to_call": 1}
        parts |= dict.fromkeys(["button", "stacks", "bets", "folded"], players)
        parts |= dict.fromkeys(["chips_put_in", "raises"], streets * players)
        if any(street.up for street in variant.streets):
            parts["up"] = players * 52
        if any(street.changes_hands for street in variant.streets):
            parts |= {"discards": 52, "drawn": streets * players}
            self.actions += 2 ** sum(street.down for street in variant.streets)
        self.parts = parts

    def with_bet_sizes(self, bet_sizes: Collection[float]) -> Self:
        return type(self)(self._variant, self._players, bet_sizes)

    def features(self, view: PokerView) -> Iterator[Feature]:
        chips = sum(view.stacks) + view.pot
        yield from (("hand", int(card), 1) for card in view.hand)
        yield from (("board", int(card), 1) for card in view.board)
        yield from (("discards", int(card), 1) for card in view.discards)
        yield "street", self._streets.index(view.street), 1
        yield "pot", 0, view.pot / chips
        yield "to_call", 0, view.to_call / chips
        yield "button", place_of(view.button, view), 1
        for seat in range(view.players):
            place = place_of(seat, view)
            yield "stacks", place, view.stacks[seat] / chips
            yield "bets", place, view.bets[seat] / chips
            yield "folded", place, view.folded[seat]
            for card in view.up[seat]:
                yield "up", 52 * place + int(card), 1
        for acted in view.history:
            place = self._streets.index(acted.street) * view.players + place_of(acted.seat, view)
            yield "chips_put_in", place, acted.chips / chips
            yield "raises", place, (acted.action.kind == "raise") / 4
            if acted.action.kind in ("draw", "discard"):
                yield "drawn", place, (acted.action.amount + 1) / (self._variant.hand_size + 1)

    def numbered(self, view: PokerView, choices: Choices[Action]) -> dict[int, Action]:
        assert isinstance(choices, PokerChoices)
        if isinstance(choices, DrawChoices):
            bits = {card: 1 << place for place, card in enumerate(sorted(view.hand))}
            discards = [action for action in choices if isinstance(action, Discard)]
            return {self._bets + sum(bits[card] for card in each.cards): each for each in discards}
        if choices[0] == SHOW:
            return {0: MUCK, 1: SHOW}
        numbered = {int(action.kind != "fold"): action for action in choices if not action.amount}
        if amounts := choices.amounts:
            by_pot = [max(view.bets) + round(s * (view.pot + view.to_call)) for s in self.bet_sizes]
            for number, total in enumerate([amounts[0], *by_pot, amounts[-1]], 2):
                if total in amounts:
                    numbered[number] = Action("raise", total)
        return numbered
