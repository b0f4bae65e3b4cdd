"""The kernel that completes sampled deals of two-card hands, and shows them down.

It takes a block of trials through one step at a time. Each short loop then keeps its numbers in
registers, and the winners of many trials are found at once with vector instructions.
A hand is numbered `52 * one card + the other`, so that dealing it takes no look-up.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.poker.hands.lookup import CardSums, Lookup, card_sums, hand_value, lookup, u64
from cardtable.poker.odds import combos
from cardtable.poker.odds.question import EquityQuestion, Showdowns, pot_shares
from cardtable.support.kernels.arrays import Bits, BitsArray, Bytes, Floats, Ints, Shorts
from cardtable.support.kernels.compiled import inlined, lean_kernel
from cardtable.support.kernels.generator import draw, next_bits

_BLOCK = 256


class Setting(NamedTuple):
    """What is the same in every trial."""

    seats: Ints  # The players of the columns of the deals, and then those dealt from the deck.
    board: CardSums
    to_come: int
    hands: Shorts  # By combination.
    keys: BitsArray  # By hand.
    masks: BitsArray
    cells: Bytes  # Of the chart.
    first_shares: Floats  # The first player's share of the pot, by the set of winners.


def setting_for(question: EquityQuestion, seats: Sequence[int]) -> Setting:
    keys, masks = lookup().keys[:52], combos.CARD_MASKS
    return Setting(
        np.array(seats),
        card_sums(question.board),
        question.to_come,
        combos.HIGH.astype(np.uint16) * 52 + combos.LOW,
        (keys[:, None] + keys).ravel(),
        (masks[:, None] | masks).ravel(),
        combos.CELL[combos.NUMBER].ravel(),
        pot_shares(question.players)[0],
    )


class _Block(NamedTuple):
    board_keys: BitsArray  # By trial.
    board_masks: BitsArray
    hands: Shorts  # By column and trial.
    values: Shorts
    best: Shorts  # By trial.
    winners: Shorts


@inlined
def _free_card(
    masks: BitsArray, deck: BitsArray, place: int, used: Bits, state: Bits, bits: Bits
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
    deck: BitsArray,
    deals: Shorts,
    ranged: int,
    to_come: int,
    state: Bits,
    block: _Block,
) -> Bits:
    masks, hands = tables.masks, block.hands
    for trial in range(len(deals)):
        used = u64(0)
        for column in range(ranged):
            hands[column, trial] = hand = setting.hands[deals[trial, column]]
            used |= setting.masks[hand]
        key, mask = setting.board
        state, bits = next_bits(state)
        for place in range(to_come):
            state, bits, card = _free_card(masks, deck, place, used, state, bits)
            key += tables.keys[card]
            mask |= masks[card]
        block.board_keys[trial], block.board_masks[trial] = key, mask
        place = to_come
        for column in range(ranged, len(hands)):
            state, bits = next_bits(state)
            state, bits, one = _free_card(masks, deck, place, used, state, bits)
            state, bits, two = _free_card(masks, deck, place + 1, used, state, bits)
            hands[u64(column), trial] = u64(52) * one + two
            place += 2
    return state


@inlined
def _rate(tables: Lookup, setting: Setting, block: _Block, trials: int) -> None:
    for column in range(len(block.hands)):
        for trial in range(trials):
            key = block.board_keys[trial] + setting.keys[block.hands[column, trial]]
            mask = block.board_masks[trial] | setting.masks[block.hands[column, trial]]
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
            cell = setting.cells[block.hands[column, trial]]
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
    deck: BitsArray,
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
        _rate(tables, setting, block, len(some))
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
        hands=np.empty((players, _BLOCK), np.uint16),
        values=np.empty((players, _BLOCK), np.uint16),
        best=np.empty(_BLOCK, np.uint16),
        winners=np.empty(_BLOCK, np.uint16),
    )
    sums = Showdowns.empty(players)
    wide = deck.astype(u64)  # Bytes are slower to shuffle.
    _show_down(tables, setting, wide, deals, state, block, sums)
    return sums
