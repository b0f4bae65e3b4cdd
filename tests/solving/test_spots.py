import numpy as np
import pytest

from cardtable import CardtableError, parse_cards
from cardtable.poker import equity, solve_spot
from cardtable.poker.odds.icm import icm
from cardtable.poker.ranges.holdings import kind_and_draws
from cardtable.poker.ranges.starting_hands import COMBINATIONS
from cardtable.poker.solver.solution import attempt
from cardtable.poker.solver.spots.reading import read_spot
from cardtable.poker.solver.spots.terms import SpotTerms
from tests.solving.spots import KNOWN, SMALL, Plainly, arguments, known, small, solve_small

TABLE = {"stacks": (70, 90, 20, 200), "prizes": (50, 30, 20)}


@pytest.mark.parametrize("name", [name for name in KNOWN if name != "three-bet-flop"])
def test_the_values_that_another_solver_found(name):
    case, accuracy = KNOWN[name], 0.0005 if name.endswith("river") else 0.002
    solution = known(name, accuracy=accuracy)
    first, second = solution.players
    assert solution.exploitability <= accuracy
    assert first.ev == pytest.approx(case["ev"], abs=0.001 * case["pot"])
    assert first.ev + second.ev == pytest.approx(case["pot"], abs=0.001)
    assert first.equity == pytest.approx(case["equity"], abs=2e-6)


@pytest.mark.parametrize("name", list(KNOWN)[3:])
def test_the_tree_takes_little_more_than_half_of_that_solvers(name):
    given = arguments(name)
    spot = read_spot(given.pop("ranges"), given.pop("board"), SpotTerms(**given))
    assert spot.solver(0.005).memory() <= 0.53e6 * KNOWN[name]["megabytes"]


def in_chips(player, paid, share):
    return share * (30 + 2 * paid) - paid


def raked(player, paid, share):
    return in_chips(player, paid, share) - share * min(0.1 * (30 + 2 * paid), 8)


def in_prizes(player, paid, share):
    def worth(paid, share):
        stacks = list(TABLE["stacks"])
        stacks[player] += in_chips(player, paid, share)
        stacks[1 - player] += in_chips(player, paid, 1 - share)
        return icm(stacks, TABLE["prizes"]).players[player].equity

    return worth(paid, share) - worth(0, 0)


@pytest.mark.parametrize(
    ("changes", "pay"),
    [({}, in_chips), ({"rake": 0.1, "rake_cap": 8}, raked), (TABLE, in_prizes)],
    ids=["chips", "rake", "prizes"],
)
def test_values_and_best_responses_agree_with_plain_enumeration(changes, pay):
    solution = small(**changes)
    assert len(solution.cursor.solved.dealings[1].cards) < 48
    plainly = Plainly(solution, pay)
    values = [plainly.value(player, best=False) for player in range(2)]
    gains = [plainly.value(player, best=True) - values[player] for player in range(2)]
    pot = (pay(0, 0, 1) + pay(1, 0, 1)) / 2 if pay is in_prizes else 30
    assert [each.ev for each in solution.players] == pytest.approx(values, abs=5e-5 * pot)
    assert solution.exploitability == pytest.approx(sum(gains) / 2 / pot, abs=5e-5)
    assert solution.exploitability_here == pytest.approx(solution.exploitability, abs=1e-5)


def test_on_the_bubble_a_covered_player_calls_less():
    given = {"pot": 100, "bets": "ip: none; oop: all-in", "accuracy": 0.001, "workers": 1}
    spot = ["AA,33,54s", "QQ,JJ"], "Kd8s7h2c2d"
    chips = solve_spot(*spot, stack=100, **given)
    prizes = solve_spot(*spot, stacks=[900, 100, 10, 500], prizes=[50, 30, 20], **given)
    assert prizes.actions[1].frequency > chips.actions[1].frequency + 0.1
    assert prizes.after("all-in").actions[1].frequency < chips.after("all-in").actions[1].frequency


