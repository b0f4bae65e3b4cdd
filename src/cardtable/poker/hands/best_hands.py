"""The best hand that a player's cards make in any variant, and why one beats another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from cardtable.cards import Card, parse_cards
from cardtable.errors import InputError
from cardtable.poker.hands.categories import Category
from cardtable.poker.hands.hand import what_decides
from cardtable.poker.hands.rankings import Ranking
from cardtable.poker.hands.variant_names import named_variant
from cardtable.support.words import counted


@dataclass(frozen=True, order=True)
class BestHand:
    """The greater of two hands in one variant wins, also where the lowest cards are best.

    In hi-lo this is the high hand, and `low` is the low one if there is one.
    """

    value: int
    category: str = field(compare=False)
    cards: tuple[Card, ...] = field(compare=False)
    dropped: tuple[Card, ...] = field(compare=False)
    description: str = field(compare=False)
    low: BestHand | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.description


def best_hand(
    cards: str | Iterable[Card | str],
    board: str | Iterable[Card | str] = "",
    *,
    variant: str = "holdem",
) -> BestHand:
    """The hand that a player's own cards make with the board, by the variant's rules."""
    game, own, shared = named_variant(variant), parse_cards(cards), parse_cards(board or "")
    game.check_deck(parse_cards(own + shared))
    if (len(own), len(shared)) not in game.sizes:
        given = counted(len(own), "card")
        if shared or game.is_omaha:
            given += f" and a board of {len(shared)}" if shared else " and no board"
        raise InputError(f"in {game.title} {game.rule}; this is {given}")
    first, *low = (_best(ranking, own, shared) for ranking in game.variant.rankings)
    assert first  # Only the low half of a pot can go unclaimed.
    return replace(first, low=low[0]) if low else first


def _best(ranking: Ranking, own: Sequence[Card], board: Sequence[Card]) -> BestHand | None:
    made = ranking.best(own, board)
    if made is None:
        return None
    dropped = tuple(card for card in (*own, *board) if card not in made.cards)
    return BestHand(made.value, ranking.category(made.cards), made.cards, dropped, made.name)


def why_best(winner: BestHand, loser: BestHand, ranking: Ranking) -> str:
    """What decides between two unequal hands."""
    if winner.category != loser.category:
        return f"{_kind(winner)} beats {_kind(loser)}"
    ranks = [list(dict.fromkeys(card.rank for card in hand.cards)) for hand in (winner, loser)]
    category = Category.__members__.get(winner.category.upper(), Category.HIGH_CARD)
    return what_decides(category, ranks[0], ranks[1], "under" if ranking.is_low else "over")


def _kind(hand: BestHand) -> str:
    if hand.category.endswith("_card") and hand.category != "high_card":
        return f"a {hand.category.replace('_', '-')} hand"
    return {"low": "a low", "badugi": "a badugi"}.get(
        hand.category, hand.category.replace("_", " ")
    )
