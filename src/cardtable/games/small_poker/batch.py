"""Kuhn and Leduc in compiled code, for batches. It repeats `rules.py` and their encoding."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cardtable.games.small_poker.rules import Structure
from cardtable.kit.compiled_games import OVER, CompiledGames, Dealing, bit, mark_cards, u64
from cardtable.support.kernels.arrays import Bits, Bytes, Flags, Floats, Ints, Rows, Singles
from cardtable.support.kernels.compiled import inlined_method

_FOLD, _CALL, _RAISE = range(3)

_SMALL = [(name, "i1") for name in ("round", "turns", "bets", "has_folded")]
_GAME = np.dtype(
    [("actions", "u8"), ("cards", "u1", (3,)), ("paid", "i1", (2,)), *_SMALL], align=True
)


class SmallPokerStarts(NamedTuple):
    """Of the parts of an observation."""

    hand: int
    board: int
    first: int
    actions: int


class CompiledSmallPoker(NamedTuple):
    """A game's `turns` and `bets` are those of this round."""

    games: Rows
    places: Ints  # In the deck, by card.
    bet_sizes: Ints
    cap: int
    starts: SmallPokerStarts

    @inlined_method
    def begin(self, game: Any, cards: Bytes, picks: Bytes) -> int:
        for each in range(3):
            game.cards[each] = cards[each]
        game.paid[0] = game.paid[1] = 1
        game.actions = game.round = game.turns = game.bets = game.has_folded = 0
        return 0

    @inlined_method
    def move(self, game: Any, action: int) -> int:
        seat = game.turns & 1
        if action == _FOLD:
            game.has_folded = True
            return OVER
        game.actions |= bit(3 * (game.round * (self.cap + 2) + game.turns) + action)
        game.paid[seat] = game.paid[1 - seat] + (action == _RAISE) * self.bet_sizes[game.round]
        game.bets += action == _RAISE
        game.turns += 1
        if action == _CALL and game.turns > 1:
            game.round += 1
            game.turns = game.bets = 0
        return OVER if game.round == len(self.bet_sizes) else int(game.turns & 1)

    @inlined_method
    def look(self, game: Any, numbers: Singles) -> Bits:
        seat, starts = game.turns & 1, self.starts
        numbers[starts.hand + self.places[game.cards[seat]]] = 1
        numbers[starts.board + self.places[game.cards[2]]] = game.round
        numbers[starts.first + seat] = 1
        mark_cards(numbers, starts.actions, game.actions)
        return u64((game.bets > 0) << _FOLD | 1 << _CALL | (game.bets < self.cap) << _RAISE)

    @inlined_method
    def pay(self, game: Any, rewards: Floats, won: Flags) -> None:
        shared = game.cards[2] >> 2 if len(self.bet_sizes) > 1 else -1
        first, second = game.cards[0] >> 2, game.cards[1] >> 2
        lead = first + 13 * (first == shared) - second - 13 * (second == shared)
        if game.has_folded:
            lead = 1 if game.turns & 1 else -1
        chips = min(game.paid[0], game.paid[1]) * ((lead > 0) - (lead < 0))
        rewards[0], rewards[1], won[0], won[1] = chips, -chips, lead >= 0, lead <= 0


def compiled(structure: Structure, starts: Mapping[str, int], size: int) -> CompiledGames:
    deck, places = (
        np.array([int(card) for card in structure.deck], np.uint8),
        np.zeros(52, np.int64),
    )
    places[deck] = range(len(deck))
    sizes, cap = np.array(structure.bet_sizes), structure.cap
    rules = CompiledSmallPoker(
        np.zeros(size, _GAME), places, sizes, cap, SmallPokerStarts(**starts)
    )
    return CompiledGames(rules, Dealing(deck, 3, np.zeros(0, np.int64)), len(sizes) * (cap + 2))
