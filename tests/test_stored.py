"""What users stored with a release opens whole. The samples in stored/ are never rewritten."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from cardtable.errors import InputError
from cardtable.support.store import Schema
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
