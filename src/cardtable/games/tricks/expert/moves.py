"""Playing cards inside the expert's kernels.

A trick is `(turn, waiting, led, better, taker)`: whose turn it is, how many have yet to play, the
cards that follow suit, the cards that would take it, and who has it so far.
"""

from typing import Any

from cardtable.games.tricks.bits import ALL, NONE, ONE, beating, suit_of, u64
from cardtable.support.compiled import inlined

TRICK_WORTH = 0.004  # Beside a whole win. It decides between cards that win as often.


@inlined
def legal(hand: Any, trick: Any) -> Any:
    return hand & trick[2] if hand & trick[2] else hand


@inlined
def after(trick: Any, card: Any, players: Any, trumps: Any) -> Any:
    """The trick once `card` is played. If that ends it, the next, with `waiting == players`."""
    turn, waiting, led, better, taker = trick
    if better >> card & ONE:
        better, taker = beating(card, trumps), turn
    if waiting == 1:
        return taker, players, ALL, ALL, taker
    led = suit_of(card) if waiting == players else led
    return turn + 1 if turn + 1 < players else 0, waiting - 1, led, better, taker


@inlined
def distinct(hand: Any, left: Any, trick: Any) -> Any:
    """The legal cards, but only the lowest of those that have no card in play between them."""
    cards = legal(hand, trick)
    better = trick[3]
    gone = ~left & ALL
    joined = NONE
    for part in (cards & better, cards & ~better):
        reach, gaps = part, gone  # Each card reaches up through the cards that are gone.
        for step in (u64(4), u64(8), u64(16), u64(32)):
            reach |= gaps & reach << step
            gaps &= gaps << step
        joined |= part & reach << u64(4)
    return cards & ~joined


@inlined
def share_of(won: Any, seat: Any) -> Any:
    level = 0
    for other in range(len(won)):
        if won[other] > won[seat]:
            return 0.0
        level += won[other] == won[seat]
    return 1.0 / level
