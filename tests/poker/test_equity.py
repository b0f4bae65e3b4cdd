import random
import signal
from collections import Counter
from itertools import chain, combinations, product
from math import prod

import numpy as np
import pytest

from cardtable import Deck, parse_cards
from cardtable.poker import Range, equity, evaluate_many
from cardtable.poker.hands.categories import category_of
from cardtable.poker.odds.of_ranges import deals, sampling, sweep
from cardtable.poker.odds.of_ranges.picking import Picking
from cardtable.poker.odds.of_ranges.tracking import Tracking
from cardtable.poker.odds.question import read_question
from cardtable.poker.ranges.starting_hands import COMBINATIONS, class_of
from cardtable.support.intervals import goodness_of_fit
from tests.support import Keyboard

WIDE = [
    "22+,A2s+,K2s+,Q2s+,J5s+,T6s+,96s+,86s+,75s+,65s,A2o+,K8o+,Q9o+,J9o+,T9o",
    "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,98s,87s,A8o+,KTo+,QTo+,JTo",
]
LOW_CARDS = " ".join(str(card) for card in Deck() if card.rank < 9)


def every_deal(ranges, gone=()):
    for deal in product(*(Range(text).items() for text in ranges)):
        cards = [*gone, *(card for hand, _ in deal for card in hand)]
        if len(set(cards)) == len(cards):
            yield [hand for hand, _ in deal], prod(weight for _, weight in deal), cards


def plainly(ranges, board="", dead=""):
    """Every deal and every runout, one by one."""
    board, sums = parse_cards(board), Counter()
    for hands, weight, taken in every_deal(ranges, board + parse_cards(dead)):
        deck = [int(card) for card in Deck() if card not in taken]
        runouts = np.fromiter(chain.from_iterable(combinations(deck, 5 - len(board))), np.uint8)
        runouts = runouts.reshape(-1 if len(board) < 5 else 1, 5 - len(board))
        known = [np.tile(np.uint8([*map(int, hand + board)]), (len(runouts), 1)) for hand in hands]
        values = np.array([evaluate_many(np.hstack([cards, runouts])) for cards in known])
        is_best = values == values.max(axis=0)
        shares = is_best / is_best.sum(axis=0)
        sums["all"] += weight
        sums["held", class_of(hands[0])] += weight
        sums["grid", class_of(hands[0])] += weight * shares[0].mean()
        for player, share in enumerate(shares):
            sums["equity", player] += weight * share.mean()
            sums["win", player] += weight * (share == 1).mean()
            sums["tie", player] += weight * ((share > 0) & (share < 1)).mean()
            for value, count in Counter(values[player].tolist() if board else ()).items():
                sums[category_of(value).name.lower(), player] += weight * count / len(runouts)
    return sums


@pytest.mark.parametrize(
    ("ranges", "board", "share"),
    [
        (["AhAs", "KdKc"], "", 0.812555),
        (["AhAs", "KdKc", "7h6h"], "", 0.610406),
        (["QQ+,AKs", "22+,A2s+,KTs+,AJo+"], "", 0.712831),
        (["QQ+,AKs", "22+,A2s+,KTs+,AJo+"], "2c7d9h", 0.729471),
        (["JJ+,AK", "random"], "Td8d3c2s", 0.700468),
        (WIDE, "2c7d9h", 0.489231),
    ],
)
def test_the_known_equities(ranges, board, share):
    result = equity(ranges, board)
    assert (result.exact, result.players[0].stderr) == (True, 0)
    assert round(result.players[0].equity, 6) == share


