"""The built-in opponent for hold'em."""

from collections import Counter
from collections.abc import Sequence

from cardtable.cards import Card, Rank
from cardtable.engine.player import Player
from cardtable.games.poker.rules.actions import CALL, FOLD, SHOW, SHOW_OR_MUCK, Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.poker import Category, evaluate
from cardtable.poker.hands.categories import category_of


class HoldemHeuristic(Player[PokerView, PokerChoices]):
    """Plays good starting cards, bets made hands, draws at the right price, and seldom bluffs."""

    def choose(self, view: PokerView, choices: PokerChoices) -> Action:
        if choices is SHOW_OR_MUCK:
            return SHOW
        rivals = view.folded.count(False) - 1
        raises = sum(a.action.kind == "raise" for a in view.history if a.street == view.street)
        price = view.to_call / (view.pot + view.to_call) if view.to_call else 0.0
        if view.board:
            # Each rival and each raise make a better hand more likely to be out.
            chance = _chance(view.hand, view.board) ** (1 + (rivals - 1) / 4 + raises / 3)
            bluffs = rivals == 1 and not raises and self.rng.random() < 0.15
            bets, calls = bluffs or chance > (0.75 if raises else 0.55), chance > price
        else:
            points = _chen_points(view.hand) - min(rivals, 5)
            bets = points >= 3 + 3 * raises
            calls = points >= 7 or points >= 1 + raises + 3 * price or price < 0.15
        if bets and choices.amounts:
            total = max(view.bets) + (view.pot + view.to_call) * 3 // 4
            return Action("raise", min(max(total, choices.amounts[0]), choices.amounts[-1]))
        return CALL if bets or calls or not view.to_call else FOLD


def _chen_points(hand: Sequence[Card]) -> float:
    """Bill Chen's score for a starting hand, from -1.5 for 7-2 to 20 for aces."""
    low, high = sorted(hand)
    points = {14: 10, 13: 8, 12: 7, 11: 6}.get(high.rank, high.rank / 2)
    if low.rank is high.rank:
        return max(2 * points, 5)
    gap = high.rank - low.rank - 1
    points += 2 * (low.suit is high.suit) + (gap < 2 and high.rank < Rank.QUEEN)
    return points - (0, 1, 2, 4, 5)[min(gap, 4)]


def _chance(hand: tuple[Card, ...], board: tuple[Card, ...]) -> float:
    """A rough chance of beating one rival."""
    value = evaluate(hand + board)
    if len(board) == 5 and value == evaluate(board):
        return 0.45 if category_of(value) >= Category.STRAIGHT else 0.1
    if category_of(value) >= Category.STRAIGHT:
        return 0.93
    on_board = [card.rank for card in board]
    first, second = (card.rank for card in hand)
    hits = on_board.count(first) + on_board.count(second)
    if hits >= 2:
        return 0.88
    if max(on_board) in (first, second) or first == second > max(on_board):
        return 0.75
    made = 0.5 if hits or first == second else 0.15
    return max(made, _outs(hand, board) * (5 - len(board)) * 0.022 + 0.1)


def _outs(hand: tuple[Card, ...], board: tuple[Card, ...]) -> int:
    """About how many cards would make a flush or a straight."""
    suits = Counter(card.suit for card in hand + board)
    ranks = {int(card.rank) for card in hand + board}
    if Rank.ACE in ranks:
        ranks.add(1)
    gaps = [set(range(low, low + 5)) - ranks for low in range(1, 11)]
    fillers = {rank for gap in gaps if len(gap) == 1 for rank in gap}
    return 9 * any(suits[card.suit] == 4 for card in hand) + 4 * len(fillers)
