import hashlib
import math
import random
from collections import Counter

import pytest
from scipy.stats import chisquare

import cardtable
from cardtable import Deck, parse_cards
from cardtable.engine.dealer import Dealer, SeededDealer


def test_a_seed_deals_as_the_manual_says():
    key = hashlib.sha256(b"2026").digest()
    number = int.from_bytes(hashlib.blake2b(b"deck/3/0", key=key).digest()) % math.factorial(52)
    cards, expected = list(Deck()), []
    while cards:
        number, place = divmod(number, len(cards))
        expected.append(cards.pop(place))
    assert SeededDealer(2026, 3).deal(52) == tuple(expected)


def test_a_seed_deals_the_same_in_every_release():
    dealer = SeededDealer(1)
    assert dealer.deal(8) == parse_cards("2s 5h 6c 5d 5c 4s Qs 3h")
    assert [dealer.pick(52) for _ in range(3)] == [42, 28, 35]


def test_every_card_is_as_likely_in_every_place():
    seen = Counter(p for deal in range(2600) for p in enumerate(SeededDealer(5, deal).deal(52)))
    assert len(seen) == 52 * 52
    assert chisquare(list(seen.values()), ddof=2 * 51).pvalue > 0.001


def test_stacked_cards_stay_on_top():
    cards = SeededDealer(1, 0, parse_cards("Ah 2c")).deal(52)
    assert cards[:2] == parse_cards("Ah 2c")
    assert sorted(cards) == list(Deck())


def test_outcomes_repeat_a_dealer():
    dealer = SeededDealer(3)
    done = dealer.deal(5), dealer.pick(7)
    again = Dealer.repeating(dealer.outcomes())
    assert (again.deal(5), again.pick(7)) == done
    with pytest.raises(ValueError, match="too few"):
        again.deal(1)


def test_global_randomness_is_neither_used_nor_touched():
    game, records = cardtable.load_game("tricks"), []
    for disturbance in (1, 2):
        random.seed(disturbance)
        before = random.getstate()
        records.append(cardtable.play(game, ["random"] * 4, seed=9))
        assert random.getstate() == before
    assert records[0] == records[1] != cardtable.play(game, ["random"] * 4, seed=10)
