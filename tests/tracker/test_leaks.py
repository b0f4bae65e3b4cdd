"""Leaks, in hands where the right answer is known."""

import numpy as np
import pytest

import cardtable
from cardtable.poker import solve_preflop
from cardtable.tracker.leaks.ranking import LeakSums
from cardtable.tracker.leaks.sampling import ReviewOrder
from cardtable.tracker.leaks.situations import Situation
from tests.tracker import planted

RIVER = Situation("river", "facing-bet")


def test_folding_aces_costs_what_the_chart_says_they_are_worth(cli, write):
    chart = solve_preflop(line="rake=0.05 rake-cap=3: fold, fold, fold")
    (aces,) = [hand for hand in chart.hands if hand.hand == "AA"]
    path = write("a.txt", planted.folds_aces(10, 50))
    (found,) = cli("stats", path, "--leaks", "--json").json["leaks"]
    (leak,) = found["ranked"]
    assert (leak["title"], leak["better"]) == ("Folding on the button when first in", "raise")
    assert (leak["mistakes"], leak["decisions"], found["compared"]) == (10, 50, 50)
    assert leak["bb_per_100"] == pytest.approx(100 * 10 / 50 * max(aces.action_evs), rel=0.01)
    assert 0 < leak["interval"][0] < leak["bb_per_100"] < leak["interval"][1]
    assert sorted(leak["costliest"]) == [f"RC{number}" for number in range(10)]
    assert "10 of 50" in cli("stats", path, "--leaks").out


@pytest.mark.parametrize(("times", "hands"), [(0, 50), (4, 50), (20, 29)])
def test_nothing_is_said_of_too_few_mistakes_or_decisions(write, times, hands):
    (found,) = cardtable.stats(write("a.txt", planted.folds_aces(times, hands)), leaks=True).leaks
    assert (found.compared, found.ranked) == (hands, [])


def test_nothing_is_said_of_a_player_whose_cards_are_not_known(cli, write):
    ran = cli("stats", write("a.txt", planted.folds_aces(10, 50)), "--pool", "--leaks")
    assert "for a player whose cards are known" in ran.out


def test_nothing_is_said_where_one_hand_makes_the_loss():
    sums = LeakSums("reviews", 100)
    for loss in [90, 1, 1, 1, 1, *[0] * 40]:
        sums.add(RIVER, "call", "fold", loss, 1)
    assert [*sums.leaks()] == []


def test_reviews_are_kept_and_taken_up_again_and_make_a_leak(cli, write, monkeypatch):
    monkeypatch.setattr("cardtable.records.holdem_review.TO_REVIEW", planted.LITTLE_EFFORT)
    monkeypatch.setattr("cardtable.records.holdem_review.shares_held", lambda *_: {})  # It is slow.
    royals = "".join(map(planted.folds_a_royal_flush, range(100, 130)))
    cli("import", file := write("a.txt", royals + planted.folds_aces(0, 30)))

    def after_the_flop():
        (found,) = cardtable.stats(leaks=True).leaks
        return found.reviewed, {e.key: e.bb_per_100 for e in found.ranked if e.source == "reviews"}

    cli("replay", "--hand", "RC100", "--review", "--range", "btn=AA")
    assert after_the_flop() == (0, {})
    assert cli("replay", "--hand", "RC100", "--review").status == 0
    assert "Of 30 hands played after it, 10 have a review" in cli("stats", "--review", "9").out
    assert "import the hands" in cli("stats", file, "--review", "9").err
    assert cli("stats", "--review", "100").status == 0
    reviewed, rates = after_the_flop()
    assert reviewed == 30
    assert rates["river.facing-bet.fold"] == pytest.approx(100 * planted.ROYAL_POT / 2, rel=0.01)


def played(seed, hands=2000):
    """Keys, results and losses. As at the table, a few big pots hold much of the loss."""
    rng = np.random.default_rng(seed)
    results = np.minimum(3 * rng.lognormal(0, 1.2, hands), 100)
    losses = (rng.random(hands) < 0.25) * (0.3 + results * rng.random(hands) / 4)
    return np.arange(1, hands + 1), results, losses


def test_the_interval_of_a_tenth_of_the_hands_holds_the_loss_in_all():
    ratios, held = [], []
    for seed in range(200):
        keys, results, losses = played(seed)
        order, is_reviewed = ReviewOrder(keys, results), np.zeros(len(keys), bool)
        is_reviewed[order.waiting(is_reviewed)[:200]] = True
        sums = LeakSums("reviews", len(keys))
        for row, weight in order.sample(is_reviewed, [len(keys)])[1].items():
            sums.add(RIVER, "call", "fold", losses[row], weight)
        (leak,), truth = sums.leaks(), 100 * losses.mean()
        ratios.append(leak.bb_per_100 / truth)
        held.append(leak.interval[0] < truth < leak.interval[1])
    assert np.mean(ratios) == pytest.approx(1, abs=0.03)
    assert np.mean(held) >= 0.93


def test_hands_that_were_reviewed_for_looking_bad_sway_nothing():
    keys, results, losses = played(1)
    order, is_reviewed = ReviewOrder(keys, results), np.zeros(len(keys), bool)
    is_reviewed[order.waiting(is_reviewed)[:100]] = True
    fair = order.sample(is_reviewed, [2000])[1]
    with_the_worst = order.sample(is_reviewed | (losses > 0), [2000])[1]
    assert len(fair) <= len(with_the_worst) < len(fair) + 5


def test_hands_that_are_imported_later_leave_the_sample_as_it_was():
    keys, results, _ = played(2)
    earlier, is_reviewed = ReviewOrder(keys[:1000], results[:1000]), np.zeros(2000, bool)
    is_reviewed[earlier.waiting(is_reviewed[:1000])[:100]] = True
    before = earlier.sample(is_reviewed[:1000], [1000])
    assert ReviewOrder(keys, results).sample(is_reviewed, [1000, 2000]) == before
