"""What users stored with a release opens whole. The samples in stored/ are never rewritten."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from cardtable import read_records
from cardtable.errors import InputError
from cardtable.records import runs as tournaments
from cardtable.support.files.store import Schema
from cardtable.web import journal
from tests.support import ROOT

STORED = ROOT / "tests" / "stored"


def test_records_of_format_1(cli, tmp_path):
    records = STORED / "records-1.jsonl"
    ran = cli("replay", records, "--json", "--export", tmp_path / "again.jsonl")
    lines = [json.loads(line) for line in records.read_text("utf-8").splitlines()]
    assert (ran.json["agreed"], ran.json["problems"]) == (len(lines), [])
    assert {line["game"] for line in lines} == {"tricks", "ship", "holdem", "two-match"}
    assert (
        list(map(json.loads, (tmp_path / "again.jsonl").read_text("utf-8").splitlines())) == lines
    )


def test_a_tournament_of_format_1_replays_and_resumes(cli, tmp_path):
    out = shutil.copytree(STORED / "tournament-1", tmp_path / "out")
    assert cli("replay", out, "--json").json["agreed"] == 4
    entries = STORED / "tournament-1-entries"
    ran = cli("league", "tricks", entries, "--out", out, "--games", 2, "--in-process", "--json")
    assert "Found 4 games" in ran.err
    assert (ran.json["games"], ran.json["seed"]) == (6, "1")
    assert cli("replay", out, "--json").json["agreed"] == 6


def resume_holdem(cli, tmp_path, *flags, damage=""):
    out = tmp_path / "out"
    if not out.exists():
        shutil.copytree(STORED / "holdem-league-1", out)
    with closing(sqlite3.connect(out / "games.sqlite")) as database:
        database.executescript(damage)
    entries = STORED / "holdem-league-1-entries"
    flags = "--games", 2, "-o", "big_blind=10", "--in-process", "--workers", 1, "--json", *flags
    return cli("league", "holdem", entries, "--out", out, *flags)


@pytest.mark.parametrize("since", ["", "DELETE FROM settings WHERE name = 'option mucking'"])
def test_a_holdem_league_of_format_1_resumes_whatever_options_came_later(cli, tmp_path, since):
    last_table = "DELETE FROM games WHERE block > 4; DELETE FROM blocks WHERE id > 4"
    ran = resume_holdem(cli, tmp_path, damage=f"{last_table}; {since}")
    assert "Found 4 games" in ran.err
    ratings = {player["name"]: player["rating"] for player in ran.json["players"]}
    assert ratings == {"caller": 37.5, "raiser": 37.5, "folder": -75}
    assert cli("replay", tmp_path / "out", "--json").json["agreed"] == 6
    changed = resume_holdem(cli, tmp_path, "-o", "mucking=true")
    assert changed.refused("mucking was false and is now true")


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ("UPDATE blocks SET played = replace(played, '[5,', '[9,') WHERE id = 6", "game 6"),
        ("UPDATE games SET record = replace(record, '[5,', '[9,') WHERE id = 6", "game 6"),
        ("UPDATE blocks SET played = substr(played, 1, 30) WHERE id = 2", "block 2"),
        ("UPDATE blocks SET played = replace(played, '\"\",', '') WHERE id = 2", "block 2"),
        ("UPDATE blocks SET played = CAST(x'22ff22' AS TEXT) WHERE id = 2", "block 2"),
        ("DELETE FROM blocks WHERE id = 3", "block 3"),
        ("DELETE FROM games WHERE id = 3", "block 3"),
    ],
)
def test_damage_is_named_by_the_league_and_by_replay(cli, tmp_path, change, place):
    assert resume_holdem(cli, tmp_path, damage=change).refused("is damaged", place)
    assert not (tmp_path / "out" / "results.csv").exists()
    ran = cli("replay", tmp_path / "out")
    assert ran.status == 1
    assert place in ran.out


def test_a_damaged_seed_is_named(cli, tmp_path):
    damage = "UPDATE settings SET value = 'l' WHERE name = 'seed'"
    assert resume_holdem(cli, tmp_path, damage=damage).refused("is damaged", "seed")


@pytest.mark.parametrize("schema", [tournaments.SCHEMA, journal.SCHEMA], ids=lambda each: each.name)
def test_a_database_needs_no_shared_memory_which_network_drives_lack(tmp_path, schema):
    with closing(schema.open(tmp_path / "a")):
        assert not (tmp_path / "a-shm").exists()


def test_a_newer_tournament_is_refused_and_left_alone(cli, tmp_path):
    path = shutil.copytree(STORED / "tournament-1", tmp_path / "out") / "games.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert cli("replay", path).refused("format 99", "upgrade cardtable")
    entries = STORED / "tournament-1-entries"
    assert cli("league", "tricks", entries, "--out", path.parent).refused("upgrade cardtable")
    assert path.read_bytes() == before


def test_a_database_is_upgraded_step_by_step_or_not_at_all(tmp_path):
    steps = ["CREATE TABLE t (a); INSERT INTO t VALUES (1)", "ALTER TABLE t ADD b DEFAULT 2"]
    Schema("test", b"TEST", steps[:1]).open(tmp_path / "a").close()
    with pytest.raises(InputError, match="no such table"):
        Schema("test", b"TEST", [steps[0], "DELETE FROM t; DELETE FROM u"]).open(tmp_path / "a")
    with closing(Schema("test", b"TEST", steps).open(tmp_path / "a")) as database:
        assert database.execute("SELECT * FROM t").fetchall() == [(1, 2)]
    with pytest.raises(InputError, match="not a cardtable other database"):
        Schema("other", b"OTHR", steps).open(tmp_path / "a")


def test_poker_replays_under_version_1_of_its_rules_and_not_under_today_s(cli, write):
    """A short big blind that paid the ante first, and each stud game's ties settled by seat."""
    records = STORED / "poker-rules-1.jsonl"
    assert cli("replay", records, "--json").json["agreed"] == 7
    relabelled = write("a.jsonl", records.read_text("utf-8").replace('"rules":1', '"rules":2'))
    assert len(cli("replay", relabelled, "--json").json["problems"]) == 7


def test_hands_under_version_1_of_the_rules_still_replay_as_phh(cli, tmp_path):
    records, exported = STORED / "poker-rules-1.jsonl", tmp_path / "a.phhs"
    assert cli("replay", records, "--export", exported).status == 0
    scores = [[each.result.scores for each in read_records(path)] for path in (records, exported)]
    assert scores[0] == scores[1]


def test_a_razz_league_goes_on_under_the_rules_that_it_began_with(cli, tmp_path):
    out = shutil.copytree(STORED / "razz-league-2", tmp_path / "out")
    before = [record.actions for record in read_records(out)]
    with closing(sqlite3.connect(out / "games.sqlite")) as database:
        database.executescript("DELETE FROM games WHERE block > 2; DELETE FROM blocks WHERE id > 2")
    flags = "--out", out, "--games", 2, "--in-process", "--workers", 1
    assert "Found 2 games" in cli("league", "razz", STORED / "holdem-league-1-entries", *flags).err
    records = list(read_records(out))
    assert [record.actions for record in records] == before
    assert not any(record.options.get("ties_by_suit") for record in records)
