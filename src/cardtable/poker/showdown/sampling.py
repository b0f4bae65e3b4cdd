"""Independent trials.

Every range picks a hand by its weights, and if two hands share a card they all pick again. Picking
again for only one of them would favour some deals. Players with any two cards are dealt last, from
the deck, since whatever the others hold leaves them equally many hands.
"""

import threading
from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np

from cardtable.poker.lookup import NO_CARDS, Lookup, hand_value, lookup, u64
from cardtable.poker.showdown import combos
from cardtable.poker.showdown.question import Question, Showdowns, pot_shares
from cardtable.support.compiled import inlined, kernel
from cardtable.support.generator import below, draw, next_bits, state_from
from cardtable.support.seeds import derive

_BATCH = 100_000
_TRIES_AT_A_TIME = 30_000


class Sampler:
    def __init__(self, question: Question) -> None:
        self._question = question
        self.stopped = threading.Event()
        sure = [hands[0] for hands in question.hands if len(hands) == 1]
        gone = question.gone | combos.MASKS[sure].sum()
        self._deck = np.flatnonzero(combos.CARD_MASKS & gone == 0).astype(np.uint8)
        self._ranged = [p for p in question.fewest_first if not self._holds_anything(p)]
        self._seats = np.array(
            self._ranged + [p for p in range(question.players) if p not in self._ranged]
        )
        self._shares = pot_shares(question.players)[0]
        self.batch = _BATCH
        self._dealing: Any = self._choose_dealing() if self._ranged else None
        self.sample(0, range(1))  # Compiled here, where Ctrl-C can reach it.

    def sample(self, seed: int, trials: range) -> Showdowns:
        question, tables = self._question, lookup()
        deals, dealt = np.zeros((len(trials), len(self._ranged)), np.uint16), 0
        state = state_from(derive(seed, "equity", trials.start))
        while self._dealing and dealt < len(deals) and not self.stopped.is_set():
            state, count = self._dealing.deal(u64(state), deals[dealt:], _TRIES_AT_A_TIME)
            dealt += count
        tally = Showdowns.empty(question.players)
        if not self.stopped.is_set():
            board = (
                tables.keys[question.board_cards].sum() + NO_CARDS,
                tables.masks[question.board_cards].sum(),
            )
            hands = combos.HIGH, combos.LOW, combos.CELL[combos.NUMBER]
            given = deals, self._seats, self._deck.copy(), question.to_come, *board, *hands
            _showdowns(tables, u64(state), *given, self._shares, *tally)
        return tally

    def _holds_anything(self, player: int) -> bool:
        weights = self._question.weights[player, self._question.hands[player]]
        return len(weights) == comb(len(self._deck), 2) and weights.min() == weights.max()

    def _choose_dealing(self) -> Any:
        dealing: Any = _Picking(self._question, self._ranged)
        if (success := self._success(dealing, 20_000)) > 0.02:
            return dealing
        from cardtable.poker.showdown.tracking import TRACKED, Tracking

        for count in TRACKED:
            dealing = Tracking(self._question, self._ranged, count)
            if (success := self._success(dealing, 2_000)) > 0.3:
                break
        self.batch = max(100, int(success * _BATCH / 5))
        return dealing

    def _success(self, dealing: Any, tries: int) -> float:
        deals = np.zeros((tries, len(self._ranged)), np.uint16)
        return float(dealing.deal(u64(0), deals, tries)[1] / tries)


class _Picking:
    """Walker's alias method: a slot is drawn evenly, and gives its own hand or its alias."""

    def __init__(self, question: Question, players: Sequence[int]) -> None:
        self._sizes = np.array([len(question.hands[player]) for player in players])
        self._hands = np.zeros((len(players), self._sizes.max(), 2), np.uint16)
        self._keep = np.zeros(self._hands.shape[:2], np.uint64)
        for row, player in enumerate(players):
            hands = question.hands[player]
            weights = [int(weight) * len(hands) for weight in question.weights[player, hands]]
            slot = sum(weights) // len(hands)
            self._hands[row, : len(hands)] = hands[:, None]
            small = [place for place, weight in enumerate(weights) if weight < slot]
            large = [place for place, weight in enumerate(weights) if weight >= slot]
            while small:
                place, donor = small.pop(), large[-1]
                self._keep[row, place] = (weights[place] << 64) // slot
                self._hands[row, place, 1] = hands[donor]
                weights[donor] -= slot - weights[place]
                if weights[donor] < slot:
                    small.append(large.pop())

    def deal(self, state: Any, deals: Any, tries: int) -> tuple[Any, int]:
        return _pick(state, deals, tries, self._sizes, self._hands, self._keep, combos.MASKS)


@kernel
def _pick(
    state: Any, deals: Any, tries: int, sizes: Any, hands: Any, keep: Any, masks: Any
) -> tuple[Any, int]:
    count = 0
    while tries and count < len(deals):
        tries -= 1
        used = collisions = u64(0)
        for row in range(len(sizes)):
            state, bits = next_bits(state)
            bits, slot = below(bits, sizes[row])
            hand = deals[count, row] = hands[row, slot, u64(bits >= keep[row, slot])]
            collisions |= used & masks[hand]
            used |= masks[hand]
        count += collisions == 0
    return state, count


@inlined
def _free_card(
    masks: Any, deck: Any, place: int, used: Any, state: Any, bits: Any
) -> tuple[Any, Any, Any]:
    bits, card = draw(deck, place, len(deck), bits)
    while masks[card] & used:
        state, bits = next_bits(state)
        bits, card = draw(deck, place, len(deck), bits)
    return state, bits, card


@kernel
def _showdowns(
    tables: Lookup,
    state: Any,
    deals: Any,
    seats: Any,
    deck: Any,
    to_come: int,
    board_key: Any,
    board_mask: Any,
    highs: Any,
    lows: Any,
    cells: Any,
    first_shares: Any,
    winners: Any,
    categories: Any,
    grid: Any,
) -> None:
    """`seats` are the players of the columns of `deals`, and then those dealt from the deck."""
    keys, masks, ranged = tables.keys, tables.masks, deals.shape[1]
    for trial in range(len(deals)):
        used = u64(0)
        for column in range(ranged):
            used |= masks[highs[deals[trial, column]]] | masks[lows[deals[trial, column]]]
        key, mask = board_key, board_mask
        state, bits = next_bits(state)
        for place in range(to_come):
            state, bits, card = _free_card(masks, deck, place, used, state, bits)
            key += keys[card]
            mask |= masks[card]

        best = won = u64(0)
        cell = cells[0, 0]
        for column in range(len(seats)):
            if column < ranged:
                one, two = highs[deals[trial, column]], lows[deals[trial, column]]
            else:
                place = to_come + 2 * (column - ranged)
                state, bits = next_bits(state)
                state, bits, one = _free_card(masks, deck, place, used, state, bits)
                state, bits, two = _free_card(masks, deck, place + 1, used, state, bits)
            held = masks[one] | masks[two]
            value = u64(hand_value(tables, key + keys[one] + keys[two], mask | held))
            seat = u64(seats[column])
            won = won & u64(value > best) - u64(1) | u64(value >= best) << seat
            best = max(best, value)
            if not seat:
                cell = cells[one, two]
            if to_come < 5:
                categories[seat, tables.categories[value]] += 1
        winners[won] += 1
        grid[cell, 0] += first_shares[won]
        grid[cell, 1] += 1
