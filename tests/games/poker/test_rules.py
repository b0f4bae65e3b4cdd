from dataclasses import replace

import pytest

import cardtable
from cardtable import load_game, parse_cards
from cardtable.engine.rules import Result
from tests.support import act, dealt


def holdem(stacks, top="", **options):
    return dealt("holdem", top, players=len(stacks), stack=stacks, **options)


def listed(referee):
    (choices,) = referee.waiting.values()
    return [str(action) for action in choices]


def test_the_first_choices_and_view():
    referee = holdem([200] * 4, "2c 3c 4c 5c 6c 7c 8c 9c")
    choices, view = referee.waiting[2], referee.view(2)
    assert listed(referee) == ["fold", "call", "raise 4", "raise 200"]
    assert choices.amounts == range(4, 201)
    assert [a in choices for a in ("raise 57", "Bet 57", "raise 3", "check", 57)] == [1, 1, 0, 0, 0]
    assert view.hand == parse_cards("4c 8c")
    assert (view.button, view.pot, view.to_call, view.bets) == (3, 3, 2, (1, 2, 0, 0))


def test_dealing_starts_left_of_the_button():
    assert holdem([9] * 3, "2c 3c 4c 5c 6c 7c", button=0).view(1).hand == parse_cards("2c 5c")


def test_a_call_of_nothing_is_a_check():
    referee = holdem([200] * 2)
    assert [str(e.action) for e in act(referee, "call", "call")[:2]] == ["call", "check"]


def test_pot_limit():
    referee = holdem([200] * 3, betting="pot-limit")
    assert listed(referee)[2:] == ["raise 4", "raise 7"]
    act(referee, "raise 7")
    assert listed(referee)[2:] == ["raise 12", "raise 23"]
    with pytest.raises(ValueError, match="above the pot limit of 23"):
        act(referee, "raise 24")


@pytest.mark.parametrize(("cap", "then"), [(4, []), (None, ["raise 10"])])
def test_the_big_blind_counts_towards_the_cap(cap, then):
    referee = holdem([200] * 3, betting="fixed-limit", cap=cap)
    act(referee, "raise 4", "raise 6", "raise 8")
    assert listed(referee) == ["fold", "call", *then]


@pytest.mark.parametrize(("second", "reopened"), [(19, False), (20, True)])
def test_short_all_ins_can_add_up_to_a_full_raise(second, reopened):
    referee = holdem([200, 200, 200, 14, second], big_blind=10)
    act(referee, "call", "raise 14", f"raise {second}", "call", "call")
    assert bool(referee.waiting[2].amounts) == reopened


def test_no_raise_when_nobody_could_call_it():
    referee = holdem([200, 30])
    act(referee, "all in")
    assert listed(referee) == ["fold", "call"]


def test_nobody_is_asked_after_an_unmatched_all_in_comes_back():
    referee = holdem([30, 200], "Ac Kc Ad Kd 2h 7s 9h 3s 4d")
    act(referee, "all in", "call")
    assert referee.result == Result((30, -30), (0,), "showdown")


def test_each_pot_is_split_on_its_own_with_odd_chips_from_the_button():
    referee = holdem([9, 5, 20, 20], "2c 2d 2h 2s 3c 3d 3h 3s As Ks Qs Js Ts", button=1)
    act(referee, "raise 9", "call", "call", "raise 16", "fold")
    # 20 is shared by seats 3, 0 and 1 as 7, 7 and 6; 12 by seats 3 and 0.
    assert referee.result == Result((4, 1, -9, 4), (0, 1, 3), "showdown")


def test_a_table_carries_stacks_over_and_moves_the_button():
    table = load_game("holdem", players=3, stack=10).open_table()
    assert table.next_game().button == 2
    table.settle(Result((-10, 4, 6), (1, 2)))
    assert table.broke() == [0]
    assert table.buy_in(0) == 10
    assert (table.next_game().stack, table.next_game().button) == ((10, 14, 16), 0)
    table.settle(Result((14, -14, 0), (0,)))
    table.leave(1)
    assert (table.next_game().stack, table.next_game().button) == ((24, 16), 1)


@pytest.mark.parametrize("betting", ["no-limit", "pot-limit", "fixed-limit"])
def test_the_heuristic_beats_chance(betting):
    game = load_game("holdem", players=3, betting=betting)
    ours = cardtable.match(game, ["heuristic", "random", "random"], games=3000, seed=1, workers=1)
    assert ours.players[0].interval[0] > 0
    assert not ours.players[0].faults


def test_options_that_were_left_out_follow_a_replaced_one():
    game = replace(load_game("holdem"), big_blind=100, players=3)
    assert (game.small_blind, game.min_bet, game.big_bet, game.button) == (50, 100, 200, 2)
    assert game == load_game("holdem", big_blind=100, players=3)
    assert replace(load_game("holdem", small_blind=1), big_blind=100).small_blind == 1
    assert replace(load_game("holdem"), small_blind=1, big_blind=100).small_blind == 1


def test_the_big_blind_is_first_from_the_button_when_the_small_blind_has_left():
    referee = dealt("holdem", players=3, small_blind=0, big_blind_position=1)
    assert (referee.view(None).bets, [*referee.waiting]) == ((2, 0, 0), [1])
    act(referee, "call", "call", "check")
    assert (referee.view(None).street, [*referee.waiting]) == ("flop", [0])


def test_the_houses_chips_go_to_the_main_pot():
    top = "As Ks 2c Ah Kh 7d 3c 8d 9h Js 4s"
    referee = dealt("holdem", top, players=3, stack=(10, 50, 50), dead_money=7)
    act(referee, "raise 50", "call", "call")
    assert referee.result.scores == (27, 30, -50)
    assert referee.record("abc").options["dead_money"] == 7


@pytest.mark.parametrize(
    ("stack", "options", "won"),
    [
        (100, {}, 300),
        (60, {}, 180),
        (150, {}, 300),
        (100, {"ante_first": True}, 0),
        (110, {"ante": 10}, 330),
    ],
)
def test_a_short_big_blind_pays_the_blind_before_the_table_s_ante(stack, options, won):
    top = "2c As 3c 4d 7d Ah 8d 9s Kd Qc 5h Js 6h"
    stakes = {"big_blind": 100, "big_blind_ante": 100, "stack": (900, stack, 900, 900)}
    referee = dealt("holdem", top, players=4, **stakes, **options)
    act(referee, *["call"] * 12)
    assert referee.result.scores[1] == won
