"""What the passes show of how the game is going."""

from cardtable.games.ship.rules import ShipView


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
