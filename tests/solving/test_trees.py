import pytest

from cardtable import CardtableError
from cardtable.poker import solve_spot
from cardtable.poker.solver.spots.reading import read_spot
from cardtable.poker.solver.spots.terms import SpotTerms
from cardtable.poker.solver.tree.lines import words_of
from tests.solving.spots import names, small
from tests.support import act, dealt


def sizes(steps="", board="2c7d9h", **terms):
    line = read_spot(["AA", "KK"], board, SpotTerms(**{"pot": 100, "stack": 1300} | terms)).line
    for word in words_of([steps]):
        line = line.then_in_tree(word)
    return [name.split()[1] for name in line.actions if " " in name]


@pytest.mark.parametrize(
    ("steps", "terms", "totals"),
    [
        ("", {"bets": "33 75, 120c a"}, "33 75 120 1300"),
        ("", {"bets": "e"}, "100"),  # The pot trebles three times, and then both are all in.
        ("bet call 2d", {"bets": "e"}, "300"),
        ("bet call 2d bet call 3d", {"bets": "e"}, "900"),
        ("", {"bets": "2e, 2e150%, 1e"}, "150 210 1300"),
        ("bet", {"bets": "100c", "raises": "2e, 250c"}, "350 400"),
        ("bet raise", {"bets": "20c", "raises": "20c2r"}, "60"),
        ("bet raise raise", {"bets": "20c", "raises": "20c2r"}, ""),
        ("bet", {"bets": "50%", "raise_cap": 1}, "150"),
        ("bet raise", {"bets": "50%", "raise_cap": 1}, ""),
        ("bet", {"bets": "50%", "raise_cap": 0}, ""),
        ("", {"bets": "900c, 1000c", "all_in_under": 0.15}, "900 1300"),
        ("", {"bets": "50%, 60%, 70%, 100%", "merge": 0.1}, "50 70 100"),
        ("check bet call 2d", {"bets": "50%", "leads": "10%"}, "20"),
        ("check bet call 2d", {"bets": "50%", "leads": "river: none"}, "100"),
        ("check bet call 2d", {"bets": "50%", "leads": "none"}, ""),
        ("check bet call 2d check", {"bets": "50%", "leads": "none"}, "100"),
        ("bet call 2d", {"bets": "50%", "leads": "none"}, "100"),
        ("check check 2d", {"bets": "50%", "leads": "none"}, "50"),
        ("", {"pot": 5.5, "stack": 97.5, "bets": "33%, 2.5c, a"}, "1.82 2.5 97.5"),
        ("", {"pot": "6bb", "stack": 97, "bets": "1%, 33%"}, "1 1.98"),
        ("", {"pot": 6, "stack": 97, "bets": "33%"}, "2"),
        ("bet 0.35", {"pot": "$0.70", "stack": "$10", "bets": "50%"}, "1.05"),
    ],
)
def test_the_sizes_at_a_point(steps, terms, totals):
    assert sizes(steps, **terms) == totals.split()


def test_big_blinds_give_the_answer_of_chips_a_hundred_times_as_many():
    blinds, chips = small(pot=0.3, stack="0.70"), small()
    assert names(blinds) == ["check", "bet 0.15"]
    assert blinds.after("bet 0.15").pot == 0.45
    assert 100 * blinds.players[0].ev == pytest.approx(chips.players[0].ev, abs=0.05)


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


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fold", "only check and bet 15"),
        ("bet 71", "a bet is 1 to 70"),
        ("bet 15, raise 20", "a raise is to 30 to 70"),
        ("bet 7.5", "whole chips"),
        ("check check call", "a card comes"),
        ("check check Qh", "on the board already"),
        ("bet fold 2c", "the hand is over"),
    ],
)
def test_a_line_that_the_rules_do_not_allow(line, words):
    with pytest.raises(CardtableError, match=words):
        small().after(line)
