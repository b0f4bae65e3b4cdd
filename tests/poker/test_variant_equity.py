from collections import Counter
from itertools import combinations, product

import pytest

from cardtable import Deck, parse_cards
from cardtable.poker import Range, best_hand, equity
from cardtable.poker.hands.partial_hands import read_partial_hand
from cardtable.poker.odds.of_hands import filling
from cardtable.poker.ranges.range import ShortDeckRange


@pytest.mark.parametrize(
    ("variant", "hands", "board", "share"),
    [
        ("omaha", "AsKsQdJd AhAd7c6c", "", 0.383667),
        ("omaha", "AsKsQdJd AhAd7c6c", "Ts9s2c", 0.678049),
        ("omaha", "AsKsQdJd2h AhAd7c6c5h", "Ts9s2c", 0.726046),
        ("omaha-hi-lo", "As2s3dKd AhAdQcJc", "4h5cKc", 0.533537),
        ("omaha-hi-lo", "As2s3dKd AhAdQcJc", "", 0.521566),
        ("short-deck", "AsKs JhJd", "", 0.535235),
        ("short-deck", "As6d ThTd", "7s8s9d", 0.539409),
        ("stud", "AsAh5d9cJh 7d8dTd2c3d", "", 0.594678),
        ("stud-hi-lo", "As2h5d6cKh QdQc7c8hJs", "", 0.448943),
        ("razz", "As2h5d9cKh 3d4d7c8hJs", "", 0.380099),
    ],
)
def test_the_known_equities(variant, hands, board, share):
    result = equity(hands.split(), board, variant=variant)
    assert (result.exact, round(result.players[0].equity, 6)) == (True, share)


def holdings(text, live, size):
    """Each way to fill in the cards written, and then each way to be dealt the rest."""
    hand = read_partial_hand(text)
    for more in combinations(live, len(hand.ranks) + hand.unknown):
        if Counter(hand.ranks) <= Counter(card.rank for card in more):
            for rest in combinations([card for card in live if card not in more], size - hand.size):
                yield (*hand.cards, *more, *rest)


def plainly(variant, hands, board, board_size):
    """The mean of each figure over every deal, by the readable rankings."""
    sums, deals = Counter(), 0
    for held, live in hands:
        for runout in combinations(live, board_size - len(board)):
            deals += 1
            highs = [best_hand(cards, board + runout, variant=variant) for cards in held]
            lows = [high.low for high in highs if high.low]
            for player, high in enumerate(highs):
                has_high, has_low = high == max(highs), bool(high.low) and high.low == max(lows)
                share = has_high / highs.count(max(highs))
                share = (share + has_low / lows.count(max(lows))) / 2 if lows else share
                figures = {"equity": share, "win": share == 1, "tie": 0 < share < 1}
                figures |= {"scoop": share == 1, "high": has_high, "low": has_low, high.category: 1}
                sums.update({(player, name): figure for name, figure in figures.items()})
    return Counter({key: total / deals for key, total in sums.items()})


def every_deal(choices, live):
    for held in product(*choices):
        cards = [card for hand in held for card in hand]
        if len(set(cards)) == len(cards):
            yield held, [card for card in live if card not in cards]


def assert_agrees(variant, texts, board, dead, due):
    exact = equity(texts, board, variant=variant, dead=dead)
    sampled = equity(texts, board, variant=variant, dead=dead, trials=300_000, seed=1)
    assert exact.exact
    for number, (player, rough) in enumerate(zip(exact.players, sampled.players, strict=True)):
        ours = {k: v for k, v in vars(player).items() if k not in ("range", "stderr", "categories")}
        ours |= player.categories
        assert ours == pytest.approx({name: due[number, name] for name in ours}, abs=1e-12)
        assert abs(rough.equity - player.equity) <= 4 * rough.stderr + 1e-12
        assert rough.categories == pytest.approx(player.categories, abs=0.005)


EIGHT_AT_STUD = "AsAh5d9cJh2s 7d8dTd2c3d4h KsKhKd3c4c5c QsQhQd6c7c8c JsJdJc6d6h6s TsThTc2d2h3h"
EIGHT_AT_STUD += " 9s9h9d4d4s5h 8s8h7s7h5s3s"


