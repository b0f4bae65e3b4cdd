"""The boards of each street, and the hands that each player may hold on them.

Cards that differ only by suits that nothing so far tells apart lead to one board, which is solved
once. Each card is still a deal of its own, which knows how to rename the board's hands.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.poker.hands.lookup import NO_CARDS, Lookup, hand_value, lookup
from cardtable.poker.odds.combos import COUNT, HIGH, LOW, MASKS, NUMBER, RENAMED_CARDS
from cardtable.poker.odds.combos import RENAMED as RENAMED_HANDS
from cardtable.support.kernels.arrays import BitsArray, Floats, Ints, Places, Rows, Shorts
from cardtable.support.kernels.compiled import inlined, lean_kernel
from cardtable.support.kernels.lanes import LANES, blocks_for

# `twin` is the place of the same two cards among the other player's hands.
HAND = np.dtype([("high", "u1"), ("low", "u1"), ("strength", "u2"), ("twin", "u2")])

BLOCKED = 0xFFFF

_AT_ONCE = 96  # Boards whose hands are listed together, which keeps memory flat.


class NextCard(NamedTuple):
    """A card that comes after a board of the street before, and the board that it is solved as."""

    parent: int
    card: int
    board: int
    renaming: int  # Of the board's suits into the real ones.


class Boards(NamedTuple):
    """On the river, hands are in order of strength. Places past a board's last hand are spare."""

    sizes: Places  # By board and player.
    hands: Rows  # By board, player and place.
    combinations: Shorts  # The same, as numbers in `COMBINATIONS`.
    first_board: Places  # By the board of the street before, with one more for the end.
    first_deal: Places  # By board, likewise. A board's first deal renames nothing.
    parent_places: Shorts  # By deal, player and place: that hand's place on the board before.


class DealtBoards(NamedTuple):
    cards: list[tuple[int, ...]]  # By board.
    deals: list[NextCard]


def symmetries_of(board: Sequence[int], weights: Floats) -> list[int]:
    """The renamings of suits that change neither the board nor any row of the `weights`."""
    return [
        number
        for number, (cards, hands) in enumerate(zip(RENAMED_CARDS, RENAMED_HANDS, strict=True))
        if set(cards[list(board)]) == set(board) and (weights[:, hands] == weights).all()
    ]


def dealings(board: Sequence[int], symmetries: Sequence[int]) -> list[DealtBoards]:
    """For each street from that of the `board` to the river."""
    renamed = RENAMED_CARDS.tolist()
    streets = [DealtBoards([tuple(board)], [NextCard(0, -1, 0, 0)])]
    for _ in range(5 - len(board)):
        street = DealtBoards([], [])
        for parent, cards in enumerate(streets[-1].cards):
            come = cards[len(board) :]
            usable = [n for n in symmetries if all(renamed[n][card] == card for card in come)]
            for card in sorted({*range(52)} - {*cards}):
                alike = {renamed[number][card]: number for number in reversed(usable)}
                if card == min(alike):
                    number = len(street.cards)
                    street.cards.append((*cards, card))
                    street.deals.extend(
                        NextCard(parent, c, number, alike[c]) for c in sorted(alike)
                    )
        streets.append(street)
    return streets


def solved_as(cards: Sequence[int], symmetries: Sequence[int]) -> tuple[tuple[int, ...], int]:
    """The cards that stand for these, which came after the root, and the renaming that does it."""
    return min((tuple(RENAMED_CARDS[n, list(cards)].tolist()), n) for n in symmetries)


def width_for(weights: Floats) -> int:
    """The length of a list of hands: whole blocks of lanes, with at least one place spare."""
    return int(LANES * blocks_for((weights > 0).sum(axis=1).max() + 1))


def hand_counts(dealing: DealtBoards, weights: Floats) -> Places:
    """By board and player."""
    cards, counts = np.array(dealing.cards), []
    for own in weights > 0:
        by_card = np.bincount(HIGH[own], minlength=52) + np.bincount(LOW[own], minlength=52)
        # A hand of two of the board's cards is taken off twice.
        pairs = itertools.combinations(cards.T, 2)
        counts.append(own.sum() - by_card[cards].sum(axis=1) + sum(own[NUMBER[p]] for p in pairs))
    return np.column_stack(counts).astype(np.int32)


