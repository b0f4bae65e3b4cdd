"""`cardtable import`, and what the library keeps."""

import io
import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import cardtable
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.library import Library, following
from tests.histories.support import OWN, own_hand, own_text
from tests.support import COMMAND, ROOT, until

STARS = OWN / "pokerstars.txt"
SAMPLE = ROOT / "tests" / "stored" / "library-1.sqlite"
HAND = own_hand("pokerstars.txt", 1)
BROKEN = HAND.replace("#1001", "#999").replace("$12.40 from", "$13.40 from")
BOUNTY = """\
Tournament #501, Bounty Hunters $10, Hold'em No Limit
Buy-in: $4.6+$0.8+$4.6
100 Players
Total Prize Pool: $920
Tournament started 2025/03/01 20:00:00
3rd : Hero, $55
You finished the tournament in 3rd place.
You made 1 re-entries and received a total of $55.
"""
BUSTED = (
    BOUNTY.replace("501", "502")
    .replace("03/01", "03/02")
    .replace("$55", "$0")
    .partition("You m")[0]
)
FINISHERS = """\
PokerStars Tournament #77, No Limit Hold'em
Buy-In: $9.00/$1.00 USD
2 players
Total Prize Pool: $18.00 USD
Tournament started 2025/03/05 20:00:00 ET
  1: Ann (Norway), $18.00 (100%)
  2: Bob (Peru),
"""


def many(count, first=5000):
    return "\n\n".join(HAND.replace("#1001", f"#{first + n}") for n in range(count))


def counts(ran):
    return ran.json["added"], ran.json["known"], len(ran.json["problems"])


def figures(ran):
    """Sums of floats depend on their order."""
    data = json.loads(ran.out, parse_float=lambda text: round(float(text), 6))
    return data["hands"], data["players"], data["tournaments"]


def rows(library, query):
    with library.reading() as database:
        return database.execute(query).fetchall()


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "own.sqlite", create=True)


def test_the_library_gives_what_the_files_do(cli, tmp_path):
    added = cli("import", OWN, "--json").json["added"]
    for flags in ["--by", "position", "--by", "stake"], ["--pool"], ["--player", "Bob"]:
        assert figures(cli("stats", *flags, "--json")) == figures(
            cli("stats", OWN, *flags, "--json")
        )
    for name, source in {"files": [OWN], "library": []}.items():
        cli("replay", *source, "--export", tmp_path / f"{name}.jsonl")
    files, stored = (
        {*(tmp_path / f"{n}.jsonl").read_bytes().splitlines()} for n in ("files", "library")
    )
    assert files == stored
    assert len(stored) == added >= 18
    assert cli("stats", "--report", tmp_path / "a.html", "--habits", "--list").status == 0
    assert "pokerstars.txt, hand 1" in (tmp_path / "a.html").read_text("utf-8")


def test_what_is_known_is_skipped_in_any_form(cli, write, tmp_path):
    assert counts(cli("import", STARS, STARS, "--json")) == (5, 5, 0)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a/b.txt", (own_text("pokerstars.txt") + many(2)).encode("utf-16"))
    assert counts(cli("import", tmp_path / "a.zip", "--json")) == (2, 5, 0)
    cli("replay", STARS, "--export", tmp_path / "a.jsonl")
    assert counts(cli("import", tmp_path / "a.jsonl", "--json")) == (0, 5, 0)
    games = tmp_path / "bots.jsonl"
    for seed, expected in (1, (4, 0, 0)), (2, (4, 4, 0)):
        flags = "--games", 4, "--seed", seed, "--in-process", "--record", games
        cli("match", "holdem", "heuristic", "random", *flags)
        assert counts(cli("import", games, "--json")) == expected


def test_a_refused_hand_is_kept_and_listed_once(cli, write):
    path = write("a.txt", BROKEN + HAND)
    first = cli("import", path, "--json")
    assert (first.status, counts(first)) == (1, (1, 0, 1))
    assert counts(cli("import", path, "--json")) == (0, 1, 0)
    write("a.txt", BROKEN + HAND + many(1))
    assert counts(cli("import", path, "--json")) == (1, 1, 0)
    assert cli("import", "--refused", "--json").json["problems"] == first.json["problems"]
    assert cli("stats").status == 0


