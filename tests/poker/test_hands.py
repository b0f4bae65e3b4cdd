import random
from itertools import chain, combinations

import numpy as np
import pytest

from cardtable import Deck, Rank, parse_cards
from cardtable.poker import Category, PokerHand, evaluate, evaluate_many
from cardtable.poker.hands.categories import category_of, strength

FIVES = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]
SEVENS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324]
DECK = list(Deck())


@pytest.fixture(scope="module")
def every_five():
    return np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)


def by_category(counts_by_value):
    categories = [category_of(value) for value in range(1, 7463)]
    return np.bincount(categories, counts_by_value[1:]).tolist()


def test_five_card_hands_match_the_readable_ranker(every_five):
    values = evaluate_many(every_five)
    strengths = {}
    # Every value, and a spread of the hands. `make bench` tries them all.
    rows = {*np.unique(values, return_index=True)[1].tolist(), *range(0, len(values), 17)}
    for row in rows:
        five, value = [DECK[card] for card in every_five[row]], int(values[row])
        readable = strength(five)
        if strengths.setdefault(value, readable) != readable or evaluate(five) != value:
            pytest.fail(f"{five} has the value {value}")
    assert [strengths[value] for value in range(1, 7463)] == sorted(set(strengths.values()))
    assert all(category_of(value) is readable[0] for value, readable in strengths.items())
    assert by_category(np.bincount(values)) == FIVES


def test_every_seven_card_hand(every_five):
    counts = np.zeros(7463, np.int64)
    for second in range(1, 47):
        rest = every_five[every_five[:, 0] > second]
        rows = np.column_stack([np.full((len(rest), 2), second, np.uint8), rest])
        for rows[:, 0] in range(second):
            counts += np.bincount(evaluate_many(rows), minlength=7463)
    assert by_category(counts) == SEVENS


@pytest.mark.parametrize("size", [6, 7])
def test_the_best_five_count(size):
    rng = random.Random(size)
    hands = [rng.sample(pool, size) for pool in (DECK, DECK[::2], DECK[:16]) for _ in range(700)]
    best = [max(map(evaluate, combinations(hand, 5))) for hand in hands]
    assert [evaluate(hand) for hand in hands] == best
    assert [PokerHand(hand).value for hand in hands] == best
    for kind in (np.int8, np.uint16, np.int64, ">i4"):
        rows = np.asfortranarray([[int(card) for card in hand] for hand in hands], kind)
        assert evaluate_many(rows).tolist() == best


@pytest.mark.parametrize(
    ("cards", "words", "best"),
    [
        ("Ah Jd 9c 4s 2h", "high card, ace-jack-nine-four-two", "Ah Jd 9c 4s 2h"),
        ("6h 6d Ac 4s 2h", "one pair, sixes, ace-four-two kickers", "6h 6d Ac 4s 2h"),
        ("4h Kd 4c Ks Ah 2c 2d", "two pair, kings and fours, ace kicker", "Kd Ks 4h 4c Ah"),
        ("7h 7d 7c Ks 2h", "three of a kind, sevens, king-two kickers", "7h 7d 7c Ks 2h"),
        ("Ah 2d 3c 4s 5h Kd", "straight, five high", "5h 4s 3c 2d Ah"),
        ("2h 9h Jh Qh Kh Td 3h", "flush, king-queen-jack-nine-three", "Kh Qh Jh 9h 3h"),
        ("2h 2d 2c 9s 9h 9d", "full house, nines full of twos", "9s 9h 9d 2h 2d"),
        ("5h 5d 5c 5s 3h 3d Qc", "four of a kind, fives, queen kicker", "5h 5d 5c 5s Qc"),
        ("Ac 2c 3c 4c 5c 6d", "straight flush, five high", "5c 4c 3c 2c Ac"),
        ("Ts Js Qs Ks As 9s", "royal flush", "As Ks Qs Js Ts"),
    ],
)
def test_each_category(cards, words, best):
    hand = PokerHand(cards)
    assert (str(hand), hand.cards) == (words, parse_cards(best))
    assert sorted(hand.cards + hand.dropped) == sorted(parse_cards(cards))
    fits = [str(c) for c in Category if getattr(hand, f"is_{c.name.lower()}")()]
    assert fits == [str(hand.category)] == [words.partition(",")[0]]


def test_hands_compare_by_strength_alone():
    one, same = PokerHand("Kh Kd 4c 4s Ah"), PokerHand("Ks Kc 4h 4d Ad 2c")
    worse = PokerHand("Kh Kd 4c 4s Qh")
    assert len({one, same, worse}) == 2
    assert [one.compare(worse), one.compare(same), worse.compare(one)] == [1, 0, -1]
    assert one.tiebreak == (Rank.KING, Rank.FOUR, Rank.ACE)
    assert (evaluate("7h 5d 4c 3s 2h"), evaluate("Ts Js Qs Ks As")) == (1, 7462)


@pytest.mark.parametrize("make", [evaluate, PokerHand])
@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        (DECK[:4], "not 4"),
        (DECK[:8], "not 8"),
        (DECK[:6] + DECK[:1], "2c appears twice"),
        (DECK[-1:] * 5, "As appears twice"),
        ([0, 1, 2, 3, 4], "not a card"),
        (None, "not a list"),
    ],
)
def test_bad_hands_are_refused(make, cards, reason):
    with pytest.raises(ValueError, match=reason):
        make(cards)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("bad", [0, -1, 52, 255, 256 + 9, 2**40 + 9])
def test_a_bad_row_is_named(bad, workers):
    rows = np.tile(np.arange(7), (250_000, 1))
    rows[200_001, 3] = rows[240_000, 3] = bad
    with pytest.raises(ValueError, match="row 200001: "):
        evaluate_many(rows, workers=workers)


@pytest.mark.parametrize("array", [np.arange(7), np.ones((2, 4), int), np.ones((2, 5)), [[1], []]])
def test_bad_arrays_are_refused(array):
    with pytest.raises(ValueError, match=r"shape|integers|same number"):
        evaluate_many(array)


def test_no_rows():
    values = evaluate_many(np.empty((0, 7), int))
    assert (values.shape, values.dtype) == ((0,), np.uint16)
