from collections import Counter

import numpy as np
import pytest

from cardtable.arena.statistics.sequential import anytime_interval, verdict


def verdicts(values, chances, runs):
    """The command's own rule, looked at after every 100 deals of up to 10,000."""
    rng, found = np.random.default_rng(1), Counter()
    for _ in range(runs):
        for counts in rng.multinomial(100, chances, 100).cumsum(axis=0).tolist():
            answer = verdict(anytime_interval(dict(zip(values, counts, strict=True))), 0.1)
            if answer != "undecided":
                break
        found[answer] += 1
    return found


@pytest.mark.parametrize(
    ("values", "chances"), [([-1, 0, 1], [0.25, 0.5, 0.25]), ([-0.99, 0.01], [0.01, 0.99])]
)
@pytest.mark.long
def test_equal_bots_are_called_different_in_at_most_5_percent_of_runs(values, chances):
    found = verdicts(values, chances, 1000)
    assert found["better"] + found["worse"] <= 50
    assert found["equal"] >= 950


def test_a_lead_beyond_the_margin_is_seldom_called_equal():
    found = verdicts([-1, 0, 1], [0.195, 0.5, 0.305], 200)
    assert found["better"] >= 190


@pytest.mark.parametrize(
    ("game", "new", "old", "answer"),
    [
        ("tricks", "heuristic", "random", "better"),
        ("holdem", "random", "heuristic", "worse"),
        ("tricks", "heuristic", "heuristic", "equal"),
        ("ship", "heuristic", "random", "better"),
    ],
)
def test_it_stops_once_it_knows(cli, game, new, old, answer):
    report = cli("compare", game, new, old, "--seed", 1, "--json").json
    assert report["verdict"] == answer
    assert report["interval"][0] <= report["difference"] <= report["interval"][1]
    assert report["games"] < 5000


def test_too_few_games_leave_it_undecided(cli):
    assert "undecided" in cli("compare", "tricks", "heuristic", "random", "--games", 4).out
