"""The kernel that completes sampled deals of two-card hands, and shows them down.

It takes a block of trials through one step at a time. Each short loop then keeps its numbers in
registers, and the winners of many trials are found at once with vector instructions.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.poker.lookup import CardSums, Lookup, hand_value, u64
from cardtable.poker.showdown.question import Showdowns
from cardtable.support.arrays import Bits, BitsArray, Bytes, Floats, Ints, Shorts
from cardtable.support.compiled import inlined, lean_kernel
from cardtable.support.generator import draw, next_bits

_BLOCK = 256

_Deck = NDArray[np.uint32]  # Bytes are slower to shuffle, since a store holds up loads beside it.


class Setting(NamedTuple):
    """What is the same in every trial."""

    seats: Ints  # The players of the columns of the deals, and then those dealt from the deck.
    board: CardSums
    to_come: int
    highs: Bytes  # Each combination's cards.
    lows: Bytes
    cells: Bytes  # Of the chart, by two cards.
    first_shares: Floats  # The first player's share of the pot, by the set of winners.


class _Block(NamedTuple):
    board_keys: BitsArray  # By trial.
    board_masks: BitsArray
    cards: Bytes  # By column and trial: the hand's two.
    values: Shorts  # By column and trial.
    best: Shorts  # By trial.
    winners: Shorts


@inlined
def _free_card(
    masks: BitsArray, deck: _Deck, place: int, used: Bits, state: Bits, bits: Bits
) -> tuple[Bits, Bits, Bits]:
    bits, card = draw(deck, place, len(deck), bits)
    while masks[card] & used:
        state, bits = next_bits(state)
        bits, card = draw(deck, place, len(deck), bits)
    return state, bits, card


@inlined
def _deal(
    tables: Lookup,
    setting: Setting,
    deck: _Deck,
    deals: Shorts,
    ranged: int,
    to_come: int,
    state: Bits,
    block: _Block,
) -> Bits:
    masks, cards = tables.masks, block.cards
    for trial in range(len(deals)):
        used = u64(0)
        for column in range(ranged):
            high, low = setting.highs[deals[trial, column]], setting.lows[deals[trial, column]]
            cards[column, trial, 0], cards[column, trial, 1] = high, low
            used |= masks[high] | masks[low]
        key, mask = setting.board
        state, bits = next_bits(state)
        for place in range(to_come):
            state, bits, card = _free_card(masks, deck, place, used, state, bits)
            key += tables.keys[card]
            mask |= masks[card]
        block.board_keys[trial], block.board_masks[trial] = key, mask
        place = to_come
        for column in range(ranged, len(cards)):
            state, bits = next_bits(state)
            state, bits, one = _free_card(masks, deck, place, used, state, bits)
            state, bits, two = _free_card(masks, deck, place + 1, used, state, bits)
            cards[u64(column), trial, 0], cards[u64(column), trial, 1] = one, two
            place += 2
    return state


@inlined
def _rate(tables: Lookup, block: _Block, trials: int) -> None:
    for column in range(len(block.cards)):
        for trial in range(trials):
            one, two = block.cards[column, trial, 0], block.cards[column, trial, 1]
            key = block.board_keys[trial] + tables.keys[one] + tables.keys[two]
            mask = block.board_masks[trial] | tables.masks[one] | tables.masks[two]
            block.values[column, trial] = hand_value(tables, key, mask)


@inlined
def _find_winners(seats: Ints, block: _Block, trials: int) -> None:
    values, best, winners = block.values, block.best, block.winners
    for trial in range(trials):
        best[trial] = winners[trial] = 0
    for column in range(len(seats)):
        for trial in range(trials):
            best[trial] = max(best[trial], values[column, trial])
    for column in range(len(seats)):
        seat = np.uint16(1 << seats[column])
        for trial in range(trials):
            winners[trial] |= seat if values[column, trial] == best[trial] else np.uint16(0)


@inlined
def _add_up(tables: Lookup, setting: Setting, block: _Block, trials: int, sums: Showdowns) -> None:
    for column in range(len(setting.seats)):
        seat = u64(setting.seats[column])
        for trial in range(0 if seat else trials):
            cell = setting.cells[block.cards[column, trial, 0], block.cards[column, trial, 1]]
            won = block.winners[trial]
            sums.winners[won] += 1
            sums.grid[cell, 0] += setting.first_shares[won]
            sums.grid[cell, 1] += 1
        for trial in range(trials if setting.to_come < 5 else 0):
            sums.categories[seat, tables.categories[block.values[column, trial]]] += 1


@lean_kernel
def _show_down(
    tables: Lookup,
    setting: Setting,
    deck: _Deck,
    deals: Shorts,
    state: Bits,
    block: _Block,
    sums: Showdowns,
) -> None:
    for start in range(0, len(deals), _BLOCK):
        some = deals[start : start + _BLOCK]
        # Constants let the compiler unroll the board, and drop the tests that a card is free.
        if deals.shape[1] == 0 and setting.to_come == 5:
            state = _deal(tables, setting, deck, some, 0, 5, state, block)
        else:
            state = _deal(
                tables, setting, deck, some, deals.shape[1], setting.to_come, state, block
            )
        _rate(tables, block, len(some))
        _find_winners(setting.seats, block, len(some))
        _add_up(tables, setting, block, len(some), sums)


def show_down(
    tables: Lookup, setting: Setting, deck: Bytes, deals: Shorts, state: Bits
) -> Showdowns:
    """One trial for each row of `deals`, with the rest of its cards drawn from `deck`."""
    players = len(setting.seats)
    block = _Block(
        board_keys=np.empty(_BLOCK, u64),
        board_masks=np.empty(_BLOCK, u64),
        cards=np.empty((players, _BLOCK, 2), np.uint8),
        values=np.empty((players, _BLOCK), np.uint16),
        best=np.empty(_BLOCK, np.uint16),
        winners=np.empty(_BLOCK, np.uint16),
    )
    sums = Showdowns.empty(players)
    _show_down(tables, setting, deck.astype(np.uint32), deals, state, block, sums)
    return sums
