"""One player's real hands in a library, beside what their text says."""

from datetime import datetime
from decimal import Decimal
from itertools import pairwise

import pytest

from cardtable.tracker.filters.terms import TERMS, HandFilter
from cardtable.tracker.habits import HABITS
from cardtable.tracker.library import Library
from tests.histories.support import SESSIONS
from tests.support import needs_public
from tests.tracker import by_hand

pytestmark = needs_public


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("real") / "library.sqlite", create=True)
    assert library.add([SESSIONS], workers=1).added == 2672
    return library


@pytest.fixture(scope="module")
def hands():
    return by_hand.hands()


def test_the_known_answers(library, cli):
    (hero,) = cli("stats", "--library", library.path, "--json").json["players"]
    assert (hero["name"], hero["hands"], hero["net"]) == ("Hero", 2672, 13.14)
    assert [hero["habits"][key]["times"] for key in ("vpip", "pfr")] == [714, 436]
    assert hero["habits"]["vpip"]["interval"] == pytest.approx([0.2508, 0.2843], abs=1e-4)
    assert hero["adjusted_bb_per_100"] == pytest.approx(hero["all_in_adjusted"] / 0.05 / 26.72)
    again = cli("import", SESSIONS, "--library", library.path, "--json").json
    assert (again["added"], again["known"], again["problems"]) == (0, 2672, [])


def verbs(hand, street):
    return [verb for _, verb in hand.turns(street)]


def flop(hand, part):
    return {card[part] for card in hand.board[:3]} if hand.saw(1) else ()


CASES = [
    ({"position": "BB"}, lambda h: h.position == "BB"),
    ({"position": "utg, button"}, lambda h: h.position in ("UTG", "BTN")),
    ({"against": "BB"}, lambda h: h.against == "BB"),
    (
        {"position": "BB", "against": "BTN", "turn": "facing a bet"},
        lambda h: (h.position, h.against) == ("BB", "BTN") and 1 in dict(h.turns(2)),
    ),
    ({"pot_type": "limped"}, lambda h: not h.raises and "call" in dict(h.streets[0]).values()),
    ({"pot_type": "single-raised"}, lambda h: h.raises == 1),
    ({"pot_type": "3bet"}, lambda h: h.raises == 2),
    ({"pot_type": "four-bet"}, lambda h: h.raises > 2),
    ({"preflop": "limp"}, lambda h: (0, "call") in h.turns(0)),
    (
        {"preflop": "raise, facing-three-bet, call"},
        lambda h: h.turns(0)[:2] == [(0, "raise"), (2, "call")],
    ),
    ({"preflop": "facing-raise, fold"}, lambda h: (1, "fold") in h.turns(0)),
    ({"flop": "seen"}, lambda h: h.saw(1)),
    ({"flop": "check-raise"}, lambda h: verbs(h, 1)[:2] == ["check", "raise"]),
    ({"turn": ["bet", "raise"]}, lambda h: {"bet", "raise"} & {*verbs(h, 2)}),
    ({"river": "facing-bet call"}, lambda h: (1, "call") in h.turns(3)),
    ({"holding": "77"}, lambda h: [card[0] for card in h.cards] == ["7", "7"]),
    ({"holding": "AKs"}, lambda h: "".join(sorted(h.cards)) in ("AcKc", "AdKd", "AhKh", "AsKs")),
    ({"made": "flop:set"}, by_hand.Hand.has_set_on_the_flop),
    ({"draw": "flop:flush-draw"}, by_hand.Hand.has_four_of_a_suit_on_the_flop),
    ({"board": "monotone"}, lambda h: len(flop(h, 1)) == 1),
    ({"board": "paired rainbow"}, lambda h: (len(flop(h, 0)), len(flop(h, 1))) == (2, 3)),
    ({"board": "Ah, K"}, lambda h: h.saw(1) and "Ah" in h.board and "K" in "".join(h.board)),
    ({"depth": "..100"}, lambda h: h.depth <= 100),
    ({"depth": "150-200bb"}, lambda h: 150 <= h.depth <= 200),
    ({"since": "2025-08-10"}, lambda h: h.time >= "2025/08/10"),
    ({"until": "2025-08-09T07:30"}, lambda h: h.time < "2025/08/09 07:31"),
    ({"result": "won"}, lambda h: h.net > 0),
    ({"result": "even"}, lambda h: h.net == 0),
    ({"result": "..-20"}, lambda h: h.net <= -20 * h.big_blind),
    ({"opponent": "37784CED"}, lambda h: "37784ced" in h.stacks),
    ({"hand": "#RC3792551316"}, lambda h: h.id == "RC3792551316"),
    ({"did": "three-bet"}, lambda h: (1, "raise") in h.turns(0)),
    ({"declined": "pfr"}, lambda h: "raise" not in verbs(h, 0)),
    ({"chance": "river_aggression"}, lambda h: h.turns(3)),
]