@pytest.mark.parametrize(
    ("variant", "texts", "board", "live", "size", "board_size"),
    [
        ("omaha", "AAxx KsQsJdTd", "9s8s2c", "AcAdAhAs7s7dKh2d", 4, 5),
        ("omaha-hi-lo", "A2Ksx A3dxKd 2h3hQcQd", "4h5cKc8h", "AcAdAh2c2d3c9h", 4, 5),
        ("omaha-hi-lo", "As2s3dKdKh9c Ah2hQcJc7d7h", "4h5cKc", "3c3h8h9hTc6d7s2d", 6, 5),
        ("omaha", "AsKsQdJd2h AhAd7c6c5h", "Ts9s2c3d3h", "4c", 5, 5),
        ("stud", "Ax5d9cJhJd 7d8dTd2c3d9h", "", "AcAdAh6d6cJs5s", 7, 0),
        ("stud-hi-lo", "As2h5d6cKh3 Ad2c5h6h8hJs QdQc7c8cJc9c", "", "3c3d3h4c4dKsTc", 7, 0),
        ("razz", "A2KsKh9c9d 3d4d7c7hJsJd", "", "AcAd2c2d3cKd9h", 7, 0),
        ("razz", "As2h5d9cKh 3d4d7c8hJs9d", "6c", "AcAd2c3cKd9h", 6, 1),
        ("stud-hi-lo", EIGHT_AT_STUD, "", "AcAdKcQc", 6, 1),
    ],
)
def test_hands_agree_with_plain_enumeration(variant, texts, board, live, size, board_size):
    texts, board, live = texts.split(), parse_cards(board), parse_cards(live)
    seen = {*board, *live, *(card for text in texts for card in read_partial_hand(text).cards)}
    deals = every_deal([list(holdings(text, live, size)) for text in texts], live)
    dead = [card for card in Deck() if card not in seen]
    assert_agrees(variant, texts, board, dead, plainly(variant, deals, board, board_size))


@pytest.mark.parametrize("texts", [["AKs,66", "T9s"], ["A6s", "QQ", "KhTh,JsJc"]])
def test_short_deck_ranges_agree_with_plain_enumeration(texts):
    board, dead = parse_cards("7h8h9c6h" if len(texts) == 3 else "7h8h8c"), parse_cards("QcQd7c7d")
    live = [card for card in Deck() if card.rank >= 6 and card not in board + dead]
    choices = [[hand for hand in Range(text) if set(hand) <= set(live)] for text in texts]
    choices[0] = choices[0][:3]
    texts[0] = ",".join(f"{high}{low}" for high, low in choices[0])
    due = plainly("short-deck", every_deal(choices, live), board, 5)
    assert_agrees("short-deck", texts, board, dead, due)


def test_a_count_is_the_same_however_it_is_cut_into_jobs(monkeypatch):
    question = ["AKx5d9cJh", "7d8dTd2c3dKx"], ""
    options = {"variant": "stud", "dead": [card for card in Deck() if card.rank in (4, 6, 12)]}
    whole = equity(*question, **options)
    monkeypatch.setattr(filling, "_DEALS_IN_A_JOB", 9973)
    assert whole.exact
    assert equity(*question, **options, workers=3) == whole


def test_a_full_table_is_sampled_alike_on_any_number_of_workers():
    one, three = (equity(["random"] * 8, variant="razz", seed=3, workers=n) for n in (1, 3))
    assert (one, one.exact) == (three, False)
    assert 0.00019 < max(player.stderr for player in one.players) <= 0.0002
    assert all(abs(player.equity - 1 / 8) < 4 * player.stderr for player in one.players)


def test_the_hi_lo_interval_covers_the_exact_value_95_times_in_100():
    hands, options = ["As2h5d6cKh", "QdQc7c8hJs"], {"variant": "stud-hi-lo", "workers": 1}
    samples = [equity(hands, trials=2000, seed=s, **options).players[0] for s in range(400)]
    assert 368 <= sum(abs(p.equity - 0.448943) < 1.96 * p.stderr for p in samples) <= 392


