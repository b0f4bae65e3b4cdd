"""My Ship Sails in compiled code, for batches. It repeats `rules.py` and `encoding.py`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cardtable.games.ship.encoding import ROUNDS_RECALLED
from cardtable.games.ship.rules import HAND_SIZE
from cardtable.kit.compiled_games import OVER, CompiledGames, Dealing, bit, left_of, mark_cards, u64
from cardtable.support.kernels.arrays import Bits, Bytes, Flags, Floats, Rows, Singles
from cardtable.support.kernels.compiled import count_bits, inlined, inlined_method, lowest_bit

_CLUBS = u64(0x1111111111111)
_SEATS = 7

_GAME = np.dtype(
    [
        ("hands", "u8", (_SEATS,)),
        ("rounds", "i4"),  # Those that are over.
        ("turn", "i4"),
        ("chosen", "u1", (_SEATS,)),
        ("passed", "u1", (ROUNDS_RECALLED, _SEATS)),  # A round takes the place of the oldest.
        ("suits_passed", "u1", (_SEATS, 4)),
    ],
    align=True,
)


class ShipStarts(NamedTuple):
    """Of the parts of an observation."""

    hand: int
    suits: int
    last_passes: int
    suits_passed: int
    round: int


class CompiledShip(NamedTuple):
    games: Rows
    players: int
    max_rounds: int
    starts: ShipStarts

    @inlined_method
    def begin(self, game: Any, cards: Bytes, picks: Bytes) -> int:
        game.rounds = game.turn = 0
        is_won = False
        for seat in range(self.players):
            game.hands[seat] = 0
            for slot in range(HAND_SIZE):
                game.hands[seat] |= bit(cards[slot * self.players + seat])
            for suit in range(4):
                game.suits_passed[seat, suit] = 0
            is_won |= _sails(game.hands[seat])
        return OVER if is_won else 0

    @inlined_method
    def move(self, game: Any, action: int) -> int:
        players, oldest, is_won = self.players, game.rounds % ROUNDS_RECALLED, False
        game.chosen[game.turn] = action
        game.turn = left_of(game.turn, 1, players)
        if game.turn:
            return int(game.turn)
        for seat in range(players):
            given, received = game.chosen[seat], game.chosen[left_of(seat, players - 1, players)]
            game.hands[seat] ^= bit(given) | bit(received)
            if game.rounds >= ROUNDS_RECALLED:
                game.suits_passed[seat, game.passed[oldest, seat] & 3] -= 1
            game.passed[oldest, seat] = given
            game.suits_passed[seat, given & 3] += 1
            is_won |= _sails(game.hands[seat])
        game.rounds += 1
        return OVER if is_won or game.rounds == self.max_rounds else 0

    @inlined_method
    def look(self, game: Any, numbers: Singles) -> Bits:
        starts, hand = self.starts, u64(game.hands[game.turn])
        mark_cards(numbers, starts.hand, hand)
        for suit in range(4):
            numbers[starts.suits + suit] = count_bits(hand & _CLUBS << u64(suit)) / HAND_SIZE
        for place in range(self.players if game.rounds else 0):
            seat = left_of(game.turn, place, self.players)
            last = game.passed[(game.rounds - 1) % ROUNDS_RECALLED, seat]
            numbers[starts.last_passes + 52 * place + last] = 1
            for suit in range(4):
                share = game.suits_passed[seat, suit] * (1 / ROUNDS_RECALLED)
                numbers[starts.suits_passed + 4 * place + suit] = share
        numbers[starts.round] = game.rounds / self.max_rounds
        return hand

    @inlined_method
    def pay(self, game: Any, rewards: Floats, won: Flags) -> None:
        for seat in range(self.players):
            rewards[seat] = won[seat] = _sails(game.hands[seat])


def compiled(players: int, max_rounds: int, starts: Mapping[str, int], size: int) -> CompiledGames:
    rules = CompiledShip(np.zeros(size, _GAME), players, max_rounds, ShipStarts(**starts))
    dealing = Dealing(np.arange(52, dtype=np.uint8), HAND_SIZE * players, np.zeros(0, np.int64))
    return CompiledGames(rules, dealing, players * max_rounds)


@inlined
def _sails(hand: Bits) -> bool:
    return not hand & ~(_CLUBS << (lowest_bit(hand) & u64(3)))
