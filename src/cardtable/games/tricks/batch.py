"""Tricks in compiled code, for batches. It repeats `rules.py` and `encoding.py`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cardtable.cards import Suit
from cardtable.kit.compiled_games import OVER, CompiledGames, Dealing, bit, left_of, mark_cards, u64
from cardtable.support.kernels.arrays import Bits, Bytes, Flags, Floats, Rows, Singles
from cardtable.support.kernels.compiled import inlined_method

_CLUBS = u64(0x1111111111111)
_NO_TRUMP, _ANY_TRUMP = -1, 4
_SEATS = 52

_GAME = np.dtype(
    [
        *[(name, "i1") for name in ("turn", "leader", "in_trick", "tricks_left", "trump")],
        *[(name, "i1") for name in ("led", "best", "winner")],  # A suit, a card and a seat.
        ("spares", "u8"),
        *[(name, "i1", (_SEATS,)) for name in ("trick", "won")],
        *[(name, "u8", (_SEATS,)) for name in ("hands", "played", "voids")],
    ],
    align=True,
)


class TricksStarts(NamedTuple):
    """Of the parts of an observation."""

    hand: int
    trick: int
    spares: int
    trump: int
    played: int
    voids: int
    leader: int
    tricks_won: int


class CompiledTricks(NamedTuple):
    games: Rows
    players: int
    trump: int
    starts: TricksStarts

    @inlined_method
    def begin(self, game: Any, cards: Bytes, picks: Bytes) -> int:
        players = self.players
        game.tricks_left, game.spares, game.in_trick = 52 // players, 0, 0
        for seat in range(players):
            game.hands[seat] = game.played[seat] = game.voids[seat] = game.won[seat] = 0
            for round_number in range(game.tricks_left):
                game.hands[seat] |= bit(cards[round_number * players + seat])
        for spare in range(game.tricks_left * players, 52):
            game.spares |= bit(cards[spare])
        game.trump = picks[1] if self.trump == _ANY_TRUMP else self.trump
        game.leader = game.turn = picks[0]
        return int(game.turn)

    @inlined_method
    def move(self, game: Any, action: int) -> int:
        seat, suit = game.turn, action & 3
        game.hands[seat] &= ~bit(action)
        game.trick[seat] = action
        if not game.in_trick:
            game.led, game.best, game.winner = suit, action, seat
        elif action > game.best if suit == game.best & 3 else suit == game.trump:
            game.best, game.winner = action, seat
        if suit != game.led:
            game.voids[seat] |= bit(game.led)
        game.in_trick += 1
        game.turn = left_of(seat, 1, self.players)
        if game.in_trick == self.players:
            for each in range(self.players):
                game.played[each] |= bit(game.trick[each])
            game.won[game.winner] += 1
            game.leader = game.turn = game.winner
            game.in_trick = 0
            game.tricks_left -= 1
        return int(game.turn) if game.tricks_left else OVER

    @inlined_method
    def look(self, game: Any, numbers: Singles) -> Bits:
        players, starts, hand = self.players, self.starts, u64(game.hands[game.turn])
        mark_cards(numbers, starts.hand, hand)
        mark_cards(numbers, starts.spares, game.spares)
        if game.trump != _NO_TRUMP:
            numbers[starts.trump + game.trump] = 1
        tricks = 52 // players
        for place in range(players):
            seat = left_of(game.turn, place, players)
            mark_cards(numbers, starts.played + 52 * place, game.played[seat])
            mark_cards(numbers, starts.voids + 4 * place, game.voids[seat])
            if place >= players - game.in_trick:
                numbers[starts.trick + 52 * place + game.trick[seat]] = 1
            numbers[starts.leader + place] = seat == game.leader
            numbers[starts.tricks_won + place] = game.won[seat] / tricks
        following = hand & _CLUBS << u64(game.led) if game.in_trick else u64(0)
        return following if following else hand

    @inlined_method
    def pay(self, game: Any, rewards: Floats, won: Flags) -> None:
        most = 0
        for seat in range(self.players):
            most = max(most, game.won[seat])
        for seat in range(self.players):
            rewards[seat], won[seat] = game.won[seat], game.won[seat] == most


def compiled(
    players: int, trumps: Sequence[Suit], starts: Mapping[str, int], size: int
) -> CompiledGames:
    trump = _ANY_TRUMP if len(trumps) > 1 else int(trumps[0]) if trumps else _NO_TRUMP
    picks = np.array([players, 4][: 1 + (trump == _ANY_TRUMP)])
    rules = CompiledTricks(np.zeros(size, _GAME), players, trump, TricksStarts(**starts))
    return CompiledGames(rules, Dealing(np.arange(52, dtype=np.uint8), 52, picks), 52)
