import random
from fractions import Fraction
from itertools import permutations

import pytest

from cardtable.poker.odds import icm as model


def by_every_order(stacks, prizes):
    equities = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = Fraction(1)
        for place, player in enumerate(order):
            chance *= Fraction(stacks[player], sum(stacks[each] for each in order[place:]))
        for player, prize in zip(order, prizes, strict=False):
            equities[player] += chance * prize
    return equities


def equities(result):
    return [player.equity for player in result.players]


@pytest.mark.parametrize("seed", range(8))
def test_the_exact_answer_is_the_sum_over_every_order_of_finishing(seed):
    rng = random.Random(seed)
    stacks = [rng.choice([500, rng.randint(1, 9000)]) for _ in range(rng.randint(2, 6))]
    prizes = sorted(rng.sample(range(100), rng.randint(1, 6)), reverse=True)
    assert equities(model.icm(stacks, prizes)) == pytest.approx(by_every_order(stacks, prizes))


def test_beyond_sixteen_players_it_is_sampled(monkeypatch):
    stacks, prizes = [*range(100, 1700, 100), 300], [50, 30, 20]
    assert model.icm(stacks[:16], prizes).exact
    monkeypatch.setattr(model, "_PLACES_SAMPLED", 2_000_000)
    sampled = model.icm(stacks, prizes, seed=1)
    assert not sampled.exact
    assert sampled == model.icm(stacks, prizes, seed=1) != model.icm(stacks, prizes, seed=2)
    monkeypatch.setattr(model, "MOST_EXACT", 17)
    for player, truth in zip(sampled.players, equities(model.icm(stacks, prizes)), strict=True):
        assert abs(player.equity - truth) < 4 * player.stderr < 0.25
    assert sum(equities(sampled)) == pytest.approx(100)


def test_players_without_chips_share_the_last_places():
    assert equities(model.icm([0, 10, 0], [50, 30, 20])) == [25, 50, 25]


@pytest.mark.parametrize(
    "arguments",
    [
        ["5000", "3000", "2000", "--prizes", "50,30,20"],
        ["5,000", "3,000", "2,000", "--prizes", "50% 30% 20%"],
        ["5k,3k,2k", "--prizes", "$50; $30; $20; $10"],
    ],
)
def test_the_command(cli, arguments):
    players = cli("icm", *arguments, "--json").json["players"]
    assert [p["equity"] for p in players] == pytest.approx([38.392857, 32.75, 28.857143])
    assert "38.39" in cli("icm", *arguments).out


@pytest.mark.parametrize(
    ("stacks", "prizes", "reason"),
    [
        ("5000", "50", "2 to 10,000 players"),
        ("1 " * 10_001, "50", "not 10,001"),
        ("0 0", "50", "nobody has any chips"),
        ("5000 lots", "50", "stacks, 'lots' is not a number"),
        ("1.500 2.500", "50", "'1500' or '1.5'"),
        ("5 3", "1,000,500", "write 1,000 there as 1000"),
        ("5 3", "20,30", "do not fall"),
        ("5 3", "0", "no prize money"),
        ("5 nan", "1", "not a number"),
    ],
    ids=range(9),
)
def test_what_is_refused(cli, stacks, prizes, reason):
    assert cli("icm", *stacks.split(), "--prizes", prizes).refused(reason)
