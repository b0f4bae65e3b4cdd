"""Push or fold at a whole table, beside a count of real deals that shares no code with it."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from cardtable import CardtableError
from cardtable.poker import evaluate_many, solve_push_fold
from cardtable.poker.odds.combos import CELL, NUMBER
from cardtable.poker.odds.icm import icm
from cardtable.poker.solver.push_fold import solving

DEALS = 1_000_000


@pytest.fixture(autouse=True)
def _fewer_deals(monkeypatch):
    monkeypatch.setattr(solving, "_DEALS", 300_000)


@cache
def deals():
    cards = np.random.default_rng(1).permuted(
        np.tile(np.arange(52, dtype=np.uint8), (DEALS, 1)), axis=1
    )
    values = np.array(
        [evaluate_many(cards[:, [2 * s, 2 * s + 1, 6, 7, 8, 9, 10]]) for s in range(3)]
    )
    ranks = (values[:, None] > values).sum(axis=1)
    return CELL[NUMBER[cards[:, 0:6:2], cards[:, 1:6:2]]].T, ranks


def paid(stacks, prizes, bounty, all_in, ranks):
    """Half a blind at a time."""
    put = [
        stack if is_in else blind
        for stack, is_in, blind in zip(stacks, all_in, (0, 0.5, 1), strict=True)
    ]
    left, heads = np.subtract(stacks, put), np.zeros((3, 3))
    for level in np.arange(0.5, max(put) + 0.5, 0.5):
        payers = [seat for seat in range(3) if put[seat] >= level]
        best = max((all_in[seat], ranks[seat] * all_in[seat]) for seat in payers)
        winners = [seat for seat in payers if (all_in[seat], ranks[seat] * all_in[seat]) == best]
        left[winners] += 0.5 * len(payers) / len(winners)
        heads[payers] = np.isin(range(3), winners) / len(winners)
    bounties = bounty * heads[left == 0].sum(axis=0)
    if not prizes:
        return left + bounties
    crumbs = np.where(
        left > 0, left, 1e-9 ** (1 + (np.array(stacks)[:, None] < stacks).sum(axis=1))
    )
    return np.array([each.equity for each in icm(crumbs.tolist(), prizes).players]) + bounties


@pytest.mark.parametrize(("prizes", "bounty"), [((), 0), ((50, 30, 20), 0), ((65, 35), 10)])
def test_three_seats_agree_with_a_brute_force_best_response(prizes, bounty):
    stacks, (held, ranks) = [12.0, 8.0, 20.0], deals()
    solved = solve_push_fold(stacks=stacks, prizes=prizes, bounties=[bounty])
    pushes = {
        (d.seat, *d.all_in): np.array([h.frequency for h in d.hands]) for d in solved.decisions
    }
    pushes[2,] = np.ones(169)
    ends = {
        did: np.array(
            [paid(stacks, prizes, bounty, did, order) for order in product(range(3), repeat=3)]
        )
        for did in product((0, 1), repeat=3)
    }
    order, gained, scale = (
        (9 * ranks[0] + 3 * ranks[1] + ranks[2]),
        np.zeros(3),
        2.5 if prizes else 1,
    )

    def chance(did, seat):
        often = pushes[seat, *np.flatnonzero(did[:seat])][held[seat]]
        return often if did[seat] else 1 - often

    for decision in solved.decisions:
        seat, gains = decision.seat, np.zeros(DEALS)
        before = tuple(int(other in decision.all_in) for other in range(seat))
        for did in (each for each in ends if each[:seat] == before):
            weight = np.prod([chance(did, other) for other in range(3) if other != seat], axis=0)
            gains += (2 * did[seat] - 1) * weight * ends[did][order, seat]
        reached = np.prod([np.ones(DEALS), *(chance((*before, 0), s) for s in range(seat))], axis=0)
        by_class, met = (np.bincount(held[seat], each) / DEALS for each in (gains, reached))
        gained[seat] += (np.maximum(by_class, 0) - pushes[seat, *decision.all_in] * by_class).sum()
        assert decision.reached == pytest.approx(met.sum(), abs=0.005)
        ours = np.array([hand.gain for hand in decision.hands])
        assert ours @ met / met.sum() == pytest.approx(by_class.sum() / met.sum(), abs=0.15 * scale)
    assert gained.max() < 0.01 * scale
    assert solved.exploitability < 0.01 * scale


def test_two_stacks_are_exact_and_threads_change_nothing():
    two = solve_push_fold(stacks=[10, 25])
    for ours, even in zip(two.decisions, solve_push_fold(10).decisions, strict=True):
        assert [h.gain for h in ours.hands] == pytest.approx([h.gain for h in even.hands], abs=1e-3)
    assert two.exploitability < 1e-5
    one, both = (solve_push_fold(stacks=[7, 9, 4], workers=n) for n in (1, 2))
    assert one == both


def test_a_seat_that_the_blinds_put_all_in_has_no_decision():
    turns = [(each.seat, each.all_in) for each in solve_push_fold(stacks=[0.8, 0.4, 9]).decisions]
    assert turns == [(0, [])]


@pytest.mark.long
def test_nine_seats_have_every_decision(cli):
    found = cli(
        "solve", "push-fold", "--stacks", *range(8, 17), "--prizes", "50,30,20", "--json"
    ).json
    assert len(found["decisions"]) == 510
    opening = [each["frequency"] for each in found["decisions"] if not each["all_in"]]
    assert opening[0] < 0.2 < 0.4 < opening[-1]
    assert all(
        each["hands"][0]["gain"] > 0 for each in found["decisions"] if len(each["all_in"]) < 2
    )


def test_the_command_lists_ranges_and_shows_one_chart(cli):
    command = "solve", "push-fold", "--stacks", 12, 8, 20
    assert "BB calls BTN and SB" in cli(*command).out
    out = cli(*command, "--line", "all-in, fold", "--hands", "AA").out
    assert out.startswith("BB calls BTN ")
    assert "What going all in gains, in big blinds" in out
    assert cli(*command, "--line", "call").refused("all in or folds")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, "give the stack"),
        ({"stacks": [5]}, "number of players"),
        ({"stacks": [5] * 10}, "number of players"),
        ({"stacks": [5, 0, 5]}, "above 0"),
        ({"stacks": [5, 5, 5], "prizes": [20, 80]}, "fall from first"),
        ({"stacks": [5, 5], "prizes": [20, 20]}, "nothing to play for"),
        ({"stacks": [5, 5, 5], "bounties": [1, 2]}, "one bounty for all, or 3"),
        ({"stacks": [0.2, 0.3]}, "nobody has a decision"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(CardtableError, match=words):
        solve_push_fold(**given)
