import json
import zipfile
from functools import cache

import numpy as np
import pytest

from cardtable import CardtableError, parse_cards
from cardtable.poker import Range, equity, evaluate, open_solution, solve_spot
from cardtable.poker.ranges.starting_hands import COMBINATIONS
from cardtable.poker.solver import spot as spots
from cardtable.poker.solver.solution import Solution
from tests.support import CASES, ROOT, act, dealt

KNOWN = json.loads((CASES / "spots.json").read_text())["spots"]
# Spades and clubs are alike here, until one of them comes.
SMALL = {
    "ranges": ["AA,JTs:0.5,54s", "KK:0.7,AQs,98s"],
    "board": "Qh9d3h3d",
    "pot": 30,
    "stack": 70,
    "bets": "50%; river: 100%",
    "raises": "all-in",
}


def arguments(case):
    return {key: case[key] for key in SMALL}


@cache
def small(**changes):
    return solve_spot(**SMALL | {"accuracy": 0.01} | changes)


@pytest.mark.parametrize(
    "case", [case for case in KNOWN if case["name"] != "three-bet-flop"], ids=lambda c: c["name"]
)
def test_the_values_that_another_solver_found(case):
    accuracy = 0.002 if case["name"].endswith("flop") else 0.0005
    solution = solve_spot(**arguments(case), accuracy=accuracy, workers=1)
    first, second = solution.players
    assert solution.exploitability <= accuracy
    assert first.ev == pytest.approx(case["ev"], abs=0.001 * case["pot"])
    assert first.ev + second.ev == pytest.approx(case["pot"], abs=0.001)
    assert first.equity == pytest.approx(case["equity"], abs=2e-6)


@pytest.mark.parametrize("case", KNOWN[3:], ids=lambda case: case["name"])
def test_the_tree_is_no_larger_than_that_solvers(case):
    spot = spots.read_spot(**arguments(case), rake=0, rake_cap=None)
    assert spot.solver().memory() / 2**20 <= case["megabytes"]


class Plainly:
    """Values by going through every pair of hands and every real card."""

    def __init__(self, solution, rake=lambda pot: 0):
        self.root, self.rake = solution, rake
        board = set(solution.board)
        self.ranges = [
            {hand: w for hand, w in Range(each.range).items() if not board & {*hand}}
            for each in solution.players
        ]
        self.meets = np.array([[not {*a} & {*b} for b in self.ranges[1]] for a in self.ranges[0]])
        self.numbers = [[*map(COMBINATIONS.index, hands)] for hands in self.ranges]
        self.weights = [np.array([*each.values()]) for each in self.ranges]

    def value(self, player, best):
        values = self.values(self.root, player, self.weights[1 - player], best, (0, 0))
        return self.weights[player] @ values / (self.weights[0] @ self.meets @ self.weights[1])

    def values(self, point, player, reach, best, paid):
        if point.cards:
            total = 0
            for card in point.cards:
                own, other = ([card not in h for h in self.ranges[p]] for p in (player, 1 - player))
                total += own * self.values(point.after(card), player, reach * other, best, paid)
            return total / (len(point.cards) - 4)
        if point.player is None:
            return self.payoffs(point, player, paid) @ reach
        mixes, values = self.mixes(point), []
        for name, mix in zip(point._action_names, mixes, strict=True):
            after, more = point.after(name), list(paid)
            more[point.player] += after.pot - point.pot
            taken = reach if point.player == player else reach * mix
            values.append(self.values(after, player, taken, best, more))
        if point.player != player:
            return sum(values)
        return np.max(values, axis=0) if best else (mixes * values).sum(axis=0)

    def mixes(self, point):
        return point._strategy[:, self.numbers[point.player]]

    def payoffs(self, point, player, paid):
        pot = self.root.pot + 2 * min(paid)
        if paid[0] != paid[1]:
            first_share = float(paid[0] > paid[1])
        else:
            first, second = (strengths(point.board, tuple(hands)) for hands in self.ranges)
            first_share = (np.sign(first[:, None] - second) + 1) / 2
        share = 1 - first_share if player else first_share
        won = self.meets * (share * (pot - self.rake(pot)) - min(paid))
        return won.T if player else won


