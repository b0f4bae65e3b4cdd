import hashlib
import math
import random
from collections import Counter

import pytest
from scipy.stats import chisquare

import cardtable
from cardtable import Deck, parse_cards
from cardtable.cards import spell
from cardtable.engine.dealer import Dealer, Outcomes, SeededDealer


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


SHORT = [card for card in Deck() if card.rank >= 6]


def test_a_shuffle_is_fixed_by_the_seed_and_not_by_the_order_given():
    dealers = SeededDealer(1), SeededDealer(1)
    dealers[0].shuffle(SHORT)
    dealers[1].shuffle(reversed(SHORT))
    assert [spell(dealer.deal(6)) for dealer in dealers] == ["Th Kc Qd 8c Jc Ks"] * 2


def test_each_shuffle_is_new_and_has_just_its_cards():
    dealer, decks = SeededDealer(1), []
    for cards in (SHORT, SHORT, [*Deck()] * 2, [*Deck()] * 20):
        dealer.shuffle(cards)
        assert dealer.cards_left == len(cards)
        decks.append(dealer.deal(len(cards)))
        assert sorted(decks[-1]) == sorted(cards)
    assert decks[0] != decks[1]
    with pytest.raises(ValueError, match=r"1 are wanted and 0 are left.*dealer\.shuffle"):
        dealer.deal(1)
    with pytest.raises(ValueError, match="at most 1,040"):
        dealer.shuffle([*Deck()] * 21)
    with pytest.raises(ValueError, match="only cards, not 'Ah'"):
        dealer.shuffle(["Ah"])


def test_two_packs_are_shuffled_fairly():
    seen = Counter()
    for deal in range(1300):
        (dealer := SeededDealer(5, deal)).shuffle([*Deck()] * 2)
        seen.update(enumerate(dealer.deal(104)))
    assert chisquare(list(seen.values()), ddof=103 + 51).pvalue > 0.001


def test_cards_shuffled_back_join_what_is_left_and_a_record_repeats_it():
    def play(dealer):
        hand = dealer.deal(50)
        dealer.shuffle_back(hand[:3])
        return hand, dealer.deal(dealer.cards_left)

    hand, rest = play(dealer := SeededDealer(2))
    assert sorted([*hand[3:], *rest]) == list(Deck())
    assert play(Dealer.repeating(dealer.outcomes())) == (hand, rest)


@pytest.mark.parametrize(
    ("deck", "cards", "reason"),
    [
        (None, "Ah Kd Ah", "Ah appears twice"),
        (SHORT, "Ah Kd 2c", "2c is not in the deck"),
        ([*Deck()] * 2, "Ah Ah Ah", "Ah appears too often"),
    ],
)
def test_a_record_cannot_deal_what_the_deck_did_not_hold(deck, cards, reason):
    dealer = Dealer.repeating(Outcomes(cards))
    if deck:
        dealer.shuffle(deck)
    dealer.deal(2)
    with pytest.raises(ValueError, match=reason):
        dealer.deal(1)


def test_stacked_cards_stay_on_top_of_a_games_own_deck():
    (dealer := SeededDealer(1, 0, parse_cards("Ah 6c"))).shuffle(SHORT)
    assert dealer.deal(2) == parse_cards("Ah 6c")
    with pytest.raises(ValueError, match="2c is stacked, but it is not in this game's deck"):
        SeededDealer(1, 0, parse_cards("2c")).shuffle(SHORT)
