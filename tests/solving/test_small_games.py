from dataclasses import dataclass

import pyspiel
import pytest
from msgspec import Struct
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability as spiel

from cardtable import (
    CardtableError,
    MixedPlayer,
    Player,
    exploitability,
    load_game,
    match,
    solve_game,
)
from cardtable.games import Game, NumberChoices, Result, State
from cardtable.poker import solve_push_fold


@pytest.mark.parametrize(("name", "value"), [("kuhn", -1 / 18), ("leduc", -0.0856)])
def test_the_known_values(name, value):
    game = load_game(name)
    found = solve_game(game, accuracy=0.0005)
    assert found.value == pytest.approx(value, abs=0.0002)
    assert exploitability(game, found.player).exploitability == pytest.approx(found.exploitability)
    assert found.exploitability <= 0.0005


def test_exploitability_is_open_spiels():
    theirs = pyspiel.load_game("kuhn_poker")
    expected = spiel.exploitability(theirs, policy.UniformRandomPolicy(theirs))
    assert exploitability(load_game("kuhn"), "random").exploitability == pytest.approx(expected)
    # OpenSpiel takes some seconds to find this one.
    assert exploitability(load_game("leduc"), "random").exploitability == pytest.approx(2.373611)


def test_a_bot_that_tells_nothing_is_watched():
    class Silent(Player):
        def choose(self, view, choices):
            return self.rng.choice(choices)

    found = exploitability(load_game("kuhn"), Silent, games=4000, seed=1)
    assert found.games == 4000
    assert found.at_least <= found.exploitability == pytest.approx(11 / 24, abs=0.04)
    assert found.at_least == pytest.approx(11 / 24, abs=0.04)


@pytest.mark.parametrize(
    ("chances", "words"), [({"check": 0.5}, "add up to 0.5"), ({"jump": 1}, "'jump'"), (7, "Error")]
)
def test_wrong_probabilities_are_named(chances, words):
    class Wrong(MixedPlayer):
        def probabilities(self, view, choices):
            return chances

    with pytest.raises(CardtableError, match=words):
        exploitability(load_game("kuhn"), Wrong)


class Fingers(Struct, frozen=True):
    seat: int
    players: int = 2
    hand: tuple = ()
    history: tuple = ()


class MorraState(State):
    def __init__(self, game, dealer):
        self.game, self.dealer, self.rounds = game, dealer, None

    def asks(self):
        return {} if self.rounds is None else dict.fromkeys((0, 1), NumberChoices([1, 2]))

    def step(self, answers):
        self.rounds = (*self.rounds, answers[0] + answers[1]) if answers else ()
        return []

    def view(self, seat):
        return Fingers(seat)

    def result(self):
        if len(self.rounds or ()) < self.game.rounds:
            return None
        won = sum(total if total % 2 else -total for total in self.rounds)
        return Result((won, -won), (int(won < 0),))


@dataclass(frozen=True, kw_only=True)
class Morra(Game):
    """Both show one or two fingers at once. Seat 0 wins their sum if it is odd, or else pays it."""

    name, score_unit = "morra", "points"
    players: int = 2
    rounds: int = 1

    def start(self, dealer):
        return MorraState(self, dealer)

    def score_range(self):
        return -8, 8

    scene = sentence = None


def test_a_users_game_in_which_both_choose_at_once():
    found = solve_game(Morra(), accuracy=0.0001)
    assert found.value == pytest.approx(1 / 12, abs=0.001)
    assert [each["1"] for each in found.strategy.values()] == pytest.approx([7 / 12] * 2, abs=0.001)
    standings = match(Morra(), [found.player, "random"], games=20, seed=1)
    assert not standings.players[0].faults


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Morra(rounds=2), "own earlier moves"),
        (load_game("holdem", players=2), "too large"),
        (load_game("tricks", players=3), "2 players"),
        ("kuhn", "load_game"),
    ],
)
def test_games_that_cannot_be_solved(game, words):
    with pytest.raises(CardtableError, match=words):
        solve_game(game)


def test_push_or_fold_at_ten_blinds():
    found = solve_push_fold(10)
    assert (round(found.push, 3), round(found.call, 3)) == (0.583, 0.374)
    assert round(found.value, 3) == -0.045
    assert found.exploitability < 1e-5
    hands = {each.hand: each for each in found.hands}
    assert (hands["AA"].push, hands["72o"].push, hands["54s"].call) == (1, 0, 0)
    assert hands["72o"].push_gain < 0 < hands["AA"].call_gain


def test_antes_widen_both_ranges_as_a_shorter_stack_would():
    with_ante, without = solve_push_fold(10, ante=0.125), solve_push_fold(10)
    assert with_ante.push > without.push + 0.03
    assert with_ante.call > without.call + 0.03
    for stack, ante in (1, 0), (2, 1), (10, -1), (float("inf"), 0):
        with pytest.raises(CardtableError):
            solve_push_fold(stack, ante=ante)
