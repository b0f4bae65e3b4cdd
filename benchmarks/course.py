"""How `collect` grows with the class, and a league of 200 whose strengths are known."""

import json
import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from scipy.stats import spearmanr

from benchmarks.measure import OTHER, command_of, verdict
from cardtable.course.collecting import collection

FILE_NAMES = {
    "a plain folder": "s{n}.py",
    "Canvas": "student{n}_{n}_{n}_bot.py",
    "Moodle": "Student {n}_{n}_assignsubmission_file/bot.py",
    "GitHub Classroom": "bot-submissions/bot-s{n}/bot.py",
}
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
    for site in FILE_NAMES:
        few, many = collect(site, 300), collect(site, 3000)
        print(f"collect from {site}: {few:.1f} s for 300 students, {many:.1f} s for 3,000")
        print(f"  {many / few:.1f} times as long, target 15 {verdict(many / few < 15)}")
    rank()


def collect(site, students):
    """Seconds, without Python's start. Each bot has 20 of 200 lines, and a tenth are copies."""
    rng = random.Random(1)
    lines = [f"    x = view.f{n}(x, {n}) + choices.g{n}[{n}] * {n}\n" for n in range(200)]
    roster = "Name,ID\n" + "".join(f"Student {n},s{n}\n" for n in range(students))
    with tempfile.TemporaryDirectory() as name:
        Path(name, "roster.csv").write_text(roster)
        for n in range(students):
            own = "".join(rng.sample(lines, 20) if n % 10 else lines[:20])
            file = Path(name, "download", FILE_NAMES[site].format(n=n))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(BOT.format(share=0) + f"def f(view, choices, x):\n{own}")
        start = time.perf_counter()
        found = collection.collect(
            Path(name, "download"), Path(name, "out"), roster=Path(name, "roster.csv")
        )
        assert [each.status for each in found.students] == ["entered"] * students
        return time.perf_counter() - start


def rank():
    shares = [number / (ENTRIES - 1) for number in range(ENTRIES)]
    random.Random(1).shuffle(shares)  # So that the order of the names tells nothing.
    with tempfile.TemporaryDirectory() as name:
        entries = Path(name, "entries")
        entries.mkdir()
        for number, share in enumerate(shares):
            (entries / f"{number}.py").write_text(BOT.format(share=share))
        table, minutes, megabytes = league(entries, Path(name, "ours"))
        if OTHER:
            others = league(entries, Path(name, "other"), OTHER)[1]
            print(f"the other checkout's league: {others:.1f} min")
    known = [shares[int(player["name"])] for player in table["players"]]
    agreement = spearmanr(known, [player["rating"] for player in table["players"]]).statistic
    print(f"a league of {ENTRIES} entries, {table['games']:,} games:")
    print(f"  {minutes:.1f} min, target 3 {verdict(minutes < 3)}")
    print(f"  {megabytes:.0f} MB in all its processes, target 2,000 {verdict(megabytes < 2000)}")
    print(f"  rank correlation {agreement:.3f}, target 0.9 {verdict(agreement >= 0.9)}")


def league(entries, folder, source=None):
    folder.mkdir()
    command = [*command_of(source), "league", "tricks", entries, "--json"]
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