@pytest.mark.parametrize(
    ("text", "cards", "ranks", "unknown"),
    [
        ("AA**", "", [14, 14], 2),
        ("a a X x", "", [14, 14], 2),
        ("[10h, K♠, 10, x]", "ThKs", [10], 1),
        ("H10 SK D2 C3", "ThKs2d3c", [], 0),
        ("1s1hxx", "AsAh", [], 2),
        ("random", "", [], 0),
    ],
)
def test_partly_known_hands(text, cards, ranks, unknown):
    assert read_partial_hand(text)[1:] == (parse_cards(cards), tuple(ranks), unknown)


def test_open_ranges_mean_the_short_decks_own_hands():
    assert [len(ShortDeckRange(text)) for text in ("random", "100%", "Axs", "66+")] == [
        630,
        630,
        32,
        54,
    ]
    assert abs(len(ShortDeckRange("15%")) - 0.15 * 630) <= 6


@pytest.mark.parametrize(
    ("variant", "hands", "more", "reason"),
    [
        ("omaha", "AsKs random", {}, "4, 5 or 6 cards.*'AsKs' is 2 cards.*AAxx"),
        ("omaha", "AAxx KKxxx", {}, "equally many cards, not 4 and 5"),
        ("omaha", "AAxx AAAx", {}, "more than four cards of the rank A"),
        ("omaha", "AAxx KKxx", {"board": "AsAhAd"}, "no deal"),
        ("omaha", "AsKsQdJd AsAdxx", {}, "As is both held by player 1 and held by player 2"),
        ("omaha", "AsAsxx random", {}, "As appears twice"),
        ("omaha", "QQ+,AKs random", {}, "Ranges are for hold'em"),
        ("omaha", "AA,KK random", {}, "a list of hands"),
        ("holdem", "AAxx random", {}, "add --variant omaha"),
        ("omaha", "AAxx KKxx", {"board": "2c3c"}, "0, 3, 4 or 5"),
        ("omaha", "xxxxxx " * 8, {}, "6 cards each is for at most 7"),
        ("omaha", "random " * 10, {"dead": "2c2d2h2s3c3d3h3s"}, "too short.*8 dead"),
        ("short-deck", "As2s KK", {}, "'As2s'.*sixes to aces"),
        ("short-deck", "22+ KK", {}, "sixes to aces"),
        ("short-deck", "AA KK", {"board": "2c7d8h"}, "no 2c.*sixes to aces"),
        ("short-deck", "AsKsQsJs KK", {}, "in short deck.*two cards, not 4"),
        ("stud", "AsKs random", {}, "3 to 7 cards"),
        ("stud", "random " * 9, {}, "at most 8"),
        ("stud", "xxxxxxx " * 8, {}, "last card is then shared"),
        ("razz", "A23 456", {"board": "KsKhKd"}, "razz has no board"),
        ("razz", "As23 456", {"dead": "As"}, "both held by player 1 and dead"),
        ("badugi", "As2d3c4h random", {}, "how the players draw"),
        ("omha", "AAxx KKxx", {}, "did you mean omaha"),
    ],
)
def test_refusals(variant, hands, more, reason):
    with pytest.raises(ValueError, match=reason):
        equity(hands.split(), variant=variant, **more)


def test_the_command(cli):
    question = ["equity", "As2s3dKd", "AhAdQcJc", "--board", "4h5cKc", "--variant", "omaha-hi-lo"]
    assert all(words in cli(*question).out for words in ("53.3537%", "Scoop", "Low", "Ends with"))
    first = cli(*question, "--json").json["players"][0]
    assert first["scoop"] == first["win"] < first["equity"] < first["low"]
    assert "scoop" not in cli(*question[:-1], "omaha", "--json").json["players"][0]
    assert cli(*question, "--grid").refused("two cards")
    chart = cli("equity", "random", "AA", "--board=7h8h9c", "--grid", "--variant=short-deck").out
    assert chart.splitlines()[-1].startswith("6 ")
    assert chart.index("full house") < chart.index("flush")
