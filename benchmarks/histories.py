"""Reading and judging real hands, and the memory that a million of them take."""

import contextlib
import io
import itertools
import json
import re
import sys
import tempfile
import time
import warnings
from pathlib import Path

import pokerkit

from benchmarks.measure import COMMAND, rates, report, run_measured, verdict
from cardtable.cli import run

PUBLIC = Path(__file__).parents[2] / "shared" / "public"
PLURIBUS = PUBLIC / "phh" / "pluribus"
SESSIONS = PUBLIC / "sites" / "ggpoker" / "sessions"
MANY, MOST_MEGABYTES = 1_000_000, 500


def main():
    if not PUBLIC.is_dir():
        print("histories: not measured, since the public hands are not here")
        return
    warnings.simplefilter("ignore")
    files = sorted(PLURIBUS.iterdir())
    ours, kit = cpu_rates(PLURIBUS, pokerkit_replay, files, parts=5)
    report("replay of the Pluribus hands", ours, "PokerKit", kit, 10)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "stars.txt")
        hands = [*filter(is_read_by_pokerkit, map(as_pokerstars, real_hands()))]
        path.write_text("\n\n\n\n".join(hands), "utf-8")
        ours, kit = cpu_rates(path, pokerkit_read, hands, parts=10)
        report(f"replay of {len(hands):,} hands as PokerStars text", ours, "PokerKit", kit, 10)
    with tempfile.TemporaryDirectory() as scratch:
        many_hands(Path(scratch))


def cpu_rates(path, peer, items, parts):
    """The peer takes one part of the hands in each round, so that the turns stay short."""
    turns = itertools.cycle(items[first::parts] for first in range(parts))
    works = lambda: our_replay(path), lambda: peer(next(turns))
    return rates(*works, rounds=30, clock=time.process_time)


def real_hands():
    texts = [path.read_text("utf-8") for path in sorted(SESSIONS.iterdir())]
    return [hand.strip() for text in texts for hand in text.split("\n\n") if hand.strip()]


def as_pokerstars(hand):
    """The public PokerStars hands are too few, and GGPoker's differ in just these ways."""
    hand = re.sub(r"^Poker Hand #RC(.*)", r"PokerStars Hand #\1 ET", hand)
    hand = re.sub(r"Dealt to \S+ \n| \| (Jackpot|Bingo|Fortune|Tax) \$0(?!\.)", "", hand)
    hand = re.sub(r"(: shows \[.*\])$", r"\1 (a hand)", hand, flags=re.MULTILINE)
    is_shown = "showed [" in hand
    return hand.replace("*** SHOWDOWN ***\n", "*** SHOW DOWN ***\n" if is_shown else "")


def is_read_by_pokerkit(hand):
    if re.search("Cash Drop|Cashout", hand):  # GGPoker's own.
        return False
    with contextlib.redirect_stderr(io.StringIO()):
        return bool([*pokerkit.HandHistory.from_pokerstars(hand)])


def our_replay(path):
    """Nothing that was cached in the round before may help."""
    for cache in caches():
        cache.cache_clear()
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        assert run(["replay", str(path), "--workers", "1", "--json"]) == 0
    return json.loads(out.getvalue())["agreed"]


def caches():
    """Those that fill as hands are read. The unbounded ones hold only tables and patterns."""
    modules = [each for name, each in sys.modules.items() if name.startswith("cardtable")]
    things = [thing for module in modules for thing in vars(module).values()]
    return [each for each in things if hasattr(each, "cache_info") and each.cache_info().maxsize]


def pokerkit_replay(paths):
    count = 0
    for path in paths:
        with path.open("rb") as file:
            for hand in pokerkit.HandHistory.load_all(file):
                *_, end = hand
                count += not end.status
    return count


def pokerkit_read(hands):
    """Its reader plays each hand too."""
    read = sum(1 for _ in pokerkit.HandHistory.from_pokerstars("\n\n\n\n".join(hands)))
    assert read == len(hands)
    return read


def many_hands(folder):
    """The real hands over and over, under new numbers so that each one counts."""
    hands, files = real_hands(), folder / "hands"
    files.mkdir()
    for first in range(0, MANY, 500):
        texts = (hands[n % len(hands)].replace("#RC", f"#{n}RC") for n in range(first, first + 500))
        (files / f"{first}.txt").write_text("\n\n\n".join(texts), "utf-8")
    read, taken, most = run_measured([COMMAND, "stats", files, "--report", folder / "report.html"])
    assert read["hands"] == MANY
    print(
        f"stats --report of {MANY:,} hands on all cores: {taken:.0f} s, "
        f"{most:.0f} MB with the workers, target {MOST_MEGABYTES} {verdict(most < MOST_MEGABYTES)}"
    )
