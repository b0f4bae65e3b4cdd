"""What the play so far says about the hidden hands."""

from collections.abc import Sequence

from cardtable.cards import CARDS, Card
from cardtable.games.tricks.rules import TricksView, beats

_KEPT_BACK = 0.15  # The odds of holding a lower card than the one given up to a lost trick.


def hidden_cards(view: TricksView) -> list[Card]:
    seen = {*view.hand, *view.trick, *view.played, *view.spares}
    return [card for card in CARDS if card not in seen]


def holding_odds(view: TricksView) -> list[list[float]]:
    """By seat and card: 0 in a suit that the seat has shown to lack, and 1 if nothing is known."""
    odds = [[1.0] * 52 for _ in range(view.players)]
    lacking, careless = set(), set()
    for start in range(0, len(view.history), view.players):
        lead, *others = view.history[start : start + view.players]
        best = lead.action
        careless |= {lead.seat} if odds[lead.seat][int(best)] < 1 else set()
        for played in others:
            seat, card = played.seat, played.action
            if odds[seat][int(card)] < 1:
                careless.add(seat)
            if card.suit is not lead.action.suit:
                lacking.add((seat, lead.action.suit))
            if beats(card, best, view.trump):
                best = card
            else:
                for lower in range(card.suit, int(card), 4):
                    odds[seat][lower] = _KEPT_BACK
    for seat in careless:  # It has not always thrown its lowest, so its cards tell nothing.
        odds[seat] = [1.0] * 52
    for seat, suit in lacking:
        odds[seat][suit::4] = [0.0] * 13
    return odds


def possible_deal(view: TricksView, odds: Sequence[Sequence[float]]) -> list[tuple[int, Card]]:
    """A seat for each hidden card, such that nobody holds a suit that they lack."""
    room = [52 // view.players] * view.players
    for played in view.history:
        room[played.seat] -= 1
    hands: dict[int, list[Card]] = {seat: [] for seat in range(view.players) if seat != view.seat}

    def place(card: Card, tried: set[int]) -> bool:
        seats = [seat for seat in hands if odds[seat][int(card)] and seat not in tried]
        tried.update(seats)
        for seat in seats:
            if len(hands[seat]) < room[seat]:
                hands[seat].append(card)
                return True
        for seat in seats:  # All are full, so one must hand a card on.
            for slot, held in enumerate(hands[seat]):
                if place(held, tried):
                    hands[seat][slot] = card
                    return True
        return False

    for card in hidden_cards(view):
        place(card, set())
    return [(seat, card) for seat, hand in hands.items() for card in hand]