def test_a_better_reader_reads_the_sources_again(cli, write, monkeypatch):
    """The files are gone by then, and the hands keep their keys."""
    path = write("a.txt", BROKEN + own_text("pokerstars.txt"))
    cli("import", path, write("b.txt", BOUNTY))
    path.unlink()
    before = Library().hands(limit=9).hands
    read = "cardtable.histories.sites.texts.plain"
    with monkeypatch.context() as patch:
        patch.setattr(
            read, lambda text: text.replace("$13.40", "$12.40").replace("#1002:", "#1002:?")
        )
        assert counts(cli("import", "--again", "--json")) == (6, 0, 1)
    assert {each.id for each in Library().hands().hands} == {"999", "1001", "1003", "1004", "1005"}
    monkeypatch.setattr("cardtable.tracker.library.library.EDITION", 10**6)
    assert "reading the library's hands again" in cli("stats").err
    assert Library().hands(limit=9).hands == before
    assert len(Library().stats().tournaments) == len(Library().refused()) == 1
    monkeypatch.setattr("cardtable.tracker.library.library.EDITION", 1)
    assert cli("stats").refused("upgrade cardtable")


def test_a_failure_in_reading_again_changes_nothing(library, monkeypatch):
    library.add([STARS])
    before = library.stats()
    monkeypatch.setattr("cardtable.tracker.library.storing.add_block", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        library.read_again()
    assert library.stats() == before


def test_a_library_of_format_1(tmp_path):
    """If reading it again changes a figure, `EDITION` must be raised."""
    library = Library(shutil.copy(SAMPLE, tmp_path))
    nets = {(each.name, each.money): each.net for each in library.stats().players}
    assert (nets["Ann", "USD"], nets["Ann", "PokerNow chips"]) == (16.65, 1.75)
    assert library.stats().tournaments[0].profit == 35
    assert len(library.refused()) == 1

    def everything():
        lists = [library.hands(HandFilter(pool=pool)) for pool in (False, True)]
        habits = [each.habits for each in library.stats().players]
        return lists, habits, rows(library, "SELECT * FROM decisions")

    before = everything()
    library.read_again()
    assert everything() == before


def test_dropped_and_pasted_hands(library):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", BROKEN + many(2))
    added = library.add_bytes("../../hands.zip", data.getvalue())
    assert (added.added, added.problems[0].file) == (2, "../../hands.zip/a.txt")
    pasted = library.add_text(HAND)
    assert library.add_text(HAND).keys == library.add_text(f"Look:\n{HAND}").keys == pasted.keys
    assert library.source_text(pasted.keys[0]) == HAND
    assert library.add_bytes("a.zip", b"junk").problems[0].file == "a.zip"
    assert "no games or hands" in library.add_text("Dear diary").problems[0].message
    with pytest.raises(cardtable.CardtableError, match="no hand 99"):
        library.hand(99)


def test_each_hand_s_source_text_is_that_hand_alone(cli, tmp_path):
    for suffix in "jsonl", "phhs":
        cli("replay", OWN / "winamax.txt", "--export", tmp_path / f"a.{suffix}")
    for number, path in enumerate([OWN, tmp_path / "a.jsonl", tmp_path / "a.phhs"]):
        store = Library(tmp_path / f"{number}.sqlite", create=True)
        for key in store.add([path]).keys:
            hand, text = store.hand(key), store.source_text(key)
            if hand.file.endswith((".csv", ".xml")):  # These need the rest of their file.
                assert text.count("-- starting hand") + text.count("<game ") == 1
            else:
                (tmp_path / "one.txt").write_text(text, "utf-8")
                (record,) = cardtable.read_records(tmp_path / "one.txt")
                assert record.to_json() == hand.record.to_json()


def test_a_file_that_is_cut_anywhere_comes_right_when_it_is_whole(tmp_path, monkeypatch):
    """One cut falls inside a name's accent."""
    monkeypatch.setattr("cardtable.tracker.library.library.POLL_SECONDS", 0)
    (folder := tmp_path / "site").mkdir()
    data = STARS.read_bytes()
    library, whole = (Library(tmp_path / name, create=True) for name in "ab")
    whole.add([STARS])
    changes = library.follow([folder], threading.Event())
    assert next(changes).added == 0
    cuts = {*range(200, len(data), 97), data.rindex("ë".encode()) + 1, len(data)}
    results = []
    for cut in sorted(cuts):
        (folder / "table.txt").write_bytes(data[:cut])
        results.append(next(changes))
    assert sum(each.added for each in results) == 5
    assert [each for each in results if each.problems or each.notices] == []
    assert library.hands() == whole.hands()
    assert library.hands(HandFilter(pool=True)) == whole.hands(HandFilter(pool=True))
    assert rows(library, "SELECT * FROM decisions") == rows(whole, "SELECT * FROM decisions")
    assert (rows(library, "SELECT size FROM sources"), library.refused()) == ([(len(data),)], [])

    monkeypatch.setattr(following, "QUIET_SECONDS", 0.1)
    (folder / "table.txt").write_bytes(data + BROKEN.encode())
    assert [len(next(changes).problems) for _ in range(2)] == [0, 1]


def test_a_hand_that_agrees_before_its_end_is_replaced(library, write):
    seen = []
    for text in HAND, HAND + "Seat 3: Zoë (1) [x] (big blind) mucked [Qc Qd]\n":
        library.add([write("a.txt", many(2) + text)])
        (hand,) = library.hands(HandFilter(player="Zoë (1) [x]", hand=1001)).hands
        shown = rows(library, "SELECT count(*) FROM decisions WHERE holding = 'QQ'")
        seen.append((hand.key, hand.cards, shown[0][0], library.stats().hands))
    assert seen == [(3, "", 0, 3), (3, "QdQc", 1, 3)]


def test_hands_that_come_one_by_one_leave_few_blocks(library):
    for number in range(40):
        library.add_text(many(1, number + 1))
    assert len(rows(library, "SELECT * FROM blocks")) < 16
    assert [each.id for each in library.hands(descending=False).hands] == [*map(str, range(1, 41))]
    assert library.stats(HandFilter(player="Zoë (1) [x]")).players[0].net == -160


def test_a_long_file_is_read_from_its_packed_copy(library, monkeypatch, write):
    monkeypatch.setattr("cardtable.tracker.library.sources._PIECE", 1000)
    monkeypatch.setattr("cardtable.tracker.library.importing.BLOCK_HANDS", 4)
    for count in 10, 15:
        added = library.add([write("a.txt", BROKEN + many(count))])
    assert (added.added, added.known, added.problems, len(library.refused())) == (5, 10, [], 1)
    assert len(rows(library, "SELECT * FROM sources")) == 1


def test_threads_add_and_ask_at_once(tmp_path):
    def work(number):
        library = Library(tmp_path / "a.sqlite", create=True)
        added = library.add_bytes(f"{number}.txt", many(30, 10 * number + 1).encode()).added
        (ann,) = library.stats().players
        assert ann.net == pytest.approx(8.4 * ann.hands)
        return added

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(work, range(6))) == 80
    assert Library(tmp_path / "a.sqlite").stats().hands == 80