def boards_of(dealing: DealtBoards, weights: Floats, before: Boards | None) -> Boards:
    """Without a street `before`, the one board stands in for its own parent."""
    deals, count = np.array(dealing.deals), len(dealing.cards)
    parents, _, numbers, renamings = deals.T
    first_deal = np.searchsorted(numbers, np.arange(count + 1)).astype(np.int32)
    first_board = np.searchsorted(parents[first_deal[:-1]], np.arange(parents[-1] + 2))
    width = width_for(weights)
    boards = Boards(
        sizes=hand_counts(dealing, weights),
        hands=np.zeros((count, 2, width), HAND),
        combinations=np.zeros((count, 2, width), np.uint16),
        first_board=first_board.astype(np.int32),
        first_deal=first_deal,
        parent_places=np.zeros((len(deals), 2, width), np.uint16),
    )
    cards = np.array(dealing.cards)
    for first in range(0, count, _AT_ONCE):
        run = slice(first, first + _AT_ONCE)
        for player, own in enumerate(weights):
            _list_hands(boards, run, player, cards[run], np.flatnonzero(own))
    room = np.zeros(COUNT, np.uint16)
    _link(boards, before or boards, parents.copy(), renamings.copy(), RENAMED_HANDS, room)
    return boards


def strengths(cards: Ints, combinations: Ints | Shorts) -> Shorts:
    """By board and combination. They are 0 before the river, and highest if a card is taken."""
    tables = lookup()
    keys, masks = NO_CARDS + tables.keys[cards].sum(axis=1), tables.masks[cards].sum(axis=1)
    values = np.where(masks[:, None] & MASKS[combinations], BLOCKED, 0).astype(np.uint16)
    if cards.shape[1] == 5:
        own = tables.keys[HIGH[combinations]] + tables.keys[LOW[combinations]]
        _evaluate(tables, keys, masks, own, MASKS[combinations], values)
    return values


def _list_hands(boards: Boards, run: slice, player: int, cards: Ints, held: Ints) -> None:
    values = strengths(cards, held)
    order = np.argsort(values, axis=1, kind="stable")
    combinations, hands = held[order], boards.hands[run, player, : len(held)]
    hands["high"], hands["low"] = HIGH[combinations], LOW[combinations]
    hands["strength"] = np.take_along_axis(values, order, axis=1)
    boards.combinations[run, player, : len(held)] = combinations


@lean_kernel
def _link(
    boards: Boards, before: Boards, parents: Ints, renamings: Ints, renamed: Shorts, places: Shorts
) -> None:
    """Find each hand's twin, and its place on the board before. `places` is room to work in."""
    for board in range(len(boards.sizes)):
        deals = range(boards.first_deal[board], boards.first_deal[board + 1])
        for player in range(2):
            own = boards.combinations[board, player, : boards.sizes[board, player]]
            for hand in own:
                places[hand] = boards.hands.shape[2] - 1
            _note_places(boards, board, 1 - player, places)
            for place in range(len(own)):
                boards.hands[board, player, place].twin = places[own[place]]
            _note_places(before, parents[deals.start], player, places)
            for deal in deals:
                for place in range(len(own)):
                    hand = renamed[renamings[deal], own[place]]
                    boards.parent_places[deal, player, place] = places[hand]


@inlined
def _note_places(boards: Boards, board: int, player: int, places: Shorts) -> None:
    for place in range(boards.sizes[board, player]):
        places[boards.combinations[board, player, place]] = place


@lean_kernel
def _evaluate(
    tables: Lookup,
    board_keys: BitsArray,
    board_masks: BitsArray,
    keys: BitsArray,
    masks: BitsArray,
    values: Shorts,
) -> None:
    for board in range(len(board_keys)):
        for hand in range(len(keys)):
            if not values[board, hand]:
                key, mask = board_keys[board] + keys[hand], board_masks[board] | masks[hand]
                values[board, hand] = hand_value(tables, key, mask)
