"""The spot solver beside postflop-solver, and CFR beside OpenSpiel's, each in the same run.

CARDTABLE_PEER names a program built on postflop-solver, for one thread. Its arguments are
OOP_RANGE IP_RANGE BOARD POT STACK BETS RAISES ACCURACY BITS, written as in the cases. ACCURACY is a
share of the pot, and BITS is 16 or 32. It prints one JSON object: the `seconds` from reading the
ranges to having the first player's `ev`, that `ev`, and the `bytes` that the solver says it needs.
"""

import json
import os
import subprocess
import time
import tracemalloc

import pyspiel

from benchmarks.measure import SHARED, rates, report, seconds, verdict
from cardtable import load_game, solve_game
from cardtable.poker import solve_spot

PEER = os.environ.get("CARDTABLE_PEER")
ACCURACY, LEDUC_ACCURACY = 0.005, 0.001
SETTINGS = "pot", "stack", "bets", "raises"


def open_spiel(iterations):
    """Returns the exploitability after building the tree and iterating."""
    game = pyspiel.load_game("leduc_poker")
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    return pyspiel.exploitability(game, solver.average_policy())


def leduc():
    game = pyspiel.load_game("leduc_poker")
    solver, iterations = pyspiel.CFRPlusSolver(game), 0
    while not iterations or pyspiel.exploitability(game, solver.average_policy()) > LEDUC_ACCURACY:
        for _ in range(20):
            solver.evaluate_and_update_policy()
        iterations += 20
    ours, theirs = rates(
        lambda: bool(solve_game(load_game("leduc"), accuracy=LEDUC_ACCURACY)),
        lambda: bool(open_spiel(iterations)),
        rounds=1,
    )
    report(f"Leduc to {LEDUC_ACCURACY}", ours, "OpenSpiel's CFR+", theirs, 5, as_time=True)


def solve(case, accuracy=ACCURACY, workers=1, **more):
    """Returns the first player's value, since working that out is part of the job."""
    settings = {key: case[key] for key in SETTINGS} | more
    solution = solve_spot(
        case["ranges"], case["board"], **settings, accuracy=accuracy, workers=workers
    )
    return solution.players[0].ev


def peer(case, bits):
    words = [*case["ranges"], case["board"], *(case[key] for key in SETTINGS), ACCURACY, bits]
    ran = subprocess.run([PEER, *map(str, words)], check=True, capture_output=True)
    return json.loads(ran.stdout)


def check_value(name, value, expected, pot):
    is_equal = abs(value - expected) <= 0.001 * pot
    print(f"{name}: value {value:.2f}, known {expected:.2f} {verdict(is_equal)}", flush=True)


def speed(case):
    """The best of each, taken in turn. The peer is given the quicker of its two modes."""
    ours, theirs = [], {16: [], 32: []}
    for _ in range(1 if case["megabytes"] > 500 else 3):
        for bits, runs in theirs.items():
            ours.append(seconds(lambda: solve(case)))
            runs += [peer(case, bits)] if PEER else []
    one = min(ours)
    if PEER:
        best = {bits: min(run["seconds"] for run in runs) for bits, runs in theirs.items()}
        report("  to 0.5%", 1 / one, "postflop-solver", 1 / min(best.values()), 4, as_time=True)
        modes = (
            f"{bits} bits {best[bits]:.2f} s, value {theirs[bits][0]['ev']:.2f}" for bits in best
        )
        print(f"    postflop-solver with {'; '.join(modes)}")
    else:
        print(f"  to 0.5%: {1000 * one:,.2f} ms")
    two = min(seconds(lambda: solve(case, workers=2)) for _ in range(len(ours) // 2))
    report("  on two threads", 1 / two, "one", 1 / one, 1.7, as_time=True)
    return theirs[16][0]["bytes"] if PEER else None


def memory(case, theirs):
    """The most that is held at once, from reading the ranges to the end of the iterations."""
    settings = {key: case[key] for key in SETTINGS}
    tracemalloc.start()
    solve_spot(case["ranges"], case["board"], **settings, accuracy=0.4, workers=1)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    beside = f"; postflop-solver with 16 bits {theirs / 1e6:.1f} MB" if theirs else ""
    print(f"  {most / 1e6:.1f} MB{beside} {verdict(most <= theirs) if theirs else ''}", flush=True)


def main():
    start = time.perf_counter()
    if not PEER:
        print("CARDTABLE_PEER names no build of postflop-solver, so there are no ratios to it.")
    cases = json.loads((SHARED / "cases" / "spots.json").read_text())
    spots = {case["name"]: case for case in cases["spots"]}
    solve(spots["wide-river"])  # So that no compiling is timed.
    for name, case in spots.items():
        check_value(name, solve(case, 0.0005, workers=2), case["ev"], case["pot"])
        if len(case["board"]) < 10:  # A river takes a moment either way.
            memory(case, speed(case))
    for locked in cases["locked"]:
        case = spots[locked["spot"]]
        value = solve(case, 0.0001, locks=locked["locks"])
        check_value(f"{locked['spot']} with {locked['locks']}", value, locked["ev"], case["pot"])
    leduc()
    print(f"The solvers took {time.perf_counter() - start:.0f} s.")
