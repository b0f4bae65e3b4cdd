import random

import numpy as np
import pytest

from cardtable import Player, load_game, play
from cardtable.engine.player import new_player, sit_at
from cardtable.games.poker.bots.expert import HoldemExpert
from cardtable.games.poker.bots.expert.ranges import showdowns
from cardtable.poker import equity
from tests.games.poker.support import TO_THE_RIVER, by_class, heads_up, share_of, turn_in
from tests.support import act, dealt


def expert_at(referee):
    expert = new_player(HoldemExpert, "expert", random.Random(0))
    sit_at(expert, referee.game)
    return expert


def share_that(kind, referee):
    moves = by_class(referee, expert_at(referee).choose)
    return share_of({name: move.kind == kind for name, move in moves.items()})


@pytest.mark.parametrize(
    ("hand", "line", "options", "kind"),
    [
        ("Ah Kh", TO_THE_RIVER, {}, "raise"),
        ("2c 3d", (*TO_THE_RIVER, "check", "raise 4"), {}, "fold"),
        ("2c 3d", (*TO_THE_RIVER, "check", "check"), {"mucking": True}, "show"),
        ("Ac 8d", ("all in",), {"stack": 20}, "call"),
        ("Kc 9d", ("all in",), {}, "fold"),
    ],
)
def test_plain_decisions(hand, line, options, kind):
    referee = heads_up(hand, "As Ad", "Qh Jh Th 4s 9c", *line, **options)
    assert expert_at(referee).choose(*turn_in(referee)).kind == kind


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


@pytest.mark.parametrize(
    ("players", "folds", "least", "most"),
    [(9, 0, 0.09, 0.15), (6, 0, 0.14, 0.21), (6, 3, 0.38, 0.52), (2, 0, 0.7, 0.9)],
)
def test_it_opens_more_hands_from_later_seats_and_never_limps(players, folds, least, most):
    referee = dealt("holdem", players=players)
    act(referee, *["fold"] * folds)
    assert least < share_that("raise", referee) < most
    assert share_that("call", referee) == 0


def test_it_three_bets_a_late_raise_more_than_an_early_one():
    early, late = dealt("holdem", players=6), dealt("holdem", players=6)
    act(early, "raise 5", *["fold"] * 4)
    act(late, *["fold"] * 3, "raise 5", "fold")
    assert 0.03 < share_that("raise", early) < 0.07 < share_that("raise", late) < 0.17
