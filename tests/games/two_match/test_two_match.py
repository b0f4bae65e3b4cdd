import re
from collections import Counter
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import cardtable
from cardtable import Card, Deck
from cardtable.engine.dealer import Dealer
from cardtable.games.two_match.bulk import FAIR, play_games
from cardtable.games.two_match.odds import endings
from cardtable.games.two_match.rules import TwoMatchState
from tests.support import Keyboard

GAME = cardtable.load_game("two-match")


def cards_dealt(deck, piles):
    state = TwoMatchState(piles, Dealer(deck), len(deck))
    while not state.result():
        state.step({})
    return state.result().scores[0]


def test_the_known_fractions(cli):
    odds = cli("odds", "two-match", "--json").json
    assert (
        odds["win_fraction"] == "23655404966027488102313337962261/436763610067824320055367170703125"
    )
    assert odds["lose_at_fraction"]["8"] == "360448/3215975"
    assert odds["win"] + sum(odds["lose_at"].values()) == pytest.approx(1)
    assert "is won 0.48853%" in cli("odds", "two-match", "-o", "piles=7").out
    assert re.search(r"win +24.38985% +#{30}", cli("odds", "two-match", "-o", "piles=9").out)


@pytest.mark.parametrize(("piles", "win"), [(1, "0/1"), (14, "1/1"), (99, "1/1")])
def test_any_number_of_piles(cli, piles, win):
    assert cli("odds", "two-match", "-o", f"piles={piles}", "--json").json["win_fraction"] == win
    assert cli("odds", "two-match", "-o", f"piles={piles}").status == 0
    assert cli("simulate", "two-match", "-o", f"piles={piles}", "--games", 9).status == 0


@pytest.mark.parametrize(("ranks", "suits", "piles"), [(4, 2, 3), (4, 2, 4), (3, 3, 3), (2, 4, 2)])
def test_the_odds_agree_with_brute_force(ranks, suits, piles):
    decks = set(permutations(list(range(ranks)) * suits))
    ended = Counter(cards_dealt([Card(4 * rank) for rank in deck], piles) for deck in decks)
    chances = {dealt: chance for dealt, chance in endings(piles, ranks, suits).items() if chance}
    assert chances == {dealt: Fraction(count, len(decks)) for dealt, count in ended.items()}


@pytest.mark.parametrize("swaps", [FAIR, 0, 30])
@pytest.mark.parametrize("piles", [1, 7, 8, 9, 13, 14])
def test_the_kernel_and_the_rules_agree_deck_by_deck(piles, swaps):
    deck, dealt = np.arange(52, dtype=np.uint8), np.zeros(1, np.uint8)
    for seed in range(200):
        play_games(np.uint64(seed), piles, swaps, deck, dealt)
        assert sorted(deck) == list(range(52))
        assert cards_dealt(list(map(Card, deck)), piles) == dealt[0]


def test_simulated_games_fit_the_exact_odds_and_too_few_swaps_do_not():
    fair = cardtable.simulate(GAME, games=3_000_000, seed=1)
    assert fair.fit > 0.01
    assert sum(fair.ended_at.values()) == fair.games == 3_000_000
    assert fair.intervals[52][0] < fair.exact.win < fair.intervals[52][1]
    assert cardtable.simulate(GAME, games=100_000, seed=1, swaps=400).fit > 0.01
    assert cardtable.simulate(GAME, games=100_000, seed=1, swaps=40).fit < 1e-9


def test_the_log_counts_on_across_batches(cli):
    arguments = "simulate", "two-match", "--games", 3000, "--seed", 1, "--swaps", 10_000
    lines, ended = cli(*arguments, "--log").out.splitlines()[:3000], Counter()
    for number, line in enumerate(lines, 1):
        dealt = line.split()[1]
        ended[dealt] += 1
        mark = {"8": f" LOSS {ended[dealt]}", "52": f" WIN ** {ended[dealt]}"}.get(dealt, "")
        assert line == f"{number}: {dealt}{mark}"
    assert ended == Counter(cli(*arguments, "--json").json["ended_at"])


def test_play_goes_straight_through_without_a_terminal(cli, write):
    out = cli("play", "two-match", "--deck", write("deck", "2c 3c 3d 2d 4c 2h 5c")).out
    assert [line[:13].rstrip() for line in out.splitlines()[:5]] == [
        *(" 1  2c", " 2  2c 3c", " 3  2c 3c 3d", " 5  2c 2d 4c", " 7  2h 5c 4c")
    ]
    ordered = write("deck", " ".join(map(str, Deck())))
    assert cli("play", "two-match", "--deck", ordered).out.endswith("Won: the deck has run out.\n")


def test_play_waits_for_each_step_on_a_terminal():
    with Keyboard("play", "two-match", "--seed", 1) as keyboard:
        keyboard.read_to("starts pile 1. ")
        keyboard.type("\n")
        keyboard.read_to("starts pile 2. ")
        assert keyboard.process.poll() is None
        keyboard.type("all\n")
        keyboard.read_to("Lost after")
        assert keyboard.process.wait() == 0
