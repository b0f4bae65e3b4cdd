"""Rules of thumb for which cards to keep."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from cardtable.cards import Card, parse_cards
from cardtable.poker.hands.rankings import Badugi, Ranking

_HIGHEST_WORTH_KEEPING = 8  # In a game for low.


def worth_keeping(ranking: Ranking, hand: Sequence[Card]) -> Sequence[Card]:
    """The cards to draw to. A hand that is good as it stands is kept whole."""
    if len(hand) == ranking.size and ranking.value(hand) >= _good_enough(ranking):
        return hand
    if not ranking.is_low:
        return _for_high(hand)
    kept: list[Card] = []
    for card in sorted(hand, key=ranking.rank_of):
        clashes = any(
            card.rank is other.rank or (card.suit is other.suit and isinstance(ranking, Badugi))
            for other in kept
        )
        if ranking.rank_of(card) <= _HIGHEST_WORTH_KEEPING and not clashes:
            kept.append(card)
    return kept[: len(hand) - 1]


def best_few(ranking: Ranking, hand: Sequence[Card], count: int) -> Sequence[Card]:
    return max(combinations(hand, count), key=ranking.showing)


@cache
def _good_enough(ranking: Ranking) -> int:
    """The value of the worst hand on which to stand pat."""
    if isinstance(ranking, Badugi):
        return ranking.value(parse_cards("Qs Jh Td 9c"))
    return ranking.value(parse_cards("Ts 9h 8d 7c 5s" if ranking.is_low else "5s 4h 3d 2c As"))


def _for_high(hand: Sequence[Card]) -> Sequence[Card]:
    ranks, suits = [card.rank for card in hand], [card.suit for card in hand]
    paired = [card for card in hand if ranks.count(card.rank) > 1]
    if len(paired) > 2:
        return paired
    if suited := [card for card in hand if suits.count(card.suit) == 4]:
        return suited
    rising = sorted(hand)
    for four in rising[:4], rising[1:]:
        if not paired and len(four) == 4 and four[-1].rank - four[0].rank == 3:
            return four
    return paired or rising[-2:]
