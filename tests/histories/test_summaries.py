"""Tournament summaries."""

from decimal import Decimal

import pytest

from cardtable.errors import InputError
from cardtable.histories.summaries import is_summary, read_summaries
from tests.histories.support import own_text
from tests.support import CASES

# The player, the currency, the place among the entrants, the entries, and then MONEY.
MONEY = "fee", "bounty", "cost", "prize", "bounties", "tickets"
EXPECTED = {
    "101": ("Zoë (1)", "USD", 2, 1200, 2, "2 10 44 1234.56 87.50 0"),
    "102": ("Zoë (1)", "EUR", 2, 40, 1, "0.10 0 4.10 0 0 11"),
    "201": ("Hero", "USD", 3, 2245, 3, "0.80 5 30 1051.50 0 0"),
    "202": ("Hero", "USD", 5, 100, 1, "0.40 0 5 0 0 50"),
    "203": ("Hero", "USD", 44, 900, 2, "0.40 2.50 10 0 7.25 0"),
    "301": ("Zoë", "EUR", 2, 400, 2, "1 5 20 250.18 42.70 125"),
    "302": ("Zoë", "EUR", 23, 25, 1, "0.50 0 25 0 0 0"),
}


def text_of(site):
    return (CASES / "summaries" / f"{site}.txt").read_text("utf-8")


def test_each_site_with_re_entries_bounties_and_tickets():
    texts = [*map(text_of, ["pokerstars", "ggpoker", "winamax", "winamax"])]
    found = {each.id: each for each in read_summaries("\n".join(texts).replace("\n", "\r\n"))}
    assert found.keys() == EXPECTED.keys()
    for number, each in found.items():
        *facts, money = EXPECTED[number]
        assert [each.player, each.currency, each.place, each.entrants, each.entries] == facts
        assert [getattr(each, name) for name in MONEY] == [*map(Decimal, money.split())], number
    assert [n for n, each in found.items() if not each.is_in_the_money] == ["203", "302"]
    assert (found["301"].name, found["301"].profit) == ("KO (Soir) 10€", Decimal("397.88"))
    assert (found["302"].fees, found["101"].fees) == (Decimal("2.50"), 4)
    assert found["102"].time == "2025-09-02T09:00:00"
    assert all(map(is_summary, texts))
    assert not any(is_summary(own_text(f"{s}.txt")) for s in ("888poker", "winamax", "ggpoker"))


@pytest.mark.parametrize("end", ["", ".", ". Good luck. Zoë"])
def test_rebuys_count_however_their_line_ends(end):
    text = text_of("pokerstars").replace("total of EUR 3.00.", f"total of EUR 3.00{end}")
    for each in text, text.replace("EUR 3.00", "Rs. 3.00").replace("EUR", "").replace("€", ""):
        assert [summary.rebuys for summary in read_summaries(each)] == [0, 3]


def test_a_list_of_finishers_needs_the_player_s_name():
    text = text_of("pokerstars").partition("You finished")[0]
    with pytest.raises(InputError, match="may not be yours"):
        list(read_summaries(text))
    (summary,) = read_summaries(text, players=["Bob"])
    assert (summary.place, summary.prize) == (1, 2000)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hero, $50", "Hero, ¥50", "line 10: the summary mixes USD and CNY"),
        ("$4.6+$0.4", "$4+$1+$1+$1", "line 10: the buy-in .* more parts"),
        ("2025/09/04", "2025/02/30", "line 10: there is no such time"),
        ("5th : Hero", "", "line 10: the summary does not give your place"),
    ],
)
def test_a_bad_one_is_named_after_the_rest(old, new, reason):
    summaries = read_summaries(text_of("ggpoker").replace(old, new))
    assert [next(summaries).id, next(summaries).id] == ["201", "203"]
    with pytest.raises(InputError, match=reason):
        next(summaries)