@pytest.mark.parametrize(
    ("ranges", "board", "dead"),
    [
        (["AKs:0.3,QQ,AhQd@5", "AK:0.6,QQ:0.1,JhTh"], "Qh9h2c", ""),
        (["AK,JTs:0.5", "AK:0.2,99"], "Qh9h2h8h", "As"),
        (["AK:0.4,55,A2s", "AK,66:0.7,A2s:0.1"], "5h4h3h2h9h", ""),
        (["AKs,QQ:0.25", "AQs:0.5,KK", "JhTh,AA@10"], "Qh9h2c", "2d"),
        (["AKs", "AQs", "KQs:0.5,JJ"], "Th7h2h", ""),
        (["AA,KK:0.5", "AA:0.1,KK", "AKs", "QQ"], "2c2d2h2s", ""),
        (["AA,KQs:0.5", "AKs,QQ:0.2", "JTs"], "", LOW_CARDS),
        (["AA,KQs:0.5", "AKs,QQ:0.2"], "", LOW_CARDS),
        (["AhKh,QsQd:0.5", "AdQh:0.2,JhTh"], "", ""),
        (["AcAd", "AhAs", "KcKd", "KhQh", "JsTs", "9c8c", "7d6d", "5h4h", "3s3c", "2d2h"], "", ""),
    ],
)
def test_exact_answers_agree_with_plain_enumeration(ranges, board, dead):
    result, sums = equity(ranges, board, dead=dead), plainly(ranges, board, dead)
    assert result.exact
    for number, player in enumerate(result.players):
        ours = {"equity": player.equity, "win": player.win, "tie": player.tie, **player.categories}
        assert ours == pytest.approx({k: sums[k, number] / sums["all"] for k in ours}, abs=1e-12)
        assert len(player.categories) == (10 if board else 0)
    held = [key[1] for key in sums if key[0] == "held"]
    assert result.grid == pytest.approx(
        {name: sums["grid", name] / sums["held", name] for name in held}
    )


def test_both_exact_methods_agree_on_two_ranges():
    question = read_question(["22+,A2s+:0.3,KQ", "TT+:0.5,AJ+,54s"], "Ah5h4d3s", "Kc")
    shares = []
    for jobs in (sweep.jobs(question), deals.jobs(question, 50)):
        tallies = [job() for job, _ in jobs]
        sums = [sum(parts) for parts in zip(*tallies, strict=True)]
        shares.append(np.concatenate([part.ravel() / sums[0].sum() for part in sums]))
    assert shares[0] == pytest.approx(shares[1], abs=1e-12)


def test_a_sample_of_the_preflop_table_is_recomputed():
    rng = random.Random(1)
    for _ in range(8):
        cards = [str(card) for card in rng.sample(list(Deck()), 4)]
        hands = ["".join(cards[:2]), "".join(cards[2:])]
        ours, sums = equity(hands).players[0], plainly(hands)
        assert (ours.win, ours.tie) == pytest.approx((sums["win", 0], sums["tie", 0]), abs=1e-12)


@pytest.mark.parametrize("tracked", [None, 3, 20])
def test_deals_are_sampled_by_the_product_of_their_weights(tracked):
    ranges = ["AA,AKs:0.4,KhKd:0.1", "AKs,KK:0.3", "AhAs,AsKd:0.5,QcQd:0.05"]
    question = read_question(ranges, "", "")
    dealing = Tracking(question, [0, 1, 2], tracked) if tracked else Picking(question, [0, 1, 2])
    drawn = np.zeros((60_000, 3), np.uint16)
    assert dealing.deal(np.uint64(1), drawn, 10**8)[1] == len(drawn)
    seen = Counter(tuple(COMBINATIONS[hand] for hand in row) for row in drawn.tolist())
    due = {tuple(hands): weight for hands, weight, _ in every_deal(ranges)}
    assert seen.keys() <= due.keys()
    chances = [weight / sum(due.values()) for weight in due.values()]
    assert goodness_of_fit([seen[deal] for deal in due], chances) > 0.001


@pytest.mark.parametrize(
    ("ranges", "board"),
    [
        (["AA,KK:0.3,AKs", "AA:0.5,AK", "AK,KK,QQ:0.1"], ""),
        (["random", "AQs+,TT:0.5", "KhKd"], "Qh9h2c"),
    ],
)
@pytest.mark.long
def test_the_interval_covers_the_exact_value_95_times_in_100(ranges, board):
    truth = equity(ranges, board, exact=True).players[0].equity
    samples = [equity(ranges, board, trials=2000, seed=s, workers=1).players[0] for s in range(400)]
    assert 368 <= sum(abs(p.equity - truth) < 1.96 * p.stderr for p in samples) <= 392


def test_sampling_gives_the_categories_and_the_grid():
    ranges, board = ["random", "AKs,99"], "Qh9h2c"
    exact, sampled = equity(ranges, board), equity(ranges, board, trials=1_500_000, seed=1)
    assert sampled.grid == pytest.approx(exact.grid, abs=0.03)
    for ours, truth in zip(sampled.players, exact.players, strict=True):
        assert ours.categories == pytest.approx(truth.categories, abs=0.002)


