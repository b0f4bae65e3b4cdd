from itertools import combinations_with_replacement

import pytest

from benchmarks.evaluators import ANY_FIVE, OMAHA, agree, compiled_values, sample, value_pairs
from cardtable.cards import CARDS
from cardtable.poker.hands.variant_lookup import evaluator
from cardtable.poker.odds.question import mask_of


def distinct_fives(deck):
    """Every five ranks in mixed suits, and in one suit if they can be."""
    for ranks in combinations_with_replacement(sorted({card.rank - 2 for card in deck}), 5):
        if len(set(ranks)) > 1:
            yield [CARDS[4 * rank + place % 4] for place, rank in enumerate(ranks)], ()
        if len(set(ranks)) == 5:
            yield [CARDS[4 * rank + sum(ranks) % 4] for rank in ranks], ()


@pytest.mark.parametrize(
    ("name", "values"),
    [("high", 7462), ("short deck", 1404), ("razz", 6175), ("eight or better", 56 + 1)],
)
def test_every_distinct_five_cards(name, values):
    variant, half = ANY_FIVE[name]
    deals = distinct_fives(variant.deck)
    pairs = value_pairs(evaluator(variant, half), variant.rankings[half], deals)
    assert (len(pairs), agree(pairs)) == (values, True)


@pytest.mark.parametrize("name", ANY_FIVE | OMAHA)
def test_a_sample_of_whole_deals(name):
    variant, half = (ANY_FIVE | OMAHA)[name]
    pairs = value_pairs(evaluator(variant, half), variant.rankings[half], sample(variant, 1500))
    assert len(pairs) > 40
    assert agree(pairs)


@pytest.mark.parametrize("name", OMAHA)
def test_known_omaha_hands_keep_their_values(name):
    variant, half = OMAHA[name]
    general, deals = evaluator(variant, half), list(sample(variant, 600))
    for hand, _ in deals[:20]:
        boards = [(hand, board) for _, board in deals if not set(hand) & set(board)]
        known = general.for_hands([int(mask_of(hand))])
        assert compiled_values(known, boards) == compiled_values(general, boards)


def test_a_wrong_order_is_caught():
    assert agree({(5, 1), (9, 2)})
    assert not any(map(agree, [{(5, 2), (9, 1)}, {(5, 1), (9, 1)}, {(5, 1), (5, 2)}, {(0, 1)}]))
