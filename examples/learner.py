"""Learns two-player tricks with NumPy alone, by policy gradient against random play.

python examples/learner.py
cardtable match tricks examples/learner.py random
"""

from pathlib import Path

import numpy as np

import cardtable.rl

WEIGHTS = Path(__file__).with_name("learner.npy")
PARTS = cardtable.rl.env("tricks", players=2).unwrapped.parts
RANKS, SUITS = np.divmod(np.arange(52), 4)
OUTRANKS = (SUITS[:, None] == SUITS) & (RANKS[:, None] > RANKS)


def features(observation):
    """A row for each legal card. One set of weights judges them all, so it learns quickly."""
    numbers, cards = observation["observation"], np.flatnonzero(observation["action_mask"])
    hand = numbers[PARTS["hand"]]
    trick, played = (
        numbers[PARTS[part]].reshape(2, 52).sum(axis=0) for part in ("trick", "played")
    )
    unseen = 1 - hand - trick - played
    length = np.bincount(SUITS, hand)[SUITS] / 13
    rows = np.array([RANKS / 12, length, unseen @ OUTRANKS == 0, OUTRANKS @ trick]).T[cards]
    is_lead = not trick.any()
    return cards, np.hstack([rows * is_lead, rows * (not is_lead)])


def train(games=1500, seed=0):
    env, rng = cardtable.rl.env("tricks", players=2), np.random.default_rng(seed)
    weights, usual = np.zeros(8), 13
    env.reset(seed=seed)
    for _ in range(games):
        slope = np.zeros(8)
        for agent in env.agent_iter():
            observation, reward, is_over, _, _ = env.last()
            if is_over:
                if agent == "player_0":
                    weights += 0.03 * (reward - usual) * slope
                    usual += 0.05 * (reward - usual)
                env.step(None)
            elif agent == "player_0":
                cards, rows = features(observation)
                chances = np.exp(rows @ weights - max(rows @ weights))
                chances /= chances.sum()
                choice = rng.choice(len(cards), p=chances)
                slope += rows[choice] - chances @ rows
                env.step(cards[choice])
            else:
                env.step(rng.choice(np.flatnonzero(observation["action_mask"])))
        env.reset()
    return weights


class Learner(cardtable.rl.PolicyPlayer):
    def __init__(self):
        self.weights = np.load(WEIGHTS)

    def act(self, observation):
        cards, rows = features(observation)
        return cards[np.argmax(rows @ self.weights)]


if __name__ == "__main__":
    np.save(WEIGHTS, train())
    game = cardtable.load_game("tricks", players=2)
    learner = cardtable.match(game, [Learner, "random"], games=400, seed=1).players[0]
    print(f"Saved {WEIGHTS.name}. Its win share against random is {learner.win_share:.2f}.")
