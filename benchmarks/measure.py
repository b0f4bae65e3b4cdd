"""Timing two things in turn, so that a noisy machine treats both alike."""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

SHARED = Path(__file__).parents[2] / "shared"
COMMAND = Path(sys.executable).with_name("cardtable")
OTHER = os.environ.get("CARDTABLE_OTHER")  # The `src` of another checkout, to time beside this one.


def command_of(source):
    return (
        ["env", f"PYTHONPATH={source}", sys.executable, "-m", "cardtable"] if source else [COMMAND]
    )


def run_measured(command):
    """Its JSON, its seconds, and the most megabytes that it took with its workers."""
    start, most = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as out:
        process = psutil.Popen([*command, "--json"], stdout=out)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                most = max(most, sum(each.memory_info().rss for each in family) / 1e6)
            time.sleep(0.1)
        out.seek(0)
        return json.load(out), time.perf_counter() - start, most


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def rates(*works, rounds=7, clock=time.perf_counter):
    """The median rate of each, after a round to warm up. A work returns how much it did."""
    samples = [[] for _ in works]
    for _ in range(rounds + 1):
        for work, taken in zip(works, samples, strict=True):
            start = clock()
            taken.append(work() / (clock() - start))
    return [statistics.median(taken[1:]) for taken in samples]


def verdict(is_met):
    return "met" if is_met else "MISSED"


def report(work, ours, peer, theirs, target=None, as_time=False):
    ratio = ours / theirs
    goal = f", target {target}x {verdict(ratio >= target)}" if target else ""
    ours, theirs = _rate(ours, as_time), _rate(theirs, as_time)
    print(f"{work}: {ours}; {peer} {theirs}; {ratio:.2f}x{goal}", flush=True)


def time_command(arguments, limit, rounds=7):
    def run():
        subprocess.run([COMMAND, *arguments], check=True, capture_output=True)
        return 1

    taken = 1 / rates(run, rounds=rounds)[0]
    line = " ".join(argument[:20] for argument in arguments)
    print(f"cardtable {line}: {taken:.2f} s, target {limit} s {verdict(taken < limit)}", flush=True)


def _rate(rate, as_time):
    if as_time:
        return f"{1000 / rate:,.2f} ms"
    return f"{rate / 1e6:.2f} M/s" if rate > 5e5 else f"{rate:,.0f}/s"
