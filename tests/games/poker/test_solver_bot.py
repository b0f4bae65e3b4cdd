from types import SimpleNamespace

import pytest

from cardtable import Player, load_game, play
from cardtable.catalog.uses import use_of_expert
from cardtable.engine.player import sit_at
from cardtable.games.poker.advice.terms import AdviceEffort
from cardtable.games.poker.bots import solver
from cardtable.games.poker.bots.solver import SolverPlayer
from cardtable.games.poker.rules.moments import moments, turn_of
from cardtable.search.mixed import checked_probabilities
from tests.games.poker.support import by_class, heads_up, share_of, turn_in
from tests.support import act, dealt


def asking(referee):
    bot = SolverPlayer()
    sit_at(bot, referee.game)
    return lambda *turn: {str(a): p for a, p in checked_probabilities(bot, *turn).items()}


def chances(referee):
    return asking(referee)(*turn_in(referee))


def share_that(action, referee):
    told = by_class(referee, asking(referee))
    return share_of({name: own.get(action, 0) for name, own in told.items()})


def test_with_four_blinds_it_mostly_goes_all_in_or_folds():
    referee = heads_up("2c 2d", "3c 3d", "", stack=8)
    assert share_that("raise 8", referee) == pytest.approx(0.73, abs=0.05)
    assert share_that("fold", referee) == pytest.approx(0.26, abs=0.03)


def test_it_plays_more_hands_for_antes_and_from_later_seats():
    tables = [dealt("holdem", players=9, big_blind=8, stack=240, ante=ante) for ante in (0, 1, 1)]
    act(tables[2], *["fold"] * 6)
    plain, with_antes, button = (share_that("fold", table) for table in tables)
    assert 0.92 > plain > with_antes + 0.01 > button + 0.2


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
        return "call" if "call" in choices else choices[0]


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "stack": 3},
        {"players": 2, "stack": (45, 300), "button": 0},
        {"players": 2, "stack": 2000, "betting": "pot-limit", "mucking": True},
        {"players": 3, "betting": "fixed-limit"},
        {"players": 3, "bomb_pot": True, "ante": 2, "runs": 2},
        {"players": 4, "stack": (60, 1, 25, 9), "ante": 1},
        {"players": 5, "straddles": (4,), "big_blind_ante": 2, "stack": 50},
    ],
)
def test_it_never_loses_its_way(options, monkeypatch):
    monkeypatch.setattr(solver, "TO_PLAY", AdviceEffort(0, 16, 0, 3, 1))
    game = load_game("holdem", **options)
    for seed in range(4):
        players = [
            SolverPlayer() if (seat + seed) % 2 else AnySize() for seat in range(game.players)
        ]
        assert not play(game, players, seed=seed).faults
    solver.strategy.cache_clear()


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
