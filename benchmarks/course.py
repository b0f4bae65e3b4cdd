"""A class of 200, whose strengths are known, ranked in the sandbox with adaptive pairing."""

import json
import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from scipy.stats import spearmanr

from benchmarks.measure import verdict

ENTRIES = 200
# It plays as the heuristic bot for its share of the moves, and any card for the rest.
BOT = """
from cardtable import Player
from cardtable.games.tricks.bots import Heuristic

class Bot(Heuristic, Player):
    def choose(self, view, choices):
        if self.rng.random() < {share}:
            return super().choose(view, choices)
        return self.rng.choice(choices)
"""


def main():
    shares = [number / (ENTRIES - 1) for number in range(ENTRIES)]
    random.Random(1).shuffle(shares)  # So that the order of the names tells nothing.
    with tempfile.TemporaryDirectory() as name:
        entries = Path(name, "entries")
        entries.mkdir()
        for number, share in enumerate(shares):
            (entries / f"{number}.py").write_text(BOT.format(share=share))
        table, minutes, megabytes = league(entries, Path(name))
    known = [shares[int(player["name"])] for player in table["players"]]
    agreement = spearmanr(known, [player["rating"] for player in table["players"]]).statistic
    print(f"a league of {ENTRIES} entries, {table['games']:,} games:")
    print(f"  {minutes:.1f} min, target 10 {verdict(minutes < 10)}")
    print(f"  {megabytes:.0f} MB in all its processes, target 2,000 {verdict(megabytes < 2000)}")
    print(f"  rank correlation {agreement:.3f}, target 0.9 {verdict(agreement >= 0.9)}")


def league(entries, folder):
    command = [sys.executable, "-m", "cardtable", "league", "tricks", entries, "--json"]
    command += ["--out", folder / "out", "--workers", "2", "--seed", "1"]
    start, most = time.perf_counter(), 0
    with (folder / "table.json").open("w") as table, psutil.Popen(command, stdout=table) as arena:
        while arena.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [arena, *arena.children(recursive=True)]
                most = max(most, sum(each.memory_info().rss for each in family))
            time.sleep(1)
    assert arena.returncode == 0
    minutes = (time.perf_counter() - start) / 60
    return json.loads((folder / "table.json").read_text()), minutes, most / 2**20
