"""Random small spots, walked to every kind of point."""

import json
import random
from collections import Counter
from dataclasses import asdict

import numpy as np
import pytest

from cardtable import CardtableError
from cardtable.cards import CARDS, spell
from cardtable.cli.solve.points import print_point
from cardtable.poker import open_solution, solve_spot
from tests.solving.spots import known, names, small

RANGES = ["AA", "KK,72o", "JTs,65s,33", "AKs,QQ:0.3", "T9s,88,A5s"]
SIZES = ["none", "50%", "all-in", "33%,150%", "2e", "oop: none; ip: 75%"]


def random_spot(rng):
    """One range in three is a single hand, which a card can then take away."""
    cards = rng.sample(CARDS, 9)
    ranges = [rng.choice([*RANGES, *[spell(cards[n : n + 2], "")] * 3]) for n in (5, 7)]
    given = {"pot": rng.choice([10, 7.5]), "stack": rng.choice([3, 25, 60])}
    given |= {"bets": rng.choice(SIZES), "raises": rng.choice(["none", "all-in", "3x"])}
    given |= rng.choice(
        [
            {},
            {"rake": 0.05},
            {"stacks": [given["stack"], 80, 30], "prizes": [7, 3]},
            {"locks": {"": {"check": "rest"}}},
        ]
    )
    board = cards[: rng.choice([4, 4, 5])]
    return solve_spot(ranges, board, **given, accuracy=0.01, workers=1), cards[5:]


def check_adds_up(point):
    shown = [*point.players, *point.actions, *point.hands, *point.kinds]
    json.dumps([*map(asdict, shown), point.exploitability_here, point.frequency], allow_nan=False)
    if not point.cursor.is_reached:
        return
    worth = point.cursor.pot_worth
    assert sum(each.equity for each in point.players) == pytest.approx(1, abs=1e-3)
    if point.spot.payouts.is_zero_sum:
        assert sum(each.ev for each in point.players) == pytest.approx(point.pot, abs=2e-3 * worth)
    assert bool(point.hands) == (point.player is not None)
    for hand in point.hands:
        assert sum(hand.frequencies) == pytest.approx(1, abs=1e-5)
        assert np.dot(hand.frequencies, hand.action_evs) == pytest.approx(hand.ev, abs=1e-3 * worth)


def gain_by_the_best_action(point):
    """On average over the hands of the player to act."""
    own = point.holdings[point.player]
    return own.chance @ (point.action_evs.max(axis=0) - own.ev)


@pytest.mark.parametrize("seed", range(12))
def test_no_action_beats_the_mix_by_more_than_the_exploitability_allows(seed):
    solution, _ = random_spot(random.Random(seed))
    points, slack = [solution.cursor], 1e-4 * solution.cursor.pot_worth
    for point in points:  # It grows as it goes.
        points += map(point.play, range(len(point.actions)))
        if point.player is None or not point.is_reached:
            continue
        own = point.holdings[point.player]
        mixed = (point.mix * point.action_evs).sum(axis=0)
        assert mixed[own.listed] == pytest.approx(own.ev[own.listed], abs=10 * slack)
        if point.line or not solution.spot.locks:
            gain = gain_by_the_best_action(point)
            assert gain <= 2 * point.exploitability * point.pot_worth + slack
            assert (
                gain * point.frequency <= 2 * solution.exploitability * points[0].pot_worth + slack
            )


def test_every_kind_of_point_answers(capsys, tmp_path):
    met = Counter()
    for seed in range(60):
        rng = random.Random(seed)
        try:
            point, held = random_spot(rng)
        except CardtableError as error:
            assert "no deal is possible" in str(error)  # noqa: PT017
            continue
        if seed % 4 == 0:
            point.save(tmp_path / "spot")
            point = open_solution(tmp_path / "spot", workers=1)
        while True:
            check_adds_up(point)
            if not point.cards or seed % 10 == 0:
                print_point(point, None)
                assert "nan" not in capsys.readouterr().out
            met[point.cursor.position.ending or "decision"] += 1
            met["empty"] += not point.cursor.is_reached
            met["one hand"] += len(point.hands) == 1
            met["assumed"] += point.range_assumed
            met["again"] += point.solved_again and not point.range_assumed
            steps = names(point) or [rng.choice(held), rng.choice(point.cards or held)]
            if point.player is None and not point.cards:
                break
            if steps[0] == "check" and point.spot.stack > 3 and rng.random() < 0.2:
                steps = ["all-in", "bet 20%"]
            point = point.after(rng.choice(steps))
    assert min(met.values()) >= 5, met
    assert len(met) == 8


def test_a_size_that_the_tree_lacks_is_answered_as_a_tree_with_it_would():
    start = known("polar-river", bets="10%", accuracy=0.001)
    point = start.after("bet 50")
    assert (point.solved_again, start.solved_again, names(start)) == (
        True,
        False,
        ["check", "bet 10"],
    )
    assert point.actions[0].frequency == pytest.approx(1 / 3, abs=0.02)
    assert point.frequency == pytest.approx(2 / 3, abs=0.02)


def test_after_an_action_that_is_never_taken_the_range_is_assumed_and_balanced():
    point = known("wide-river", locks={"": {"check": "rest"}}).after("bet 150")
    assert (point.frequency, point.range_assumed, point.is_rough) == (0, True, False)
    assert 0.25 < point.actions[0].frequency < 0.75
    assert 0.5 < point.players[0].equity < 0.9


def test_a_rare_line_is_solved_again_and_a_common_one_is_not():
    solution, sharpened = small(stack=300, raises="3x", bets="50%,100%"), 0
    lines = [solution.cursor]
    for raw in lines:  # It grows as it goes.
        lines += map(raw.play, range(len(raw.actions)))
        point = solution.after(*raw.line)
        if raw.frequency > 0.02:
            assert not point.solved_again
        elif raw.exploitability > solution.rough_above:
            assert point.solved_again
            assert point.exploitability_here <= solution.rough_above
            sharpened += 1
    assert sharpened > 2