def test_a_command_reads_while_another_writes(library, cli):
    library.add([STARS])
    with library.writing() as database:
        database.execute("DELETE FROM blocks")
        assert cli("stats", "--library", library.path, "--json").json["hands"] == 5


def assert_whole(library):
    assert rows(library, "PRAGMA integrity_check") == [("ok",)]
    assert library.stats(HandFilter(hand="1001,1002,1003,1004,1005")).hands == 5
    assert [(library.stats().hands,)] == rows(library, "SELECT count(*) FROM hands")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals and limits")
class TestMishaps:
    def test_a_kill_in_the_middle_of_writing_loses_nothing(self, library, write):
        """The second block has been written, to the disk too, and is not committed."""
        library.add([STARS])
        path = write("a.txt", many(250))
        script = f"""if True:
            import os, pathlib
            from cardtable.tracker.library import Library, importing, storing
            def dying(database, columns, add=storing.add_block, calls=[]):
                database.execute("PRAGMA cache_size = 1")
                add(database, columns)
                calls.append(1)
                if len(calls) == 2:
                    os.kill(os.getpid(), 9)
            importing.BLOCK_HANDS, storing.add_block = 100, dying
            Library({str(library.path)!r}).add([pathlib.Path({str(path)!r})], workers=1)"""
        assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
        assert_whole(library)
        added = library.add([path])
        assert (added.added, added.known) == (150, 100)

    def test_a_full_disk_loses_nothing(self, library, write):
        import resource

        library.add([STARS])
        path, room = write("a.txt", many(600)), library.path.stat().st_size
        ran = subprocess.run(
            [*COMMAND, "import", path, "--library", library.path, "--workers", "1"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
            capture_output=True,
            text=True,
        )
        assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1)
        assert f"cannot use {library.path}" in ran.stderr
        assert_whole(library)
        assert library.add([path]).added == 600

    def test_following_ends_with_its_totals(self, library, write):
        folder = write("site/a.txt", HAND).parent
        command = [*COMMAND, "import", folder, "--follow", "--json", "--library", library.path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            try:
                assert process.stderr.readline() == b"Added 1 hand.\n"
                write("site/later/b.txt", many(2))
                until(lambda: process.stderr.readline() == b"Added 2 hands.\n")
            finally:
                process.send_signal(signal.SIGINT)
            assert (json.load(process.stdout)["added"], process.wait()) == (3, 0)


def test_tournaments_with_a_library_or_without(cli, write):
    """Only the hands tell that Ann is the user, and they come after her summary."""
    paths = [write(f"{n}.txt", text) for n, text in enumerate([BOUNTY, BUSTED, FINISHERS])]
    assert counts(cli("import", *paths, "--json")) == (2, 0, 1)
    assert counts(cli("import", *paths, "--json")) == (0, 2, 0)
    assert "Return on investment   +83.3%" in cli("stats").out
    assert counts(cli("import", STARS, "--json")) == (6, 0, 0)
    assert cli("import", "--refused").out == "Nothing was refused.\n"
    for source in [*paths, paths[0], STARS], []:
        ann, hero = cli("stats", *source, "--json").json["tournaments"]
        assert (ann["name"], ann["profit"], ann["roi"], ann["in_the_money"]) == ("Ann", 8, 0.8, 1)
        assert (hero["tournaments"], hero["entries"], hero["cost"], hero["fees"]) == (2, 3, 30, 2.4)
        assert (hero["profit"], hero["in_the_money"]) == (25, 0.5)
        flags = "--player", "hero", "--since", "2025-03-02", "--json"
        assert [each["profit"] for each in cli("stats", *source, *flags).json["tournaments"]] == [
            -10
        ]
        assert cli("stats", *source, "--position", "SB", "--json").json["tournaments"] == []
    assert cli("replay", paths[0], STARS, "--json").json["skipped"] == 1


def test_what_is_refused(cli, write, tmp_path):
    for command in ["stats"], ["replay"], ["watch"], ["import", "--again"]:
        assert cli(*command).refused("there is no library")
    assert cli("import").refused("PATH")
    assert cli("import", tmp_path / "nowhere", "--follow").refused("nowhere")
    assert cli("import", write("a.txt", "Dear diary")).refused("a.txt", "no games or hands")
    assert cli("stats").refused("no finished hand")
    assert cli("import", STARS, "--library", tmp_path).refused("is a folder")
    assert cli("import", STARS, "--library", tmp_path / "no" / "a").refused("no folder")
    hands = write("hands/a.txt", HAND)
    assert cli("import", STARS, "--library", hands).refused("not a database")
    assert (hands.read_text("utf-8"), [*hands.parent.iterdir()]) == (HAND, [hands])
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE theirs (a)")
    assert cli("import", STARS, "--library", tmp_path / "other.db").refused(
        "not a cardtable library"
    )
    cli("import", STARS, "--library", own := tmp_path / "own.sqlite")
    assert cli("stats", STARS, "--library", own).refused("not both")
    assert cli("stats", own).refused("give it as --library")
    assert cli("replay", "--library", own, "--only", 1).refused("--hand")
    assert cli("stats", "--library", own, "--player", "Anne").refused("did you mean Ann?")


def test_the_usual_place(cli, monkeypatch, tmp_path):
    monkeypatch.delenv("CARDTABLE_LIBRARY")
    folder = "cardtable.tracker.library.schema.user_data_path"
    monkeypatch.setattr(folder, lambda name, _: tmp_path / "data" / name)
    assert str(tmp_path / "data" / "cardtable" / "library.sqlite") in cli("import", STARS).err
    assert cardtable.stats(position="BTN", listed=True).listed[0].id == "1001"
