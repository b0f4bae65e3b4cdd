"""Baselines, updates, adaptive pairing, and entries that borrow our expert."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import chain, combinations

import pytest
from scipy.stats import spearmanr

from cardtable.arena.playing import pairings
from tests.course.support import CRASH, FIRST, GOOD, HIGH, LAST, LOW, QUICK, bot, lay_out
from tests.support import ROOT

GRADED = bot(
    "Heuristic().choose(view, choices) if self.rng.random() < {} else self.rng.choice(choices)",
    "from cardtable.games.tricks.bots import Heuristic",
)


@pytest.fixture
def league(cli, tmp_path):
    def run(files, *flags, out="out", games=4, game="tricks"):
        entries = lay_out(tmp_path / "class", {f"{n}.py": text for n, text in files.items()})
        return cli(
            "league", game, entries, "--out", tmp_path / out, "--games", games, *QUICK, *flags
        )

    return run


def by_name(ran):
    assert ran.status == 0, ran.err
    return {player["name"]: player for player in ran.json["players"]}


def test_baselines_anchor_the_ratings_and_are_beaten_only_clearly(league):
    flags = "--baseline", "random"
    players = by_name(
        league({"good": GOOD, "any": bot("self.rng.choice(choices)")}, *flags, games=60)
    )
    assert (players["random"]["rating"], players["random"]["baseline"]) == (1500, True)
    assert (players["good"]["beats"], players["any"]["beats"]) == (["random"], [])
    assert league({"random": LOW}, *flags, out="new").refused("both a baseline and an entry")


def test_an_update_plays_only_new_games_and_ends_as_a_fresh_league_would(league, cli, tmp_path):
    league({"ann": LOW, "ben": HIGH, "cy": FIRST, "di": LAST, "gone": LOW})
    (tmp_path / "class" / "gone.py").unlink()
    changes = {"ben": bot("choices[99 * view.seat]"), "bea": GOOD}
    assert league(changes).status == 2
    updated, fresh = league(changes, "--update"), league({}, out="fresh")
    assert (updated.json["games"], fresh.json["games"]) == (7 * 4, 10 * 4)
    for name, player in by_name(updated).items():
        assert player | {"faults": []} == by_name(fresh)[name] | {"faults": []}
    assert league({}, "--update").json["games"] == 0
    number = by_name(updated)["ben"]["faults"][0]["message"].split()[1]
    assert "IndexError" in cli("replay", tmp_path / "out", "--show", "--only", number).out
    assert cli("replay", tmp_path / "out", "--json").json["agreed"] == 40
    assert league({}, "--update", games=6).status == 2


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_league_can_be_updated(cli, tmp_path, version):
    stored = ROOT / "tests" / "stored"
    out = shutil.copytree(stored / f"tournament-{version}", tmp_path / "out")
    entries = shutil.copytree(stored / "tournament-1-entries", tmp_path / "class")
    before = cli("replay", out, "--json").json["agreed"]
    lay_out(entries, {"abe.py": LOW})
    ran = cli("league", "tricks", entries, "--out", out, "--games", 2, "--update", *QUICK)
    assert ran.json["games"] == 12 - before
    assert {player["games"] for player in ran.json["players"]} == {6}


@pytest.mark.parametrize("size", [2, 3, 4])
def test_newcomers_meet_everyone(size):
    tables = pairings.even_mix(9, size)
    more = pairings.for_every_pair(11, size, tables)
    assert all({9, 10} & set(table) and len(set(table)) == size for table in more)
    assert len({pair for t in tables + more for pair in combinations(sorted(t), 2)}) == 55
    assert pairings.for_every_pair(11, size, tables + more) == []


@pytest.mark.parametrize(
    ("entries", "size", "each"), [(3, 2, 2), (51, 2, 5), (200, 2, 6), (61, 4, 5)]
)
def test_adaptive_tables_are_few_and_shared_out_evenly(entries, size, each):
    tables = []
    while more := pairings.next_round(range(entries), size, tables):
        tables += more
    sat = Counter(chain(*tables))
    assert (len(sat), min(sat.values())) == (entries, each)
    assert len(set(tables)) == len(tables) <= 1.25 * entries * each / size


def test_an_adaptive_league_ranks_resumes_and_takes_a_newcomer(league, tmp_path):
    files = {str(n): GRADED.format(n / 11) for n in range(12)}
    flags = "--pairing", "adaptive", "--baseline", "random"
    whole = league(files, *flags, games=20)
    players = by_name(whole)
    assert spearmanr(range(12), [players[name]["rating"] for name in files]).statistic > 0.7
    assert all("random" in players[name]["against"] for name in files)
    assert whole.json["games"] < 20 * 46
    with closing(sqlite3.connect(tmp_path / "out" / "games.sqlite")) as database:
        database.executescript(  # As if it had stopped within the third round.
            "DELETE FROM games WHERE block > 51; DELETE FROM blocks WHERE id > 51;"
            "DELETE FROM tables WHERE id > 30"
        )
    assert league({}, *flags[2:], games=20).json == whole.json
    assert league({"new": GOOD}, *flags, "--update", games=20).json["games"] == 20 * 6


def test_a_large_class_is_paired_adaptively_unless_it_began_otherwise(league, monkeypatch):
    files = dict.fromkeys("abcdefg", FIRST)
    assert league(files, game="kuhn", games=2).json["games"] == 42
    monkeypatch.setattr("cardtable.arena.leagues.folders.MOST_FOR_ALL_PAIRS", 6)
    assert league({}, game="kuhn", games=2).json["games"] == 42
    assert league({}, game="kuhn", games=2, out="new").json["games"] < 42


def test_an_entry_that_calls_our_expert_is_flagged_allowed_or_refused(league, tmp_path):
    files = {
        "a": bot("choices[0]", "from cardtable import advise as ask"),
        "b": bot("choices[0] if choices else ct.advise(view)", "import cardtable as ct"),
        "c": bot("choices[0]", "from cardtable.games.tricks import expert"),
        "d": bot("choices[0] if choices else self.game.bots()['expert']"),
        "honest": bot("advise(choices)", "advise = min  # Not cardtable.advise, the expert."),
        "plain": LOW,
    }
    flagged = league(files, games=2)
    assert [each["name"] for each in flagged.json["flagged"]] == ["a", "b", "c", "d"]
    assert "a.py, line 1: cardtable.advise" in (tmp_path / "out" / "report.html").read_text()
    assert by_name(flagged)["a"]["games"] == 10
    assert league({}, "--expert", "allow", games=2).json["flagged"] == []
    refused = by_name(league({}, "--expert", "refuse", "--update", games=2))
    assert [player["games"] for player in refused.values()] == [2, 2, 0, 0, 0, 0]
    assert "expert" in refused["a"]["faults"][0]["message"]


def test_a_file_with_two_bots_names_the_one_to_play(league):
    two = CRASH + LOW.replace("class Bot", "class Better")
    players = by_name(league({"named": two + "PLAYER = Better", "unnamed": two, "other": HIGH}))
    assert (players["named"]["games"], players["named"]["faults"]) == (4, [])
    assert "PLAYER = " in json.dumps(players["unnamed"]["faults"])
