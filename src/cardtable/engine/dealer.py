"""The one source of chance in a game."""

from __future__ import annotations

import copy
import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Self, cast

from msgspec import Struct

from cardtable.cards import CARDS, UNKNOWN, Card, spell
from cardtable.errors import InputError, quoted
from cardtable.support.seeds import uniform

MOST_CARDS = 20 * 52

_orders = cache(math.perm)
_BY_TEXT = {str(card): card for card in CARDS}


class UnknownCardsError(InputError):
    """A recorded game cannot go on, because the cards that it needs were not recorded."""


class Outcomes(Struct, frozen=True):
    """What a dealer did: the cards in the order dealt, and the numbers picked."""

    cards: str
    picks: tuple[int, ...] = ()


class Dealer:
    """Deals from a shuffled deck of 52, until it is given other cards to shuffle.

    This base is stacked: whatever is shuffled, the cards come in the `order` that it was given.
    """

    def __init__(self, order: Sequence[Card | None], picks: Sequence[int] = ()) -> None:
        self.order = order  # The cards dealt so far, from every deck, and then those to come.
        self._picks = tuple(picks)
        self.dealt = 0
        self._picked = 0
        self.deck: Sequence[Card] = CARDS  # What was last shuffled.
        self.deck_start, self._deck_end = 0, len(CARDS)  # Where it lies in the order.

    @staticmethod
    def repeating(outcomes: Outcomes) -> Dealer:
        """A dealer that does again what a record says."""
        return _RepeatingDealer(
            [_recorded(word) for word in outcomes.cards.split()], outcomes.picks
        )

    @staticmethod
    def shuffled(cards: Iterable[Card], rng: random.Random) -> Dealer:
        """A dealer for a sampled state, with these cards left. All its luck comes from `rng`."""
        return SeededDealer(rng.getrandbits(128), deck=list(cards))

    @property
    def cards_left(self) -> int:
        return self._deck_end - self.dealt

    def deal(self, count: int) -> tuple[Card, ...]:
        """The next cards from the top of the deck."""
        cards = self.deal_unseen(count)
        if not all(cards):
            raise UnknownCardsError("this game cannot be played with unknown cards")
        return cast("tuple[Card, ...]", cards)

    def deal_unseen(self, count: int) -> tuple[Card | None, ...]:
        """As `deal`, for a game whose records may leave cards unknown (`None`)."""
        if not 0 <= count <= self._deck_end - self.dealt:
            raise InputError(
                f"the dealer has too few cards: {count} are wanted and {self.cards_left} are left. "
                "To deal again, call dealer.shuffle(cards) first"
            )
        cards = tuple(self.order[self.dealt : self.dealt + count])
        if len(cards) < count:
            raise UnknownCardsError("the dealer has too few cards")
        self.dealt += count
        return cards

    def deal_to(self, places: Sequence[int | None]) -> tuple[Card | None, ...]:
        """A card for each place. Only a dealer that follows a hand history minds the places."""
        return self.deal_unseen(len(places))

    def shuffle_unseen(self, cards: Sequence[Card | None]) -> None:
        """As `shuffle`, for cards that a record may leave unknown."""
        are_known = all(cards) and all(self.order[: self.dealt])
        self._start_deck(_checked(filter(None, cards) if are_known else CARDS), len(cards))

    def shuffle(self, cards: Iterable[Card] = CARDS) -> None:
        """Put away what is left of the deck, and deal from these cards instead."""
        deck = _checked(cards)
        self._start_deck(deck, len(deck))

    def shuffle_back(self, cards: Iterable[Card]) -> None:
        """Shuffle these cards in with what is left of the deck."""
        more = _checked(cards)
        self._start_deck(_checked([*self.undealt().elements(), *more]), self.cards_left + len(more))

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
        return Outcomes(spell(self.order[: self.dealt]), self._picks[: self._picked])

    def copy(self) -> Self:
        return copy.copy(self)

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _start_deck(self, deck: list[Card], size: int) -> None:
        """`deck` is larger than `size` if cards were dealt unseen, and may or may not be in it."""
        self.deck, self.deck_start, self._deck_end = deck, self.dealt, self.dealt + size

    def undealt(self) -> Counter[Card]:
        gone = self.order[self.deck_start : self.dealt]
        return Counter(self.deck) - Counter(filter(None, gone))


