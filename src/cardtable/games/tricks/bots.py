"""The built-in opponent for tricks."""

from collections.abc import Sequence

from cardtable.cards import CARDS, Card
from cardtable.engine.player import Player
from cardtable.games.tricks.rules import TricksView
from cardtable.kit.tricks import beats, winning_place


class Heuristic(Player[TricksView, Sequence[Card]]):
    """Takes a trick when it can do so safely and cheaply, and otherwise keeps its high cards."""

    def choose(self, view: TricksView, choices: Sequence[Card]) -> Card:
        seen = {*view.hand, *view.trick, *view.played, *view.spares}

        def is_top(card: Card) -> bool:
            return seen.issuperset(CARDS[int(card) + 4 :: 4])

        def cost(card: Card) -> tuple[bool, Card]:
            return card.suit is view.trump, card

        def lead_order(card: Card) -> tuple[int, int, int]:
            # Low from the longest suit, whose small cards win once the others have run out.
            return -sum(held.suit is card.suit for held in choices), card.suit, card.rank

        if not view.trick:
            tops = [card for card in choices if is_top(card)]
            return max(tops) if tops else min(choices, key=lead_order)

        best = view.trick[winning_place(view.trick, view.trump)]
        is_last = len(view.trick) == view.players - 1
        takers = [
            card
            for card in choices
            if beats(card, best, view.trump)
            and (is_last or is_top(card) or card.suit is not view.trick[0].suit)
        ]
        return min(takers or choices, key=cost)
