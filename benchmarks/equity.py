"""Equity beside OMPEval, as packaged by pokerfast."""

import ctypes
import importlib
import os
import subprocess
import tempfile

from benchmarks.measure import COMMAND, rates, report, seconds, time_command, verdict
from cardtable.poker import equity

WIDE = [
    "22+,A2s+,K2s+,Q2s+,J5s+,T6s+,96s+,86s+,75s+,65s,A2o+,K8o+,Q9o+,J9o+,T9o",
    "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,98s,87s,A8o+,KTo+,QTo+,JTo",
]
EXACT = [
    ("two ranges before the flop", ["QQ+,AKs", "22+,A2s+,KTs+,AJo+"], "", 50),
    ("two wide ranges on a flop", WIDE, "2c7d9h", 10),
    ("three hands before the flop", ["AhAs", "KdKc", "7h6h"], "", 1),
]
SIX = ["random"] * 6
ompeval = importlib.import_module("pokerfast.equity")


def main():
    for case in EXACT:
        exactly(*case)
    one, two, theirs = rates(lambda: our_trials(1), lambda: our_trials(2), their_trials)
    report("trials of six random hands", one, "OMPEval", theirs, 1.5)
    report("trials on two threads", two, "one thread", one, 1.7)
    for _, ranges, board, _ in [*EXACT, ("", SIX, "", 0)]:
        time_command(["equity", *ranges, "--board", board], 1.5, rounds=5)
        first_run(["equity", *ranges, "--board", board])
    for each in ("random", "15%"):
        ten_players(each)


def exactly(name, ranges, board, target):
    answers = []

    def ours():
        answers.append(equity(ranges, board, exact=True, workers=1).players[0].equity)
        return 1

    def theirs():
        answers.append(ompeval.equity(ranges, board, exact=True, threads=1)[0])
        return 1

    our_rate, their_rate = rates(ours, theirs)
    assert max(answers) - min(answers) < 1e-7
    report(name, our_rate, "OMPEval", their_rate, target, as_time=True)


def ten_players(each):
    time_command(["equity", *[each] * 10, "--workers", "1"], 2, rounds=5)
    error = max(player.stderr for player in equity([each] * 10).players)
    print(f"  its standard error: {error:.3%}")


def our_trials(workers):
    return equity(SIX, trials=20_000_000, workers=workers).trials


def their_trials():
    """Through the C entry, since only that says how many trials were run."""
    ranges, shares = (ctypes.c_char_p * 6)(*map(str.encode, SIX)), (ctypes.c_double * 6)()
    trials = ctypes.c_uint64()
    ompeval._load().pf_equity(ranges, 6, b"", b"", 0, 0.0, 1, 0.5, shares, ctypes.byref(trials))
    return trials.value


def first_run(arguments):
    with tempfile.TemporaryDirectory() as empty:
        options = {"env": os.environ | {"NUMBA_CACHE_DIR": empty}, "capture_output": True}
        taken = seconds(lambda: subprocess.run([COMMAND, *arguments], check=True, **options))
    print(f"  its first run: {taken:.1f} s, target 20 s {verdict(taken < 20)}")
