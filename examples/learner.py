"""Learns tricks by playing itself, with a small network in NumPy. This file is also the bot.

python examples/learner.py
cardtable match tricks examples/learner.py heuristic heuristic heuristic
"""

import sys
from functools import cache
from pathlib import Path

import numpy as np

import cardtable.rl

WEIGHTS = Path(__file__).with_name("learner.npz")
RANKS, SUITS = np.divmod(np.arange(52), 4)
SAME_SUIT = (SUITS[:, None] == SUITS).astype(np.float32)
ABOVE = SAME_SUIT * (RANKS[:, None] > RANKS)  # So `cards @ ABOVE` counts those above each card.
FEATURES, HIDDEN = 16, 48


@cache
def parts_for(players):
    return cardtable.rl.env("tricks", players=players).unwrapped.parts


def features(observation, mask, players):
    """A row for each legal card of each game. One network judges them all, so it learns quickly."""
    part = {name: observation[:, place] for name, place in parts_for(players).items()}
    trick, played = (part[n].reshape(-1, players, 52).sum(axis=1) for n in ("trick", "played"))
    hand, on_table = part["hand"], trick.sum(axis=1, keepdims=True)
    unseen = 1 - hand - trick - played - part["spares"]
    over, under = unseen @ ABOVE, unseen @ ABOVE.T
    voids = part["voids"].reshape(-1, players, 4)[:, 1:].mean(axis=1)[:, SUITS]
    lead = (part["trick"].reshape(-1, players, 52) * part["leader"][:, :, None]).sum(axis=1)
    follows, sure = lead @ SAME_SUIT, hand * (over == 0)
    columns = [
        *(RANKS / 12, over == 0, over == 1, over / 6, under / 6, voids),
        *(hand @ ABOVE / 3, hand @ ABOVE.T / 3, sure @ SAME_SUIT / 2),
        *(on_table == 0, on_table == players - 1, on_table / players),
        *(follows, follows * (trick @ ABOVE == 0)),
        *(hand.sum(axis=1, keepdims=True) / 13, 1),
    ]
    legal = mask.nonzero()
    rows = [np.broadcast_to(column, mask.shape)[legal] for column in columns]
    return legal, np.stack(rows, axis=1, dtype=np.float32)


def judge(weights, observation, mask, players):
    """Each card's score, and what training needs to know of how it came about."""
    legal, rows = features(observation, mask, players)
    hidden = np.maximum(rows @ weights["first"], 0)
    scores = np.full(mask.shape, -np.inf, np.float32)
    scores[legal] = hidden @ weights["second"]
    return scores, legal, rows, hidden


def slopes_of_a_round(weights, batch, rng):
    """Play each game of the batch once. Moves that did better than expected get more likely."""
    step, games, turns = batch.reset(), np.arange(batch.size), []
    while not step.done.all():
        scores, legal, rows, hidden = judge(weights, step.observation, step.mask, 4)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        sums = chances.cumsum(axis=1)
        cards = (sums > rng.random((batch.size, 1)) * sums[:, -1:]).argmax(axis=1)
        surprise = -chances / sums[:, -1:]
        surprise[games, cards] += 1
        turns.append((step.observation.copy(), step.seat.copy(), legal, rows, hidden, surprise))
        step = batch.step(cards)

    slopes = {name: np.zeros_like(values) for name, values in weights.items()}
    for observation, seats, legal, rows, hidden, surprise in turns:
        tricks = step.rewards[games, seats]
        gain = tricks - expected(tricks, observation, batch.parts)
        push = (surprise * gain[:, None])[legal].astype(np.float32) / batch.size
        slopes["second"] += push @ hidden
        slopes["first"] += (rows.T * push) @ (hidden > 0) * weights["second"]
    return slopes


def expected(tricks, observation, parts):
    """A straight-line fit to what the player knew, which takes most of the luck out."""
    ranks = observation[:, parts["hand"]].reshape(-1, 13, 4).sum(axis=2)
    known = np.hstack([ranks, observation[:, parts["tricks_won"]], observation[:, parts["leader"]]])
    return known @ np.linalg.lstsq(known, tricks, rcond=1e-4)[0]


def train(rounds, seed=0):
    """By Adam. It yields the weights after each round."""
    batch, rng = cardtable.rl.batch("tricks", 1024, seed=seed), np.random.default_rng(seed)
    shapes = {"first": (FEATURES, HIDDEN), "second": (HIDDEN,)}
    weights = {name: rng.normal(0, 0.2, shape).astype(np.float32) for name, shape in shapes.items()}
    means, squares = dict.fromkeys(weights, 0), dict.fromkeys(weights, 0)
    for done in range(1, rounds + 1):
        for name, slope in slopes_of_a_round(weights, batch, rng).items():
            means[name] += (slope - means[name]) * max(0.1, 1 / done)
            squares[name] += (slope**2 - squares[name]) * max(0.01, 1 / done)
            rate = 0.03 * (1 - done / (rounds + 1))
            weights[name] += rate * means[name] / (np.sqrt(squares[name]) + 1e-8)
        yield weights


class Learner(cardtable.rl.PolicyPlayer):
    def __init__(self):
        self.weights = dict(np.load(WEIGHTS))

    def act_many(self, observations):
        arrays = observations["observation"], observations["action_mask"]
        return judge(self.weights, *arrays, self.game.players)[0].argmax(axis=1)


def main(rounds=200):
    from matplotlib.figure import Figure
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)  # The matrices are so small that threads would only wait for each other.
    game, curve = cardtable.load_game("tricks", players=4), []
    for done, weights in enumerate(train(rounds), 1):
        if done in (1, rounds) or done % 20 == 0:
            np.savez(WEIGHTS, **weights)
            players = [Learner, *["heuristic"] * 3]
            ours = cardtable.match(game, players, games=2000, seed=done).players[0]
            curve.append((1024 * done, ours.mean_score, *ours.interval))
            print("{:>9,} games: {:.2f} tricks, from {:.2f} to {:.2f}".format(*curve[-1]))

    games, means, lows, highs = zip(*curve, strict=True)
    axes = (figure := Figure(layout="tight")).subplots()
    axes.plot(games, means, label="the learner, with its 95% interval")
    axes.fill_between(games, lows, highs, alpha=0.2)
    axes.axhline(13 / 4, color="grey", linestyle="--", label="level with them")
    axes.set(xlabel="Games of self-play", ylabel="Tricks against three of heuristic")
    axes.legend()
    figure.savefig(WEIGHTS.with_suffix(".png"))
    print(f"Saved {WEIGHTS.name}, and the curve as learner.png.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
