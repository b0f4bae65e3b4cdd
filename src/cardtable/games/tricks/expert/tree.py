"""Two players, too early to solve: a Monte Carlo tree search, since no card is hidden."""

import math
from typing import Any

import numpy as np

from cardtable.games.tricks.bits import ONE, suit_of, u64
from cardtable.games.tricks.expert.moves import after, distinct, share_of
from cardtable.games.tricks.expert.playouts import card_in_style, draw_styles, play_out
from cardtable.support.compiled import highest_bit, inlined, kernel, lowest_bit
from cardtable.support.generator import below, next_bits

_CARD, _FIRST, _LAST, _VISITS = range(4)  # A node's card, its run of children, and its playouts.
_RIPE = 4  # The playouts after which a node gets children.
_CURIOSITY = 0.5
_SHARP = 15  # How often in 100 the opponent finds its best card, and not its usual one.
_LEAST = 30  # Playouts for each first card, so that each has an estimate.
_MARGIN = 0.02  # A trick's worth here, which steers the search while every line wins or loses.


@inlined
def _most_promising(nodes: Any, worth: Any, node: Any, sign: Any) -> Any:
    reach = _CURIOSITY * math.sqrt(math.log(nodes[node, _VISITS] + 1.0))
    best, most = 0, -np.inf
    for child in range(nodes[node, _FIRST], nodes[node, _LAST]):
        visits = nodes[child, _VISITS]
        if visits < (1 if node else _LEAST):
            return child
        promise = (sign * worth[child] + reach * math.sqrt(visits)) / visits
        best, most = (child, promise) if promise > most else (best, most)
    return best


@kernel
def search(state: Any, deal: Any, position: Any, styles: Any, playouts: int, totals: Any) -> None:
    """Add to `totals[card]` a playout, a share of the win and the tricks taken, for each."""
    won, dealt, start, trumps = position
    patience, weights = styles
    me = start[0]
    nodes, worth = np.zeros((4 * playouts + 64, 4), np.int32), np.zeros(4 * playouts + 64)
    hands, tricks, path = deal.copy(), won.copy(), np.zeros(53, np.int64)
    used = 1
    for _ in range(playouts):
        hands[0], hands[1], tricks[0], tricks[1] = deal[0], deal[1], won[0], won[1]
        left, trick, node, depth = dealt, start, 0, 0
        state, style = draw_styles(state, patience)
        while left:
            hand = hands[trick[0]]
            options = distinct(hand, left, trick)
            if not nodes[node, _FIRST]:
                if (node and nodes[node, _VISITS] < _RIPE) or used + 26 > len(nodes):
                    break
                nodes[node, _FIRST], rest = used, options
                while rest:
                    nodes[used, _CARD] = lowest_bit(rest)
                    rest &= rest - ONE
                    used += 1
                nodes[node, _LAST] = used
            state, bits = next_bits(state)
            bits, whim = below(bits, 100)
            if trick[0] == me or whim < _SHARP:
                node = _most_promising(nodes, worth, node, 1.0 if trick[0] == me else -1.0)
            else:
                card = card_in_style(hand, left, trick, trumps, 1, style, weights, bits)
                card = highest_bit(options & suit_of(card) & (u64(2) << card) - ONE)
                node = int(nodes[node, _FIRST])
                while u64(nodes[node, _CARD]) != card:
                    node += 1
            depth += 1
            path[depth], card = node, u64(nodes[node, _CARD])
            hands[trick[0]] ^= ONE << card
            left ^= ONE << card
            trick = after(trick, card, 2, trumps)
            tricks[trick[0]] += trick[1] == 2
        state, luck = next_bits(state)
        play_out(luck, hands, tricks, left, trick, trumps, style, weights)
        share = share_of(tricks, me)
        for step in range(depth + 1):
            nodes[path[step], _VISITS] += 1
            worth[path[step]] += share + _MARGIN * tricks[me]
        first = nodes[path[1], _CARD]
        totals[first, 0] += 1
        totals[first, 1] += share
        totals[first, 2] += tricks[me]