def test_a_flop_with_suits_alike_has_the_value_of_one_without():
    given = {"board": "Th8h2h", "pot": 10, "stack": 20, "bets": "all-in", "accuracy": 0.0005}
    given["workers"] = 1
    alike = solve_spot(["AA,JTs,A5s", "99,KQo"], **given)
    apart = solve_spot(["AA,JTs,A5s,7c3c:1e-9,7d4d:1e-9", "99,KQo"], **given)
    few, many = (len(each.cursor.solved.dealings[2].cards) for each in (alike, apart))
    assert few < many / 3
    for line in "", "check check 5s", "check check Ad check check Kc", "check check Ac bet":
        for one, other in zip(alike.after(line).players, apart.after(line).players, strict=True):
            assert one.ev == pytest.approx(other.ev, abs=0.1)


@pytest.mark.parametrize("line", ["", "check bet 15", "check check Js", "bet call 8c check bet"])
def test_each_point_adds_up_and_its_equities_are_those_of_its_ranges(line):
    point = small().after(line)
    assert sum(each.ev for each in point.players) == pytest.approx(point.pot, abs=0.01)
    assert sum(each.frequency for each in point.actions) == pytest.approx(1)
    other = point.cursor.weights[1 - point.player]
    text = ",".join(
        f"{a}{b}:{w / other.max():.9f}"
        for (a, b), w in zip(COMBINATIONS, other, strict=True)
        if w > 1e-8 * other.max()
    )
    for hand in point.hands[::4]:
        assert not {*parse_cards(hand.hand)} & {*point.board}
        expected = equity([hand.hand, text], point.board).players[0].equity
        assert hand.equity == pytest.approx(expected, abs=1e-4)


def test_the_value_of_each_action_in_a_game_that_can_be_worked_out_by_hand():
    start = known("polar-river", accuracy=0.001)
    values = {each.hand[::2]: each.action_evs for each in start.hands}
    assert values["AA"][1] == pytest.approx(150, abs=1)  # It is called half the time.
    assert values["33"] == pytest.approx([0, 0], abs=1)
    assert start.after("bet 100").hands[0].action_evs == pytest.approx([0, 0], abs=1)


def test_a_hand_that_never_comes_here_has_values_too():
    point = known("polar-river", locks={"": {"bet": "AA", "check": "rest"}}).after("check, bet")
    aces, threes = point.hands[0], point.hands[-1]
    assert (aces.hand[::2], aces.weight, threes.weight) == ("AA", 0, pytest.approx(1))
    assert aces.action_evs == pytest.approx([0, 200], abs=0.01)
    assert aces.frequencies == pytest.approx([0, 1], abs=0.001)
    assert threes.action_evs == pytest.approx([0, -100], abs=0.01)


def test_an_action_that_a_hand_never_takes_is_valued_with_sound_play_after_it():
    start = known("wide-turn", accuracy=0.002, bets="100%", raises="none").cursor
    losses = []
    for card in parse_cards("2c 8h Kd Js"):
        river = start.play(0).play(1).play(1).deal(card)  # Check, bet and call.
        own = river.holdings[0]
        losses += [*(river.action_evs.max(axis=0) - own.ev)[own.listed & (own.weight < 0.001)]]
    assert len(losses) > 400
    assert np.mean(losses) < 0.01 * river.pot_worth


def test_the_kinds_of_hand_add_up_to_the_range():
    point = small()
    made = [each for each in point.kinds if not each.is_draw]
    assert [each.kind for each in made] == ["overpair", "pair_on_board"]
    assert sum(each.share for each in made) == pytest.approx(1)
    assert sum(each.share * each.ev for each in made) == pytest.approx(point.players[0].ev)
    mix = sum(each.share * np.array(each.frequencies) for each in made)
    assert mix == pytest.approx([each.frequency for each in point.actions])
    draws = {each.kind: each for each in point.kinds if each.is_draw}
    open_ended = [each for each in point.hands if each.hand[::2] == "JT"]
    values = [each.ev for each in open_ended]
    assert min(values) < draws["open_ended_straight_draw"].ev < max(values)
    own = point.players[0]
    assert own.realisation == pytest.approx(own.ev / (30 * own.equity))


@pytest.mark.parametrize(
    ("hand", "board", "kinds"),
    [
        ("Kh8h", "Kd8s2c", "two_pair"),
        ("Kh8h", "Kd8s2h2c", "two_pair"),
        ("AhKh", "Kd7h2h2c", "top_pair flush_draw nut_flush_draw"),
        ("3h3d", "Kd8s7h2c2d", "weak_pair"),
        ("3h3d", "KdKs7h7c2d", "pair_on_board"),
        ("7s7d", "Kd8s7h", "set"),
    ],
)
def test_a_pair_on_the_board_makes_nobody_two_pair(hand, board, kinds):
    assert kind_and_draws(parse_cards(hand), parse_cards(board)) == kinds.split()


