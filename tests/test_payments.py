import random
from itertools import combinations

import pytest

from cardtable.errors import InputError
from cardtable.tables.payments import fewest_payments


def settled(results):
    payments, left = fewest_payments(results), dict(results)
    for payer, payee, amount in payments:
        assert results[payer] < 0 < results[payee]
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    assert not any(left.values())
    return payments


def most_groups(amounts):
    """By trying every group that the first person could be in."""
    if not amounts:
        return 0
    others = range(1, len(amounts))
    return 1 + max(
        most_groups([amounts[n] for n in others if n not in group])
        for size in range(len(amounts))
        for group in combinations(others, size)
        if amounts[0] + sum(amounts[n] for n in group) == 0
    )


def test_two_groups_settle_apart_where_largest_to_largest_takes_a_payment_more():
    results = {"Ann": 6, "Ben": 5, "Cat": -5, "Dan": -3, "Eve": -3, "Fay": 0}
    assert settled(results) == [("Cat", "Ben", 5), ("Dan", "Ann", 3), ("Eve", "Ann", 3)]
    assert settled({}) == settled({"Ann": 0}) == []


def test_no_settlement_is_shorter():
    rng = random.Random(1)
    for _ in range(300):
        amounts = [rng.randint(-9, 9) for _ in range(rng.randint(1, 8))]
        amounts.append(-sum(amounts))
        assert len(settled(dict(enumerate(amounts)))) == len(amounts) - most_groups(amounts)


def test_twenty_people_and_more():
    fours = [each * 100**n for each in (7, -1, -2, -4) for n in range(5)]
    assert len(settled(dict(enumerate(fours)))) == 15
    assert len(settled(dict(enumerate(fours * 50)))) < 1000


def test_results_that_do_not_add_up_are_refused():
    with pytest.raises(InputError, match="add up to -1"):
        fewest_payments({"Ann": 4, "Ben": -5})
