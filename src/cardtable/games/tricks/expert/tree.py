"""Two players, too early to solve: a Monte Carlo tree search, since no card is hidden."""

import math

import numpy as np

from cardtable.games.tricks.bits import ONE, suit_of, u64
from cardtable.games.tricks.expert.moves import Position, add_playout, after, distinct, share_of
from cardtable.games.tricks.expert.playouts import Opponents, card_in_style, draw_styles, play_out
from cardtable.support.kernels.arrays import Bits, BitsArray, Floats, Rows
from cardtable.support.kernels.compiled import highest_bit, inlined, kernel, lowest_bit
from cardtable.support.kernels.generator import below, next_bits

# A node's children are those from `first` up to `last`.
_NODE = np.dtype([(name, np.int32) for name in ("card", "first", "last", "visits")])
_RIPE = 4  # The playouts after which a node gets children.
_CURIOSITY = 0.5
_SHARP = 15  # How often in 100 the opponent finds its best card, and not its usual one.
_LEAST = 30  # Playouts for each first card, so that each has an estimate.
_MARGIN = 0.02  # A trick's worth here, which steers the search while every line wins or loses.


@inlined
def _most_promising(nodes: Rows, worth: Floats, node: int, sign: float) -> int:
    reach = _CURIOSITY * math.sqrt(math.log(nodes[node]["visits"] + 1.0))
    best, most = 0, -np.inf
    for child in range(nodes[node]["first"], nodes[node]["last"]):
        visits = nodes[child]["visits"]
        if visits < (1 if node else _LEAST):
            return child
        promise = (sign * worth[child] + reach * math.sqrt(visits)) / visits
        best, most = (child, promise) if promise > most else (best, most)
    return best


@kernel
def search(
    state: Bits,
    deal: BitsArray,
    position: Position,
    opponents: Opponents,
    playouts: int,
    totals: Rows,
) -> None:
    """Add to `totals[card]` a playout, a share of the win and the tricks taken, for each."""
    won, dealt, start, trumps = position
    patience, weights = opponents
    me = start.turn
    nodes, worth = np.zeros(4 * playouts + 64, _NODE), np.zeros(4 * playouts + 64)
    hands, tricks, path = deal.copy(), won.copy(), np.zeros(53, np.int64)
    used = 1
    for _ in range(playouts):
        hands[0], hands[1], tricks[0], tricks[1] = deal[0], deal[1], won[0], won[1]
        left, trick, node, depth = dealt, start, 0, 0
        state, style = draw_styles(state, patience)
        while left:
            hand = hands[trick.turn]
            options = distinct(hand, left, trick)
            if not nodes[node]["first"]:
                if (node and nodes[node]["visits"] < _RIPE) or used + 26 > len(nodes):
                    break
                nodes[node]["first"], rest = used, options
                while rest:
                    nodes[used]["card"] = lowest_bit(rest)
                    rest &= rest - ONE
                    used += 1
                nodes[node]["last"] = used
            state, bits = next_bits(state)
            bits, whim = below(bits, 100)
            if trick.turn == me or whim < _SHARP:
                node = _most_promising(nodes, worth, node, 1.0 if trick.turn == me else -1.0)
            else:
                card = card_in_style(hand, left, trick, trumps, 1, style, weights, bits)
                card = highest_bit(options & suit_of(card) & (u64(2) << card) - ONE)
                node = int(nodes[node]["first"])
                while u64(nodes[node]["card"]) != card:
                    node += 1
            depth += 1
            path[depth], card = node, u64(nodes[node]["card"])
            hands[trick.turn] ^= ONE << card
            left ^= ONE << card
            trick = after(trick, card, 2, trumps)
            tricks[trick.turn] += trick.waiting == 2
        state, luck = next_bits(state)
        play_out(luck, hands, tricks, left, trick, trumps, style, weights)
        share = share_of(tricks, me)
        for step in range(depth + 1):
            nodes[path[step]]["visits"] += 1
            worth[path[step]] += share + _MARGIN * tricks[me]
        add_playout(totals, u64(nodes[path[1]]["card"]), tricks, me)
