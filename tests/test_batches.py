import tracemalloc
from dataclasses import dataclass

import numpy as np
import pytest

import cardtable
from cardtable import CardtableError, load_game, rl
from cardtable.engine.dealer import Dealer
from cardtable.games.tricks.game import Tricks

COMPILED = [
    ("tricks", {}),
    ("tricks", {"players": 5, "trump": "random"}),
    ("tricks", {"players": 5, "trump": "clubs"}),
    ("ship", {"players": 4, "max_rounds": 14}),
    ("ship", {"players": 7, "max_rounds": 30}),
    ("kuhn", {}),
    ("leduc", {}),
    ("holdem", {}),
    ("holdem", {"players": 2, "bet_sizes": (0.25, 0.5, 1, 3, 1e300)}),
    ("holdem", {"players": 2, "stack": (9, 2), "button": 1}),
    ("holdem", {"betting": "pot-limit", "straddles": (4, 8), "stack": 60, "button": 2}),
    ("holdem", {"betting": "fixed-limit", "stack": (3, 7, 11, 14, 40, 40), "cap": 3}),
    ("holdem", {"betting": "fixed-limit", "players": 2, "cap": None, "stack": 30}),
    ("holdem", {"stack": (2, 1, 5, 11, 40, 25), "ante": 3, "dead_money": 1}),
    ("holdem", {"stack": (9, 2, 5, 2, 40, 25), "ante": 3, "ante_trimming": False}),
    ("holdem", {"stack": (30, 3, 21, 13, 8, 25), "big_blind_ante": 2, "posts": (0, 0, 0, 2, 0, 0)}),
    ("holdem", {"bomb_pot": True, "ante": 5, "stack": (4, 20, 20, 7, 31, 50)}),
]
REFEREED = [("holdem", {"mucking": True}), ("holdem", {"stack": 10**9}), ("draw", {"players": 2})]


def finished_games(batch, steps, rng):
    """Each with its record, what was seen and done at each turn, and its rewards."""
    step, turns = batch.reset(), [[] for _ in range(batch.size)]
    for _ in range(steps):
        # Calls are favoured, so that poker gets to its later streets and its side pots.
        lots = rng.random(step.mask.shape) + 0.3 * (np.arange(step.mask.shape[1]) == 1)
        actions = (lots * step.mask).argmax(axis=1)
        for number, own in enumerate(turns):
            seen = step.observation[number].copy(), step.mask[number].copy()
            own.append((step.seat[number], *seen, actions[number]))
        step = batch.step(actions)
        assert not step.rewards[~step.done].any()
        for number in np.flatnonzero(step.done):
            yield batch.record(number), turns[number], step.rewards[number], step.won[number]
            turns[number] = []


@pytest.mark.parametrize(("name", "options"), COMPILED + REFEREED, ids=str)
def test_a_batch_equals_the_environment_move_for_move(name, options, monkeypatch):
    batch, env, games = rl.batch(name, 10, seed=1, **options), rl.env(name, **options), 0
    assert batch.is_compiled == ((name, options) in COMPILED)
    for record, turns, rewards, won in finished_games(batch, 220, np.random.default_rng(1)):
        same_deal = Dealer.repeating(record.dealer)
        monkeypatch.setattr("cardtable.rl.episodes.SeededDealer", lambda *_, d=same_deal: d)
        env.reset()
        for seat, observation, mask, action in turns:
            seen = env.last()[0]
            assert env.agent_selection == f"player_{seat}"
            assert np.array_equal(seen["observation"], observation)
            assert np.array_equal(seen["action_mask"], mask)
            env.step(action)
        assert list(env.rewards.values()) == rewards.tolist()
        assert [info["won"] for info in env.infos.values()] == won.tolist()
        games += 1
    assert games >= 10


def test_a_ship_sails_in_a_batch():
    batch = rl.batch("ship", 50, seed=1)
    step = batch.reset()
    while not step.done.any():
        suits = np.tile(step.observation[:, batch.parts["suits"]], 13)
        step = batch.step(np.where(step.mask, suits, 9).argmin(axis=1))
    number = step.done.argmax()
    assert step.rewards[number].tolist() == list(batch.record(number).result.scores)
    assert step.won[number].any()


def test_records_replay(cli, tmp_path):
    lines = []
    for name in "tricks", "holdem", "leduc", "razz":
        games = finished_games(rl.batch(name, 3, seed=2), 60, np.random.default_rng(1))
        lines += [record.to_json() for record, *_ in games]
    (file := tmp_path / "batch.jsonl").write_text("\n".join(lines))
    assert f"{len(lines)} agreed, 0 skipped, 0 problems" in cli("replay", file).out


def played(batch, steps=30, **reset):
    step = batch.reset(**reset)
    for _ in range(steps):
        step = batch.step(batch.random_actions())
    return [array.tolist() for array in step]


