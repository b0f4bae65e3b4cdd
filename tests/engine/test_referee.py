import pytest

from cardtable import Suit, load_game
from cardtable.errors import IllegalMoveError, UnreadableMoveError
from tests.support import act, dealt


def test_a_refused_answer_changes_nothing():
    referee = dealt("holdem", players=3)
    before = referee.record("abc"), referee.view(2)
    with pytest.raises(IllegalMoveError, match="out of turn"):
        referee.answer(0, "fold")
    with pytest.raises(IllegalMoveError, match="checked with 2 to call"):
        referee.answer(2, "check")
    with pytest.raises(UnreadableMoveError, match="'flod' is not an action"):
        referee.answer(2, "flod")
    assert (referee.record("abc"), referee.view(2)) == before
    assert list(referee.waiting) == [2]


def test_the_referee_checks_if_free_and_else_folds_for_a_faulty_seat():
    referee = dealt("holdem", players=2)
    referee.charge(0, "crash", "oops")
    act(referee, "call", "raise 10")
    assert [move.action for move in referee.record("ab").actions] == [
        *("call", "check"),
        *("check", "raise 10", "fold"),
    ]


def test_a_faulty_seat_cannot_win():
    referee = dealt("holdem", players=3)
    referee.charge(1, "crash", "oops")
    act(referee, "fold", "fold")
    assert referee.result.scores == (-1, 1, 0)
    assert referee.result.winners == (2,)
    referee.charge(0, "crash", "oops")
    referee.charge(2, "crash", "oops")
    assert referee.result.winners == ()


def test_options_come_as_values_or_as_text():
    assert load_game("tricks", trump=Suit.CLUBS) == load_game("tricks", trump=" Clubs")
    assert load_game("tricks", trump=None).trump == "none"
    typed = load_game("holdem", players="2", stack="30, 40", cap="none", ante_trimming="no")
    assert typed == load_game("holdem", players=2, stack=[30, 40], cap=None, ante_trimming=False)


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("trick", {}, "did you mean tricks"),
        ("tricks", {"trumps": "clubs"}, "did you mean trump"),
        ("tricks", {"trump": "cups"}, "clubs, diamonds"),
        ("tricks", {"players": 53}, "2 to 52"),
        ("tricks", {"players": 2.5}, "whole number"),
        ("tricks", {"players": True}, "whole number"),
        ("holdem", {"players": 11}, "2 to 10"),
        ("holdem", {"stack": 0}, "stack"),
        ("holdem", {"stack": (5, 5)}, "2 values for 6 players"),
        ("holdem", {"ante": -1}, "ante"),
        ("holdem", {"big_blind": 0}, "big_blind"),
        ("holdem", {"small_blind": 3}, "small_blind"),
        ("holdem", {"cap": 0}, "cap"),
    ],
)
def test_bad_options_are_named(name, options, reason):
    with pytest.raises(ValueError, match=reason):
        load_game(name, **options)
