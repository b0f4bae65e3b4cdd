"""The boards of each street, and the hands that each player may hold on them.

Cards that differ only by suits that nothing so far tells apart lead to one board, which is solved
once. Each card is still a deal of its own, which knows how to rename the board's hands.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.poker.hands.lookup import NO_CARDS, Lookup, hand_value, lookup
from cardtable.poker.odds.combos import CARD_MASKS, COUNT, HIGH, LOW, MASKS, RENAMED_CARDS
from cardtable.poker.odds.combos import RENAMED as RENAMED_HANDS
from cardtable.support.kernels.arrays import BitsArray, Floats, Ints, Places, Rows, Shorts
from cardtable.support.kernels.compiled import lean_kernel
from cardtable.support.kernels.lanes import LANES, blocks_for

# `twin` is the place of the same two cards among the other player's hands.
HAND = np.dtype([("high", "u1"), ("low", "u1"), ("strength", "u2"), ("twin", "u2")])

BLOCKED = 0xFFFF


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


def dealings(board: Sequence[int], weights: Floats) -> list[DealtBoards]:
    """For each street from that of the `board` to the river."""
    harmless = [
        number
        for number, (cards, hands) in enumerate(zip(RENAMED_CARDS, RENAMED_HANDS, strict=True))
        if set(cards[list(board)]) == set(board) and (weights[:, hands] == weights).all()
    ]
    renamed = RENAMED_CARDS.tolist()
    streets = [DealtBoards([tuple(board)], [NextCard(0, -1, 0, 0)])]
    for _ in range(5 - len(board)):
        street = DealtBoards([], [])
        for parent, cards in enumerate(streets[-1].cards):
            usable = [n for n in harmless if all(renamed[n][c] == c for c in cards[len(board) :])]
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


def width_for(weights: Floats) -> int:
    """The length of a list of hands: whole blocks of lanes, with at least one place spare."""
    return int(LANES * blocks_for((weights > 0).sum(axis=1).max() + 1))


def hand_counts(dealing: DealtBoards, weights: Floats) -> Places:
    """By board and player."""
    masks = CARD_MASKS[np.array(dealing.cards)].sum(axis=1)
    counts = [(masks[:, None] & MASKS[own > 0] == 0).sum(axis=1) for own in weights]
    return np.column_stack(counts).astype(np.int32)


def boards_of(dealing: DealtBoards, weights: Floats, before: Boards | None) -> Boards:
    """Without a street `before`, the parent's hands are all the combinations."""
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
    held = [np.flatnonzero(own) for own in weights]
    for parent in range(len(first_board) - 1):  # A few boards at a time, to keep memory flat.
        run = slice(*first_board[parent : parent + 2])
        _list_hands(boards, run, np.array(dealing.cards[run]), held)
        own = parents == parent
        for player in range(2):
            known = places_of(before, parent, player) if before else np.arange(COUNT)
            renamed = RENAMED_HANDS[renamings[own, None], boards.combinations[numbers[own], player]]
            boards.parent_places[own, player] = known[renamed]
    return boards


def places_of(boards: Boards, board: int, player: int) -> Ints:
    """By combination: its place among the player's hands, or else the spare one."""
    size = boards.sizes[board, player]
    places = np.full(COUNT, boards.hands.shape[2] - 1)
    places[boards.combinations[board, player, :size]] = np.arange(size)
    return places


def strengths(cards: Ints, combinations: Ints | Shorts) -> Shorts:
    """By board and combination. They are 0 before the river, and highest if a card is taken."""
    tables = lookup()
    keys, masks = NO_CARDS + tables.keys[cards].sum(axis=1), tables.masks[cards].sum(axis=1)
    values = np.where(masks[:, None] & MASKS[combinations], BLOCKED, 0).astype(np.uint16)
    if cards.shape[1] == 5:
        own = tables.keys[HIGH[combinations]] + tables.keys[LOW[combinations]]
        _evaluate(tables, keys, masks, own, MASKS[combinations], values)
    return values


def _list_hands(boards: Boards, run: slice, cards: Ints, held: Sequence[Ints]) -> None:
    spare, rows = boards.hands.shape[2] - 1, np.arange(len(cards))[:, None]
    places = np.full((2, len(cards), COUNT), spare, np.uint16)
    for player, own in enumerate(held):
        values = strengths(cards, own)
        order = np.argsort(values, axis=1, kind="stable")
        values, combinations = values[rows, order], own[order]
        hands = boards.hands[run, player, : len(own)]
        hands["high"], hands["low"] = HIGH[combinations], LOW[combinations]
        hands["strength"] = values
        boards.combinations[run, player, : len(own)] = combinations
        places[player, rows, combinations] = np.where(values < BLOCKED, np.arange(len(own)), spare)
    for player in range(2):
        twins = places[1 - player, rows, boards.combinations[run, player]]
        boards.hands["twin"][run, player] = twins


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
