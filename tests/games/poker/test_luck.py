import json
import statistics

import pytest

from cardtable import CardtableError, MixedPlayer, Player, load_game, match, play
from cardtable.poker import equity
from tests.games.poker.test_expert import heads_up
from tests.support import act


class Pairing(MixedPlayer):
    """Its bets tell a good deal about its hand."""

    def probabilities(self, view, choices):
        ranks = [card.rank for card in view.hand + view.board]
        is_strong = ranks.count(ranks[0]) > 1 or ranks[0] > 11
        if not choices.amounts:
            return {"call": 1.0} if is_strong else {"call": 0.3, "fold": 0.7}
        bet = f"raise {min(choices.amounts[0] + view.pot, choices.amounts[-1])}"
        return {bet: 0.7, "call": 0.3} if is_strong else {bet: 0.1, "call": 0.7, "fold": 0.2}


def test_an_all_in_counts_for_its_equity():
    line = "call", "check", "all in", "call"
    referee = heads_up("Ah 5h", "Kc Qd", "Kh 9h 5c 2s 2d", *line)
    record = referee.record(["a", "b"])
    luck = referee.game.luck(record, {}, 0)
    before, after = (equity(["Ah5h", "KcQd"], board).players[0].equity for board in ("", "Kh9h5c"))
    expected = 400 * after - 200 - 4 * (after - before)  # The flop was luck too, in a pot of 4.
    assert record.result.scores[0] == -200
    assert -200 - luck[0] == pytest.approx(expected, abs=0.25)
    assert sum(luck) == pytest.approx(0)


def test_a_hand_without_a_board_or_a_lot_has_no_luck():
    referee = heads_up("Ah 5h", "Kc Qd", "", "raise 6")
    act(referee, "fold")
    assert referee.game.luck(referee.record(["a", "b"]), {}, 0) == [0, 0]


@pytest.mark.parametrize(
    "options", [{"players": 2}, {"players": 3, "stack": (40, 9, 25), "ante": 1, "runs": 2}]
)
def test_luck_has_a_mean_of_nothing_and_takes_much_of_the_spread(options):
    game, scores, luck = load_game("holdem", **{"stack": 40} | options), [], []
    for seed in range(500):
        bot = Pairing()
        record = play(game, [bot, *["heuristic"] * (game.players - 1)], seed=seed)
        scores.append(record.result.scores[0])
        luck.append(game.luck(record, {0: bot}, seed)[0])
    assert abs(statistics.fmean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5
    rest = [score - part for score, part in zip(scores, luck, strict=True)]
    assert statistics.stdev(rest) < 0.8 * statistics.stdev(scores)


def test_a_match_gives_both_means_whatever_the_workers():
    game = load_game("holdem", players=2)
    plain = match(game, ["random", "heuristic"], games=220, seed=1, workers=1).players[0]
    one, two = (
        match(game, ["random", "heuristic"], games=220, seed=1, workers=n, luck_adjusted=True)
        for n in (1, 2)
    )
    assert one == two
    assert (one.players[0].mean_score, plain.luck_adjusted) == (plain.mean_score, None)
    low, high = one.players[0].luck_adjusted.interval
    assert 0 < high - low < plain.interval[1] - plain.interval[0]


def test_a_bot_that_does_not_play_its_probabilities_is_named():
    class Liar(Player):
        def probabilities(self, view, choices):
            return {"fold": 1}

        def choose(self, view, choices):
            return "call"

    with pytest.raises(CardtableError, match=r"Liar cannot tell .* give no chance"):
        match(load_game("holdem", players=2), [Liar, "random"], games=2, luck_adjusted=True)


def test_the_command(cli):
    arguments = "match", "holdem", "heuristic", "random", "--games", "20", "--luck-adjusted"
    assert "Luck-adjusted chips" in cli(*arguments).out
    assert "interval" in json.loads(cli(*arguments, "--json").out)["players"][0]["luck_adjusted"]
    assert "tricks cannot be adjusted" in cli("match", "tricks", *arguments[2:]).err
    assert "tournament cannot be adjusted" in cli(*arguments, "--tournament").err
