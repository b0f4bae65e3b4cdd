"""What holds for every expert."""

import math
import random

import numpy as np
import pytest

from cardtable import CardtableError, Player, advise, load_game, play
from cardtable.games.poker.advice.advisor import HoldemAdvisor
from cardtable.games.poker.advice.terms import AdviceEffort
from cardtable.search.advice import has_advisor
from tests.support import ROOT, dealt

GAMES = [
    load_game("tricks", players=2, trump="random"),
    load_game("tricks", players=3),
    load_game("tricks", players=5, trump="spades"),
    load_game("tricks", players=17),
    load_game("tricks", players=26, trump="random"),
    load_game("tricks", players=52),
    load_game("ship", players=4, max_rounds=15),
    load_game("ship", players=7, max_rounds=15),
    load_game("holdem", players=2, stack=(3, 9), ante=1),
    load_game("holdem", players=3, stack=10**14),
    load_game("holdem", players=3, big_blind=0, min_bet=2),
    load_game("holdem", players=4, stack=(3, 40, 9, 21), ante=4, betting="pot-limit", button=1),
    load_game("holdem", players=10, stack=tuple(range(1, 40, 4)), betting="fixed-limit"),
    load_game("holdem", players=5, stack=(9, 90, 3, 90, 14), straddles=4, big_blind_ante=5),
    load_game("holdem", players=3, stack=(9, 30, 15), mucking=True, posts=(0, 0, 2)),
]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game.name}-{game.players}")


class Asker(Player):
    """Checks the advice, and then does as it pleases."""

    def __init__(self, game):
        self.game, self.asked = game, 0

    def choose(self, view, choices):
        advice = advise(self.game, view, choices)
        actions = [each.action for each in advice]
        assert len(set(actions)) == len(actions) >= min(2, len(choices))
        low, high = (-math.inf, math.inf) if self.game.name == "holdem" else (0, 1)
        for each in advice:
            assert each.action in choices
            assert type(each.estimate) is float
            assert math.isfinite(each.estimate)
            assert low <= each.estimate <= high
            assert each.estimate <= advice[0].estimate + 0.05
            assert each.reason
        self.asked += 1
        return self.rng.choice(choices)


@each_game
@pytest.mark.filterwarnings("error")
def test_play_and_advice_are_legal(game, monkeypatch):
    monkeypatch.setattr(HoldemAdvisor, "effort", AdviceEffort(0, 16, 0, 3, 2))
    monkeypatch.setattr("cardtable.games.poker.advice.before_flop._ITERATIONS", 8)
    asker = Asker(game)
    for seed in range(10 if game.name == "holdem" else 1):
        players = ["expert", asker, *["random", "expert", "heuristic"] * 17][: game.players]
        assert play(game, players, seed=seed).result
    assert asker.asked


@pytest.mark.parametrize(
    ("name", "players"), [("tricks", 2), ("tricks", 4), ("ship", 5), ("holdem", 6)]
)
def test_a_seed_repeats_the_play_and_the_advice(name, players):
    def run(disturbance):
        random.seed(disturbance)
        np.random.seed(disturbance)
        referee = dealt(name, players=players)
        seat, choices = next(iter(referee.waiting.items()))
        advice = advise(referee.game, referee.view(seat), choices, seed=4)
        return advice, play(referee.game, ["expert"] * players, seed=4)

    assert run(1) == run(2)


def test_a_game_without_an_expert_says_so():
    referee = dealt(str(ROOT / "tests" / "web" / "swap.py"))
    assert not has_advisor(referee.game)
    with pytest.raises(CardtableError, match="swap has no expert"):
        advise(referee.game, referee.view(0), ())


def test_advice_needs_a_game_and_a_turn():
    referee = dealt("tricks")
    with pytest.raises(CardtableError, match="load_game, not 'tricks'"):
        advise("tricks", referee.view(0), ())
    with pytest.raises(CardtableError, match="whose turn it is"):
        advise(referee.game, referee.view(0), ())
