import shutil
import subprocess
import sys

import numpy as np
import pytest

import cardtable
from cardtable import parse_cards, rl
from tests.support import EXAMPLES

pettingzoo = pytest.importorskip("pettingzoo")
checks = pytest.importorskip("pettingzoo.test")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SETTINGS = [
    ("tricks", {}),
    ("tricks", {"players": 5, "trump": "random"}),
    ("ship", {"max_rounds": 15}),
    ("holdem", {}),
    ("holdem", {"players": 2, "stack": (5, 3), "betting": "fixed-limit"}),
    ("holdem", {"players": 3, "betting": "pot-limit", "bet_sizes": (0.3, 2), "mucking": True}),
]


@pytest.mark.parametrize(("game", "options"), SETTINGS)
def test_pettingzoos_own_checks(game, options):
    checks.api_test(rl.env(game, **options), num_cycles=100)
    checks.seed_test(lambda: rl.env(game, **options), num_cycles=100)


def test_the_parallel_environment():
    checks.parallel_api_test(rl.parallel_env("ship"), num_cycles=300)
    checks.parallel_seed_test(lambda: rl.parallel_env("ship", players=4))


def test_the_registry():
    assert pettingzoo.make("aec", "cardtable/holdem-v0", players=3).max_num_agents == 3
    assert pettingzoo.make("parallel", "cardtable/ship-v0").possible_agents[4] == "player_4"
    assert "cardtable/two-match-v0" not in pettingzoo.aec_registry


def test_an_observation_keeps_its_parts_apart():
    env = rl.env("holdem", players=2, render_mode="ansi")
    env.reset(seed=7)
    env.step("raise 37")  # Any legal amount can be played, whatever the sizes.
    env.step(1)
    deck = cardtable.play(cardtable.load_game("holdem", players=2), ["random"] * 2, seed=7).dealer
    numbers, parts = env.observe("player_0")["observation"], env.unwrapped.parts
    hand = sorted(map(int, parse_cards(deck.cards)[:4:2]))
    assert np.flatnonzero(numbers[parts["hand"]]).tolist() == hand
    assert numbers[parts["board"]].sum() == 3
    assert numbers[parts["chips_put_in"]][:2] * 400 == pytest.approx([35, 36])
    assert "player_1 raises to 37." in env.render()


@pytest.mark.parametrize("game", ["tricks", "ship", "holdem"])
@pytest.mark.parametrize("wrong", [99, -1, None, "dance", 0.5])
def test_an_illegal_action_pays_less_than_any_legal_one(game, wrong):
    env = rl.env(game)
    env.reset(seed=1)
    offender = env.agent_selection
    env.step(wrong)
    assert all(env.terminations.values())
    assert env.rewards.pop(offender) < cardtable.load_game(game).score_range()[0]
    assert set(env.rewards.values()) == {0}


@pytest.mark.parametrize(("game", "options"), SETTINGS[1:4])
def test_a_policy_plays_in_a_match_as_in_the_environment(game, options):
    def policy(observation):
        legal = np.flatnonzero(observation["action_mask"])
        return legal[
            int(1000 * observation["observation"] @ np.arange(len(observation["observation"])))
            % len(legal)
        ]

    env, rewards = rl.env(game, **options), {}
    env.reset(seed=5)
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, _, _ = env.last()
        env.step(None if is_over else policy(observation))
    wrapped = type("Wrapped", (rl.PolicyPlayer,), {"act": staticmethod(policy)})
    record = cardtable.play(cardtable.load_game(game, **options), [wrapped] * len(rewards), seed=5)
    assert record.result.scores == tuple(rewards[agent] for agent in env.possible_agents)


@pytest.mark.parametrize(
    ("make", "game", "options", "reason"),
    [
        (rl.env, "two-match", {}, "no learning environment"),
        (rl.env, "tricks", {"bet_sizes": [1]}, "takes no bet_sizes"),
        (rl.env, "holdem", {"bet_sizes": [0]}, "shares of the pot"),
        (rl.env, "tricks", {"render_mode": "rgb_array"}, "render_mode"),
        (rl.parallel_env, "tricks", {}, "played in turns"),
    ],
)
def test_bad_arguments(make, game, options, reason):
    with pytest.raises(ValueError, match=reason):
        make(game, **options)


@pytest.mark.long
def test_the_example_learns_to_beat_random_and_can_be_entered(cli, tmp_path):
    script = shutil.copy(EXAMPLES / "learner.py", tmp_path)
    subprocess.run([sys.executable, script, "4"], check=True, capture_output=True)
    assert (tmp_path / "learner.png").stat().st_size
    bots = script, *["random"] * 3
    learner = cli("match", "tricks", *bots, "--games", 100, "--json").json["players"][0]
    assert learner["faults"] == []
    assert learner["interval"][0] > 13 / 4


class Indexable:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


class Tensor:
    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values)


@pytest.mark.parametrize(
    ("action", "is_legal"),
    [
        (Indexable(1), True),
        (Tensor(1), True),
        (Tensor([[1]]), True),
        (Indexable(99), False),
        (Tensor([1, 1]), False),
        (Tensor(1.5), False),
        (Tensor(True), False),
    ],
)
def test_an_action_in_a_tensor(action, is_legal):
    table = rl.env("holdem")
    table.reset(seed=1)
    agent = table.agent_selection
    table.step(action)
    assert ("illegal" not in table.infos[agent]) == is_legal


def test_a_truncated_agent_steps_with_none():
    table = rl.env("holdem")
    table.reset(seed=1)
    table.unwrapped.truncations[table.agent_selection] = True
    for _ in table.agent_iter(20):
        assert table.last()[1:] == (0, False, True, {})
        table.step(None)
    assert table.agents == []
