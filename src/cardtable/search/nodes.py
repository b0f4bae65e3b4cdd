"""A game taken one small step at a time: each seat's answer, and each card that is dealt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardtable.cards import CARDS, Card, numbered
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Event
from cardtable.engine.rules import Rules, State
from cardtable.errors import InputError
from cardtable.search.sampling import dealer_of


class _Undrawn(BaseException):  # Not an `Exception`, which a game's own code might catch.
    """The dealer must draw `count` of these numbers, and puts none back."""

    def __init__(self, numbers: Counter[int], count: int) -> None:
        self.numbers, self.count = numbers, count


class _ToldDealer(Dealer):
    """Draws what it is told to, and stops the step when that runs out."""

    def __init__(self, left: Counter[Card], draws: tuple[int, ...] = ()) -> None:
        super().__init__(())
        self._left, self._draws = left, draws

    @property
    def cards_left(self) -> int:
        return self._left.total()

    def deal_unseen(self, count: int) -> tuple[Card, ...]:
        if count > self.cards_left:
            raise InputError("the dealer has too few cards")
        if count > len(self._draws):
            raise _Undrawn(Counter(map(int, self._left.elements())), count)
        cards, self._draws = tuple(map(numbered, self._draws[:count])), self._draws[count:]
        self._left = self._left - Counter(cards)
        return cards

    def pick(self, count: int) -> int:
        if not self._draws:
            raise _Undrawn(Counter(range(count)), 1)
        number, self._draws = self._draws[0], self._draws[1:]
        return number

    def _start_deck(self, deck: list[Card], size: int) -> None:
        self._left = Counter(deck)

    def undealt(self) -> Counter[Card]:
        return self._left


@dataclass(frozen=True, eq=False)
class Node:
    """Nothing here changes. Seats that choose together take turns, and learn nothing meanwhile.

    `past` is every event, and every answer with its seat. While the dealer draws, `state` stays
    as it was before the step, and `undrawn` has what may come next.
    """

    state: State
    past: tuple[Event | tuple[int, object], ...] = ()
    answers: Mapping[int, object] = field(default_factory=dict)
    draws: tuple[int, ...] = ()
    undrawn: Counter[int] | None = None
    to_draw: int = 0

    @staticmethod
    def first(game: Rules) -> Node:
        try:
            return Node(game.start(_ToldDealer(Counter(CARDS))))._stepped()
        except _Undrawn:
            raise InputError("a game must deal in its first step, and not before") from None

    @cached_property
    def waiting(self) -> dict[int, Choices]:
        if self.undrawn or self.state.result():
            return {}
        return {seat: own for seat, own in self.state.asks().items() if seat not in self.answers}

    def after_answer(self, seat: int, action: object) -> Node:
        after = replace(
            self, answers={**self.answers, seat: action}, past=(*self.past, (seat, action))
        )
        return after if len(self.waiting) > 1 else after._stepped()

    def after_draw(self, number: int) -> Node:
        """A card's number, or one that the dealer picks."""
        assert self.undrawn
        left = self.undrawn - Counter([number])
        after = replace(self, draws=(*self.draws, number), undrawn=left, to_draw=self.to_draw - 1)
        return after if after.to_draw else after._stepped()

    def _stepped(self) -> Node:
        state = self.state.copy()
        name, dealer = dealer_of(state)
        setattr(state, name, _ToldDealer(dealer.undealt(), self.draws))
        try:
            events = state.step(self.answers)
        except _Undrawn as wanted:
            return replace(self, undrawn=wanted.numbers, to_draw=wanted.count)
        after = Node(state, (*self.past, *events))
        return after if after.waiting or state.result() else after._stepped()
