"""Solving before the flop, and the lines that name its ranges."""

import random

import numpy as np
import pytest

from cardtable import CardtableError, load_game
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee
from cardtable.poker import Range, equity, solve_preflop, solve_spot
from cardtable.poker.odds.combos import CELL, NUMBER
from cardtable.poker.ranges.starting_hands import CHART
from cardtable.poker.solver.preflop import points, shipped
from cardtable.poker.solver.preflop.betting import FOLD, NOBODY, PreflopState
from cardtable.poker.solver.preflop.charts import PreflopEffort
from cardtable.poker.solver.preflop.reading import plays_in, read_table
from cardtable.poker.solver.preflop.table import PreflopTable


@pytest.fixture(autouse=True)
def _small_trees(monkeypatch):
    monkeypatch.setattr(points, "WHOLE_TABLE", PreflopEffort(600, 120))
    monkeypatch.setattr(points, "_AGAIN", PreflopEffort(400, 80))


def share(point, kind):
    return sum(each.frequency for each in point.actions if each.action.startswith(kind))


def hand(point, name):
    own = point.hands[CHART.index(name)]
    return {
        a.action: pair
        for a, *pair in zip(point.actions, own.frequencies, own.action_evs, strict=True)
    }


@pytest.mark.parametrize("betting", ["no-limit", "pot-limit"])
def test_the_betting_is_the_referees(betting):
    rng = random.Random(1)
    for seed in range(300):
        players = rng.randint(2, 9)
        stacks = [rng.choice([2500, 4000, 9000, 30_000, 100_000]) for _ in range(players)]
        straddle, ante = 2000 * (players > 2 and rng.random() < 0.3), rng.choice([0, 125])
        table = PreflopTable.usual(stacks, ante, straddle)
        table = type(table)(
            **{f: getattr(table, f) for f in table.__struct_fields__} | {"betting": betting}
        )
        options = {"stack": tuple(stacks), "ante": ante, "straddles": (straddle,) * bool(straddle)}
        game = load_game(
            "holdem",
            players=players,
            big_blind=1000,
            button=table.button,
            betting=betting,
            **options,
        )
        referee, state = Referee(game, SeededDealer(seed)), PreflopState.at_start(table)
        while state.player != NOBODY:
            while not referee.waiting:
                referee.advance()
            view, legal = referee.view(state.player), referee.waiting[state.player].amounts
            assert (view.street, view.pot, view.to_call) == ("preflop", state.pot, state.to_call)
            ends = [min(n, state.all_in) for n in (legal[0], legal[-1])] if legal else []
            assert [*state.totals[:1], *state.totals[-1:]] == ends * (state.all_in > state.bet)
            play = rng.choice(
                [
                    FOLD,
                    state.stay,
                    *map(state.raise_to, state.totals[:1]),
                    *map(state.raise_to, state.totals[-1:]),
                ]
            )
            referee.answer(
                state.player, f"raise {max(play.total, legal[0])}" if play.total else play.kind
            )
            if play.total and play.total < legal[0]:
                break
            referee.advance()
            state = state.after(play)


@pytest.mark.parametrize(("folds", "usual"), [*enumerate([0.18, 0.21, 0.30, 0.43])])
def test_each_seat_opens_about_as_often_as_pluribus_does(folds, usual):
    assert share(solve_preflop(line="fold " * folds), "raise") == pytest.approx(usual, abs=0.04)


def test_the_big_blind_defends_widely_and_three_bets_with_bluffs():
    point = solve_preflop(line="fold, fold, fold, raise 2.25, fold")
    assert point.position == "BB"
    assert 0.25 <= share(point, "fold") <= 0.48
    raising = {each.hand: each.frequencies[2] for each in point.hands}
    assert raising["AA"] > 0.9
    assert sum(0.05 < often < 0.95 for often in raising.values()) >= 8
    assert any(
        often > 0.2 for name, often in raising.items() if name[0] in "98765" and name[0] != name[1]
    )


