"""Playing cards inside the expert's kernels.

A trick is `(turn, waiting, led, better, taker)`: whose turn it is, how many have yet to play, the
cards that follow suit, the cards that would take it, and who has it so far.
"""

from typing import Any

from cardtable.compiled import count_bits, highest_bit, inlined, lowest_bit
from cardtable.games.tricks.bits import ALL, CLUBS, NONE, ONE, beating, suit_of, tops, u64
from cardtable.generator import below, next_bits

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


@inlined
def _some_suit(cards: Any, bits: Any) -> Any:
    """The cards of one suit, drawn so that long suits come up most."""
    chosen, most = NONE, NONE
    for suit in range(4):
        held = cards & CLUBS << u64(suit)
        weight = count_bits(held) * (u64(256) + (bits >> u64(8 * suit) & u64(255)))
        chosen, most = (held, weight) if weight > most else (chosen, most)
    return chosen


@inlined
def plain_card(hand: Any, others: Any, trick: Any, trumps: Any, bits: Any) -> Any:
    """A card that an ordinary player might choose: mostly sound, and never certain."""
    _, waiting, led, better, _ = trick
    bits, whim = below(bits, 100)
    sure = tops(hand, others)
    if led == ALL:
        if sure and whim < 75:
            return highest_bit(_some_suit(sure, bits))
        cards = _some_suit(hand, bits)
        return highest_bit(cards) if whim >= 95 else lowest_bit(cards)
    cards = legal(hand, trick)
    takers = cards & better
    if takers and whim < 95:
        if waiting == 1 or not takers & led:
            return lowest_bit(takers)
        if takers & sure or whim < 20:
            return highest_bit(takers)
    if cards & ~trumps:
        cards &= ~trumps
    return lowest_bit(_some_suit(cards, bits) if whim >= 80 else cards)


@inlined
def careful_card(hand: Any, others: Any, trick: Any, trumps: Any, bits: Any) -> Any:
    """The expert's stand-in for its own later play."""
    return plain_card(hand, others, trick, trumps, bits)


@inlined
def play_out(state: Any, hands: Any, won: Any, left: Any, trick: Any, trumps: Any, me: Any) -> None:
    """Finish the game, counting its tricks in `won`."""
    players = len(hands)
    while left:
        state, bits = next_bits(state)
        turn = u64(trick[0])
        hand = hands[turn]
        if trick[0] == me:
            card = careful_card(hand, left ^ hand, trick, trumps, bits)
        else:
            card = plain_card(hand, left ^ hand, trick, trumps, bits)
        hands[turn] = hand ^ ONE << card
        left ^= ONE << card
        trick = after(trick, card, players, trumps)
        won[u64(trick[0])] += trick[1] == players
