import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable import CardtableError, parse_cards
from cardtable.poker import Range, equity
from cardtable.poker.starting_hands import best_first

COUNTS = {
    6: ["AA", "aa", "AA,"],
    4: ["AKs", "A10s", "76s+", "a10S"],
    12: ["AKo"],
    1: ["AhKh", "Ah Kh", "[Ah, Kh]", "A♥K♥", "10h10d", "H10SK", "ASKS"],
    30: ["TT+", "1010+"],
    16: ["AK", "ATs+", "A5s-A2s", "A2s-A5s", "A5-A2s", "AK,AKs", "A5s–A2s", "A5s - A2s"],
    36: ["AJo+"],
    64: ["AT+"],
    48: ["99-22", "22-99", "Axs"],
    20: ["JTs-76s", "76s-JTs"],
    18: ["QQ+,KK+"],
    22: ["QQ+ AKs", "QQ+;AKs", "qq+, aks", "QQ+,KAS", "QQ+,AKs,", "QQ+\r\nAKs"],
    1326: ["random", "any", "*", "RANDOM", "100%"],
    128: ["77+,ATs+,KTs+,QJs,AJo+,KQo"],
    1320: ["random,AA:0"],
}


@pytest.mark.parametrize(("text", "count"), [(t, n) for n, texts in COUNTS.items() for t in texts])
def test_counts(text, count):
    assert len(Range(text)) == count


@pytest.mark.parametrize(
    ("text", "hand", "weight"),
    [
        ("JTo:0.2", "JhTd", 0.2),
        ("JTo: .2", "TdJh", 0.2),
        ("QQ@50", "QhQd", 0.5),
        ("QQ:50%", "QhQd", 0.5),
        ("40%(ATs+)", "AhQh", 0.4),
        ("KK 40%(ATs+, QQ) JJ", "QhQd", 0.4),
        ("KK 40%(ATs+, QQ) JJ", "JhJd", 1),
        ("AK:0.3,AKs", "AhKh", 1),
        ("AKs,AK:0.3", "AhKh", 0.3),
        ("Ah Kh:0.25", "AhKh", 0.25),
        ("15%:0.5", "AhAd", 0.5),
    ],
)
def test_weights(text, hand, weight):
    assert Range(text)[hand] == Range(text)[parse_cards(hand)] == weight


def test_the_best_hands_are_whole_classes_by_equity():
    strength = equity(["random", "random"]).grid
    assert best_first() == sorted(strength, key=strength.get, reverse=True)
    assert strength["AA"] == pytest.approx(0.852037, abs=1e-6)
    assert Range("1%") == Range("KK+")
    assert abs(len(Range("15%")) - 0.15 * 1326) <= 6


def test_a_connector_with_a_plus_gets_a_notice(caplog):
    Range("AKs+,J9s+")
    assert not caplog.text
    Range("76s+")
    assert "AKs-76s gives the connectors" in caplog.text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("AAs", "never suited"),
        ("AsAs", "As appears twice"),
        ("AsKsQs", "not 3"),
        ("As", "not 1"),
        ("AK-J9", "no run"),
        ("AA-A2", "no run"),
        ("A5s-A2o", "suited to offsuit"),
        ("QQ:1.5", "above 1"),
        ("QQ@150", "above 1"),
        ("150%(QQ)", "above 1"),
        ("QQ:-1", "not a range"),
        ("101%", "more than all"),
        ("", "empty"),
        (" , ", "empty"),
        ("QQ:0", "empty"),
        ("40%(QQ", "brackets"),
        ("QQ+,AKz", "'AKz'"),
        ("\u0410Ks", "cyrillic"),
        (None, "not the text"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(ValueError, match=reason):
        Range(text)


@given(
    st.lists(st.sampled_from([*"AK27xsoh+-:@%(), .", "10", "0.5", "AK"]), max_size=7).map("".join)
)
def test_any_text_is_read_or_refused(text):
    try:
        weights = Range(text).values()
    except CardtableError:
        return
    assert 0 < min(weights) <= max(weights) <= 1
