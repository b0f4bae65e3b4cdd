"""Finishing a game quickly, with two kinds of player that look at their own cards alone.

A plain player takes what it can. A careful one also sets up long suits and keeps guards: it
scores each suit by `FEATURES`, with weights that `scripts/tricks_weights.py` has fitted.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from cardtable.games.tricks.bits import ALL, CLUBS, NONE, ONE, tops, u64
from cardtable.games.tricks.expert.moves import after, legal
from cardtable.support.compiled import count_bits, highest_bit, inlined, lowest_bit
from cardtable.support.generator import below, next_bits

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


def table_name(players: int, has_trumps: bool) -> str:
    nearest = min(TABLES, key=lambda size: abs(size - players))
    return f"{nearest} players, {'trumps' if has_trumps else 'no trumps'}"


@cache
def weights_for(players: int, has_trumps: bool) -> Any:
    """By decision and feature."""
    table = json.loads(WEIGHTS.read_text("ascii"))[table_name(players, has_trumps)]
    return np.array([table[decision] for decision in DECISIONS], float)


@inlined
def _some_suit(cards: Any, bits: Any) -> Any:
    """The cards of one suit, drawn so that long suits come up most."""
    chosen, most = NONE, NONE
    for suit in range(4):
        held = cards & CLUBS << u64(suit)
        weight = count_bits(held) * (u64(256) + (bits >> u64(8 * suit) & u64(255)))
        chosen, most = (held, weight) if weight > most else (chosen, most)
    return chosen


@inlined
def plain_card(hand: Any, others: Any, trick: Any, trumps: Any, has_whims: Any, bits: Any) -> Any:
    """A card that an ordinary player might choose. With whims it strays now and then."""
    _, waiting, led, better, _ = trick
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
def _score(weights: Any, decision: Any, held: Any, out: Any, rivals: Any, trumps: Any) -> Any:
    """Of the cards `held` in one suit, against those still `out` in it."""
    length, sure = np.int64(count_bits(held)), np.int64(count_bits(tops(held, out)))
    each = np.int64(count_bits(out)) / rivals
    above = np.int64(count_bits(out >> highest_bit(held)))
    beneath = np.int64(count_bits(out & (ONE << lowest_bit(held)) - ONE))
    return (
        weights[decision, 0]
        + weights[decision, 1] * length
        + weights[decision, 2] * each
        + weights[decision, 3] * (length > each)
        + weights[decision, 4] * sure
        + weights[decision, 5] * (sure > 0)
        + weights[decision, 6] * (sure == length)
        + weights[decision, 7] * (sure >= each)
        + weights[decision, 8] * min(above, 3)
        + weights[decision, 9] * min(beneath, 4)
        + weights[decision, 10] * (length == above + 1)
        + weights[decision, 11] * (length <= above)
        + weights[decision, 12] * (held & trumps != NONE)
    )


@inlined
def careful_card(hand: Any, others: Any, trick: Any, trumps: Any, rivals: Any, weights: Any) -> Any:
    _, waiting, led, better, _ = trick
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
def draw_styles(state: Any, patience: Any) -> tuple[Any, Any]:
    """The next state, and a bit for each seat that plays carefully and each that has whims.

    A seat that seldom puts off its winners is taken to have few whims of other kinds.
    """
    careful = whimsical = NONE
    for seat in range(len(patience)):
        state, bits = next_bits(state)
        lot = (bits >> u64(32)) * 2.0**-32
        careful |= u64(lot < patience[seat]) << u64(seat)
        whimsical |= u64(lot < 0.2 + 2 * patience[seat]) << u64(seat)
    return state, (careful, whimsical)


@inlined
def card_in_style(
    hand: Any, left: Any, trick: Any, trumps: Any, rivals: Any, style: Any, weights: Any, bits: Any
) -> Any:
    careful, whimsical = style
    if careful >> u64(trick[0]) & ONE:
        return careful_card(hand, left ^ hand, trick, trumps, rivals, weights)
    return plain_card(hand, left ^ hand, trick, trumps, whimsical >> u64(trick[0]) & ONE, bits)


@inlined
def play_out(
    state: Any, hands: Any, won: Any, left: Any, trick: Any, trumps: Any, style: Any, weights: Any
) -> None:
    """Finish the game, counting its tricks in `won`."""
    players = len(hands)
    while left:
        state, bits = next_bits(state)
        turn = u64(trick[0])
        hand = hands[turn]
        card = card_in_style(hand, left, trick, trumps, players - 1, style, weights, bits)
        hands[turn] = hand ^ ONE << card
        left ^= ONE << card
        trick = after(trick, card, players, trumps)
        won[u64(trick[0])] += trick[1] == players
