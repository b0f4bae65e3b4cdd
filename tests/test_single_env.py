import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from cardtable import CardtableError, Player, load_game, play, rl


def episode(env, **reset):
    _, info = env.reset(**reset)
    is_over = False
    while not is_over:
        assert np.array_equal(env.action_masks(), info["action_mask"])
        _, reward, is_over, _, info = env.step(info["action_mask"].argmax())
    return reward, info


class Lowest(rl.PolicyPlayer):
    def act(self, observation):
        return observation["action_mask"].argmax()


@pytest.mark.parametrize("name", ["tricks", "ship", "holdem", "leduc", "draw"])
def test_gymnasium_accepts_it(name):
    check_env(rl.single_env(name, "heuristic"), skip_render_check=True)


def test_an_episode_is_the_game_that_play_would_give():
    game = load_game("tricks", players=3)
    for seat in range(3):
        env, players = rl.single_env(game, ["heuristic", Lowest], seat=seat), [Lowest] * 3
        players[(seat + 1) % 3] = "heuristic"
        result = play(game, players, seed=5).result
        reward, info = episode(env, seed=5)
        assert (reward, info["won"]) == (result.scores[seat], seat in result.winners)


def test_the_learner_takes_each_seat_in_turn():
    env = rl.single_env("kuhn", "random")
    first = [env.reset(seed=None if number else 1)[0][env.parts["first"]] for number in range(4)]
    assert np.argmax(first, axis=1).tolist() == [0, 1, 0, 1]


def test_a_bot_from_a_file_plays_on_after_a_game_is_left(write):
    bot = """
        from cardtable import Player

        class Counting(Player):
            open = 0

            def observe(self, event):
                self.open += (event.kind == "start") - (event.kind == "end")

            def choose(self, view, choices):
                assert self.open == 1
                return choices[0]
    """
    with rl.single_env("tricks", write("bot.py", bot), players=2) as env:
        env.reset(seed=1)
        _, reward, is_over, _, info = env.step(env.action_masks().argmin())
        assert (reward, is_over, info["illegal"]) == (-1, True, True)
        assert "won" in episode(env)[1]
        assert "won" in episode(env)[1]


def test_an_opponents_error_is_raised():
    class Broken(Player):
        def choose(self, view, choices):
            raise KeyError("oh")

    with pytest.raises(KeyError):
        episode(rl.single_env("kuhn", Broken))


def test_misuse_is_named():
    with pytest.raises(CardtableError, match="a list of 3, not 2"):
        rl.single_env("tricks", ["random", "random"])
    with pytest.raises(CardtableError, match="heuristc"):
        rl.single_env("tricks", "heuristc")
    with pytest.raises(CardtableError, match="call reset"):
        rl.single_env("tricks", "random").step(0)


def test_a_vector_always_has_a_legal_action():
    envs, ended = rl.vector_env("holdem", "heuristic", 4, players=3), 0
    observations, info = envs.reset(seed=1)
    for _ in range(30):
        assert info["action_mask"][:, 1].all()
        observations, _, is_over, _, info = envs.step(np.ones(4, int))
        ended += is_over.sum()
    assert ended > 8
    assert observations in envs.observation_space


@pytest.mark.parametrize("wrapper", ["NormalizeObservation", "FlattenObservation"])
def test_gymnasiums_vector_wrappers_work(wrapper):
    from gymnasium.wrappers import vector

    inner = rl.vector_env("tricks", "random", 2, players=4)
    envs = vector.RecordEpisodeStatistics(getattr(vector, wrapper)(inner))
    observations, info = envs.reset(seed=1)
    for _ in range(13 + 1 + 13):
        observations, _, is_over, _, info = envs.step(info["action_mask"].argmax(axis=1))
    assert is_over.all()
    assert list(info["episode"]["l"]) == [13, 13]
    assert observations in envs.observation_space


def test_a_vector_can_start_the_next_game_in_the_same_step():
    envs = rl.vector_env("tricks", "random", 1, players=4, autoreset_mode="SameStep")
    _, info = envs.reset(seed=1)
    for _ in range(2 * 13):
        _, _, is_over, _, info = envs.step(info["action_mask"].argmax(axis=1))
    assert is_over.all()
    assert "final_obs" in info