def test_every_shipped_table_is_whole_and_near_an_equilibrium():
    assert shipped.FILE.stat().st_size < 10**7
    for name, table in shipped.shipped_tables().items():
        point = points.PreflopSolution.of(table)
        assert max(seat.gain for seat in point.players) < 0.01, name
        assert point.chart.plays == tuple(points.with_raise(point.state, point.state.stay))
        assert not point.solved_again
        for own in point.hands:
            assert max(own.action_evs) - np.dot(own.frequencies, own.action_evs) < 0.1, (name, own)


def test_rake_tightens_play_and_antes_loosen_it():
    calls = [
        share(solve_preflop(line="BTN raise, SB fold", **terms), "call")
        for terms in ({"rake": 0.05, "rake_cap": 3}, {}, {"ante": 0.125})
    ]
    assert calls[0] + 0.05 < calls[1] < calls[2] - 0.05


def test_with_two_players_an_all_in_has_its_exact_value():
    point = solve_preflop(2, 12, sizes="all-in", line="all-in")
    found = equity(["A9o", point.players[0].range], exact=True, workers=1).players[0].equity
    assert hand(point, "A9o")["call"][1] == pytest.approx(24 * found - 11, abs=0.02)


def test_three_all_in_share_the_pots_as_real_deals_do():
    point = solve_preflop(stacks=[6, 12, 12], sizes="all-in; all-in", line="all-in, all-in")
    first, second, _ = (seat.range for seat in point.players)
    for name in "QQ", "AKo", "JTs":
        main = equity([name, first, second], seed=1, workers=1).players[0].equity
        side = equity([name, second], exact=True, workers=1).players[0].equity
        assert hand(point, name)["call"][1] == pytest.approx(18 * main + 12 * side - 11, abs=0.6)


def test_the_cards_of_those_who_folded_are_gone():
    """Folded hands are short of aces, so the last seats hold more than a full deck gives."""
    point, rng = solve_preflop(9, line="fold " * 7), np.random.default_rng(1)
    cards = rng.permuted(np.tile(np.arange(52, dtype=np.int8), (400_000, 1)), axis=1)
    held = CELL[NUMBER[cards[:, 0:16:2], cards[:, 1:16:2]]]
    likely = point.weights[range(7), held[:, :7]].prod(axis=1)
    aces = np.array(["A" in name for name in CHART])
    dealt, ours = (
        np.average(aces[held[:, 7]], weights=likely),
        points.chances_of(point.weights, 7) @ aces,
    )
    assert dealt > 0.149 + 0.015
    assert ours == pytest.approx(dealt, abs=0.004)


def test_any_table_is_solved():
    point = solve_preflop(stacks=[40, 25, 90, 60], ante=0.1, straddle=2, rake=0.05, sizes="5,7; 3x")
    assert (point.position, point.pot) == ("BTN", 3.9)
    assert [each.action for each in point.actions] == ["fold", "call", "raise 5", "raise 7"]
    assert max(seat.gain for seat in point.players) < 0.03
    assert hand(point, "72o")["fold"] == [1, 0]
    assert point.after("BB raise 5", "CO raise").line[-1] == "raise 15"