@pytest.mark.parametrize(("terms", "test"), CASES, ids=[str(terms) for terms, _ in CASES])
def test_a_filter_agrees_with_the_text(library, hands, terms, test):
    expected = {hand.id: float(hand.net) for hand in hands if test(hand)}
    assert 0 < len(expected) < len(hands)
    wanted = HandFilter(**terms)
    assert {each.id: each.net for each in library.hands(wanted, limit=3000).hands} == expected
    (hero,) = library.stats(wanted).players
    assert (hero.hands, hero.net) == (len(expected), round(sum(expected.values()), 2))


def test_no_filter_goes_untried():
    """These hands cannot tell the rest apart, so test_filters.py has them."""
    elsewhere = {"site", "player", "pool", "game", "money", "stakes", "in_tournament"}
    assert {name for terms, _ in CASES for name in terms} | elsewhere == TERMS.keys()


def test_files_are_filtered_as_the_library_is(library, cli, hands):
    file = sorted(SESSIONS.iterdir())[0]
    flags = "--pot-type", "single-raised", "--flop", "seen", "--until", "2025-08-08", "--json"
    from_file = cli("stats", file, "--list", *flags).json
    stored = cli("stats", "--library", library.path, "--list", *flags).json
    assert from_file["listed"] == [each | {"key": None} for each in stored["listed"]] != []
    assert from_file["players"][0]["habits"] == stored["players"][0]["habits"]
    for source in [file], ["--library", library.path]:
        assert cli("replay", *source, *flags).json["agreed"] == len(stored["listed"])


def test_the_pool_and_one_opponent(library, hands):
    (pool,) = library.stats(HandFilter(pool=True)).players
    seats = [(hand, name) for hand in hands for name in hand.stacks if name != "Hero"]
    raised = sum((name, "raise") in hand.streets[0] for hand, name in seats)
    check_raised = sum(
        [verb for _, verb in hand.turns(1, name)][:2] == ["check", "raise"] for hand, name in seats
    )
    assert (pool.hands, pool.habits["pfr"].times) == (len(seats), raised)
    assert pool.habits["flop_check_raise"].times == check_raised
    (one,) = library.stats(HandFilter(player="84469ce6")).players
    assert one.hands == sum("84469ce6" in hand.stacks for hand in hands)
    assert one.habits["pfr"].times >= 1


def test_sessions_and_rake(library, hands):
    times = sorted(datetime.strptime(hand.time, "%Y/%m/%d %H:%M:%S") for hand in hands)
    gaps = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
    (hero,) = library.stats().players
    assert hero.sessions == 1 + sum(gap > 1800 for gap in gaps)
    assert hero.hours == pytest.approx(sum(gap for gap in gaps if gap <= 1800) / 3600, abs=1e-4)
    alone = [
        h for h in hands if h.text.count(" collected $") == h.text.count("Hero collected") == 1
    ]
    fees = (hand.text.partition("| Rake")[2].partition("\n")[0].split("|") for hand in alone)
    paid = sum(Decimal(fee.partition("$")[2]) for each in fees for fee in each)
    assert library.stats(HandFilter(hand=[h.id for h in alone])).players[0].rake == float(paid) > 0


def test_every_figure_opens_its_hands(library):
    splits = ["position", "stake", "session", "against", "pot_type", "hand"]
    (hero,) = library.stats(by=splits).players
    for by in splits:
        for group in getattr(hero, f"by_{by}")[:13]:
            (again,) = library.stats(HandFilter(**group.filters)).players
            assert (again.hands, again.net, again.habits) == (group.hands, group.net, group.habits)
    for habit in HABITS:
        counts = [
            library.hands(HandFilter(**{name: habit.key})).total for name in ("did", "chance")
        ]
        assert counts == [hero.habits[habit.key].times, hero.habits[habit.key].chances]


def test_pages_the_graph_and_one_hand(library, hands):
    pages = [library.hands(order="net", descending=False, offset=n, limit=7) for n in (0, 7)]
    nets = [each.net for page in pages for each in page.hands]
    assert (pages[0].total, nets) == (2672, sorted(float(hand.net) for hand in hands)[:14])
    (graph,) = library.winnings(points=3)
    first_half = sorted(hands, key=lambda hand: hand.time)[:1336]
    assert graph.hands == [0, 1336, 2672]
    assert graph.net == pytest.approx([0, float(sum(hand.net for hand in first_half)), 13.14])
    worst = pages[0].hands[0]
    assert library.hand(worst.key).record.origin.hand == worst.id
    assert library.source_text(worst.key).strip() == next(h.text for h in hands if h.id == worst.id)


def test_decisions_before_the_flop_can_be_asked_for_in_sql(library, hands):
    with library.reading() as database:
        count = "SELECT count(*) FROM decisions WHERE is_hero"
        assert database.execute(count).fetchone() == (sum(len(hand.turns(0)) for hand in hands),)
    with library.reading(HandFilter(hand="RC3792551316")) as database:
        rows = database.execute("SELECT d.* FROM decisions d JOIN chosen USING (hand, seat)")
        decision = 4, 5, "BTN", 240.6, "raise 3, fold, fold", "QJo", "call", None
        assert [row[1:] for row in rows] == [(*decision, 1, "no-limit holdem", 6, 0, 1, 1)]
