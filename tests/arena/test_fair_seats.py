"""Nobody keeps a position or a neighbour, and no deal that was shown counts again."""

import shutil
from collections import Counter
from itertools import combinations

import pytest

import cardtable
from benchmarks import coverage_of_classes
from benchmarks.yardsticks.holdem import Caller
from cardtable.arena.playing.pairings import line_ups
from tests.support import ROOT

BOT = """
    from cardtable import Player
    class Bot(Player):
        def choose(self, view, choices):
            return choices[{}]
"""
QUICKLY = {"in_process": True, "workers": 1, "seed": 1}


@pytest.mark.parametrize("options", [{"players": 2}, {"players": 3, "stack": (9, 50, 200)}])
def test_the_button_moves_and_each_deal_is_still_played_from_every_position(options):
    lives = []

    class Noting(cardtable.Player):
        def __init__(self):
            lives.append([])
            self.hands = lives[-1]

        def observe(self, event):
            if event.kind == "deal":
                place = (event.seat - self.game.button) % self.game.players
                self.hands.append((event.seat, place, event.cards))

        def choose(self, view, choices):
            return "call"

    game = cardtable.load_game("holdem", **options)
    seats = game.players
    cardtable.match(game, [Noting, *["heuristic"] * (seats - 1)], games=6 * seats, seed=1)
    for life in lives:
        assert len({seat for seat, _, _ in life}) == 1
        assert Counter(place for _, place, _ in life) == dict.fromkeys(range(seats), 6 // seats)
    for deal in zip(*lives, strict=True):
        assert len({place for _, place, _ in deal}) == len({c for _, _, c in deal}) == seats


def test_moving_the_button_changes_no_hand():
    game = cardtable.load_game("holdem", players=4, stack=(9, 50, 200, 30), posts=(0, 0, 2, 0))
    scores = cardtable.play(game, [Caller] * 4, seed=3).result.scores
    moved = game.moved_on(1)
    assert (moved.button, moved.stack, moved.posts) == (0, (30, 9, 50, 200), (0, 0, 0, 2))
    assert cardtable.play(moved, [Caller] * 4, seed=3).result.scores == (
        scores[3],
        *scores[:3],
    )


def test_at_a_table_of_four_everyone_is_everyones_neighbour_and_opposite_alike(write, tmp_path):
    for name in "abcd":
        write(f"class/{name}.py", BOT.format(0))
    game, out = cardtable.load_game("tricks", players=4), tmp_path / "out"
    cardtable.league(game, tmp_path / "class", out=out, seats=4, games=20, **QUICKLY)
    placed = Counter(
        (far - near, one, other)
        for record in cardtable.read_records(out)
        for (near, one), (far, other) in combinations(enumerate(record.players), 2)
    )
    for gap in 1, 2, 3:
        counts = [count for (apart, _, _), count in placed.items() if apart == gap]
        assert counts == [2 * (4 - gap)] * 12


@pytest.mark.parametrize(("rivals", "seats"), [(5, 5), (6, 6), (9, 9), (3, 4), (4, 6), (30, 30)])
def test_neighbours_are_even_at_any_table(rivals, seats):
    sides = Counter(
        frozenset([line[place - 1], line[place]])
        for line in line_ups(rivals, seats)
        for place in range(0 if rivals == seats else 1, rivals)
    )
    assert list(sides.values()) == [2] * (rivals * (rivals - 1) // 2)


def deals_in(out):
    return {record.dealer.cards for record in cardtable.read_records(out)}


def test_no_deal_that_feedback_showed_counts_again(cli, write, tmp_path):
    def update():
        flags = {"out": out, "games": 4, "update": True, **QUICKLY}
        return cardtable.league(cardtable.load_game("tricks", players=2), folder, **flags).games

    folder, out, shown = tmp_path / "class", tmp_path / "out", set()
    for name in "abc":
        write(f"class/{name}.py", BOT.format(0))
    assert update() == 12
    for answer in -1, 0:
        shown |= deals_in(out)
        assert cli("grade", out, "--out", tmp_path / "marks.csv").status == 0
        shutil.rmtree(out / "feedback")
        (out / "board.html").unlink()
        assert update() == 0
        write("class/a.py", BOT.format(answer))
        assert update() == 12
        assert not deals_in(out) & shown
    write("class/b.py", BOT.format(-1))
    assert update() == 8


@pytest.mark.parametrize("was_graded", [False, True])
def test_so_too_in_a_league_of_format_1(cli, tmp_path, was_graded):
    out = shutil.copytree(ROOT / "tests/stored/tournament-1", tmp_path / "out")
    folder = shutil.copytree(ROOT / "tests/stored/tournament-1-entries", tmp_path / "class")
    before = deals_in(out)
    if was_graded:
        (out / "feedback").mkdir()
    shutil.copy(folder / "ann.py", folder / "dan.py")
    cli("league", "tricks", folder, "--out", out, "--games", 2, "--in-process", "--update")
    assert deals_in(out).isdisjoint(before) == was_graded


def test_baselines_anchor_poker_ratings_whoever_else_is_in_the_class(write, tmp_path):
    def ratings(out):
        flags = {"games": 40, "baselines": [folder], **QUICKLY}
        results = cardtable.league(game, tmp_path / "class", out=tmp_path / out, **flags)
        return {player.name: player.rating for player in results.players}

    game, folder = cardtable.load_game("holdem", players=2), write("folder.py", BOT.format(0))
    write("class/a.py", BOT.format(0))
    assert ratings("first") == {"a": 0, "folder": 0}
    write("class/b.py", BOT.format(-1))
    second = ratings("second")
    assert second["a"] == second["folder"] == 0 < second["b"]


@pytest.mark.parametrize(("game", "deals", "runs"), [("tricks", 40, 3), ("holdem", 150, 3)])
@pytest.mark.long
def test_intervals_allow_for_the_rivals_that_were_not_met(game, deals, runs):
    pool = coverage_of_classes.Kinds(game, deals)
    held, _ = coverage_of_classes.coverage(pool, 30, 400, 0, runs)
    assert held >= 0.9
