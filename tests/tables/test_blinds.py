"""Whoever comes or goes, the blinds go round."""

import random
from itertools import pairwise

import pytest

from cardtable import load_game
from cardtable.engine.rules import Result


def blinds_at(table):
    """Play a hand that changes no stack, and give the chair that paid each blind."""
    game = table.next_game()
    paid = {name: table.chairs[seat] for seat, _, name in game.stakes.blinds}
    table.settle(Result((0,) * game.players, ()))
    return paid.get("small blind"), paid["big blind"]


@pytest.mark.parametrize("joiner", range(4))
@pytest.mark.parametrize("hands_before", range(1, 4))
def test_a_late_joiner_makes_nobody_post_the_same_blind_twice(joiner, hands_before):
    table = load_game("holdem", players=4).open_table()
    table.deal_in(set(range(4)) - {joiner})
    before = [blinds_at(table) for _ in range(hands_before)][-1]
    table.deal_in(range(4))
    small, big = blinds_at(table)
    assert big != before[1]
    assert small != before[0]


def test_the_small_blind_is_dead_if_its_player_has_gone():
    table = load_game("holdem", players=5).open_table()
    assert blinds_at(table) == (0, 1)
    table.leave(1)
    assert [blinds_at(table) for _ in range(2)] == [(None, 2), (2, 3)]


@pytest.mark.parametrize(
    ("out", "hands"),
    [  # Who acts last, and who pays each blind. The hand before was F, A and B.
        ("", ["ABC", "BCD"]),
        ("A", ["FBC", "BCD"]),
        ("B", ["A-C", "ACD", "CDE"]),
        ("AB", ["F-C", "FCD", "CDE"]),
        ("C", ["ABD", "BDE"]),
        ("BC", ["A-D", "ADE"]),
        ("BDE", ["A-C", "ACF"]),
        ("CDEF", ["BBA", "AAB"]),
        ("BCDE", ["AAF", "FFA"]),
    ],
)
def test_the_button_is_dead_and_never_moves_back(out, hands):
    table = load_game("holdem").open_table()
    assert blinds_at(table) == (0, 1)
    for name in out:
        table.leave("ABCDEF".index(name))
    for expected in hands:
        button = table.chairs[table.next_game().button]
        assert table.dealer(table.chairs) == button
        chairs = button, *blinds_at(table)
        assert "".join("-" if chair is None else "ABCDEF"[chair] for chair in chairs) == expected


def test_the_big_blind_passes_nobody_by():
    rng, table = random.Random(1), load_game("holdem", players=7).open_table()
    hands = []
    for _ in range(500):
        table.deal_in(rng.sample(range(7), rng.randint(2, 7)))
        hands.append((list(table.chairs), blinds_at(table)[1]))
    for (_, last), (chairs, big) in pairwise(hands):
        assert big == min(chairs, key=lambda chair: (chair - last - 1) % 7)