@cache
def strengths(board, hands):
    return np.array([0 if {*h} & {*board} else evaluate([*board, *h]) for h in hands])


@pytest.mark.parametrize("rake", [0, 0.1])
def test_values_and_best_responses_agree_with_plain_enumeration(rake):
    solution = small(rake=rake, rake_cap=8 if rake else None)
    assert len(solution._solver.dealings[1].cards) < 48
    plainly = Plainly(solution, lambda pot: min(rake * pot, 8))
    values = [plainly.value(player, best=False) for player in range(2)]
    gains = [plainly.value(player, best=True) - values[player] for player in range(2)]
    assert [each.ev for each in solution.players] == pytest.approx(values, abs=1e-3)
    assert solution.exploitability == pytest.approx(sum(gains) / 2 / 30, abs=2e-5)
    assert (sum(values) < 26) == bool(rake)


def test_a_flop_with_suits_alike_has_the_value_of_one_without():
    given = {"board": "Th8h2h", "pot": 10, "stack": 20, "bets": "all-in", "accuracy": 0.0005}
    alike = solve_spot(["AA,JTs,A5s", "99,KQo"], **given)
    apart = solve_spot(["AA,JTs,A5s,7c3c:1e-9,7d4d:1e-9", "99,KQo"], **given)
    assert len(alike._solver.dealings[2].cards) < len(apart._solver.dealings[2].cards) / 3
    for line in "", "check check 5s", "check check Ad check check Kc", "check check Ac bet":
        for one, other in zip(alike.after(line).players, apart.after(line).players, strict=True):
            assert one.ev == pytest.approx(other.ev, abs=0.1)


@pytest.mark.parametrize("line", ["", "check bet 15", "check check Js", "bet call 8c check bet"])
def test_each_point_adds_up_and_its_equities_are_those_of_its_ranges(line):
    point = small().after(line)
    assert sum(each.ev for each in point.players) == pytest.approx(point.pot, abs=0.01)
    assert sum(each.frequency for each in point.actions) == pytest.approx(1)
    other = point._weights[1 - point.player]
    text = ",".join(
        f"{a}{b}:{w / other.max():.9f}"
        for (a, b), w in zip(COMBINATIONS, other, strict=True)
        if w > 1e-8 * other.max()
    )
    for hand in point.hands[::4]:
        assert not {*parse_cards(hand.hand)} & {*point.board}
        expected = equity([hand.hand, text], point.board).players[0].equity
        assert hand.equity == pytest.approx(expected, abs=1e-4)


def test_the_betting_is_the_referees_and_rounds_halves_up():
    solution = solve_spot(
        ["AA", "KK"],
        "2c7d9hTs3s",
        pot=10,
        stack=45,
        bets="1%,25%,9000%",
        raises="1.1x,2.5x,50%",
        accuracy=0.4,
    )
    assert [each.action for each in solution.actions] == ["check", "bet 1", "bet 3", "bet 45"]
    facing = solution.after("bet 3")
    assert [each.action for each in facing.actions][2:] == ["raise 6", "raise 8", "raise 11"]
    assert [a.action for a in facing.after("raise 11").actions][2:] == [
        "raise 19",
        "raise 27",
        "raise 28",
    ]
    referee, point = dealt("holdem", players=2, stack=50, big_blind=1, small_blind=1), solution
    act(referee, "raise 5", "call", *["check"] * 4)
    while raises := [each.action for each in point.actions if each.action[-1].isdigit()]:
        (choices,) = referee.waiting.values()
        totals = [int(action.split()[1]) for action in raises]
        assert set(totals) <= set(choices.amounts)
        assert (totals[0], point.pot) == (choices.amounts[0], referee.view(None).pot)
        act(referee, raises[1 % len(raises)])
        point = point.after(raises[1 % len(raises)])
    assert point.pot > 70


def test_sizes_for_each_street_and_player():
    solution = small(bets=("river=200%", "OOP turn: none", "ip: 10%, pot"), accuracy=0.3)

    def actions(line):
        return [each.action for each in solution.after(line).actions]

    assert actions("") == ["check"]
    assert actions("check") == ["check", "bet 3", "bet 30"]
    assert actions("check check 2c") == actions("check check 2c check") == ["check", "bet 60"]


