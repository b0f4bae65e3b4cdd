import numpy as np
import pytest

from cardtable import CardtableError
from cardtable.poker import Range, solve_spot
from tests.solving.spots import CASES, KNOWN, Plainly, frequencies, known, small, solve_small


@pytest.mark.parametrize("case", CASES["locked"], ids=lambda case: case["spot"])
def test_the_values_that_another_solver_found_with_locks(case):
    spot, solution = KNOWN[case["spot"]], known(case["spot"], locks=case["locks"], accuracy=0.0005)
    within = 0.001 * spot["pot"]
    assert solution.players[0].ev == pytest.approx(case["ev"], abs=within)
    assert solution.changes.gains[0] == pytest.approx(case["ev"] - spot["ev"], abs=within)
    assert solution.unlocked.players[0].ev == pytest.approx(spot["ev"], abs=within)


def test_exploitability_is_among_what_is_left_free():
    locks = {
        "bet 15": {"fold": "98s,AsQs:0.5", "call": "rest"},
        "check check any": {"bet": 0.8, "check": "rest"},
        "check check Js": {"check": "rest"},
    }
    solution = solve_small(locks=locks)

    def is_locked(line):
        return line == ("bet 15",) or (len(line) == 3 and line[:2] == ("check", "check"))

    def pay(player, paid, share):
        return share * (30 + 2 * paid) - paid

    plainly, freely = Plainly(solution, pay, is_locked), Plainly(solution, pay)
    best = sum(plainly.value(player, best=True) for player in range(2))
    assert solution.exploitability == pytest.approx((best - 30) / 2 / 30, abs=5e-5)
    assert freely.value(1, best=True) > plainly.value(1, best=True) + 1
    folds = {each.hand: each.frequencies[0] for each in solution.after("bet 15").hands}
    assert (folds["AsQs"], folds["AcQc"], folds["9s8s"]) == (0.5, 0, 1)
    bets = {c: solution.after("check check", c).actions[1].frequency for c in ("Js", "Jc", "2h")}
    assert bets == pytest.approx({"Js": 0, "Jc": 0.8, "2h": 0.8}, abs=0.001)


def test_hands_that_a_lock_does_not_place_choose_among_the_other_actions():
    point = known("wide-river", locks={"bet 66": {"raise": "22"}}, line="bet 66")
    raises = {each.hand[::2] for each in point.hands if each.frequencies[2]}
    assert raises == {"22"}
    by_kind = {each.kind: each.frequencies for each in point.kinds}
    assert by_kind["straight"][1] > 0.99
    assert by_kind["high_card"][0] > 0.5


@pytest.mark.parametrize("share", [0.1, 0.7])
def test_a_share_moves_the_marginal_hands_first(share):
    point = known("wide-river", locks={"bet 66": {"fold": share}}, line="bet 66")
    assert point.actions[0].frequency == pytest.approx(share, abs=0.001)
    were = point.unlocked.hands
    gains = np.array([max(each.action_evs[1:]) for each in were])  # By playing on.
    folds = np.array([each.frequencies[0] for each in point.hands])
    assert gains[folds > 0.9].max() < gains[folds < 0.1].min() + 5
    assert gains.max() > gains.min() + 200
    assert {each.hand for each in point.changes.hands} < {each.hand for each in were}
    assert point.before.before is None
    assert point.before.changes.gains[0] > 0


def test_shares_hold_though_the_ranges_that_get_there_shift():
    locks = ["bet 66 = 30%", "check, bet 150: fold = 0.7; call = 20%; raise = rest"]
    start = known("wide-river", locks=locks)
    assert frequencies(start)["bet 66"] == pytest.approx(0.3, abs=0.001)
    facing = list(frequencies(start.after("check, bet 150")).values())
    assert facing == pytest.approx([0.7, 0.2, 0.1], abs=0.001)


def test_a_lock_holds_where_a_point_is_solved_again(tmp_path):
    solution = solve_small(locks={"": {"check": "rest"}, "bet call any": {"bet": "rest"}})
    river = solution.after("bet call 2c")
    assert river.solved_again
    assert river.actions[1].frequency == pytest.approx(1)


def test_a_solution_can_be_locked_afterwards():
    locked = small().after("bet 15").locked({"bet 15": {"call": Range("15%"), "fold": "rest"}})
    calls = {each.hand[::2] for each in locked.hands if each.frequencies[1]}
    assert calls == {"KK", "AQ"}
    assert locked.unlocked.hands == small().after("bet 15").hands


@pytest.mark.parametrize(
    ("locks", "words"),
    [
        ({"bet 16": {"call": "rest"}}, "only check and bet 15"),
        ({"bet 15": {"check": "rest"}}, "only fold, call and raise 70"),
        ({"bet call": {"check": "rest"}}, "add a card, or any"),
        ({"bet fold": {"check": "rest"}}, "nobody is to act"),
        ({"": {"bet": "KK"}}, "OOP is to act, and has no hand of 'KK'"),
        ({"": {"bet": "AA", "check": "AA:0.5,54s"}}, "more than one action"),
        ({"": {"bet": "AA", "check": "54s"}}, "left with no action"),
        ({"": {"bet": 0.6, "check": "60%"}}, "120%"),
        ({"": {"bet": 60}}, "like 40%"),
        ({"": {"bet": "rest", "check": "rest"}}, "only one action"),
        ({"": {"bet": 0.5, "bet 15": 0.2}}, "twice"),
        ({"": "bet"}, "write locks like"),
        (["bet = 10%", "start: check = rest"], "locked twice"),
        ("bet 15: call", "is no lock"),
        ('{"": {"bet"', "not JSON"),
    ],
)
def test_a_lock_that_cannot_hold_is_refused(locks, words):
    with pytest.raises(CardtableError, match=words):
        solve_small(locks=locks)


def test_an_action_that_a_lock_never_takes_meets_the_best_reply_to_the_whole_range():
    spot = {"pot": 100, "stack": 100, "bets": "100%", "locks": {"": {"check": "rest"}}}
    hands = {each.hand: each for each in solve_spot(["AA,33", "QQ"], "Kd8s7h2c2d", **spot).hands}
    # Half of those bets would be bluffs, so the queens call.
    assert hands["AsAh"].action_evs == pytest.approx([100, 200], abs=1)
    assert hands["3s3h"].action_evs == pytest.approx([0, -100], abs=1)