def test_large_work_is_sampled_alike_on_any_number_of_workers():
    one, three = (equity(["15%", *["random"] * 5], seed=3, workers=n) for n in (1, 3))
    assert one == three
    assert not one.exact
    assert 0.00019 < max(player.stderr for player in one.players) <= 0.0002
    assert equity(WIDE, "2c7d9h", workers=1) == equity(WIDE, "2c7d9h", workers=3)


@pytest.mark.parametrize(
    "ranges", [["TT+,AK"] * 10, ["JJ+"] * 8, ["15%"] * 10, ["AA,KK:0.000001"] * 4, ["Ax"] * 4]
)
def test_ranges_that_leave_few_deals_still_finish(ranges):
    for player in equity(ranges, trials=20_000, seed=1).players:
        assert abs(player.equity - 1 / len(ranges)) < 4 * player.stderr


def test_a_crowded_table_is_cut_short_and_says_so(cli):
    ran = cli("equity", *["10%"] * 10, "--seed", 1)
    assert "of 32 boards each" in ran.out
    assert "stopped above the usual standard error" in ran.err


def test_the_error_allows_for_boards_that_share_their_hands(monkeypatch):
    monkeypatch.setattr(sampling, "_CROWDED_SECONDS", 0.03)
    results = [equity(["30%"] * 7, "Qh9h2c", seed=seed, workers=1) for seed in range(25)]
    misses = [(p.equity - 1 / 7) / p.stderr for result in results for p in result.players]
    assert 0.8 < np.std(misses) < 1.2
    assert equity(["30%"] * 7, "Qh9h2c", seed=0, workers=3) == results[0]


def test_a_seed_gives_the_trials_that_it_always_has():
    result = equity(["15%", "random", "AhKh"], trials=1000, seed=5)
    assert [player.win for player in result.players] == [0.279, 0.216, 0.436]


@pytest.mark.parametrize(
    ("ranges", "more", "reason"),
    [
        (["AhAs", "AhKd"], {}, "Ah held by player 1"),
        (["AA", "KK"], {"board": "AhAdAc"}, "on the board or dead"),
        (["AA"] * 3, {}, "no deal"),
        (["Ax"] * 5 + ["random"] * 5, {}, "no deal"),
        (["JJ+,AK,AQ,KQ,AJ"] * 9, {"trials": 5}, "no deal"),
        (["66+"] * 10, {"dead": "6c7c8c9cTcJcQcKcAc"}, "no deal"),
        (["random"] * 10, {"dead": LOW_CARDS}, "too few"),
        (["AA"], {}, "2 to 10"),
        (["random"] * 11, {}, "2 to 10"),
        ("AA KK", {}, "must be a list"),
        (["AA", "KK"], {"board": "2c3c"}, "0, 3, 4 or 5"),
        (["AA", "KK"], {"board": "2c3c4c", "dead": "2c"}, "both"),
        (["AA", "KK"], {"trials": 0}, "trials must be"),
        (["AA", "KK"], {"trials": 9, "exact": True}, "not for both"),
    ],
)
def test_refusals(ranges, more, reason):
    with pytest.raises(ValueError, match=reason):
        equity(ranges, **more)


def test_the_command(cli):
    out = cli("equity", "AKs,QQ", "76s+", "--board", "Qh7h2c", "--grid").out
    assert all(words in out for words in ("Exact.", "Win", "Tie", "full house", "\nQ   .   . "))
    ran = cli("equity", "AKs", "76s+", "--trials", 1000, "--seed", 4, "--json")
    assert (ran.json["exact"], ran.json["trials"], ran.json["seed"]) == (False, 1000, "4")
    assert "connectors" in ran.err
    assert cli("equity", "AAs", "KK").refused("never suited")


@pytest.mark.parametrize(("flag", "reports"), [("--exact", False), ("--trials=1e9", True)])
@pytest.mark.parametrize("question", ["15% 15% 15%", "AsAh5d 7d8dTd2c --variant=stud"])
@pytest.mark.long
def test_a_long_run_shows_progress_and_stops_on_ctrl_c(question, flag, reports):
    with Keyboard("equity", *question.split(), flag) as keyboard:
        keyboard.read_to("  1%")
        keyboard.process.send_signal(signal.SIGINT)
        assert ("Sampled" in keyboard.read_to("Interrupted.")) == reports
        assert keyboard.process.wait() == 130
