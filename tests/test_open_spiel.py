"""Our games under OpenSpiel's own tests and algorithms, and a policy that tells its chances."""

import numpy as np
import pyspiel
import pytest

import cardtable
from cardtable import rl
from cardtable.catalog.games import game_classes
from cardtable.errors import IllegalMoveError
from tests.support import EXAMPLES

SHORT = {"spades": {"deals": 1}, "ship": {"max_rounds": 5}}
OWN = [str(EXAMPLES / f"{name}.py") for name in ("hearts", "euchre")]


@pytest.mark.parametrize("name", [*(kind.name for kind in game_classes()), *OWN])
def test_random_simulation(name):
    game = rl.open_spiel_game(name, **SHORT.get(name, {}))
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def value_after(game, rounds):
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(rounds):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    return pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]


def test_its_cfr_finds_the_value_of_kuhn():
    assert value_after(rl.open_spiel_game("kuhn"), 200) == pytest.approx(-1 / 18, abs=1e-3)


def test_its_cfr_takes_the_same_steps_on_our_leduc_as_on_its_own():
    """Coming near the value takes minutes, so `make bench` does that."""
    theirs = value_after(pyspiel.load_game("leduc_poker"), 3)
    assert value_after(rl.open_spiel_game("leduc"), 3) == pytest.approx(theirs, abs=1e-9)


def test_seats_that_choose_together_learn_nothing_meanwhile():
    state = rl.open_spiel_game("ship").new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    first, last = (state.child(state.legal_actions()[place]) for place in (0, -1))
    assert first.information_state_string(0) != last.information_state_string(0)
    assert first.information_state_string(1) == last.information_state_string(1)
    assert first.observation_tensor(1) == last.observation_tensor(1)
    with pytest.raises(IllegalMoveError):
        first.apply_action(state.legal_actions()[0])


class Even(rl.PolicyPlayer):
    def chances(self, observation):
        return np.ones(3)


class Caller(Even):
    def act(self, observation):
        return 1


def test_a_policy_with_chances_is_measured_exactly():
    game = cardtable.load_game("kuhn")
    exact = cardtable.exploitability(game, Even)
    assert (exact.games, exact.exploitability) == (0, pytest.approx(11 / 24))
    assert not any(cardtable.match(game, [Even, Even], games=50, seed=1).players[0].faults)


def test_one_that_acts_in_its_own_way_is_measured_in_play():
    assert cardtable.exploitability(cardtable.load_game("kuhn"), Caller, games=200).games == 200


@pytest.mark.parametrize("given", [[1, 1], [0, 0, 0], [1, -1, 2], [1, np.nan, 1]])
def test_chances_that_cannot_be_are_named(given):
    wrong = type("Wrong", (Even,), {"chances": lambda self, observation: given})
    with pytest.raises(IllegalMoveError, match="as the chances of 3 actions"):
        cardtable.play(cardtable.load_game("kuhn"), [wrong, wrong])
