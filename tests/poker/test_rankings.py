"""Each ranking on known hands, and on random ones beside PokerKit's."""

import random
from itertools import pairwise

import pokerkit
import pytest

from cardtable import parse_cards
from cardtable.cards import CARDS, spell
from cardtable.poker.hands.rankings import (
    AceToFive,
    Badugi,
    DeuceToSeven,
    High,
    Ranking,
    ShortDeckHigh,
)
from cardtable.poker.hands.variants import SHORT_DECK

EIGHT = AceToFive(qualifier=8)


@pytest.mark.parametrize(
    ("ranking", "hand", "board", "cards", "name"),
    [
        (AceToFive(), "Ah 2h 3h 4h 5h Kd Kc", "", "5h 4h 3h 2h Ah", "five-four low"),
        (AceToFive(), "Ah Ad 2c 3h 4s", "", "Ah Ad 4s 3h 2c", "one pair, ace-ace-four-three-two"),
        (EIGHT, "8c 6d 4h 2s Ac 9d 9h", "", "8c 6d 4h 2s Ac", "eight-six low"),
        (DeuceToSeven(), "7c 5d 4h 3s 2c", "", "7c 5d 4h 3s 2c", "seven-five low"),
        (DeuceToSeven(), "Ac 5d 4h 3s 2c", "", "Ac 5d 4h 3s 2c", "ace-five low"),
        (DeuceToSeven(), "6c 5d 4h 3s 2c", "", "6c 5d 4h 3s 2c", "straight, six high"),
        (Badugi(), "Ac 2d 3h 8s", "", "8s 3h 2d Ac", "eight-three badugi"),
        (Badugi(), "Ac 2d 3h 8h", "", "3h 2d Ac", "three-card three-two"),
        (Badugi(), "Kc 2c 3c 8c", "", "2c", "one-card two"),
        (ShortDeckHigh(), "As 6d", "7s 8s 9d Kh Kd", "9d 8s 7s 6d As", "straight, nine high"),
        (High(2), "Ah Td 7d 3c", "2h Jh 8h 9h 9c", "Jh Td 9h 8h 7d", "straight, jack high"),
    ],
)
def test_names_and_the_cards_that_play(ranking, hand, board, cards, name):
    made = ranking.best(parse_cards(hand), parse_cards(board))
    assert (spell(made.cards), made.name) == (cards, name)


def test_a_low_must_qualify():
    assert EIGHT.best(parse_cards("9c 6d 4h 2s Ac Ad Kh")) is None
    omaha = AceToFive(from_hand=2, qualifier=8)
    assert not omaha.value(parse_cards("Ac 2d 3h 4s"), parse_cards("5c 6d Kh Ks Qd"))


@pytest.mark.parametrize(
    ("ranking", "theirs", "own", "shared"),
    [
        (High(2), pokerkit.OmahaHoldemHand, 4, 5),
        (AceToFive(2, 8), pokerkit.OmahaEightOrBetterLowHand, 4, 5),
        (ShortDeckHigh(), pokerkit.ShortDeckHoldemHand, 2, 5),
        (AceToFive(), pokerkit.RegularLowHand, 7, 0),
        (EIGHT, pokerkit.EightOrBetterLowHand, 7, 0),
        (DeuceToSeven(), pokerkit.StandardLowHand, 5, 0),
        (Badugi(), pokerkit.BadugiHand, 4, 0),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_random_hands_are_ordered_as_pokerkit_orders_them(ranking, theirs, own, shared):
    rng, deck = random.Random(1), SHORT_DECK.deck if isinstance(ranking, ShortDeckHigh) else CARDS
    valued = []
    for _ in range(400):
        cards = rng.sample(deck, own + shared)
        hand, board = cards[:own], cards[own:]
        value = ranking.value(hand, board)
        assert value == Ranking.value(ranking, hand, board)  # Without any short cut.
        their_hand = theirs.from_game_or_none(spell(hand, ""), spell(board, ""))
        assert bool(value) == (their_hand is not None)
        if value:
            valued.append((value, their_hand))
    valued.sort(key=lambda pair: pair[0])
    for (low, their_low), (high, their_high) in pairwise(valued):
        assert their_low < their_high if low < high else their_low == their_high