class SeededDealer(Dealer):
    """Shuffles for one numbered deal of a run, with any stacked cards on `top` at first.

    Users rely on a seed's deals in every release, so this arithmetic must never change.
    """

    def __init__(
        self, seed: int, deal: int = 0, top: Sequence[Card] = (), deck: Sequence[Card] = CARDS
    ) -> None:
        if deck is CARDS and not top:
            super().__init__(_whole_deck(seed, deal))
        else:
            rest = [card for card in deck if card not in top] if top else list(deck)
            super().__init__([*top, *_shuffled(rest, seed, "deck", deal)])
        self.deck, self._deck_end = deck, len(deck)
        self._seed, self._deal, self._top = seed, deal, top
        self._shuffles = 0

    def pick(self, count: int) -> int:
        self._picks += (uniform(count, self._seed, "pick", self._deal, self._picked),)
        return super().pick(count)

    def _start_deck(self, deck: list[Card], size: int) -> None:
        super()._start_deck(deck, size)
        self._shuffles += 1
        top, rest = () if self.dealt else self._top, list(deck)
        for card in top:
            if card not in rest:
                raise InputError(f"{card} is stacked, but it is not in this game's deck")
            rest.remove(card)
        shuffled = _shuffled(rest, self._seed, "shuffle", self._deal, self._shuffles)
        self.order = [*self.order[: self.dealt], *top, *shuffled]


class _RepeatingDealer(Dealer):
    """Refuses a card that the deck could not have held."""

    def deal_unseen(self, count: int) -> tuple[Card | None, ...]:
        earlier = list(self.order[self.deck_start : self.dealt])
        for card in filter(None, self.order[self.dealt : self.dealt + count]):
            copies = int(not card.is_joker) if self.deck is CARDS else self.deck.count(card)
            if earlier.count(card) >= copies:
                wrong = {0: "is not in the deck", 1: "appears twice"}.get(
                    copies, "appears too often"
                )
                raise InputError(f"the dealer's {card} {wrong}")
            earlier.append(card)
        return super().deal_unseen(count)


def _recorded(word: str) -> Card | None:
    return None if word == UNKNOWN else _BY_TEXT.get(word) or Card.parse(word)


def _checked(cards: Iterable[Card]) -> list[Card]:
    """In order, so that a shuffle does not depend on how the cards were gathered."""
    deck = list(cards)
    for card in deck:
        if not isinstance(card, Card):
            raise InputError(f"the dealer can shuffle only cards, not {quoted(card)}")
    if len(deck) > MOST_CARDS:
        raise InputError(f"the dealer can shuffle at most {MOST_CARDS:,} cards")
    return sorted(deck, key=int)


@lru_cache(maxsize=128)  # A match plays each deal of a block again from every seat.
def _whole_deck(seed: int, deal: int) -> tuple[Card, ...]:
    return tuple(_shuffled(list(CARDS), seed, "deck", deal))


def _shuffled(cards: list[Card], seed: int, *purpose: str | int) -> list[Card]:
    """Fisher-Yates, whose draws are the digits of one number in the factorial base.

    A number has 512 bits, so a deck of more than 52 takes a new one for every 40 cards.
    """
    deck: list[Card] = []
    while size := len(cards):
        count = min(size, 52 if size <= 52 else 40)
        own_purpose = (*purpose, len(deck)) if deck else purpose
        draws = uniform(_orders(size, count), seed, *own_purpose)
        for left in range(size, size - count, -1):
            draws, place = divmod(draws, left)
            deck.append(cards.pop(place))
    return deck