@pytest.mark.parametrize(
    "line", ["CO raise 4, BTN call", "UTG limp, HJ limp, SB raise", "UTG all-in"]
)
def test_any_legal_line_has_an_answer(line):
    point = solve_preflop(line=line)
    assert point.solved_again
    assert sum(each.frequency for each in point.actions) == pytest.approx(1)
    assert hand(point, "AA")["fold"][0] == 0 < hand(point, "72o")["fold"][0]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"players": 10}, "players"),
        ({"stack": 1}, "more than the big blind"),
        ({"stack": 50, "stacks": [50, 50]}, "not both"),
        ({"players": 3, "stacks": [50, 50]}, "2 stacks for 3"),
        ({"players": 2, "straddle": 2}, "three players"),
        ({"rake": 5}, "like 5%"),
        ({"sizes": "big"}, "no size of raise"),
        ({"line": "fold, wait"}, "no action"),
        ({"line": "check"}, "UTG cannot check"),
        ({"line": "raise 1.5"}, "a raise is to 2 big blinds at least"),
        ({"line": "fold " * 6}, "the betting is over"),
        ({"line": "MP raise"}, "has no MP"),
        ({"line": "seats=3: raise"}, "can set players"),
        ({"players": 2, "sizes": "2,3", "line": "raise"}, "could be raise 2 or raise 3"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(CardtableError, match=words):
        solve_preflop(**given)


def test_a_line_names_a_range_wherever_one_is_taken(cli):
    opening = Range("fold, fold, fold, raise")
    assert dict(opening) == dict(Range("BTN opens to 2.25bb"))
    assert sum(opening.values()) / 1326 == pytest.approx(0.43, abs=0.04)
    assert len(Range("players=9 stack=30: UTG raise")) < len(opening) / 2
    assert "AsAh" not in Range("BTN raise, BB call")
    assert cli("range", "BTN raise", "--json").json["combinations"] == len(opening)
    assert cli("equity", "UTG raise", "BTN raise", "--json").json["players"][0]["equity"] > 0.53


def test_a_line_gives_a_whole_spot(cli):
    ran = cli("solve", "spot", "--preflop", "CO raise, BTN call", "--board", "Kd8s7h2c2d", "--json")
    assert ran.json["pot"] == 6
    spot = solve_spot(
        board="Kd8s7h2c2d", preflop="stack=30 rake=5% rake-cap=3: BTN raise, BB call"
    ).spot
    assert (spot.pot, spot.stack, spot.rake, spot.rake_cap) == (500, 2775, 0.05, 300)
    assert "AsAh" in Range(spot.ranges[1])
    for line, words in [
        ("BTN raise", "the line leaves 1"),
        ("BTN raise, BB raise", "BTN to act"),
        ("BTN raise, SB call, BB call", "leaves 3"),
        ("BTN all-in, BB call", "ends all in"),
    ]:
        assert cli("solve", "spot", "--preflop", line, "--board", "Kd8s7h").refused(words)
    assert cli(
        "solve", "spot", "--preflop", "SB call, BB check", "--pot", 5, "--board", "Kd8s7h"
    ).refused("leave those out")


def test_the_command_shows_a_chart_and_what_it_is(cli):
    out = cli("solve", "preflop", "--line", "BTN raise, SB fold", "--hands", "A5s").out
    assert "BB to act: fold " in out
    assert "one equilibrium of a model" in out
    assert "\nA5s " in out
    assert "BB has " in cli("solve", "preflop", "--line", "BTN raise, BB call").out
    found = cli("solve", "preflop", "--players", 2, "--stack", "20bb", "--json").json
    assert (found["position"], len(found["hands"])) == ("SB", 169)
    assert [each["action"] for each in found["actions"]] == ["fold", "call", "raise 2", "all-in"]


@pytest.mark.parametrize(
    ("players", "name", "seat"),
    [(6, "LJ", "UTG"), (9, "LJ", "MP3"), (9, "UTG+1", "MP1"), (2, "BTN", "SB"), (3, "BTN", "BTN")],
)
def test_a_seat_has_its_other_names_too(players, name, seat):
    start = PreflopState.at_start(read_table(players))
    assert list(plays_in(start, [f"{name} raise"])) == list(plays_in(start, [f"{seat} raise"]))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("UTG rase", "'utg rase' is no action"),
        ("BTN 3bet", "cannot come after 0 raises"),
        ("CO open, BTN 4-bet", "cannot come after 1 raise"),
    ],
)
def test_a_wrong_step_is_named(line, words):
    with pytest.raises(CardtableError, match=words):
        solve_preflop(line=line)


def test_a_stack_may_be_less_than_its_blind():
    point = solve_preflop(stacks=[8, 8, 0.7], line="fold")
    assert (point.position, point.pot) == ("SB", 1.2)
    assert point.actions[0].frequency < 0.05  # It has only 0.2 to call.
