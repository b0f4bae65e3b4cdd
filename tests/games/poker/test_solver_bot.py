from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from cardtable import Player, load_game, play
from cardtable.catalog.uses import use_of_expert
from cardtable.engine.player import sit_at
from cardtable.games.poker.bots.solver import SolverPlayer, blueprint, training
from cardtable.games.poker.bots.solver.streets import thinned
from cardtable.games.poker.bots.solver.tree import DEPTHS, rows_for
from cardtable.games.poker.rules.moments import moments, turn_of
from cardtable.poker.ranges.starting_hands import CHART, classes
from cardtable.search.mixed import checked_probabilities
from tests.games.poker.test_expert import heads_up, turn_in


def chances(referee, hand=None):
    view, choices = turn_in(referee)
    bot = SolverPlayer()
    sit_at(bot, referee.game)
    told = checked_probabilities(bot, replace(view, hand=hand or view.hand), choices)
    return {str(action): chance for action, chance in told.items()}


def share_that(action, referee):
    return sum(
        len(hands) * chances(referee, tuple(hands[0])).get(action, 0) / 1326
        for hands in classes().values()
    )


def test_ten_blinds_are_pushed_or_folded():
    referee = heads_up("2c 2d", "3c 3d", "", stack=20)
    assert share_that("raise 20", referee) == pytest.approx(0.583, abs=0.01)
    assert share_that("fold", referee) == pytest.approx(0.417, abs=0.01)
    pushed = heads_up("2c 2d", "3c 3d", "", "all in", stack=(20, 500))
    assert share_that("call", pushed) == pytest.approx(0.374, abs=0.01)


def test_deep_it_plays_most_hands_and_folds_more_to_larger_raises():
    assert share_that("fold", heads_up("2c 2d", "3c 3d", "")) < 0.2
    folds = [
        share_that("fold", heads_up("2c 2d", "3c 3d", "", f"raise {total}"))
        for total in (4, 5, 7, 12, 60, 200)
    ]
    assert folds[:5] == sorted(folds[:5])
    assert folds[0] < 0.3
    assert folds[-1] > 0.8


@pytest.mark.parametrize("bet", ["raise 2", "raise 7", "raise 31", "all in"])
def test_on_the_river_it_answers_any_size(bet):
    line = "raise 5", "call", *["check"] * 5, bet
    assert "fold" not in chances(heads_up("Ah Th", "3c 3d", "Kh 9h 4c 2s 6h", *line))
    if bet != "raise 2":
        assert "call" not in chances(heads_up("8s 7s", "3c 3d", "Kh 9h 4c 2s 3h", *line))


class AnySize(Player):
    def choose(self, view, choices):
        if choices.amounts and self.rng.random() < 0.35:
            return f"raise {choices.amounts[int(len(choices.amounts) * self.rng.random() ** 6)]}"
        return "call"


@pytest.mark.parametrize("stack", [3, 19, 23, (45, 300), 130, 200, 2000])
def test_it_never_loses_its_way(stack, monkeypatch):
    monkeypatch.setattr("cardtable.games.poker.bots.solver.advisor_for", None)
    monkeypatch.setattr("cardtable.games.poker.bots.solver.streets._WORK", 1e7)
    for seed in range(8):
        game = load_game("holdem", players=2, stack=stack, button=seed % 2, ante=int(seed > 5))
        assert not play(game, [SolverPlayer(), AnySize()], seed=seed).faults


@pytest.mark.parametrize(
    "options", [{"players": 3}, {"betting": "pot-limit"}, {"bomb_pot": True, "ante": 2}]
)
def test_it_plays_other_tables_too(options):
    game = load_game("holdem", **{"players": 2, "mucking": True} | options)
    assert not play(game, ["solver", *["heuristic"] * (game.players - 1)], seed=1).faults


def test_a_view_tells_the_views_before_it():
    seen = []

    class Noting(AnySize):
        def choose(self, view, choices):
            assert [then for then, _ in moments(view)] == seen
            seen.append(turn_of(view, view.seat))
            assert seen[-1].to_call == view.to_call
            return super().choose(view, choices)

    game = load_game("holdem", players=5, stack=(50, 1, 200, 90, 200), straddles=(4,), ante=1)
    for seed in range(20):
        seen.clear()
        play(game, [Noting() for _ in range(5)], seed=seed)
        assert seen


def test_a_thinned_range_keeps_its_likely_hands_and_its_weight():
    weights = np.random.default_rng(1).random(1326) ** 8
    thin = thinned(
        weights, heads_up("2c 2d", "3c 3d", "Kh 9h 4c 2s", "call", *["check"] * 3).view(0).board
    )
    assert np.count_nonzero(thin) == pytest.approx(300, abs=3)
    assert (thin[weights > 0.5] > 0).all()
    assert thin.sum() == pytest.approx(weights.sum() / weights.max(), rel=0.02)


def test_the_shipped_blueprint_fits_the_tree():
    assert blueprint.FILE.stat().st_size < 10 * 2**20
    with np.load(blueprint.FILE) as tables:
        for depth in DEPTHS:
            rows = sum(own.stop - own.start for own in rows_for(depth).values())
            assert len(tables[f"{depth} 0"]) + len(tables[f"{depth} 1"]) == rows


def test_training_learns_which_hands_to_fold():
    rng = np.random.default_rng(1)
    trainer = training.Trainer(14, training.sample(rng))
    for _ in range(120):
        trainer.learn(training.sample(rng))
    folds = trainer.tables()[0][0]
    assert folds[CHART.index("AKo")] < 10 < folds[CHART.index("72o")]


@pytest.mark.parametrize(
    ("line", "use"),
    [
        ("from cardtable.games.poker.bots.solver import SolverPlayer", "bots.solver.SolverPlayer"),
        ("Bot = game.bots()['solver']", 'the bot "solver"'),
        ("from cardtable.poker.solver import solver", ""),
    ],
)
def test_an_entry_that_calls_on_it_is_flagged(line, use, write):
    file = write("bot.py", line)
    found = use_of_expert(SimpleNamespace(folder=file.parent, files=["bot.py"], main="bot.py"))
    assert use in found
    assert bool(found) == bool(use)
