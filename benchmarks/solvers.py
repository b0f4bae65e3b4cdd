"""The spot solver beside postflop-solver's recorded figures, and CFR beside OpenSpiel's.

The recorded seconds are scaled to this machine by a run of OpenSpiel that was recorded with them.
"""

import json
import time
import tracemalloc

import pyspiel

from benchmarks.measure import SHARED, rates, report, seconds, verdict
from cardtable import load_game, solve_game
from cardtable.poker import solve_spot

RECORDED_SECONDS = 6.3  # For 500 iterations of OpenSpiel's CFRPlusSolver on Leduc.
LEDUC_ACCURACY = 0.001


def open_spiel(iterations):
    """Returns the seconds for building the tree and iterating, and the exploitability then."""
    start, game = time.perf_counter(), pyspiel.load_game("leduc_poker")
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    return time.perf_counter() - start, pyspiel.exploitability(game, solver.average_policy())


def leduc():
    """Returns how many times longer this machine takes than the one that was recorded."""
    taken = sorted(open_spiel(500) for _ in range(3))[1][0]
    iterations = next(n for n in range(400, 1000, 20) if open_spiel(n)[1] <= LEDUC_ACCURACY)
    ours, theirs = rates(
        lambda: bool(solve_game(load_game("leduc"), accuracy=LEDUC_ACCURACY)),
        lambda: bool(open_spiel(iterations)),
        rounds=3,
    )
    report(f"Leduc to {LEDUC_ACCURACY}", ours, "OpenSpiel's CFR+", theirs, 5, as_time=True)
    return taken / RECORDED_SECONDS


def spot(case, slowness):
    settings = {key: case[key] for key in ("pot", "stack", "bets", "raises")}

    def solve(accuracy=0.005, workers=1):
        return solve_spot(
            case["ranges"], case["board"], **settings, accuracy=accuracy, workers=workers
        )

    value, name = solve(0.0005, workers=2).players[0].ev, case["name"]
    is_equal = abs(value - case["ev"]) <= 0.001 * case["pot"]
    print(f"{name}: value {value:.2f}, recorded {case['ev']:.2f} {verdict(is_equal)}", flush=True)
    if len(case["board"]) == 10:  # A river takes a moment either way.
        return
    one, two = (min(seconds(lambda: solve(workers=n)) for _ in range(2)) for n in (1, 2))  # noqa: B023
    report("  to 0.5%", 1 / one, "postflop-solver", 1 / (case["seconds"] * slowness), 1.5, True)
    report("  on two threads", 1 / two, "one", 1 / one, 1.7, as_time=True)
    tracemalloc.start()
    solve()
    most = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(f"  {most:.1f} MB; recorded {case['megabytes']} {verdict(most <= case['megabytes'])}")


def main():
    slowness = leduc()
    print(f"This machine takes {slowness:.2f} times as long as the recorded one.")
    for case in json.loads((SHARED / "cases" / "spots.json").read_text())["spots"]:
        spot(case, slowness)
