"""Advice in hold'em, which comes from the solver."""

import re

import numpy as np
import pytest

from cardtable import CardtableError, advise
from cardtable.cards import parse_cards
from cardtable.games.poker.advice.outlooks import outlooks_on
from cardtable.poker import Range, equity, solve_preflop
from cardtable.poker.odds.combos import number_of
from cardtable.poker.solver.narrowing import likelihoods
from cardtable.poker.solver.traversal.cfr import Solver
from cardtable.poker.solver.traversal.runouts import FewRunouts
from cardtable.poker.solver.tree.betting import FLOP, BetState, BetTree
from cardtable.poker.solver.tree.payouts import SpotPayouts
from cardtable.search.advice import advisor_for
from tests.games.poker.support import TO_THE_RIVER, by_class, heads_up, turn_in
from tests.support import act, dealt


def advice_in(referee):
    return advise(referee.game, *turn_in(referee))


def by_action(referee):
    return {str(each.action): each for each in advice_in(referee)}


def test_it_bets_the_nuts():
    best = advice_in(heads_up("As Ad", "Ah Kh", "Qh Jh Th 4s 9c", *TO_THE_RIVER, "check"))[0]
    assert best.action.kind == "raise"
    assert "100% equity" in best.reason


def test_a_call_on_the_river_is_worth_its_equity_less_its_price():
    advice = by_action(
        heads_up("2c 3d", "As Ad", "Qh Jh 9h Ks 7c", *TO_THE_RIVER, "check", "raise 2")
    )
    found = re.fullmatch(r"never played, (\d+)% equity, a call needs 25%", advice["call"].reason)
    assert advice["fold"].estimate == 0
    assert advice["call"].estimate == pytest.approx(8 * int(found[1]) / 100 - 2, abs=0.1)


def test_a_short_stack_counts_only_the_chips_that_it_can_win():
    call = advice_in(heads_up("As Ad", "Kc Kd", "", "raise 200", stack=(10, 200)))[0]
    assert "a call needs 40%" in call.reason
    assert 0.8 * 20 - 8 < call.estimate < 0.9 * 20 - 8


@pytest.mark.parametrize(
    ("hand", "stacks", "action"),
    [
        ("Ac 8d", (20, 20), "call"),
        ("Kc 9d", (20, 200), "call"),
        ("3c 3d", (200, 20), "call"),
        ("9c 5d", (20, 20), "fold"),
        ("Kc 9d", (200, 200), "fold"),
    ],
)
def test_a_short_stack_shoves_far_more_hands_than_a_deep_one(hand, stacks, action):
    referee = heads_up(hand, "Qs Qh", "", "all in", stack=stacks)
    assert str(advice_in(referee)[0].action) == action


def test_a_shove_from_early_at_a_full_table_is_stronger():
    top = "2c Kc 2d 3c 3d 4c 4d 5c 5d 6c 9d"
    referee = dealt("holdem", top, players=9, stack=20)
    act(referee, "all in", *["fold"] * 7)
    assert str(advice_in(referee)[0].action) == "fold"


def test_a_hand_that_opens_on_the_button_folds_under_the_gun():
    early = dealt("holdem", "2c 2d Ah 3c 3d 4c 4d 5c 5d 6c 6d 7s", players=9)
    late = dealt("holdem", "2c 2d 5d 3c 3d 4c 4d 5c Ah 6c 6d 8c 8d 9c 9d Tc Td 7s", players=9)
    act(late, *["fold"] * 6)
    assert turn_in(early)[0].hand == turn_in(late)[0].hand
    assert [advice_in(each)[0].action.kind for each in (early, late)] == ["fold", "raise"]


def test_it_never_mucks():
    referee = heads_up("2c 3d", "As Ad", "", *TO_THE_RIVER, "check", "check", mucking=True)
    assert str(advice_in(referee)[0].action) == "show"


def test_a_spectator_gets_no_advice():
    referee = dealt("holdem")
    with pytest.raises(CardtableError, match="whose turn it is"):
        advise(referee.game, referee.view(None), turn_in(referee)[1])


def test_before_the_flop_it_is_the_shipped_solution():
    referee = dealt("holdem", players=6, big_blind=100, stack=10_000)
    act(referee, *["fold"] * 3, "raise 225", "fold")
    advice = by_class(referee, advisor_for(referee.game, 1).advise)
    for hand in solve_preflop(line="BTN raise, SB fold").hands:
        call = next(each for each in advice[hand.hand] if each.action.kind == "call")
        assert call.estimate == pytest.approx(100 * hand.action_evs[1], abs=2)
        assert call.frequency == pytest.approx(hand.frequencies[1], abs=0.04)


def test_a_larger_raise_gets_more_folds_and_a_straddle_is_a_blind():
    def worth_of_a_call(total):
        return by_action(heads_up("Jc 7d", "As Ad", "", f"raise {total}"))["call"].estimate

    worth = [worth_of_a_call(total) for total in (4, 5, 8, 20)]
    assert worth == sorted(worth, reverse=True)
    assert worth[0] > 0 > worth[-1]
    straddled = dealt("holdem", players=6, straddles=(4,), stack=400)
    assert "raise 9" in by_action(straddled)
    act(straddled, "raise 10", *["fold"] * 4)
    assert "a call needs 26%" in by_action(straddled)["call"].reason  # 6 more, for a pot of 23.


