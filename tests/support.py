import os
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cardtable import load_game, parse_cards
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
EXAMPLES = ROOT / "examples"
PUBLIC = ROOT.parent / "shared" / "public"
COMMAND = [sys.executable, "-m", "cardtable"]

# Where CI is set, these tests run and fail without the hands, since a skip would go unseen.
needs_public = pytest.mark.skipif(
    not (PUBLIC.is_dir() or os.environ.get("CI")), reason="the public hands are not here"
)


def dealt(name, top="", seed=0, **options):
    """A referee at the first choice of a game."""
    referee = Referee(load_game(name, **options), SeededDealer(seed, 0, parse_cards(top)))
    referee.advance()
    return referee


def act(referee, *answers):
    """Give each answer for whoever is asked, and return what happened."""
    events = []
    for answer in answers:
        referee.answer(next(iter(referee.waiting)), answer)
        while not (referee.waiting or referee.result):
            events += referee.advance()
    return events


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return value


def state_and_parent(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return ["Z", ""]


def is_running(pid):
    return state_and_parent(pid)[0] != "Z"


def descendants(pid):
    everyone = [path.name for path in Path("/proc").glob("[0-9]*")]
    children = [child for child in everyone if state_and_parent(child)[1] == str(pid)]
    return [each for child in children for each in (child, *descendants(child))]


class Keyboard:
    """The command on a real pseudo-terminal."""

    def __init__(self, *arguments):
        self._fd, other = os.openpty()
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdin=other,
            stdout=other,
            stderr=other,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"},
        )
        os.close(other)
        self._unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._fd)

    def read_to(self, text):
        while text.encode() not in self._unread:
            assert select.select([self._fd], [], [], 60)[0], self._unread
            self._unread += os.read(self._fd, 65536)
        seen, _, self._unread = self._unread.partition(text.encode())
        return seen.decode() + text

    def type(self, text):
        os.write(self._fd, text.encode())
