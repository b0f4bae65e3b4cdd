"""Bots in their own processes."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

import cardtable
from benchmarks.measure import COMMAND, rates, report, verdict

ECHO = "import json, sys\nfor line in sys.stdin: print(json.dumps(json.loads(line)), flush=True)"
BOT = """
from cardtable import Player

class Bot(Player):
    def choose(self, view, choices):
        return choices[{} % len(choices)]
"""


def main():
    with tempfile.TemporaryDirectory() as name:
        entries = Path(name, "entries")
        entries.mkdir()
        for number in range(40):
            (entries / f"bot{number}.py").write_text(BOT.format(number))
        ours, bare = rates(lambda: decisions(entries), echoes, rounds=5)
        report("isolated decisions", ours, "bare JSON echo", bare, 0.6)
        league(entries, Path(name, "out"))


def decisions(entries, games=400):
    """A whole match, with the starting of every process."""
    game = cardtable.load_game("tricks", players=2)
    cardtable.match(game, [entries / "bot0.py", entries / "bot1.py"], games=games, workers=1)
    return games * 52


def echoes(count=30_000):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ECHO], **pipes) as child:
        for number in range(count):
            print(json.dumps({"id": number, "action": "Ah"}), file=child.stdin, flush=True)
            json.loads(child.stdout.readline())
    return count


def league(entries, out):
    start, memory = time.perf_counter(), []
    command = [COMMAND, "league", "tricks", entries, "--out", out, "--workers", "2"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as arena:
        while arena.poll() is None:
            memory.append(sum(p.memory_info().rss for p in [arena, *arena.children()]) / 2**20)
            time.sleep(2)
    assert arena.returncode == 0
    minutes = (time.perf_counter() - start) / 60
    early, late = memory[len(memory) // 10], memory[len(memory) * 9 // 10]
    print(f"a league of 40 bots: {minutes:.1f} min, target 10 {verdict(minutes < 10)}")
    print(f"  the arena's memory: {early:.0f} MB a tenth of the way, {late:.0f} MB at nine tenths")
