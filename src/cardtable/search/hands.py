"""Dealing unseen cards so that the hands agree with what each seat has shown."""

import random
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb, prod
from typing import NamedTuple

from cardtable.cards import Card, Suit
from cardtable.errors import InputError

Counts = tuple[int, ...]  # A number of cards from each pile.


class _Group(NamedTuple):
    """Hands that may take from the same piles. They are dealt as one hand, and then divided."""

    may_take: tuple[bool, ...]
    size: int


def sample_hands(
    cards: Iterable[Card],
    sizes: Sequence[int],
    rng: random.Random,
    *,
    lacking: Sequence[Collection[Card | Suit]] = (),
) -> list[tuple[Card, ...]]:
    """A hand of each size from these cards. Hand n has none of the suits or cards in `lacking[n]`.

    Every such deal is equally likely. Cards that are not needed are left out.
    """
    deck = list(cards)
    if min(sizes, default=0) < 0 or sum(sizes) > len(deck):
        raise InputError(f"hands of {list(sizes)} cannot be dealt from {len(deck)} cards")
    rng.shuffle(deck)
    hands_lacking: dict[frozenset[Card | Suit], list[int]] = {}
    for hand, size in enumerate(sizes):
        if size and hand < len(lacking) and lacking[hand]:
            hands_lacking.setdefault(frozenset(lacking[hand]), []).append(hand)
    hands: dict[int, tuple[Card, ...]] = {}

    def divide(cards: list[Card], among: Iterable[int]) -> None:
        for hand in among:
            hands[hand] = tuple(cards[: sizes[hand]])
            del cards[: sizes[hand]]

    if hands_lacking:
        # Cards that the same hands may hold are alike for our purpose, and make a pile.
        piles: dict[tuple[bool, ...], list[Card]] = {}
        for card in deck:
            fits = tuple([card.suit not in no and card not in no for no in hands_lacking])
            piles.setdefault(fits, []).append(card)
        piles = dict(sorted(piles.items()))
        groups = tuple(
            _Group(tuple([fits[number] for fits in piles]), sum([sizes[hand] for hand in among]))
            for number, among in enumerate(hands_lacking.values())
        )
        counts = tuple(map(len, piles.values()))
        for among, taken in zip(
            hands_lacking.values(), _ways(groups, counts).draw(rng), strict=True
        ):
            own = [
                pile.pop() for pile, n in zip(piles.values(), taken, strict=True) for _ in range(n)
            ]
            rng.shuffle(own)
            divide(own, among)
        deck = [card for pile in piles.values() for card in pile]
        rng.shuffle(deck)
    divide(deck, [hand for hand in range(len(sizes)) if hand not in hands])
    return [hands[hand] for hand in range(len(sizes))]


class _Ways:
    """Counts the deals that follow from each choice, so that a choice is made in proportion."""

    def __init__(self, groups: Sequence[_Group], counts: Counts) -> None:
        self._groups, self._counts = groups, counts
        self._known: dict[tuple[int, Counts], tuple[list[Counts], list[int]]] = {}
        if not self._deals(0, counts):
            raise InputError("no deal gives every hand its size without the cards that it lacks")

    def draw(self, rng: random.Random) -> Iterator[Counts]:
        left = self._counts
        for number in range(len(self._groups)):
            takings, running = self._known[number, left]
            taken = takings[bisect_right(running, rng.randrange(running[-1])) - 1]
            left = _less(left, taken)
            yield taken

    def _deals(self, number: int, left: Counts) -> int:
        if number == len(self._groups):
            return 1  # Whatever is left, the other hands can share it in equally many ways.
        if (number, left) not in self._known:
            group = self._groups[number]
            most = [count * may for count, may in zip(left, group.may_take, strict=True)]
            takings = list(_takings(group.size, most))
            ways = [
                prod(map(comb, left, taken)) * self._deals(number + 1, _less(left, taken))
                for taken in takings
            ]
            self._known[number, left] = takings, list(accumulate(ways, initial=0))
        return self._known[number, left][1][-1]


_ways = lru_cache(maxsize=16)(_Ways)  # A search samples the same position many times.


def _takings(size: int, most: Sequence[int]) -> Iterator[Counts]:
    """The ways to take `size` cards, with at most so many from each pile."""
    if not most:
        yield ()
        return
    for first in range(max(0, size - sum(most[1:])), min(size, most[0]) + 1):
        for rest in _takings(size - first, most[1:]):
            yield first, *rest


def _less(counts: Counts, taken: Counts) -> Counts:
    return tuple(map(int.__sub__, counts, taken))