@pytest.mark.parametrize(("name", "size"), [("leduc", 5000), ("razz", 4)])
def test_a_seed_gives_the_same_games_whatever_the_threads(name, size):
    one, three = (rl.batch(name, size, seed=7, workers=workers) for workers in (1, 3))
    first = played(one)
    assert first == played(three) != played(one)
    assert first == played(one, seed=7) != played(one, seed=8)


def test_deals_and_random_actions_are_even():
    batch = rl.batch("tricks", 20_000, seed=1)
    step = batch.reset()
    assert step.mask.mean(axis=0) == pytest.approx([0.25] * 52, abs=0.014)
    assert np.bincount(step.seat) == pytest.approx([5000] * 4, abs=250)
    assert np.bincount(batch.random_actions()) == pytest.approx([20_000 / 52] * 52, abs=85)


@pytest.mark.parametrize("name", ["leduc", "razz"])
@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1, 1, 0], "game 2 of the batch cannot take action 0, only 1, 2"),
        ([1, -1, 1], "game 1 of the batch cannot take action -1"),
        (np.array([1, 2**63 + 1, 1], np.uint64), "game 1 .* action 9223372036854775809"),
        ([65, 1, 1], "game 0 "),
        ([1, 1], r"shape \(3,\), not \(2,\), so game 2 has none"),
        ([[1], [1], [1]], r"not \(3, 1\)"),
        ([1, [1, 2], 1], "no array of numbers"),
        ([1.0, 1.0, 1.0], "whole numbers, not float64"),
        ([True] * 3, "whole numbers, not bool"),
    ],
)
def test_wrong_actions_change_nothing(name, actions, message):
    batch, twin = (rl.batch(name, 3, seed=1) for _ in range(2))
    batch.reset().mask.fill(1)  # The arrays are the user's to spoil.
    twin.reset()
    with pytest.raises(CardtableError, match=message):
        batch.step(actions)
    for ours, theirs in zip(batch.step([1, 1, 1]), twin.step([1, 1, 1]), strict=True):
        assert np.array_equal(ours, theirs)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.batch("leduc", 2).step([1, 1]), r"call reset\(\)"),
        (lambda: rl.batch("leduc", 2).record(1), "game 1 of the batch has not ended"),
        (lambda: rl.batch("razz", 2).record(2), "from 0 to 1"),
        (lambda: rl.batch("leduc", 0), "size"),
        (lambda: rl.batch("tricks", 10**8, players=52), "needs .* of memory"),
        (lambda: rl.batch("holdem", 2, players=2, stack=1), "nobody ever has a choice"),
        (lambda: rl.batch("two-match", 2), "no learning environment"),
    ],
)
def test_misuse_is_named(call, message):
    with pytest.raises(CardtableError, match=message):
        call()


def test_a_subclass_is_played_by_its_own_rules():
    @dataclass(frozen=True, kw_only=True)
    class Own(Tricks):
        pass

    assert not rl.batch(Own(), 1).is_compiled


def test_stepping_takes_no_more_memory():
    batch = rl.batch("holdem", 500, seed=1)
    played(batch, 1)
    tracemalloc.start()
    for _ in range(200):
        batch.step(batch.random_actions())
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 100_000


class Highest(rl.PolicyPlayer):
    def act(self, observation):
        return np.flatnonzero(observation["action_mask"])[-1]


class HighestOfMany(rl.PolicyPlayer):
    rows = None

    def act_many(self, observations):
        masks = observations["action_mask"]
        self.rows.append(len(masks))
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


@pytest.mark.parametrize("name", ["leduc", "holdem"])
def test_a_match_asks_for_many_moves_at_once_and_plays_the_same_games(name, monkeypatch):
    monkeypatch.setattr(HighestOfMany, "rows", [])
    game = load_game(name, players=2)
    one, many = (
        cardtable.match(game, [kind, "heuristic"], games=900, seed=1).players
        for kind in (Highest, HighestOfMany)
    )
    assert (one[0].mean_score, one[0].interval, one[1]) == (
        many[0].mean_score,
        many[0].interval,
        many[1],
    )
    assert max(HighestOfMany.rows) == 10
    assert cardtable.play(game, [HighestOfMany, "random"]).result


@pytest.mark.parametrize(
    ("answer", "kind", "message"),
    [
        (lambda rows: [0] * rows, "illegal", "action 0, which the mask rules out"),
        (lambda rows: [1] * (rows + 1), "illegal", "as the actions for"),
        (lambda rows: 1 / 0, "crash", "ZeroDivisionError"),
    ],
)
def test_faults_in_many_moves_are_charged(answer, kind, message):
    class Faulty(rl.PolicyPlayer):
        def act_many(self, observations):
            return answer(len(observations["action_mask"]))

    standings = cardtable.match(load_game("kuhn"), [Faulty, "random"], games=40, seed=1)
    (faults,) = standings.players[0].faults
    assert (faults.kind, standings.players[1].faults) == (kind, [])
    assert message in faults.message
