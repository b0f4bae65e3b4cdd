"""Every flag, option and form reads a number in the same way."""

import pytest

from cardtable import load_game
from cardtable.engine.options import option_text
from cardtable.errors import InputError
from cardtable.support.numbers import read_amount, read_measure, read_whole
from cardtable.tables.schedule import TournamentOptions
from cardtable.tables.tournament import tournament_game

RIVER = "solve", "spot", "AA,33", "QQ", "--pot", 10_000, "--stack", 100, "--json"


@pytest.mark.parametrize(
    "text", ["1500", "1,500", "1_500", "1 500", "1\u202f500", "1'500", "1.5k", "15e2", "$1,500.00"]
)
def test_spellings_of_a_whole_number(text):
    assert read_whole(text) == read_amount(text) == 1500


@pytest.mark.parametrize(
    ("read", "text", "words"),
    [
        (read_whole, "1.500", "'1500' or '1.5'"),
        (read_amount, "2.125", "'2125' or '2.1250'"),
        (read_measure, "1,500", "'1500' or '1.5'"),
        (read_measure, "0,5", "write 0.5"),
        (read_measure, "10m", "not a plain number"),
        (read_whole, "2.5", "not a whole number"),
        *[(read_amount, text, "not a number") for text in ["", ".", "nan", "inf", "50%", "1,50,0"]],
    ],
)
def test_what_is_unclear_is_refused(read, text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_a_long_seed_keeps_its_digits():
    assert read_whole(str(2**128 - 1)) == 2**128 - 1


@pytest.mark.parametrize(
    ("players", "text", "stack"),
    [
        (2, "1500", 1500),
        (2, "10,000", 10_000),
        (6, "1,500", 1500),
        (2, "1, 500", (1, 500)),
        (2, "[200,150]", (200, 150)),
        (2, "1,500 2,000", (1500, 2000)),
        (3, "200,150,80", (200, 150, 80)),
        (3, "100,200,300", (100, 200, 300)),
    ],
)
def test_a_stack_with_one_reading(players, text, stack):
    assert load_game("holdem", players=players, stack=text).stack == stack
    assert load_game("holdem", players=players, stack=option_text(stack)).stack == stack


def test_a_stack_with_two_readings(cli):
    ran = cli("match", "holdem", "random", "random", "-o", "stack=1,500")
    assert ran.refused("stack", "'1500' or '1, 500'")


def test_a_tournaments_numbers():
    given = {"buy_in": "1,000", "prizes": "50%,30%,20%", "table_size": "2"}
    options = TournamentOptions.read(given | {"blinds": "500/1,000, 1,000/2,000/1k,2k/4k"})
    assert (options.buy_in, options.prizes) == (1000, (50, 30, 20))
    levels = [options.blinds_at(level, None) for level in (1, 2, 3)]
    assert [(b.small, b.big, b.ante) for b in levels] == [
        (500, 1000, 0),
        (1000, 2000, 1000),
        (2000, 4000, 0),
    ]
    assert tournament_game(type(load_game("holdem")), {"stack": "1,500"}, options).stack == 1500


def test_a_flag_takes_thousands(cli):
    raked = *RIVER, "--board", "Kd8s7h2c2d", "--rake", "50%", "--rake-cap"
    assert cli(*raked, "1,500").json == cli(*raked, 1500).json != cli(*raked, 1.5).json


@pytest.mark.parametrize(
    "words",
    [
        [*RIVER, "--board", "Kd8s7h2c2d", "--board=Kd8s7h2c3d"],
        ["equity", "AA", "KK", "--board", "2c3c4c", "--board", "5d"],
        ["simulate", "tricks", "--games", 1, "--games", 2],
        ["simulate", "holdem", "-o", "big-blind=4", "-o", "big_blind=2"],
    ],
)
def test_what_is_given_twice_is_refused(cli, words):
    assert cli(*words).refused("given twice")
