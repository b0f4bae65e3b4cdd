"""The question, checked and in arrays, and the sums that answer it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cardtable.cards import CARDS, Card, parse_cards, spell
from cardtable.errors import InputError, quoted
from cardtable.poker.hands.variant_names import NAMED, NamedVariant
from cardtable.poker.hands.variants import HOLDEM, Variant
from cardtable.poker.odds import combos
from cardtable.poker.odds.results import Cards
from cardtable.poker.ranges.range import WEIGHT_PLACES, Range, ShortDeckRange
from cardtable.support.kernels.arrays import Bits, Bytes, Floats, Shorts


class Showdowns(NamedTuple):
    """Weights of showdowns."""

    winners: Floats  # By the set of winners, a bit for each player.
    categories: Floats  # By player and category.
    grid: Floats  # By the first player's cell of the chart: pots won, and pots played.

    @staticmethod
    def empty(players: int) -> "Showdowns":
        return Showdowns(np.zeros(2**players), np.zeros((players, 10)), np.zeros((169, 2)))

    def add(self, other: "Showdowns") -> None:
        for total, more in zip(self, other, strict=True):
            total += more


def pot_shares(players: int) -> Floats:
    """By player and set of winners."""
    has_won = np.arange(2**players) >> np.arange(players)[:, None] & 1
    return np.asarray(has_won / np.maximum(has_won.sum(axis=0), 1))


@dataclass
class EquityQuestion:
    """`weights`, by player and combination, are whole numbers, so that their sums are exact."""

    ranges: list[Range]
    board: tuple[Card, ...]
    dead: tuple[Card, ...]
    weights: Floats
    variant: Variant

    @property
    def players(self) -> int:
        return len(self.ranges)

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @cached_property
    def board_cards(self) -> Bytes:
        return np.array([int(card) for card in self.board], np.uint8)

    @cached_property
    def gone(self) -> Bits:
        """The mask of the board, the dead cards, and those that the variant's deck lacks."""
        return mask_of([*self.board, *self.dead, *set(CARDS).difference(self.variant.deck)])

    @cached_property
    def hands(self) -> list[Shorts]:
        """Each player's combinations."""
        return [np.flatnonzero(weights).astype(np.uint16) for weights in self.weights]

    @cached_property
    def fewest_first(self) -> list[int]:
        return sorted(range(self.players), key=lambda player: len(self.hands[player]))

    @cached_property
    def symmetries(self) -> Shorts:
        """The renamings of suits that change nothing, as rows of `combos.RENAMED`."""
        same = (self.weights[:, combos.RENAMED] == self.weights[:, None]).all(axis=(0, 2))
        for cards in (self.board, self.dead):
            numbers = sorted(map(int, cards))
            same &= (np.sort(combos.RENAMED_CARDS[:, numbers]) == numbers).all(axis=1)
        return np.asarray(combos.RENAMED[same])


def check_players(ranges: Sequence[Range | Cards]) -> None:
    if isinstance(ranges, str) or not isinstance(ranges, Sequence):
        raise InputError(f"ranges must be a list, one for each player, not {quoted(ranges)}")
    if not 2 <= len(ranges) <= 10:
        raise InputError(f"equity needs 2 to 10 hands or ranges, not {len(ranges)}")


def read_board(board: Cards, dead: Cards) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    board, dead = parse_cards(board or ""), parse_cards(dead or "")
    if len(board) not in (0, 3, 4, 5):
        raise InputError(f"a board has 0, 3, 4 or 5 cards, not {len(board)}")
    if both := set(board) & set(dead):
        raise InputError(f"{min(both)} is both on the board and dead")
    return board, dead


def read_question(
    ranges: Sequence[Range | Cards], board: Cards, dead: Cards, game: NamedVariant = NAMED["holdem"]
) -> EquityQuestion:
    check_players(ranges)
    read = [_as_range(each, Range if game.variant is HOLDEM else ShortDeckRange) for each in ranges]
    board, dead = read_board(board, dead)
    game.check_deck(board + dead)
    if 2 * len(read) + 5 + len(dead) > len(game.variant.deck):
        raise InputError(f"{len(dead)} dead cards leave too few for {len(read)} hands and a board")

    weights = np.zeros((len(read), combos.COUNT))
    for player, hands in enumerate(read):
        numbers = [combos.NUMBER[int(high), int(low)] for high, low in hands]
        weights[player, numbers] = np.rint(np.array([*hands.values()]) * 10**WEIGHT_PLACES)
    question = EquityQuestion(read, board, dead, weights, game.variant)
    _remove(question, list(range(len(read))), board + dead, "on the board or dead")
    _remove_sure_hands(question)
    return question


def _as_range(given: Range | Cards, kind: type[Range]) -> Range:
    if isinstance(given, kind):
        return given
    return kind(str(given) if isinstance(given, str | Range) else spell(parse_cards(given), ""))


def mask_of(cards: Sequence[Card]) -> Bits:
    return np.uint64(combos.CARD_MASKS[[int(card) for card in cards]].sum())


def _remove(
    question: EquityQuestion, players: list[int], cards: Sequence[Card], where: str
) -> None:
    blocked = combos.MASKS & mask_of(cards) != 0
    for player in players:
        question.weights[player, blocked] = 0
        if not question.weights[player].any():
            hands = question.ranges[player]
            needed = [card for card in cards if any(card in hand for hand in hands)]
            raise InputError(
                f"no deal is possible: {quoted(str(hands))} has no hand left with "
                f"{spell(needed)} {where}"
            )


def _remove_sure_hands(question: EquityQuestion) -> None:
    """A player's only hand is in nobody else's, which may leave others with only one too."""
    open_players = list(range(question.players))
    while sure := [p for p in open_players if np.count_nonzero(question.weights[p]) == 1]:
        player, hand = sure[0], question.weights[sure[0]].argmax()
        open_players.remove(player)
        cards = Card(combos.HIGH[hand]), Card(combos.LOW[hand])
        _remove(question, open_players, cards, f"held by player {player + 1}")
