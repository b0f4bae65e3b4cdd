"""The fast TOML parser gives floats, and no amount may be the worse for it."""

import random
import tomllib
from decimal import Decimal

import pytest

from cardtable.histories.phh.amounts import read_decimal
from cardtable.histories.phh.document import read_fields


def test_amounts_of_any_length_are_those_that_the_text_has():
    rng = random.Random(1)
    for _ in range(3000):
        whole, places = rng.randrange(10 ** rng.randint(1, 18)), rng.randint(1, 9)
        amount = f"{rng.choice(['', '-', '+'])}{whole}.{rng.randrange(10**places):0{places}}"
        text = rng.choice(["min_bet={}", "antes = [1,{}]", "winnings = [\n{}, 0.1]"]).format(amount)
        assert read_fields(text, 0) == tomllib.loads(text, parse_float=read_decimal), text


@pytest.mark.parametrize("amount", ["0.1", "1_000.07", "25e-2", "1.5E-400", "inf"])
def test_other_ways_to_write_an_amount(amount):
    assert read_fields(f"antes = [{amount}]", 0) == {"antes": [Decimal(amount)]}
