import csv
from unittest.mock import Mock

import numpy as np
import pytest

from cardtable import CardtableError
from cardtable.poker import equity, solve_flops, solve_spot
from cardtable.poker.solver.flops import run
from cardtable.poker.solver.flops.sample import every_flop, sample_of
from cardtable.poker.solver.flops.textures import textures_of
from cardtable.poker.solver.shares import meetings, shares
from cardtable.poker.solver.spots.reading import read_spot_for_any_flop
from cardtable.poker.solver.spots.terms import SpotTerms

RANGES = ["AA,76s", "KK,AQs"]
CHEAP = {"pot": 20, "stack": 20, "bets": "none; flop: all-in", "accuracy": 0.05, "workers": 1}


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "cardtable"


def share_of(texture, flops):
    return sum(w for flop, w in flops.items() if texture in textures_of(flop)) / sum(flops.values())


def test_the_flops_stand_for_all_that_can_be_dealt():
    flops = every_flop()
    assert (len(flops), sum(flops.values())) == (1755, 22100)
    assert share_of("monotone", flops) == pytest.approx(4 * 286 / 22100)
    assert share_of("paired", flops) == pytest.approx(13 * 6 * 48 / 22100)
    assert share_of("ace-high", flops) == pytest.approx(1 - 17296 / 22100)


def test_a_sample_has_each_texture_about_as_often_as_the_whole():
    few, more = sample_of(25), sample_of(95)
    assert (len(few), len(more)) == (25, 95)
    assert few.keys() < more.keys()
    for texture in {texture for flop in every_flop() for texture in textures_of(flop)}:
        assert share_of(texture, more) == pytest.approx(share_of(texture, every_flop()), abs=0.02)


def test_with_their_weights_the_flops_average_to_the_equity_before_the_flop():
    ranges = ["AA", "AKs"]  # Without card removal, far too many aces would come.
    spot = read_spot_for_any_flop(ranges, SpotTerms(10, 10))
    weights, equities = run.weights_for(spot, 150), []
    for flop in weights:
        hands = [np.flatnonzero(own).astype(np.uint16) for own in spot.on_board(flop).weights]
        equities.append(shares([*map(int, flop)], *hands).sum() / meetings(*hands).sum())
    mean = np.average(equities, weights=list(weights.values()))
    assert mean == pytest.approx(equity(ranges).players[0].equity, abs=0.01)
    assert sum(w for f, w in weights.items() if "ace-high" in textures_of(f)) < 0.09 * sum(
        weights.values()
    )


def test_each_flop_is_solved_as_a_spot_is_and_the_csv_has_them(cli, tmp_path):
    flags = [word for key, value in CHEAP.items() for word in (f"--{key}", value)]
    asked = "solve", "flops", *RANGES, *flags, "--flops", 3, "--out", tmp_path / "run"
    report = cli(*asked, "--csv", tmp_path / "flops.csv", "--json").json
    flops, whole = report["flops"], report["textures"][0]
    alone = solve_spot(RANGES, flops[1]["board"], **CHEAP)
    assert flops[1]["players"][0]["ev"] == alone.players[0].ev
    assert flops[1]["actions"][1] == {"action": "bet 20", "frequency": alone.actions[1].frequency}
    assert sum(each["weight"] for each in flops) == pytest.approx(1)
    mean = sum(each["weight"] * each["players"][0]["ev"] for each in flops)
    assert (whole["texture"], whole["players"][0]["ev"]) == ("all", pytest.approx(mean))
    rows = list(csv.DictReader((tmp_path / "flops.csv").read_text("utf-8-sig").splitlines()))
    assert [row["board"] for row in rows[:4]] == [*(each["board"] for each in flops), "all"]
    assert float(rows[3]["oop_ev"]) == pytest.approx(mean, abs=1e-4)
    again = cli(*asked, "--csv", tmp_path / "flops.csv")
    assert "Going on after 3 flops" in again.err
    assert "All (3)" in again.out


def test_a_stopped_run_goes_on_and_another_question_starts_afresh(cache_folder, monkeypatch):
    def press(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        solve_flops(RANGES, **CHEAP, flops=3, progress=press)
    assert (len(stop.value.so_far.flops), stop.value.so_far.asked) == (2, 3)
    monkeypatch.setattr(run, "solve_flop", solving := Mock(wraps=run.solve_flop))
    solve_flops(RANGES, **CHEAP, flops=3, line="bet")
    assert solving.call_count == 3
    report = solve_flops(RANGES, **CHEAP, flops=3)
    assert (solving.call_count, len(report.flops)) == (4, 3)
    assert not list(cache_folder.iterdir())


def test_a_dask_cluster_gives_the_same_report():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **local) as c:
        report = solve_flops(RANGES, **CHEAP, flops=2, scheduler=c.scheduler_address)
        assert sum(worker.state.executed_count for worker in c.workers.values()) >= 2
    assert report == solve_flops(RANGES, **CHEAP, flops=2)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ranges": ["AhKh", "QQ"]}, "all suits alike"),
        ({"flops": 2000}, "1,755"),
        ({"line": "check check 2c"}, "must end before '2c'"),
        ({"locks": {"check check 2c": {"check": "rest"}}}, "write any"),
    ],
)
def test_what_differs_from_flop_to_flop_is_refused(changes, words):
    with pytest.raises(CardtableError, match=words):
        solve_flops(**{"ranges": RANGES} | CHEAP | changes)
