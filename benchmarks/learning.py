"""Batches for self-play, beside OpenSpiel stepped from Python and Pgx."""

import random
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pyspiel

from benchmarks.games import SIX_PLAYER_POKER
from benchmarks.measure import rates, report
from cardtable import rl

SIZE = 1024
MEMORY = """
import sys, psutil
from cardtable import rl

def held(size):
    batch = rl.batch(sys.argv[1], size)
    batch.reset()
    for _ in range(120):
        batch.step(batch.random_actions())
    return psutil.Process().memory_info().rss

least = held(1)
print(held(int(sys.argv[2])) - least)
"""
rng = random.Random(1)


def main():
    for name, players, peer in ("tricks", 4, "spades"), ("holdem", 6, SIX_PLAYER_POKER):
        ours, theirs = rates(our_steps(name, players=players), spiel_steps(pyspiel.load_game(peer)))
        report(f"{name} steps", ours, f"OpenSpiel {peer.partition('(')[0]}", theirs, 30)
    with one_core():
        for size in SIZE, 16 * SIZE:
            ours, theirs = rates(our_steps("leduc", size), pgx_steps(size))
            report(f"Leduc steps, {size:,} games", ours, "Pgx", theirs, 1)
    for name in "tricks", "holdem":
        two, one = rates(our_steps(name, 16 * SIZE, workers=2), our_steps(name, 16 * SIZE))
        report(f"{name} steps, {16 * SIZE:,} games, two threads", two, "one", one)
        for size in 10_000, 100_000:
            held = int(subprocess.check_output([sys.executable, "-c", MEMORY, name, str(size)]))
            print(f"{name}, {size:,} games: {held / size:,.0f} bytes a game")
    print(f"Leduc's value by OpenSpiel's CFR+ on our rules: {leduc_value():.4f}")


def leduc_value(rounds=200):
    game = rl.open_spiel_game("leduc")
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(rounds):
        solver.evaluate_and_update_policy()
    return pyspiel.expected_returns(game.new_initial_state(), solver.average_policy(), -1, True)[0]


def our_steps(name, size=SIZE, workers=1, **options):
    batch = rl.batch(name, size, seed=1, workers=workers, **options)
    batch.reset()

    def work(steps=2**21 // size):
        for _ in range(steps):
            batch.step(batch.random_actions())
        return steps * size

    return work


def spiel_steps(game):
    """A step is a player's move. Dealing is timed on both sides, and counts on neither."""
    has_observation = game.get_type().provides_observation_tensor
    look = getattr(
        pyspiel.State, "observation_tensor" if has_observation else "information_state_tensor"
    )

    def work(games=500):
        steps = 0
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                if not state.is_chance_node():
                    look(state)
                    steps += 1
                state.apply_action(rng.choice(state.legal_actions()))
        return steps

    return work


def pgx_steps(size):
    """One compiled call picks the actions, steps every game and restarts those that end."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env = pgx.make("leduc_holdem")
    step = jax.vmap(auto_reset(env.step, env.init))

    @jax.jit
    def play(state, key):
        key, choosing, dealing = jax.random.split(key, 3)
        actions = act_randomly(choosing, state.legal_action_mask)
        return step(state, actions, jax.random.split(dealing, size)), key

    key = jax.random.PRNGKey(1)
    first = jax.vmap(env.init)(jax.random.split(key, size)), key

    def work(steps=2**19 // size):
        now = first
        for _ in range(steps):
            now = play(*now)
        now[0].observation.block_until_ready()
        return steps * size

    return work


@contextmanager
def one_core():
    """JAX has no setting for its number of threads."""
    process = psutil.Process()
    cores = process.cpu_affinity()
    process.cpu_affinity(cores[:1])
    try:
        yield
    finally:
        process.cpu_affinity(cores)
