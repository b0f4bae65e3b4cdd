import numpy as np
import pytest

import cardtable
from cardtable import Card
from cardtable.engine.dealer import Dealer
from cardtable.engine.referee import Referee
from cardtable.engine.runner import run_game
from cardtable.games.tricks.bots import Heuristic
from cardtable.games.tricks.bulk import play_games


@pytest.mark.parametrize("trump", ["none", "hearts", "random"])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 11, 52])
def test_the_kernel_and_the_rules_agree_deck_by_deck(players, trump):
    game = cardtable.load_game("tricks", players=players, trump=trump)
    for seed in range(40):
        deck = np.arange(52, dtype=np.uint8)
        counts = np.zeros((2, players, 52 // players + 1, players + 1), np.int64)
        picks = play_games(np.uint64(seed), 1, np.array(game.trumps, np.int64), deck, counts)
        referee = Referee(game, Dealer(list(map(Card, deck)), picks))
        result = run_game(referee, [Heuristic()] * players)
        for seat, score in enumerate(result.scores):
            among = len(result.winners) * (seat in result.winners)
            assert counts[0, seat, score, among] == 1
            assert counts[1, (seat - picks[0]) % players, score, among] == 1


def test_seats_are_alike_and_the_first_leader_is_ahead():
    report = cardtable.simulate(cardtable.load_game("tricks"), games=200_000, seed=1)
    assert [seat.win_share for seat in report.seats] == pytest.approx([0.25] * 4, abs=0.004)
    assert report.places[0].win_interval[0] > max(p.win_interval[1] for p in report.places[1:])
    assert sum(place.mean_score for place in report.places) == pytest.approx(13)
    assert 0 < report.shared <= sum(seat.wins for seat in report.seats) - report.games