def test_a_bluff_catcher_is_worth_about_a_fold():
    line = "raise 6", "call", *["check"] * 5, "raise 12"
    assert abs(by_action(heads_up("4c 4d", "As Ad", "Kd 8s 7h 2c 2d", *line))["call"].estimate) < 3
    nuts = advice_in(heads_up("2h 2s", "As Ad", "Kd 8s 7h 2c 2d", *line))[0]
    assert nuts.action.kind == "raise"
    assert nuts.estimate > 24


def last_of_three_on_the_river(hand, short):
    top = "Ac Ad {} Kc Kd {} Qh Jh 9h 8s 6c".format(*hand.split())
    referee = dealt("holdem", top, players=3, stack=(200, short, 200))
    act(referee, "call", "call")
    while len(turn_in(referee)[0].board) < 5 or turn_in(referee)[0].seat != 2:
        act(referee, "check")
    return referee


def test_no_bet_drives_out_a_player_who_is_all_in():
    worthless = by_action(last_of_three_on_the_river("2c 3d", short=2))
    assert max(each.estimate for each in worthless.values()) < 0.1
    assert worthless["check"].frequency == 1
    nuts = advice_in(last_of_three_on_the_river("Kh Th", short=2))
    assert next(e.estimate for e in nuts if e.action.kind == "check") == pytest.approx(6, abs=0.05)
    assert 6.2 < nuts[0].estimate < 12  # The other player may still fold.


def test_in_a_crowd_it_estimates_and_counts_on_no_more_folds_than_a_bluff_needs():
    referee = last_of_three_on_the_river("2c 3d", short=200)
    advice, pot = advice_in(referee), turn_in(referee)[0].pot
    assert all(
        each.reason.startswith("an estimate") for each in advice if each.action.kind != "fold"
    )
    for each in advice:
        if bet := each.action.amount:
            folds = int(re.search(r"all fold (\d+)%", each.reason)[1]) / 100
            # A little more, since a bluff must also beat what checking is worth.
            assert folds <= bet / (bet + pot) + 0.08


def test_a_thinned_range_keeps_its_likely_hands_and_its_weight():
    weights, outlooks = (
        np.random.default_rng(1).random(1326) ** 8,
        outlooks_on(parse_cards("Kh9h4c2s")),
    )
    thin = outlooks.thinned(weights, 300)
    assert np.count_nonzero(thin) == pytest.approx(300, abs=3)
    assert (thin[weights > 0.5] > 0).all()
    assert thin.sum() == pytest.approx(weights.sum() / weights.max(), rel=0.02)
    among = np.array([number_of(parse_cards(hand)) for hand in ("KcQd", "Ah5h", "7c6d")])
    asked = [number_of(parse_cards(hand)) for hand in ("KsJd", "Ah3h", "8c5d")]
    assert outlooks.nearest(among)[asked].tolist() == [0, 1, 2]


def test_a_few_runouts_give_nearly_the_equity_of_all():
    ranges, board, weights = (
        ("22+,AJ+,KQs,T9s,76s", "99-44,A9s+,KJ+,QJs,98s"),
        "Ks9h6h",
        np.zeros((2, 1326)),
    )
    for own, text in zip(weights, ranges, strict=True):
        own[[number_of(hand) for hand in Range(text) if {*hand}.isdisjoint(parse_cards(board))]] = 1
    streets = BetTree(100, 100, lambda _: ()).streets(BetState(FLOP))
    solver = Solver(
        [*map(int, parse_cards(board))], weights, streets, SpotPayouts(100), few=FewRunouts(26, 12)
    )
    assert solver.value(0) == pytest.approx(100 * equity(ranges, board).players[0].equity, abs=2)
    assert solver.value(0) + solver.value(1) == pytest.approx(100, abs=2)


def test_an_action_that_nobody_takes_is_put_on_the_hands_that_it_costs_least():
    mix, evs = np.array([np.ones(100), np.zeros(100)]), np.array([np.zeros(100), -np.arange(100.0)])
    taking = likelihoods(mix, evs, np.full(100, 0.01), 1, pot=10)
    assert taking[:10].min() > 0.8
    assert 0 < taking[20:].max() < 0.001


def test_a_huge_raise_is_not_put_on_the_worst_hands():
    assert advice_in(heads_up("Ac 9d", "As Ad", "", "raise 60"))[0].action.kind == "fold"
    shoved = heads_up("8c 6d", "As Ad", "Kh 8s 3d", "raise 5", "call", "check", "all in")
    assert advice_in(shoved)[0].action.kind == "fold"


def test_a_limper_may_hold_aces():
    referee = dealt("holdem", "2c 3d 4h Js 5c 7d 8c 9d Th Jd 2h 3h", players=6)
    act(referee, "call", "raise 9", *["fold"] * 4, "all in")
    assert turn_in(referee)[0].hand == tuple(parse_cards("Js Jd"))
    assert by_action(referee)["call"].estimate < 0
