"""A library of a million hands: importing them, asking about them, and adding a session.

`CARDTABLE_LIBRARY_HANDS` imports fewer. Their rows are then copied inside the library until it
has a million, so the questions and the session are still timed at full size.
"""

import os
import re
import statistics
import subprocess
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

import numpy as np

from benchmarks.measure import COMMAND, OTHER, SHARED, command_of, run_measured, seconds, verdict
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.leaks.finding import find_leaks
from cardtable.tracker.library import Library

SESSIONS = SHARED / "public" / "sites" / "ggpoker" / "sessions"
MILLION, SESSION, MOST_MEGABYTES = 1_000_000, 500, 1000
IMPORTED = int(os.environ.get("CARDTABLE_LIBRARY_HANDS", MILLION))
DAYS_APART = 10  # The real hands span fewer.

FILTERS = [
    {},
    {"position": "BB", "against": "BTN", "turn": "facing-bet"},
    {"pot_type": "three-bet", "depth": "80..150", "result": "lost"},
    {"holding": "TT+,AQs+", "stakes": "0.05", "since": "2026-01-01"},
    {"made": "top-pair", "board": "two-tone"},
    {"draw": "flush-draw", "flop": "check-call"},
    {"declined": "three-bet"},
    {"hand": "RC00000003792551316"},
    {"opponent": "37784ced-0"},
    {"player": "37784ced-0"},
    {"pool": True},
    {"pool": True, "position": "BB", "flop": "check-raise"},
]
SPLITS = "position", "hand", "session"


def main():
    if not SESSIONS.is_dir():
        print("library: not measured, since the public hands are not here")
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder, hands = Path(scratch), real_hands()
        (files := folder / "hands").mkdir()
        for first in range(0, IMPORTED, SESSION):
            write_session(files / f"{first:07}.txt", hands, first)
        time_import(files, folder / "library.sqlite")
        library = Library(folder / "library.sqlite")
        multiply(library)
        time_questions(library)
        time_sessions(library, folder, hands)


def real_hands():
    """Each with the names of its other players."""
    texts = [path.read_text("utf-8") for path in sorted(SESSIONS.iterdir())]
    hands = [hand.strip() for text in texts for hand in text.split("\n\n") if hand.strip()]
    return [(hand, re.findall(r"Seat \d: (\w{6,}) \(\$", hand)) for hand in hands]


def write_session(path, hands, first):
    """The real hands over and over, each time with new numbers, days and names."""
    texts = []
    for number in range(first, first + SESSION):
        lap, (text, names) = number // len(hands), hands[number % len(hands)]
        for name in names:
            text = text.replace(name, f"{name}-{lap}")
        day = re.search(r"\d{4}/\d\d/\d\d", text)[0]
        later = date(*map(int, day.split("/"))) + timedelta(DAYS_APART * lap)
        texts.append(text.replace("#RC", f"#RC{lap:07}").replace(day, f"{later:%Y/%m/%d}"))
    path.write_text("\n\n\n".join(texts), "utf-8")


def time_import(files, path):
    reader = [*command_of(OTHER), "stats"]
    run_measured([*reader, next(files.iterdir())])  # It may have to compile.
    run_measured([COMMAND, "stats", next(files.iterdir())])
    read, reading, _ = run_measured([*reader, files])
    added, adding, most = run_measured([COMMAND, "import", files, "--library", path])
    assert read["hands"] == added["added"] >= IMPORTED
    print(
        f"import of {IMPORTED:,} hands on all cores: {adding:.1f} s; "
        f"stats{' of the other checkout' if OTHER else ''} {reading:.1f} s; "
        f"{reading / adding:.2f}x, target 1x {verdict(adding <= reading)}\n"
        f"it took {most:.0f} MB with the workers, target {MOST_MEGABYTES} "
        f"{verdict(most < MOST_MEGABYTES)}, and left {path.stat().st_size / 1e6:,.0f} MB on disk",
        flush=True,
    )


def multiply(library):
    """Each copy of the hands has its own keys, numbers and days."""
    with library.writing() as database:
        (hands,) = database.execute("SELECT max(id) FROM hands").fetchone()
        blocks = database.execute("SELECT id, hands FROM blocks").fetchall()
        for copy in range(1, -(-MILLION // hands)):
            shift = {"hand.key": copy * hands, "hand.time": copy * hands * 400}
            values = {"shift": copy * hands, "hands": hands, "mark": f"C{copy:07}"}
            database.execute(
                """INSERT INTO hands SELECT id + :shift, :mark || number, identity, source, place,
                page, line FROM hands WHERE id <= :hands""",
                values,
            )
            database.execute(
                """INSERT INTO decisions SELECT hand + :shift, number, seat, position, depth, line,
                holding, action, size, is_hero, game, players, ante, is_raked, is_plain
                FROM decisions WHERE hand <= :hands""",
                values,
            )
            for block, size in blocks:
                new = database.execute("INSERT INTO blocks VALUES (NULL, ?)", [size]).lastrowid
                query = "SELECT name, kind, data, words FROM columns WHERE block = ?"
                for name, kind, data, words in database.execute(query, [block]).fetchall():
                    if name in shift:
                        data = (np.frombuffer(data, kind) + shift[name]).tobytes()
                    row = new, name, kind, data, words
                    database.execute("INSERT INTO columns VALUES (?, ?, ?, ?, ?)", row)


def time_questions(library):
    questions = {
        f"stats {terms}": lambda terms=terms: library.stats(HandFilter(**terms)).players[0]
        for terms in FILTERS
    }
    questions |= {f"stats by {by}": lambda by=by: library.stats(by=[by]) for by in SPLITS}
    questions["the graph"] = library.winnings
    questions["a page of the greatest losses"] = lambda: library.hands(
        order="net", descending=False
    )
    print(f"over {library.stats().hands:,} hands, with all the habits:")
    for name, question in questions.items():
        taken = statistics.median(seconds(question) for _ in range(3))
        print(f"  {name}: {taken:.2f} s, target 1 s {verdict(taken < 1)}", flush=True)
    print(f"  the leaks: {seconds(lambda: find_leaks(library, HandFilter())):.1f} s")
    flags = [f"--{name}={value}" for name, value in FILTERS[1].items()]
    command = [COMMAND, "stats", "--library", library.path, *flags]
    taken = min(
        seconds(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(3)
    )
    print(f"  the whole command, {' '.join(flags)}: {taken:.2f} s, target 1 s {verdict(taken < 1)}")


def time_sessions(library, folder, hands, rounds=17):
    """The mean is over enough sessions to hold one joining of small blocks."""
    taken = {"full": [], "empty": []}
    for lap in range(rounds + 1):
        write_session(path := folder / f"new-{lap}.txt", hands, 2 * MILLION + lap * SESSION)
        # A first reading fills the caches, so that neither of the two is favoured.
        Library(folder / "spare.sqlite", create=True).add([path])
        stores = {"full": library, "empty": Library(folder / f"{lap}.sqlite", create=True)}
        for name in sorted(stores, reverse=lap % 2 == 0):
            start = time.perf_counter()
            assert stores[name].add([path]).added == SESSION
            taken[name].append(time.perf_counter() - start)
    full, empty = (statistics.fmean(each[1:]) for each in taken.values())
    print(
        f"a session of {SESSION} new hands: {full * 1000:.0f} ms, and {empty * 1000:.0f} ms in an "
        f"empty library; {full / empty:.2f}x, target 1.1x {verdict(full < 1.1 * empty)}"
    )
