"""What the passes show. All of them are announced, so many cards have a known place."""

from cardtable.cards import Card
from cardtable.games.ship.rules import ShipView


def known_hands(view: ShipView) -> list[set[Card]]:
    """By seat: the cards received and not passed on, and the whole of the viewer's hand."""
    hands: list[set[Card]] = [set() for _ in range(view.players)]
    for passed in view.history:
        hands[passed.seat].discard(passed.action)
        hands[passed.to].add(passed.action)
    hands[view.seat or 0] = set(view.hand)
    return hands


def idle_rounds(view: ShipView) -> int:
    """For how many rounds the viewer has passed on whatever suit came in."""
    seat, history, players = view.seat or 0, view.history, view.players
    given, received = history[seat::players], history[(seat - 1) % players :: players]
    rounds = 0
    for out, came in zip(reversed(given), reversed(received[:-1]), strict=False):
        if out.action.suit is not came.action.suit:
            break
        rounds += 1
    return rounds
