"""Two trivial bots in each sandbox, beside the same match in one process.

If CARDTABLE_OTHER names the `src` folder of another checkout, its match is timed in turn too.
"""

import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import OTHER, command_of, rates, report

GAMES = 2000
BOT = """
from cardtable import Player

class Bot(Player):
    def choose(self, view, choices):
        return choices[0]
"""


def main():
    with tempfile.TemporaryDirectory() as name:
        bots = [Path(name, "one.py"), Path(name, "other.py")]
        for bot in bots:
            bot.write_text(BOT)

        def match(*flags, source=None):
            """The whole command, with the starting of every process."""
            words = "match", "tricks", *bots, "--games", str(GAMES), "--workers", "1", *flags
            command = [*command_of(source), *words]
            return lambda: subprocess.run(command, check=True, capture_output=True) and GAMES

        works = [match("--in-process"), *(match("--sandbox", s) for s in ("require", "portable"))]
        if OTHER:
            works.append(match("--sandbox", "require", source=OTHER))
        inside, bubblewrap, portable, *others = rates(*works, rounds=3)
    report("games in bubblewrap", bubblewrap, "in-process", inside, round(1 / 7, 2))
    report("games in the portable sandbox", portable, "in-process", inside)
    for other in others:
        report("games in bubblewrap", bubblewrap, "the other checkout's", other, 3)
        report("games in the portable sandbox", portable, "the other's bubblewrap", other, 1)
