import copy
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable import Card, CardtableError, Deck, Rank, Suit, parse_cards


@pytest.mark.parametrize("text", ["Th", "TH", "th", "10h", "HT", "H10", "T♥", "10♡", "T♥\ufe0f"])
def test_the_ten_of_hearts(text):
    assert Card.parse(text) is Card(34)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("H1", "Ah"),
        ("1h", "Ah"),
        ("AhKd", "Ah Kd"),
        ("10h10d", "Th Td"),
        ("H10SK", "Th Ks"),
        ("H1S10", "Ah Ts"),
        ("[Ah, Kd]", "Ah Kd"),
        ("Ah\r\nKd\u00a02c", "Ah Kd 2c"),
        ("", ""),
    ],
)
def test_lists(text, cards):
    assert [str(card) for card in parse_cards(text)] == cards.split()


@pytest.mark.parametrize(
    ("text", "named"),
    [("Ah ah", "twice"), ("Asx", "'x' in 'Asx'"), ("A\u0441", "cyrillic"), ("11h", "11h")],
)
def test_a_refusal_names_the_text(text, named):
    with pytest.raises(ValueError, match=named) as raised:
        parse_cards(text)
    assert isinstance(raised.value, CardtableError)


@given(st.text("AKT10hHs♥ ,x\x1b", max_size=8))
def test_any_text_is_read_or_refused_in_one_harmless_line(text):
    try:
        outcome = " ".join(map(str, parse_cards(text)))
    except CardtableError as error:
        outcome = str(error)
    assert outcome.isprintable()


def test_numbers_order_and_truth():
    for number, card in enumerate(sorted(Deck())):
        assert int(card) == number == 4 * (card.rank - 2) + card.suit
        assert card != number
        assert card
        assert card.suit
    assert (Card(51).rank, Card(51).suit) == (Rank.ACE, Suit.SPADES)


@pytest.mark.parametrize("number", [-1, 52, 1.0, True, "Ah", None])
def test_no_such_card(number):
    with pytest.raises(ValueError, match="0 to 51"):
        Card(number)


def test_cards_cannot_be_changed_or_forged():
    card = Card(7)
    with pytest.raises(AttributeError):
        card.rank = Rank.ACE
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


def test_a_deck_deals_from_the_top():
    deck = Deck()
    deck.shuffle(random.Random(1))
    order = list(deck)
    assert order != sorted(order)
    assert deck.deal(5) == tuple(order[:5])
    assert list(deck) == order[5:]
    with pytest.raises(ValueError, match="0 to 47"):
        deck.deal(48)
