import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable import CardtableError, parse_cards
from cardtable.poker import Range, equity
from cardtable.poker.ranges.starting_hands import best_first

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
    22: [
        "QQ+ AKs",
        "QQ+;AKs",
        "qq+, aks",
        "QQ+,KAS",
        "QQ+,AKs,",
        "QQ+\r\nAKs",
        "[50]JJ-99,AQs[/50]",
    ],
    2: ["AsKs,QdJd", "As Ks, Qd Jd", "[As, Ks], [Qd, Jd]", "AsKs QdJd"],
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
        ("AA,[50]JJ-99,AQs[/50],[25.5]KQs[/25.5],22", "AhQh", 0.5),
        ("AA,[50]JJ-99,AQs[/50],[25.5]KQs[/25.5],22", "KhQh", 0.255),
        ("AA,[50]JJ-99,AQs[/50],[25.5]KQs[/25.5],22", "2h2d", 1),
        ("KK:1e-05", "KhKd", 0.00001),
        ("KK:2.5E-1", "KhKd", 0.25),
        ("AA@0.5", "AhAd", 0.005),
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


def test_a_hand_with_two_weights_gets_a_notice_of_the_one_that_holds(caplog):
    Range("QQ+,KK+,AKs:0.5,AsKs:0.5,AA:0")
    assert not caplog.text
    assert Range("QQ+:0.5,AA")["AsAh"] == 1
    assert "the later holds: AA has 1, not 0.5" in caplog.text


def test_a_connector_with_a_plus_gets_a_notice(caplog):
    Range("AKs+,J9s+,KQs+")
    assert not caplog.text
    Range("76s+")
    assert "AKs-76s gives the connectors" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "notice"),
    [
        (["AA@0.5", "KK"], "AA@0.5 is only 0.5%; AA:0.5 is 50%"),
        (["TT+,", "AQs+", "AhKh"], 'there are 3. If "TT+, AQs+" is one range'),
        (["AsKs QdJd", "KK"], "either of two hold'em hands"),
        (["TT+, AQs+,", "AhKh"], ""),
        (["AA@50,KQs+", "KK"], ""),
    ],
)
def test_a_reading_that_may_surprise_gets_a_notice(cli, arguments, notice):
    ran = cli("equity", *arguments, "--board", "2c3d7h8s9c")
    assert (ran.status, "notice" in ran.err) == (0, bool(notice))
    assert notice in ran.err


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("AAs", "never suited"),
        ("AsAs", "As appears twice"),
        ("AsKsQs", "not 3"),
        ("As", "not 1"),
        ("As Ks Qd Jd", "one hand of 4 cards.*Omaha"),
        ("[As, Ks, Qd, Jd, 2c, 3c]", "one hand of 6 cards"),
        ("AsKsQdJd", "not 4.*--variant omaha"),
        ("[75]JJ-99", "no partner"),
        ("JJ-99[/75]", "no partner"),
        ("[75]JJ[/50]", "closes with another"),
        ("KK:1e999", "above 1"),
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
