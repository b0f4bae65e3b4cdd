"""Fit the weights of the careful player that finishes the tricks expert's playouts.

It plays against plain players, and the cross-entropy method keeps the weights that win most.
"""

import json

import numba
import numpy as np

from cardtable.games.tricks.bits import ALL, CLUBS, NONE, ONE, u64
from cardtable.games.tricks.expert import playouts
from cardtable.games.tricks.expert.moves import Trick, share_of
from cardtable.games.tricks.expert.playouts import DECISIONS, FEATURES, Styles, as_weights, play_out
from cardtable.support.kernels.generator import draw, next_bits

GENERATIONS, CANDIDATES, SURVIVORS, GAMES = 45, 70, 14, 3000


@numba.njit
def win_share(state, games, players, trumps, weights):
    deck, total = np.arange(52), 0.0
    hands, won = np.zeros(players, np.uint64), np.zeros(players, np.int64)
    for game in range(games):
        left, won[:] = NONE, 0
        for place in range(52 - 52 % players):
            state, bits = next_bits(state)
            card = ONE << u64(draw(deck, place, 52, bits)[1])
            hands[place % players] |= card
            left |= card
        state, luck = next_bits(state)
        trick = Trick(game % players, players, ALL, ALL, game % players)
        play_out(luck, hands, won, left, trick, trumps, Styles(ONE, ALL), weights)
        total += share_of(won, 0)
    return total / games


def fit(players, trumps):
    rng, shape = np.random.default_rng(0), (len(DECISIONS), len(FEATURES))
    mean, spread = np.zeros(shape), np.ones(shape)
    for _ in range(GENERATIONS):
        deals = rng.integers(2**64, dtype=u64)
        candidates = mean + spread * rng.standard_normal((CANDIDATES, *shape))
        shares = [win_share(deals, GAMES, players, trumps, as_weights(each)) for each in candidates]
        survivors = candidates[np.argsort(shares)[-SURVIVORS:]]
        mean, spread = survivors.mean(axis=0), 0.7 * spread + 0.3 * survivors.std(axis=0) + 0.015
    return mean.round(1)


def main():
    tables = []
    for players in playouts.TABLES:
        for trumps in NONE, CLUBS:
            name, weights = playouts.table_name(players, bool(trumps)), fit(players, trumps)
            share = win_share(u64(1), 100_000, players, trumps, as_weights(weights))
            print(f"{name}: win share {share:.3f}")
            rows = zip(DECISIONS, weights.tolist(), strict=True)
            lines = ",\n".join(f'    "{decision}": {json.dumps(row)}' for decision, row in rows)
            tables.append(f'  "{name}": {{\n{lines}\n  }}')
    playouts.WEIGHTS.write_text("{\n" + ",\n".join(tables) + "\n}\n", "ascii")


if __name__ == "__main__":
    main()
