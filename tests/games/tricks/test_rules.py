import random

import pytest

import cardtable
from cardtable import Deck, Suit, parse_cards
from tests.support import act, dealt


@pytest.mark.parametrize("players", range(2, 53))
def test_the_deal_goes_round_the_table_and_leaves_spares(players):
    deck = list(Deck())
    referee = dealt("tricks", deck, players=players)
    in_play = 52 - 52 % players
    for seat in range(players):
        view = referee.view(seat)
        assert sorted(view.hand) == deck[seat:in_play:players]
        assert list(view.spares) == deck[in_play:]


@pytest.mark.parametrize("trump", ["none", "clubs", "random"])
@pytest.mark.parametrize("players", [2, 3, 4, 7, 26])
def test_play_follows_a_plain_statement_of_the_rules(players, trump):
    for seed in range(5):
        referee, rng = dealt("tricks", seed=seed, players=players, trump=trump), random.Random(seed)
        leader, trumps, won = referee.view(0).leader, referee.view(0).trump, [0] * players
        for _ in range(52 // players):
            trick = {}
            for seat in [(leader + place) % players for place in range(players)]:
                hand = referee.view(seat).hand
                following = [card for card in hand if trick and card.suit == trick[leader].suit]
                legal = {card for card in Deck() if card in referee.waiting[seat]}
                assert legal == set(following or hand)
                trick[seat] = rng.choice(sorted(legal))
                act(referee, trick[seat])
            led = trick[leader].suit
            leader = max((c.suit == trumps, c.suit == led, c.rank, s) for s, c in trick.items())[3]
            won[leader] += 1
        assert referee.result.scores == tuple(won)
        assert referee.result.winners == tuple(s for s in range(players) if won[s] == max(won))


def test_leader_and_trump_are_drawn():
    views = [dealt("tricks", seed=seed, trump="random").view(None) for seed in range(150)]
    assert len({(view.leader, view.trump) for view in views}) == 16
    assert dealt("tricks").view(0).trump is None
    assert dealt("tricks", trump="clubs").view(0).trump is Suit.CLUBS


def test_an_illegal_card_is_explained():
    referee = dealt("tricks", "2h 3h 8c 9c", players=2)
    lead, wrong, absent = parse_cards("3h 8c 9c" if 1 in referee.waiting else "2h 9c 8c")
    act(referee, lead)
    with pytest.raises(ValueError, match=f"played {wrong} while holding hearts"):
        act(referee, wrong)
    with pytest.raises(ValueError, match=f"played {absent} without holding it"):
        act(referee, absent)


@pytest.mark.parametrize("trump", ["none", "random"])
def test_the_heuristic_beats_chance(trump):
    game = cardtable.load_game("tricks", players=3, trump=trump)
    ours = cardtable.match(game, ["heuristic", "random", "random"], games=150, seed=1, workers=1)
    assert ours.players[0].interval[0] > 17 / 3 + 1
    assert not ours.players[0].faults
