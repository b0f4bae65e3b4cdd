"""Finishing a game quickly, with two kinds of player that look at their own cards alone.

A plain player takes what it can. A careful one also sets up long suits and keeps guards: it
scores each suit by `FEATURES`, with weights that `scripts/tricks_weights.py` has fitted.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardtable.games.tricks.bits import ALL, CLUBS, NONE, ONE, tops, u64
from cardtable.games.tricks.expert.moves import Trick, after, legal
from cardtable.support.kernels.arrays import Bits, BitsArray, Floats, Ints, Rows
from cardtable.support.kernels.compiled import count_bits, highest_bit, inlined, lowest_bit
from cardtable.support.kernels.generator import below, next_bits

WEIGHTS = Path(__file__).parents[1] / "data" / "weights.json"
TABLES = (2, 3, 4, 6)  # The numbers of players that have weights of their own.
DECISIONS = ("lead this suit", "lead it high", "discard from it", "try for the trick")
FEATURES = (
    "one",
    "length",
    "length of each rival",
    "longer than a rival",
    "top cards",
    "has the top",
    "all are tops",
    "tops draw the rivals",
    "cards above the highest",
    "cards below the lowest",
    "just guarded",
    "unguarded",
    "is trumps",
)
_LEAD, _LEAD_HIGH, _DISCARD, _TRY = range(4)


class Opponents(NamedTuple):
    patience: Floats  # By seat, the chance of playing carefully.
    weights: Rows  # How a careful player chooses.


class Styles(NamedTuple):
    """How the seats play in one playout, with a bit for each seat."""

    careful: Bits
    whimsical: Bits


def table_name(players: int, has_trumps: bool) -> str:
    nearest = min(TABLES, key=lambda size: abs(size - players))
    return f"{nearest} players, {'trumps' if has_trumps else 'no trumps'}"


@cache
def weights_for(players: int, has_trumps: bool) -> Rows:
    table = json.loads(WEIGHTS.read_text("ascii"))[table_name(players, has_trumps)]
    return as_weights(np.array([table[decision] for decision in DECISIONS], float))


def as_weights(numbers: Floats) -> Rows:
    """A row for each decision, with a field for each feature."""
    return numbers.view([(feature, float) for feature in FEATURES]).ravel()


@inlined
def _some_suit(cards: Bits, bits: Bits) -> Bits:
    """The cards of one suit, drawn so that long suits come up most."""
    chosen, most = NONE, NONE
    for suit in range(4):
        held = cards & CLUBS << u64(suit)
        weight = count_bits(held) * (u64(256) + (bits >> u64(8 * suit) & u64(255)))
        chosen, most = (held, weight) if weight > most else (chosen, most)
    return chosen


@inlined
def plain_card(
    hand: Bits, others: Bits, trick: Trick, trumps: Bits, has_whims: Bits, bits: Bits
) -> Bits:
    """A card that an ordinary player might choose. With whims it strays now and then."""
    waiting, led, better = trick.waiting, trick.led, trick.better
    bits, whim = below(bits, 100)
    whim = whim if has_whims else u64(50)
    sure = tops(hand, others)
    if led == ALL:
        if sure and whim < 75:
            return highest_bit(_some_suit(sure, bits))
        cards = _some_suit(hand, bits)
        return highest_bit(cards) if whim >= 95 else lowest_bit(cards)
    cards = legal(hand, trick)
    takers = cards & better
    if takers and whim < 95:
        if waiting == 1 or not takers & led:
            return lowest_bit(takers)
        if takers & sure or whim < 20:
            return highest_bit(takers)
    if cards & ~trumps:
        cards &= ~trumps
    return lowest_bit(_some_suit(cards, bits) if whim >= 80 else cards)


@inlined
def _score(weights: Rows, decision: int, held: Bits, out: Bits, rivals: int, trumps: Bits) -> float:
    """Of the cards `held` in one suit, against those still `out` in it."""
    length, sure = np.int64(count_bits(held)), np.int64(count_bits(tops(held, out)))
    each = np.int64(count_bits(out)) / rivals
    above = np.int64(count_bits(out >> highest_bit(held)))
    beneath = np.int64(count_bits(out & (ONE << lowest_bit(held)) - ONE))
    weight = weights[decision]
    return float(
        weight["one"]
        + weight["length"] * length
        + weight["length of each rival"] * each
        + weight["longer than a rival"] * (length > each)
        + weight["top cards"] * sure
        + weight["has the top"] * (sure > 0)
        + weight["all are tops"] * (sure == length)
        + weight["tops draw the rivals"] * (sure >= each)
        + weight["cards above the highest"] * min(above, 3)
        + weight["cards below the lowest"] * min(beneath, 4)
        + weight["just guarded"] * (length == above + 1)
        + weight["unguarded"] * (length <= above)
        + weight["is trumps"] * (held & trumps != NONE)
    )


@inlined
def careful_card(
    hand: Bits, others: Bits, trick: Trick, trumps: Bits, rivals: int, weights: Rows
) -> Bits:
    waiting, led, better = trick.waiting, trick.led, trick.better
    cards = legal(hand, trick)
    takers = cards & better
    if led != ALL and (takers or cards & led):
        if not takers:
            return lowest_bit(cards)
        if waiting == 1 or not takers & led:
            return lowest_bit(takers)
        tries = _score(weights, _TRY, cards, others & led, rivals, trumps) > 0
        return highest_bit(takers) if tries else lowest_bit(cards)
    decision, best, against, most = _LEAD if led == ALL else _DISCARD, NONE, NONE, -np.inf
    for suit in range(4):
        held, out = hand & CLUBS << u64(suit), others & CLUBS << u64(suit)
        if held:
            score = _score(weights, decision, held, out, rivals, trumps)
            best, against, most = (held, out, score) if score > most else (best, against, most)
    if led == ALL and _score(weights, _LEAD_HIGH, best, against, rivals, trumps) > 0:
        return highest_bit(best)
    return lowest_bit(best)


@inlined
def draw_styles(state: Bits, patience: Floats) -> tuple[Bits, Styles]:
    """The next state, and who plays carefully and who has whims.

    A seat that seldom puts off its winners is taken to have few whims of other kinds.
    """
    careful = whimsical = NONE
    for seat in range(len(patience)):
        state, bits = next_bits(state)
        lot = (bits >> u64(32)) * 2.0**-32
        careful |= u64(lot < patience[seat]) << u64(seat)
        whimsical |= u64(lot < 0.2 + 2 * patience[seat]) << u64(seat)
    return state, Styles(careful, whimsical)


@inlined
def card_in_style(
    hand: Bits,
    left: Bits,
    trick: Trick,
    trumps: Bits,
    rivals: int,
    style: Styles,
    weights: Rows,
    bits: Bits,
) -> Bits:
    if style.careful >> u64(trick.turn) & ONE:
        return careful_card(hand, left ^ hand, trick, trumps, rivals, weights)
    has_whims = style.whimsical >> u64(trick.turn) & ONE
    return plain_card(hand, left ^ hand, trick, trumps, has_whims, bits)


@inlined
def play_out(
    state: Bits,
    hands: BitsArray,
    won: Ints,
    left: Bits,
    trick: Trick,
    trumps: Bits,
    style: Styles,
    weights: Rows,
) -> None:
    """Finish the game, counting its tricks in `won`."""
    players = len(hands)
    while left:
        state, bits = next_bits(state)
        turn = u64(trick.turn)
        hand = hands[turn]
        card = card_in_style(hand, left, trick, trumps, players - 1, style, weights, bits)
        hands[turn] = hand ^ ONE << card
        left ^= ONE << card
        trick = after(trick, card, players, trumps)
        won[u64(trick.turn)] += trick.waiting == players
