"""Intervals hold the truth. `benchmarks.coverage` measures that at length."""

import re
from functools import cache

import pytest
from scipy.special import stdtrit

from benchmarks import coverage
from cardtable.support.intervals import student

pool = cache(coverage.Pool)
BOT = """
    from cardtable import Player
    class Bot(Player):
        def choose(self, view, choices):
            return {}
"""


@pytest.mark.parametrize(
    "command", [coverage.match, coverage.league, coverage.simulate_score, coverage.simulate_wins]
)
@pytest.mark.parametrize("deals", [1, 3, 10, 50])
def test_holdem_between_equals(command, deals):
    held, _ = coverage.coverage(command, pool("holdem", ("heuristic",) * 2, 1000), deals, 200)
    assert held >= 0.9


@pytest.mark.parametrize("deals", [1, 2])
def test_elo_from_few_deals(deals):
    held, _ = coverage.coverage(coverage.league, pool("tricks", ("random",) * 2, 100), deals, 4)
    assert held == 1


@pytest.mark.parametrize("chance", [0.0017, 0.005, 0.01, 0.5])
def test_a_rare_ending(chance):
    assert coverage.counting_coverage(chance, 100) > 0.92


@pytest.fixture
def league(cli, write, tmp_path):
    def run(game, games, **answers):
        for name, answer in answers.items():
            write(f"entries/{name}.py", BOT.format(answer))
        flags = ["--games", games, "--seed", 1, "--in-process", "--workers", 1, "--json"]
        ran = cli("league", game, tmp_path / "entries", "--out", tmp_path / "out", *flags)
        page = (tmp_path / "out" / "report.html").read_text("utf-8")
        warnings = re.findall(r'class="warning">(.*?)<', page)
        assert all(warning in ran.err for warning in warnings)
        return ran.json["players"], " ".join(warnings)

    return run


@pytest.mark.parametrize("game", ["tricks", "holdem"])
@pytest.mark.parametrize(("games", "warning"), [(2, "so few games"), (100, "intervals overlap")])
def test_identical_bots_get_an_interval_and_a_warning(league, game, games, warning):
    players, warnings = league(game, games, a="choices[0]", b="choices[0]")
    low, high = players[0]["interval"]
    assert low + 3 < players[0]["rating"] < high - 3
    assert warning in warnings


def test_students_t_is_scipys():
    for samples in [*range(2, 40), 1000, 10**7]:
        assert student(samples) == pytest.approx(stdtrit(samples - 1, 0.975), abs=2e-4)


def test_a_bot_that_never_lost_may_be_better_still(league):
    (best, _), warnings = league("tricks", 100, good="choices[0]", bad="1 / 0")
    assert best["interval"][0] < best["rating"] - 50 < best["interval"][1] - 150
    assert not warnings


def test_a_crash_at_holdem_ranks_below_the_worst_legal_play(league):
    careful = "choices[-1] if min(view.hand).rank > 9 else 'fold'"
    answers = {"careful": careful, "reckless": "choices[-1]", "folds": "'fold'", "crashes": "1 / 0"}
    players, warnings = league("holdem", 200, **answers)
    *legal, last = players
    assert last["name"] == "crashes"
    assert last["interval"][1] < min(player["interval"][0] for player in legal)
    assert "greatest loss" in warnings


def test_a_crash_at_holdem_compares_as_worse(cli, write):
    flags = ["-o", "players=6", "--seed", 1, "--in-process", "--workers", 1, "--json"]
    ran = cli("compare", "holdem", write("crashes.py", BOT.format("1 / 0")), "random", *flags)
    assert ran.json["verdict"] == "worse"


@pytest.mark.parametrize(("players", "margin"), [(2, 25), (6, 75), (10, 125)])
def test_equal_bots_at_holdem_are_found_equal_within_the_default_games(players, margin):
    equals = pool("holdem", ("tight", "tight"), 10, players)
    deals = equals.deals * (2000 // equals.games_a_deal)
    judgement = coverage.comparison(equals, deals)
    assert (judgement.verdict, judgement.margin) == ("equal", margin)