def test_threads_change_nothing():
    assert small(workers=1).hands == small(workers=3).hands


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ranges": ["AA"]}, "two ranges"),
        ({"ranges": ["AsAh,AsKh", "AsJh,AsTh"]}, "no deal"),
        ({"board": "Qh9d"}, "3, 4 or 5 cards, not 2"),
        ({"board": ""}, "3, 4 or 5 cards, not 0"),
        ({"pot": 5.5}, "whole number"),
        ({"stack": 40_000}, "1,000 times"),
        ({"bets": "3x"}, "no size of bet"),
        ({"bets": [0.5]}, "as text"),
        ({"raises": "0.5x"}, "above 1"),
        ({"bets": "preflop: 50%"}, "no street or player"),
        ({"bets": "1%", "raises": "1.1x,2x,3x", "stack": 30_000}, "limit of 200,000"),
        ({"accuracy": 5}, "0.005 or 0.5%"),
        ({"accuracy": float("nan")}, "must be a number"),
        ({"rake": 5}, "like 5%"),
        ({"rake_cap": 3}, "needs a rake"),
    ],
)
def test_what_cannot_be_solved_is_refused(changes, words):
    with pytest.raises(CardtableError, match=words):
        solve_spot(**SMALL | changes)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bet 16", "only check and bet 15"),
        ("check check call", "a card comes"),
        ("check check Qh", "on the board already"),
        ("bet fold 2c", "the hand is over"),
    ],
)
def test_a_line_that_is_not_in_the_tree(line, words):
    with pytest.raises(CardtableError, match=words):
        small().after(line)


def test_a_tree_that_will_not_fit_is_refused_with_what_to_cut(monkeypatch):
    monkeypatch.setattr(spots, "_USABLE", 1e-9)
    with pytest.raises(CardtableError, match=r"needs [\d.]+ GB.*--raises all-in.*--bets 75%"):
        solve_spot(["random", "random"], "Ks8d4c", pot=100, stack=900)


def test_an_interrupted_attempt_keeps_what_it_has():
    attempt = spots.Attempt(spots.read_spot(**SMALL, rake=0, rake_cap=None), 0.0001, 1)

    def press(iterations, exploitability):
        if iterations == 25:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        attempt.run(press)
    so_far = Solution(attempt.solved())
    assert so_far.iterations == 25
    assert 0.0001 < so_far.exploitability < 0.1


def test_a_saved_solution_opens_the_same(tmp_path):
    small().save(tmp_path / "spot")
    opened = open_solution(tmp_path / "spot")
    for line in "", "check bet call Js check", "check bet call Jc check":
        assert opened.after(line).hands == small().after(line).hands
    assert opened._solver.exploitability() == opened.exploitability == small().exploitability


def test_the_stored_sample_opens_whole():
    opened = open_solution(ROOT / "tests" / "stored" / "spot-1.solution")
    assert opened._solver.exploitability() == pytest.approx(opened.exploitability, abs=1e-5)
    assert opened.exploitability < 0.01


@pytest.mark.parametrize(
    ("member", "change", "words"),
    [
        ("strategy", lambda data: data[:-4], "incomplete"),
        ("strategy", lambda data: data + b"more", "too long"),
        ("strategy", lambda data: b"\xff" * len(data), "incomplete"),
        ("solution.json", lambda data: data.replace(b'"format":1', b'"format":2'), "newer"),
        ("solution.json", lambda data: data.replace(b"0.5,", b"-1,"), "no ranges"),
        ("solution.json", lambda data: data.replace(b"Qh 9d", b"As 9d"), "no ranges"),
        ("solution.json", lambda data: data[:50], "damaged"),
    ],
)
def test_a_damaged_solution_is_refused(tmp_path, member, change, words):
    small().save(tmp_path / "good")
    with zipfile.ZipFile(tmp_path / "good") as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, change(good.read(name)) if name == member else good.read(name))
    with pytest.raises(CardtableError, match=words):
        open_solution(tmp_path / "bad")
