import random

import pytest

import cardtable
from cardtable import Player, SearchPlayer, advise, load_game
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee
from cardtable.engine.runner import run_game
from cardtable.records.review import review
from tests.support import EXAMPLES, act, dealt

HEARTS, OH_HELL = str(EXAMPLES / "hearts.py"), str(EXAMPLES / "oh_hell.py")


class Quick(SearchPlayer):
    effort = 1500


@pytest.mark.parametrize(
    ("name", "options", "games"),
    [("tricks", {"players": 2}, 8), (HEARTS, {}, 20), (OH_HELL, {"rounds": 2}, 40)],
    ids=["tricks", "hearts", "oh-hell"],
)
def test_even_a_small_search_beats_random(name, options, games):
    game = load_game(name, **options)
    players = [Quick, *["random"] * (game.players - 1)]
    search, *others = cardtable.match(game, players, games=games, seed=1).players
    assert search.faults == []
    assert search.win_share > 1.5 / game.players
    assert search.mean_score > max(other.mean_score for other in others)


@pytest.mark.parametrize("name", ["tricks", "ship", "holdem", "two-match", "kuhn", "leduc"])
def test_every_game_has_the_bot_and_a_seed_repeats_its_play(name, monkeypatch):
    monkeypatch.setattr(SearchPlayer, "effort", 100)
    game = load_game(name, **{"max_rounds": 4} if name == "ship" else {})
    players = ["search", *["random"] * (game.players - 1)]
    assert cardtable.play(game, players, seed=1) == cardtable.play(game, players, seed=1)


def test_the_plain_answers_in_kuhn():
    for cards, answer, worth in [("Qs Ks", "call", 2), ("Qs Js", "fold", -1)]:
        referee = dealt("kuhn", cards)
        act(referee, "bet")
        best = advise(referee.game, referee.view(1), referee.waiting[1])[0]
        assert (best.action, best.estimate) == (answer, worth)


def test_a_review_finds_a_thrown_pot_and_nothing_else():
    def mistakes(*moves):
        referee = dealt("leduc", "Js Ks Kh")
        act(referee, "bet", "call", "bet", *moves)
        found = review(referee.record(["a", "b"]), "b").mistakes
        return [(each.number, each.chosen.action) for each in found]

    assert (4, "fold") in mistakes("fold")
    assert 4 not in dict(mistakes("raise", "call"))


def test_a_subclass_can_end_playouts_and_choose_their_moves():
    class Hasty(Quick):
        def estimate(self, state):
            view = state.view(None)
            return None if view.trick else view.tricks_won

        def choose_in_playout(self, state, seat, choices):
            asked.add(seat)
            return min(choices)

    asked, game = set(), load_game("tricks", players=3)
    assert cardtable.play(game, [Hasty, "random", "random"], seed=1).result.winners == (0,)
    assert asked == {0, 1, 2}


def test_a_bot_in_its_own_process_can_search_a_game_from_a_file(write):
    source = """
        import cardtable

        class Mine(cardtable.SearchPlayer):
            effort = 300

            def observe(self, event):
                if event.kind == "start":
                    assert cardtable.load_game(event.game, **event.options) == self.game
        """
    bot, game = write("mine.py", source), load_game(OH_HELL, rounds=3)
    players = [bot, *["random"] * 3]
    apart = cardtable.match(game, players, games=4, seed=1, workers=1)
    assert apart.players[0].faults == []
    assert apart == cardtable.match(game, players, games=4, seed=1, workers=1, in_process=True)


def test_a_bots_own_attribute_called_game_is_left_alone():
    class Counting(Player):
        def __init__(self):
            self.game = 0

        def choose(self, view, choices):
            self.game += 1
            return random.Random(1).choice(choices)

    players = [Counting(), Counting()]
    run_game(Referee(load_game("tricks", players=2), SeededDealer(1)), players)
    assert [player.game for player in players] == [26, 26]
