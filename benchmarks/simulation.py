"""The kernels behind `simulate`."""

import random

import pyspiel

import cardtable
from benchmarks.measure import rates, report, time_command, verdict


def main():
    two_match, tricks = cardtable.load_game("two-match"), cardtable.load_game("tricks")
    one, two, theirs = rates(
        simulated(two_match, 10**7, 1), simulated(two_match, 10**7, 2), shuffles
    )
    report("two-match games", one, "random.shuffle", theirs, 130)
    report("two-match on two threads", two, "one thread", one, 1.7)

    one, two, theirs = rates(simulated(tricks, 10**6, 1), simulated(tricks, 10**6, 2), spades)
    report("tricks games", one, "OpenSpiel's C++ rollouts of spades", theirs, 4)
    report("tricks on two threads", two, "one thread", one, 1.7)

    fit = cardtable.simulate(two_match, games=10**8, seed=1).fit
    print(f"100 million games against the exact odds: p = {fit:.2f}, {verdict(fit > 0.01)}")
    time_command(["odds", "two-match"], 1)


def simulated(game, games, workers):
    return lambda: cardtable.simulate(game, games=games, workers=workers).games


def shuffles(count=50_000):
    deck = list(range(52))
    for _ in range(count):
        random.shuffle(deck)
    return count


def spades(count=50_000):
    """Whole games inside C++. Spades also has four bids, and its players pick at random."""
    game = pyspiel.load_game("spades")
    # A search of one simulation runs the evaluator's rollouts once. They are spared the deal.
    search = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(count, 1), 2, 1, 99, False, 1, False
    )
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    search.mcts_search(state)
    return count
