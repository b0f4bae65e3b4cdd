"""The one source of chance in a game."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from functools import cache
from typing import Self, cast

from msgspec import Struct

from cardtable.cards import CARDS, UNKNOWN, Card, parse_cards, spell
from cardtable.errors import InputError
from cardtable.support.seeds import uniform

_orders = cache(math.factorial)


class UnknownCardsError(InputError):
    """A recorded game cannot go on, because the cards that it needs were not recorded."""


class Outcomes(Struct, frozen=True):
    """What a dealer did: the cards in the order dealt, and the numbers picked."""

    cards: str
    picks: tuple[int, ...] = ()


class Dealer:
    """Deals given cards and picks given numbers, keeping count of what has been used."""

    def __init__(self, deck: Sequence[Card | None], picks: Sequence[int] = ()) -> None:
        self._deck = deck
        self._picks = tuple(picks)
        self._dealt = 0
        self._picked = 0

    @staticmethod
    def repeating(outcomes: Outcomes) -> Dealer:
        """A dealer that does again what a record says."""
        words = outcomes.cards.split()
        known = [word for word in words if word != UNKNOWN]
        cards = parse_cards(known)
        if len(cards) != len(known) or len(words) > len(CARDS):
            raise InputError("the dealer's cards must be at most 52, parted by spaces")
        rest = iter(cards)
        return Dealer([None if word == UNKNOWN else next(rest) for word in words], outcomes.picks)

    def deal(self, count: int) -> tuple[Card, ...]:
        """The next cards from the top of the deck."""
        cards = self.deal_unseen(count)
        if not all(cards):
            raise UnknownCardsError("this game cannot be played with unknown cards")
        return cast("tuple[Card, ...]", cards)

    def deal_unseen(self, count: int) -> tuple[Card | None, ...]:
        """As `deal`, for a game whose records may leave cards unknown (`None`)."""
        cards = tuple(self._deck[self._dealt : self._dealt + count])
        if len(cards) < count:
            raise UnknownCardsError("the dealer has too few cards")
        self._dealt += count
        return cards

    def pick(self, count: int) -> int:
        """A number from 0 to `count - 1`."""
        if self._picked == len(self._picks):
            raise UnknownCardsError("the dealer has too few picks")
        number = self._picks[self._picked]
        if not 0 <= number < count:
            raise InputError(f"the dealer's pick {number} is not from 0 to {count - 1}")
        self._picked += 1
        return number

    def outcomes(self) -> Outcomes:
        return Outcomes(spell(self._deck[: self._dealt]), self._picks[: self._picked])

    def copy(self) -> Self:
        return copy.copy(self)


class SeededDealer(Dealer):
    """Shuffles for one numbered deal of a run, leaving any stacked cards on `top`.

    Users rely on a seed's deals in every release, so this arithmetic must never change.
    """

    def __init__(self, seed: int, deal: int = 0, top: Sequence[Card] = ()) -> None:
        rest = [card for card in CARDS if card not in top] if top else list(CARDS)
        # Fisher-Yates, whose draws are the digits of one number in the factorial base.
        draws = uniform(_orders(len(rest)), seed, "deck", deal)
        deck = list(top)
        for left in range(len(rest), 0, -1):
            deck.append(rest.pop(draws % left))
            draws //= left
        super().__init__(deck)
        self._seed = seed
        self._deal = deal

    def pick(self, count: int) -> int:
        self._picks += (uniform(count, self._seed, "pick", self._deal, self._picked),)
        return super().pick(count)
