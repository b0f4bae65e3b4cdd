"""The kernel behind `simulate tricks`: whole games, with the heuristic bot in every seat."""

import numpy as np

from cardtable.games.tricks.bits import (
    CLUBS,
    NONE,
    ONE,
    beating,
    heuristic_follow,
    heuristic_lead,
    suit_of,
    u64,
)
from cardtable.support.kernels.arrays import Bits, BitsArray, Bytes, Ints
from cardtable.support.kernels.compiled import inlined, kernel
from cardtable.support.kernels.generator import below, draw, next_bits


@inlined
def _play(
    hands: BitsArray, won: Ints, players: int, leader: Bits, trumps: Bits, left: Bits
) -> None:
    while left:
        best = heuristic_lead(hands[leader], left & ~hands[leader])
        hands[leader] ^= ONE << best
        left ^= ONE << best
        led, better, seat = suit_of(best), beating(best, trumps), leader
        for place in range(1, players):
            seat = seat + ONE if seat + ONE < u64(players) else NONE
            hand = hands[seat]
            card = heuristic_follow(hand, left & ~hand, led, better, trumps, place == players - 1)
            hands[seat] = hand ^ ONE << card
            left ^= ONE << card
            takes = better >> card & ONE
            leader = seat if takes else leader
            better = beating(card, trumps) if takes else better
        won[leader] += 1


@kernel
def play_games(
    state: Bits, games: int, trump_suits: Ints, deck: Bytes, counts: Ints
) -> tuple[int, int]:
    """Count `[by seat or by place, number, tricks, winners or 0]`.

    Returns the last game's leader and trump, and leaves its cards in `deck`.
    """
    players = counts.shape[1]
    hands, won = np.zeros(players, np.uint64), np.zeros(players, np.int64)
    leader = trump = bits = NONE
    for _ in range(games):
        seat, left = 0, NONE
        for place in range(52 - 52 % players):
            if place % 4 == 0:
                state, bits = next_bits(state)
            bits, card = draw(deck, place, 52, bits)
            hands[u64(seat)] |= ONE << u64(card)
            left |= ONE << u64(card)
            seat = seat + 1 if seat + 1 < players else 0
        state, bits = next_bits(state)
        bits, leader = below(bits, players)
        bits, trump = below(bits, len(trump_suits))
        trumps = CLUBS << u64(trump_suits[trump]) if len(trump_suits) else NONE
        _play(hands, won, players, leader, trumps, left)

        most = winners = 0
        for tricks in won:
            most = max(most, int(tricks))
        for tricks in won:
            winners += tricks == most
        for seat in range(players):
            among = winners if won[seat] == most else 0
            place = seat - int(np.int64(leader))
            counts[0, seat, won[seat], among] += 1
            counts[1, place if place >= 0 else place + players, won[seat], among] += 1
            won[seat] = 0
    return int(leader), int(trump)