def test_the_next_cards_average_to_the_point_before_them():
    point = small().after("check check")
    first, second = point.cursor.weights
    hands = [set(hand) for hand in COMBINATIONS]
    deals = [
        (first[a] * second[b], hands[a] | hands[b])
        for a in np.flatnonzero(first)
        for b in np.flatnonzero(second)
        if not hands[a] & hands[b]
    ]
    cards = {each.card: each for each in point.next_cards}
    chances = [sum(w for w, held in deals if card not in held) for card in point.cards]
    for name, within in ("ev", 0.2), ("equity", 1e-4):
        figures = [getattr(cards[str(card)].players[0], name) for card in point.cards]
        mean = np.average(figures, weights=chances)
        assert mean == pytest.approx(getattr(point.players[0], name), abs=within)
    assert cards["Kc"].kinds[0].kind == "straight"


@pytest.mark.parametrize("board", ["Qh9d3h3d", "Qh9h3h"])
def test_threads_change_nothing(board):
    one, many = (solve_small(board=board, workers=n, accuracy=0.1) for n in (1, 5))
    assert one.hands == many.hands
    assert one.exploitability == many.exploitability


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ranges": ["AA"]}, "two ranges"),
        ({"ranges": ["AsAh,AsKh", "AsJh,AsTh"]}, "no deal"),
        ({"board": "Qh9d"}, "3, 4 or 5 cards, not 2"),
        ({"board": ""}, "3, 4 or 5 cards, not 0"),
        ({"pot": 0}, "the pot must be from 1"),
        ({"pot": "5,5"}, "write 5.5"),
        ({"stack": None}, "give the shorter stack"),
        ({"bets": "2"}, "no size of bet"),
        ({"bets": "1,000c"}, "commas part the sizes"),
        ({"leads": "ip: 50%"}, "only oop"),
        ({"merge": 10}, "like 10%"),
        ({"raise_cap": -1}, "raise cap"),
        ({"prizes": [50, 30]}, "both the prizes and the stacks"),
        ({"stacks": [60, 90], "prizes": [1]}, "is 60, not 70"),
        (TABLE | {"prizes": [20, 30]}, "fall from first"),
        (TABLE | {"prizes": [5, 5, 5, 5]}, "nothing to play for"),
        (TABLE | {"rake": 0.05}, "not raked"),
        ({"stack": 40_000}, "1,000 times"),
        ({"bets": "3x"}, "no size of bet"),
        ({"bets": [0.5]}, "as text"),
        ({"raises": "0.5x"}, "above 1"),
        ({"bets": "preflop: 50%"}, "no street or player"),
        ({"bets": "1%", "raises": "1.1x,2x,3x", "stack": 30_000}, "limit of 200,000"),
        ({"accuracy": 5}, "0.005 or 0.5%"),
        ({"accuracy": float("nan")}, "must be a number"),
        ({"rake": 5}, "like 5%"),
        ({"rake_cap": 3}, "needs a rake"),
    ],
)
def test_what_cannot_be_solved_is_refused(changes, words):
    with pytest.raises(CardtableError, match=words):
        solve_spot(**SMALL | changes)


def test_a_tree_that_will_not_fit_is_refused_with_what_to_cut(monkeypatch):
    monkeypatch.setattr(attempt, "_USABLE", 1e-9)
    with pytest.raises(CardtableError, match=r"needs [\d.]+ GB.*--raises all-in.*--bets 75%"):
        solve_spot(["random", "random"], "Ks8d4c", pot=100, stack=900)


@pytest.mark.parametrize("locks", [(), {"": {"check": "rest"}}])
def test_an_interrupted_attempt_keeps_what_it_has(locks):
    def press(iterations, exploitability):
        if iterations == 25:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        solve_small(accuracy=0.0001, progress=press, locks=locks)
    so_far = stop.value.so_far
    assert (so_far.iterations, so_far.spot.locks) == (25, ())
    assert 0.0001 < so_far.exploitability < 0.1
