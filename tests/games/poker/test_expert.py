import random
import re

import numpy as np
import pytest
from msgspec.structs import replace

from cardtable import CardtableError, Player, advise, load_game, play
from cardtable.engine.player import new_player
from cardtable.games.poker.bots.expert import HoldemExpert
from cardtable.games.poker.bots.expert.ranges import showdowns
from cardtable.poker import equity
from cardtable.poker.ranges.starting_hands import classes
from cardtable.search.advice import advisor_for
from tests.support import act, dealt

TO_THE_RIVER = ["call", "check", *["check"] * 4]


def heads_up(first, second, board, *actions, **options):
    """Seat 0 has the big blind, and seat 1 the button."""
    (a, b), (c, d) = first.split(), second.split()
    referee = dealt("holdem", f"{a} {c} {b} {d} {board}", players=2, **options)
    act(referee, *actions)
    return referee


def turn_in(referee):
    seat = next(iter(referee.waiting))
    return referee.view(seat), referee.waiting[seat]


def advice_in(referee):
    return advise(referee.game, *turn_in(referee))


def test_it_bets_the_nuts_for_value():
    best = advice_in(heads_up("Ah Kh", "2c 3d", "Qh Jh Th 4s 9c", *TO_THE_RIVER))[0]
    assert best.action.kind == "raise"
    assert "for value, 100% equity" in best.reason


def test_it_folds_nothing_to_a_bet_and_gives_the_pot_odds():
    referee = heads_up("2c 3d", "As Ad", "Qh Jh 9h Ks 7c", *TO_THE_RIVER, "check", "raise 2")
    advice = {str(each.action): each for each in advice_in(referee)}
    assert advice["fold"].estimate == 0
    equity, needed = map(
        int, re.fullmatch(r"(\d+)% equity, (\d+)% needed", advice["call"].reason).groups()
    )
    assert equity < needed == 25  # It splits the pot with a bluff.
    assert advice["call"].estimate == pytest.approx(8 * equity / 100 - 2, abs=0.05)


@pytest.mark.parametrize(("hand", "action"), [("As Ad", "call"), ("7c 2d", "fold")])
def test_facing_an_all_in(hand, action):
    assert str(advice_in(heads_up(hand, "Kc Kd", "", "raise 200"))[0].action) == action


def test_a_short_stack_counts_only_the_chips_that_it_can_win():
    referee = heads_up("As Ad", "Kc Kd", "", "raise 200", stack=(10, 200))
    call = advice_in(referee)[0]
    assert "40% needed" in call.reason
    assert 0.75 * 20 - 8 < call.estimate < 0.9 * 20 - 8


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


class NeverFolds(Player):
    def choose(self, view, choices):
        return "call"


class NeverPays(Player):
    def choose(self, view, choices):
        return "fold" if view.to_call and view.board else "call"


@pytest.mark.parametrize(("opponent", "kind"), [(NeverFolds, "check"), (NeverPays, "raise")])
def test_it_learns_whom_to_bluff(opponent, kind):
    expert = new_player(HoldemExpert, "expert", random.Random(0))
    for seed in range(30):
        play(load_game("holdem", players=2), [expert, opponent()], seed=seed)
    referee = heads_up("2c 3d", "As Ad", "Qh Jh 9h Ks 7c", *TO_THE_RIVER)
    assert expert.choose(*turn_in(referee)).kind == kind


def test_its_showdowns_agree_with_exact_equity():
    view, _ = turn_in(heads_up("Ah 5h", "2c 3d", "Kh 9h 5c", "call", "check"))
    anything = np.ones(1326)
    _, results = showdowns(view.hand, view.board, [anything], 20_000, random.Random(1))
    exact = equity(["Ah5h", "random"], "Kh 9h 5c", exact=True, workers=1).players[0].equity
    assert (1 - results.mean()) / 2 == pytest.approx(exact, abs=0.01)


