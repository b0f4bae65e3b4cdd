"""The ways in which poker games rank hands. These readable ones judge every showdown."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import ClassVar, NamedTuple

from cardtable.cards import Card, Rank
from cardtable.poker.hands.categories import Category, strength_of
from cardtable.poker.hands.evaluator import evaluate
from cardtable.poker.hands.hand import PokerHand

NO_HAND = 0

_DIGITS = 10
_WORST = 1 << 4 * _DIGITS  # A low hand's value is this less its value as a high one.
_WHEEL = (2, 3, 4, 5, 14)
_SHORT_WHEEL = (6, 7, 8, 9, 14)


class MadeHand(NamedTuple):
    value: int
    cards: tuple[Card, ...]  # Those that play, the most telling first.
    name: str


@dataclass(frozen=True)
class Ranking(ABC):
    """A greater value is a better hand. In Omaha, `from_hand` of its cards must be one's own."""

    from_hand: int | None = None
    size: ClassVar[int] = 5
    is_low: ClassVar[bool] = False

    def value(self, hand: Sequence[Card], board: Sequence[Card] = ()) -> int:
        """That of the best hand in these cards, or `NO_HAND` if they make none."""
        return max(map(self._value_of, self._candidates(hand, board)), default=NO_HAND)

    def best(self, hand: Sequence[Card], board: Sequence[Card] = ()) -> MadeHand | None:
        cards = max(self._candidates(hand, board), key=self._value_of, default=None)
        if cards is None or not (value := self._value_of(cards)):
            return None
        return MadeHand(value, *self._described(cards))

    def showing(self, cards: Sequence[Card]) -> int:
        """The value of a stud player's up cards, in which straights and flushes do not count."""
        number = _by_groups(tuple(sorted(map(self.rank_of, cards))))
        return _WORST - number if self.is_low else number

    def rank_of(self, card: Card) -> int:
        return card.rank

    def category(self, cards: Sequence[Card]) -> str:
        """The kind of hand that the cards which play make, such as "two_pair" or "low"."""
        return PokerHand(cards).category.name.lower()

    @abstractmethod
    def _value_of(self, cards: Sequence[Card]) -> int:
        """Of exactly `size` cards."""

    @abstractmethod
    def _described(self, cards: Sequence[Card]) -> tuple[tuple[Card, ...], str]: ...

    def _candidates(self, hand: Sequence[Card], board: Sequence[Card]) -> Iterable[Sequence[Card]]:
        if self.from_hand is None:
            return combinations([*hand, *board], self.size)
        shared = list(combinations(board, self.size - self.from_hand))
        return [own + rest for own in combinations(hand, self.from_hand) for rest in shared]

    def _in_order(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        ranks = [card.rank for card in cards]
        return tuple(sorted(cards, key=lambda c: (-ranks.count(c.rank), -self.rank_of(c))))


@dataclass(frozen=True)
class High(Ranking):
    """The usual ranking."""

    def value(self, hand: Sequence[Card], board: Sequence[Card] = ()) -> int:
        if self.from_hand is None and 5 <= len(hand) + len(board) <= 7:
            return evaluate((*hand, *board))
        return super().value(hand, board)

    def _value_of(self, cards: Sequence[Card]) -> int:
        return evaluate(cards)

    def _described(self, cards: Sequence[Card]) -> tuple[tuple[Card, ...], str]:
        hand = PokerHand(cards)
        return hand.cards, str(hand)


@dataclass(frozen=True)
class ShortDeckHigh(Ranking):
    """For sixes to aces: a flush beats a full house, and A-6-7-8-9 is the lowest straight."""

    def category(self, cards: Sequence[Card]) -> str:
        if _ranks(cards) == _SHORT_WHEEL:
            return "straight_flush" if _is_suited(cards) else "straight"
        return super().category(cards)

    def _value_of(self, cards: Sequence[Card]) -> int:
        return _short_deck(_ranks(cards), _is_suited(cards))

    def _described(self, cards: Sequence[Card]) -> tuple[tuple[Card, ...], str]:
        hand = PokerHand(cards)
        if _ranks(cards) != _SHORT_WHEEL:
            return hand.cards, str(hand)
        kind = Category.STRAIGHT_FLUSH if _is_suited(cards) else Category.STRAIGHT
        return (*hand.cards[1:], hand.cards[0]), f"{kind}, nine high"


@dataclass(frozen=True)
class DeuceToSeven(Ranking):
    """The worst poker hand wins. Aces are only high, so 7-5-4-3-2 in two suits is best."""

    is_low = True

    def category(self, cards: Sequence[Card]) -> str:
        if _ranks(cards) == _WHEEL:
            return "flush" if _is_suited(cards) else "low"
        return super().category(cards).replace("high_card", "low")

    def _value_of(self, cards: Sequence[Card]) -> int:
        return _deuce_to_seven(_ranks(cards), _is_suited(cards))

    def _described(self, cards: Sequence[Card]) -> tuple[tuple[Card, ...], str]:
        hand, ordered = PokerHand(cards), self._in_order(cards)
        if _ranks(cards) == _WHEEL and _is_suited(cards):
            return ordered, f"flush, {_spoken(ordered)}"
        is_low = hand.is_high_card() or _ranks(cards) == _WHEEL
        return ordered, f"{_spoken(ordered[:2])} low" if is_low else str(hand)


@dataclass(frozen=True)
class AceToFive(Ranking):
    """The lowest hand wins. Aces are low, and straights and flushes do not count.

    With a `qualifier`, a hand needs five different ranks that are no higher than it.
    """

    qualifier: int | None = None
    is_low = True

    def rank_of(self, card: Card) -> int:
        return 1 if card.rank is Rank.ACE else card.rank

    def value(self, hand: Sequence[Card], board: Sequence[Card] = ()) -> int:
        """Most showdowns need no more than the lowest ranks."""
        if self.from_hand is None and len(lowest := self._lowest([*hand, *board])) >= 5:
            return self._value_of(lowest[:5])
        if self.qualifier:
            return super().value(self._lowest(hand), self._lowest(board))
        return super().value(hand, board)

    def category(self, cards: Sequence[Card]) -> str:
        return "low" if len({card.rank for card in cards}) == 5 else super().category(cards)

    def _lowest(self, cards: Sequence[Card]) -> list[Card]:
        """A card of each rank that may play, from the ace up."""
        by_rank = {self.rank_of(card): card for card in cards}
        return [by_rank[rank] for rank in sorted(by_rank) if rank <= (self.qualifier or rank)]

    def _value_of(self, cards: Sequence[Card]) -> int:
        if self.qualifier and len(self._lowest(cards)) < 5:
            return NO_HAND
        return self.showing(cards)

    def _described(self, cards: Sequence[Card]) -> tuple[tuple[Card, ...], str]:
        ordered = self._in_order(cards)
        if len({card.rank for card in cards}) == 5:
            return ordered, f"{_spoken(ordered[:2])} low"
        return ordered, f"{PokerHand(cards).category}, {_spoken(ordered)}"


@dataclass(frozen=True)
class Badugi(Ranking):
    """The most cards with no rank or suit twice win, and then the lowest. Aces are low."""

    size = 4
    is_low = True

    def rank_of(self, card: Card) -> int:
        return 1 if card.rank is Rank.ACE else card.rank

    def category(self, cards: Sequence[Card]) -> str:
        return ("one_card", "two_card", "three_card", "badugi")[len(cards) - 1]

    def _value_of(self, cards: Sequence[Card]) -> int:
        playing = self._playing(cards)
        return len(playing) * _WORST + self.showing(playing)

    def _playing(self, cards: Sequence[Card]) -> Sequence[Card]:
        for size in range(len(cards), 0, -1):
            sets = [
                some
                for some in combinations(cards, size)
                if len({card.suit for card in some}) == size == len({card.rank for card in some})
            ]
            if sets:
                return max(sets, key=self.showing)
        return ()

    def _described(self, cards: Sequence[Card]) -> tuple[tuple[Card, ...], str]:
        playing = self._in_order(self._playing(cards))
        if len(playing) == 4:
            return playing, f"{_spoken(playing[:2])} badugi"
        return playing, f"{('one', 'two', 'three')[len(playing) - 1]}-card {_spoken(playing[:2])}"


def _ranks(cards: Sequence[Card]) -> tuple[Rank, ...]:
    return tuple(sorted([card.rank for card in cards]))


def _is_suited(cards: Sequence[Card]) -> bool:
    return len({card.suit for card in cards}) == 1


def _spoken(cards: Sequence[Card]) -> str:
    return "-".join(card.rank.name.lower() for card in cards)


def _number(*digits: int) -> int:
    """Hands compare as their digits do, from the first."""
    return sum(digit << 4 * (_DIGITS - 1 - place) for place, digit in enumerate(digits))


@cache
def _by_groups(ranks: tuple[int, ...]) -> int:
    """The larger groups of a rank count first, and then the higher ranks."""
    groups = sorted({(ranks.count(rank), rank) for rank in ranks}, reverse=True)
    sizes = [size for size, _ in groups] + [0] * (5 - len(groups))
    return _number(*sizes, *(rank for _, rank in groups))


@cache
def _short_deck(ranks: tuple[Rank, ...], suited: bool) -> int:
    category, tiebreak = strength_of(ranks, suited)
    if ranks == _SHORT_WHEEL:
        category, tiebreak = Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, (Rank.NINE,)
    swapped = {Category.FLUSH: Category.FULL_HOUSE, Category.FULL_HOUSE: Category.FLUSH}
    return _number(swapped.get(category, category), *tiebreak)


@cache
def _deuce_to_seven(ranks: tuple[Rank, ...], suited: bool) -> int:
    category, tiebreak = strength_of(ranks, suited)
    if ranks == _WHEEL:
        category, tiebreak = Category.FLUSH if suited else Category.HIGH_CARD, ranks[::-1]
    return _WORST - _number(category, *tiebreak)
