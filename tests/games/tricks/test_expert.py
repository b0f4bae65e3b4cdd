import random
from collections import Counter
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from cardtable import Card, Deck, Player, Suit, advise, load_game, parse_cards, play
from cardtable.engine.choices import CardChoices
from cardtable.games.tricks.bits import u64
from cardtable.games.tricks.expert import sampling
from cardtable.games.tricks.expert.moves import TOTALS
from cardtable.games.tricks.expert.outlook import _bits, _opponents, _position
from cardtable.games.tricks.expert.reading import Reader, hidden_cards, possible_deal
from cardtable.games.tricks.rules import TricksView
from cardtable.kit.tricks import winning_place
from tests.support import act, dealt


def late_in_a_game(players, cards_left, seed, trump="none"):
    referee, rng = dealt("tricks", seed=seed, players=players, trump=trump), random.Random(seed)
    for _ in range(52 - 52 % players - cards_left):
        act(referee, rng.choice(*referee.waiting.values()))
    [(seat, choices)] = referee.waiting.items()
    return referee, referee.view(seat), choices


def advice_in(hand, others, won, trick="", trump=None):
    """For seat 0, when every card but these has been played."""
    hand, others, trick = map(parse_cards, (hand, others, trick))
    played = tuple(card for card in Deck() if card not in (*hand, *others, *trick))
    view = TricksView(0, 2, hand, trick, len(trick), played, (), (), trump, won)
    following = [card for card in hand if trick and card.suit is trick[0].suit]
    return advise(load_game("tricks", players=2), view, CardChoices(following or hand))


@cache
def most_tricks(hands, trick, turn, trump, only=None):
    """What seat 0 of two takes from here against the best defence, by the readable rules."""
    if len(trick) == 2:
        taker = (turn + winning_place(trick, trump)) % 2
        return (taker == 0) + most_tricks(hands, (), taker, trump)
    following = [card for card in hands[turn] if trick and card.suit is trick[0].suit]
    results = [
        most_tricks(tuple(hand - {card} for hand in hands), (*trick, card), 1 - turn, trump)
        for card in ([only] if only else following or hands[turn])
    ]
    return (min if turn else max)(results, default=0)


def test_it_throws_the_opponent_in_to_lead_into_its_tenace():
    best, *others = advice_in("As Qs 2h", "Ks Js Ah", won=(12, 11))
    assert (str(best.action), best.estimate) == ("2h", 1)
    assert "forces a win" in best.reason
    assert not any("forces a win" in other.reason for other in others)


def test_it_keeps_the_guard_of_a_king():
    best = advice_in("Ks 2s Ah", "As Qs", won=(12, 11), trick="3c")[0]
    assert str(best.action) == "Ah"
    assert "forces a tie" in best.reason


def test_it_draws_the_last_trump_before_cashing_an_ace():
    best = advice_in("Ah As", "2h 2c", won=(12, 12), trump=Suit.HEARTS)[0]
    assert (str(best.action), best.estimate) == ("Ah", 1)


@pytest.mark.parametrize("trump", ["none", "hearts"])
def test_two_player_endings_agree_with_plain_minimax(trump):
    verdicts = Counter()
    for seed in range(30):
        _, view, choices = late_in_a_game(2, 10 + seed % 2, seed, trump)
        hands = frozenset(view.hand), frozenset(hidden_cards(view))
        for each in advise(load_game("tricks", players=2), view, choices):
            more = most_tricks(hands, view.trick, 0, view.trump, each.action)
            tricks = view.tricks_won[view.seat] + more
            verdict = "forces a win" in each.reason, "forces a tie" in each.reason
            assert verdict == (tricks > 13, tricks == 13)
            verdicts[verdict] += 1
    assert len(verdicts) == 3


def best_ending(state, players):
    """The scores if all see every card, and each takes its lowest best card."""
    if result := state.result():
        return result.scores
    [(seat, choices)] = state.asks().items()

    def worth(scores):
        return (scores[seat] == max(scores)) / scores.count(max(scores)), scores[seat]

    def after(card):
        twin = state.copy()
        twin.step({seat: card})
        return best_ending(twin, players)

    return max(map(after, sorted(choices)), key=worth)


@pytest.mark.parametrize("players", [3, 4])
def test_endings_of_more_players_agree_with_the_rules(players):
    for seed in range(15):
        referee, view, choices = late_in_a_game(players, 10, seed, trump="random")
        deal = np.array([[_bits(referee.view(seat).hand) for seat in range(players)]])
        cards, totals = np.array([int(card) for card in choices], u64), np.zeros(52, TOTALS)
        sampling.try_cards(u64(0), deal, _position(view), _opponents(view, Reader()), cards, totals)
        for card in choices:
            state = referee._state.copy()
            state.step({view.seat: card})
            assert totals["tricks"][int(card)] == best_ending(state, players)[view.seat]


def sampled(places, odds, count):
    seats, cards = np.array([(seat, int(card)) for seat, card in places], u64).T.copy()
    deals = np.zeros((count, len(odds)), u64)
    sampling.redeal(u64(1), seats, cards, np.array(odds), deals)
    return deals.tolist()


@pytest.mark.parametrize(("players", "cards_left"), [(3, 20), (4, 14), (7, 17), (17, 25)])
def test_sampled_hands_agree_with_everything_seen(players, cards_left):
    for seed in range(5):
        referee, view, _ = late_in_a_game(players, cards_left, seed)
        leads = [view.history[n - n % players].action.suit for n in range(len(view.history))]
        plays = zip(view.history, leads, strict=True)
        lacking = {(played.seat, led) for played, led in plays if played.action.suit is not led}
        assert lacking
        odds = Reader().holding_odds(view)
        for deal in sampled(possible_deal(view, odds), odds, 20):
            hands = [[Card(n) for n in range(52) if bits >> n & 1] for bits in deal]
            assert sorted(card for hand in hands for card in hand) == hidden_cards(view)
            for seat in set(range(players)) - {view.seat}:
                assert len(hands[seat]) == len(referee.view(seat).hand)
                assert not {(seat, card.suit) for card in hands[seat]} & lacking


@pytest.mark.parametrize(
    "odds",
    [
        [[1, 1, 0], [0, 1, 1], [1, 0, 1]],  # No swap of two cards leads from one deal to the other.
        [[1, 1, 1], [0.2, 1, 1], [1, 0, 0.5]],
        [[1, 1], [1, 1]],
    ],
)
def test_deals_come_up_as_often_as_their_odds_say(odds):
    size = len(odds)
    padded = [[*map(float, row), *[0.0] * (52 - size)] for row in odds]
    seen = Counter(map(tuple, sampled([(n, n) for n in range(size)], padded, 20_000)))
    due = {
        tuple(1 << card for card in deal): np.prod([odds[s][card] for s, card in enumerate(deal)])
        for deal in permutations(range(size))
    }
    for deal, weight in due.items():
        assert seen[deal] / 20_000 == pytest.approx(weight / sum(due.values()), abs=0.03)


def test_it_learns_whose_cards_can_be_read():
    reader = Reader()

    class Watcher(Player):
        def choose(self, view, choices):
            self.view = view
            if len(view.hand) == 1:
                reader.learn(view)
            return choices[0]

    watcher = Watcher()
    for seed in range(20):
        play(load_game("tricks", players=3), [watcher, "heuristic", "random"], seed=seed)
    _, steady, erratic = ([n for n in seat if n] for seat in reader.holding_odds(watcher.view))
    assert min(steady) < 0.1 < 0.5 < min(erratic)
    assert reader.patience(1) < 0.1 < 0.5 < reader.patience(2)
