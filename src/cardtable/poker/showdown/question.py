"""The question, checked and in arrays, and the sums that answer it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cardtable.cards import Card, parse_cards, spell
from cardtable.errors import InputError, quoted
from cardtable.poker.ranges import WEIGHT_PLACES, Range
from cardtable.poker.showdown import combos
from cardtable.poker.showdown.results import Cards


class Showdowns(NamedTuple):
    """Weights of showdowns."""

    winners: Any  # By the set of winners, a bit for each player.
    categories: Any  # By player and category.
    grid: Any  # By the first player's cell of the chart: pots won, and pots played.

    @staticmethod
    def empty(players: int) -> "Showdowns":
        return Showdowns(np.zeros(2**players), np.zeros((players, 10)), np.zeros((169, 2)))

    def add(self, other: "Showdowns") -> None:
        for total, more in zip(self, other, strict=True):
            total += more


def pot_shares(players: int) -> Any:
    """By player and set of winners."""
    has_won = np.arange(2**players) >> np.arange(players)[:, None] & 1
    return has_won / np.maximum(has_won.sum(axis=0), 1)


@dataclass
class Question:
    """`weights`, by player and combination, are whole numbers, so that their sums are exact."""

    ranges: list[Range]
    board: tuple[Card, ...]
    dead: tuple[Card, ...]
    weights: Any

    @property
    def players(self) -> int:
        return len(self.ranges)

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @cached_property
    def board_cards(self) -> Any:
        return np.array([int(card) for card in self.board], np.uint8)

    @cached_property
    def gone(self) -> Any:
        """The mask of the board and the dead cards."""
        return _mask(self.board + self.dead)

    @cached_property
    def hands(self) -> list[Any]:
        """Each player's combinations."""
        return [np.flatnonzero(weights).astype(np.uint16) for weights in self.weights]

    @cached_property
    def fewest_first(self) -> list[int]:
        return sorted(range(self.players), key=lambda player: len(self.hands[player]))

    @cached_property
    def symmetries(self) -> Any:
        """The renamings of suits that change nothing, as rows of `combos.RENAMED`."""
        same = (self.weights[:, combos.RENAMED] == self.weights[:, None]).all(axis=(0, 2))
        for cards in (self.board, self.dead):
            numbers = sorted(map(int, cards))
            same &= (np.sort(combos.RENAMED_CARDS[:, numbers]) == numbers).all(axis=1)
        return combos.RENAMED[same]


def read_question(ranges: Sequence[Range | Cards], board: Cards, dead: Cards) -> Question:
    if isinstance(ranges, str) or not isinstance(ranges, Sequence):
        raise InputError(f"ranges must be a list, one for each player, not {quoted(ranges)}")
    if not 2 <= len(ranges) <= 10:
        raise InputError(f"equity needs 2 to 10 hands or ranges, not {len(ranges)}")
    read = [_as_range(each) for each in ranges]
    board, dead = parse_cards(board or ""), parse_cards(dead or "")
    if len(board) not in (0, 3, 4, 5):
        raise InputError(f"a board has 0, 3, 4 or 5 cards, not {len(board)}")
    if both := set(board) & set(dead):
        raise InputError(f"{min(both)} is both on the board and dead")
    if 2 * len(read) + 5 + len(dead) > 52:
        raise InputError(f"{len(dead)} dead cards leave too few for {len(read)} hands and a board")

    weights = np.zeros((len(read), combos.COUNT))
    for player, hands in enumerate(read):
        numbers = [combos.NUMBER[high._number, low._number] for high, low in hands]
        weights[player, numbers] = np.rint(np.array([*hands._weights.values()]) * 10**WEIGHT_PLACES)
    question = Question(read, board, dead, weights)
    _remove(question, list(range(len(read))), board + dead, "on the board or dead")
    _remove_sure_hands(question)
    return question


def _as_range(given: Range | Cards) -> Range:
    if isinstance(given, Range):
        return given
    return Range(given if isinstance(given, str) else spell(parse_cards(given), ""))


def _mask(cards: Sequence[Card]) -> Any:
    return combos.CARD_MASKS[[int(card) for card in cards]].sum()


def _remove(question: Question, players: list[int], cards: Sequence[Card], where: str) -> None:
    blocked = combos.MASKS & _mask(cards) != 0
    for player in players:
        question.weights[player, blocked] = 0
        if not question.weights[player].any():
            hands = question.ranges[player]
            needed = [card for card in cards if any(card in hand for hand in hands)]
            raise InputError(
                f"no deal is possible: {quoted(str(hands))} has no hand left with "
                f"{spell(needed)} {where}"
            )


def _remove_sure_hands(question: Question) -> None:
    """A player's only hand is in nobody else's, which may leave others with only one too."""
    open_players = list(range(question.players))
    while sure := [p for p in open_players if np.count_nonzero(question.weights[p]) == 1]:
        player, hand = sure[0], question.weights[sure[0]].argmax()
        open_players.remove(player)
        cards = Card(combos.HIGH[hand]), Card(combos.LOW[hand])
        _remove(question, open_players, cards, f"held by player {player + 1}")