def test_a_spectator_gets_no_advice():
    referee = dealt("holdem")
    with pytest.raises(CardtableError, match="whose turn it is"):
        advise(referee.game, referee.view(None), turn_in(referee)[1])


def chart(referee):
    """The expert's first advice for each class of hand, in that seat."""
    view, choices = turn_in(referee)
    advisor = advisor_for(referee.game, view.seat)
    return {
        name: advisor.advise(replace(view, hand=tuple(hands[0])), choices)
        for name, hands in classes().items()
    }


def share_that(kind, advice):
    return (
        sum(len(classes()[name]) for name in advice if advice[name][0].action.kind == kind) / 1326
    )


@pytest.mark.parametrize(
    ("players", "folds", "least", "most"),
    [(9, 0, 0.09, 0.15), (6, 0, 0.14, 0.21), (6, 3, 0.38, 0.52), (2, 0, 0.7, 0.9)],
)
def test_it_opens_as_many_hands_as_charts_do_and_never_limps(players, folds, least, most):
    referee = dealt("holdem", players=players)
    act(referee, *["fold"] * folds)
    advice = chart(referee)
    assert least < share_that("raise", advice) < most
    assert share_that("call", advice) == 0


def test_it_three_bets_a_late_raise_more_than_an_early_one():
    early, late = dealt("holdem", players=6), dealt("holdem", players=6)
    act(early, "raise 5", *["fold"] * 4)
    act(late, *["fold"] * 3, "raise 5", "fold")
    early, late = chart(early), chart(late)
    assert 0.03 < share_that("raise", early) < 0.07 < share_that("raise", late) < 0.17
    assert [early[hand][0].action.kind for hand in ("KK", "76s", "J4o")] == [
        "raise",
        "call",
        "fold",
    ]


def test_a_deep_stack_plays_as_a_short_one_against_a_short_stack():
    short, deep = (chart(heads_up("2c 2d", "3c 3d", "", stack=(16, own))) for own in (16, 900))
    assert [each[0] for each in short.values()] == [each[0] for each in deep.values()]


def test_a_straddle_is_priced_as_the_blind_that_it_is():
    straddled = dealt("holdem", players=6, straddles=(4,), stack=400)
    advice = chart(straddled)
    assert str(advice["AA"][0].action) == "raise 11"
    assert 0.14 < share_that("raise", advice) < 0.3
    act(straddled, "raise 10", *["fold"] * 4)
    assert "26% needed" in chart(straddled)["T9s"][0].reason  # 6 more, for a pot of 23.


def test_a_reason_agrees_with_its_estimate():
    checked = []

    class Asking(Player):
        def choose(self, view, choices):
            for each in advise(self.game, view, choices):
                if each.action.kind == "call":
                    *_, share, needed = map(int, re.findall(r"(\d+)%", each.reason))
                    checked.append((share - needed) * each.estimate >= 0)
                elif each.action.kind == "raise":
                    checked.append(("at a loss" in each.reason) == (each.estimate < 0))
            return "call"

    for seed, betting in enumerate(["no-limit", "pot-limit", "fixed-limit"] * 3):
        game = load_game("holdem", players=4, stack=(60, 25, 200, 9), betting=betting)
        play(game, [Asking(), "heuristic", "random", "heuristic"], seed=seed)
    assert len(checked) > 30
    assert all(checked)


def test_a_hint_on_the_river_is_the_solvers():
    """Only an equilibrium makes a call with a bluff-catcher worth about as much as a fold."""
    board = "Kd 8s 7h 2c 2d"
    referee = heads_up("4c 4d", "As Ad", board, "raise 6", "call", *["check"] * 5, "raise 12")
    advice = {each.action.kind: each.estimate for each in advice_in(referee)}
    assert abs(advice["call"]) < 3
    nuts = heads_up("2h 2s", "As Ad", board, "raise 6", "call", *["check"] * 5, "raise 12")
    assert advice_in(nuts)[0].action.kind == "raise"
    assert advice_in(nuts)[0].estimate > 24
