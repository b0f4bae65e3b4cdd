"""What the other poker games add to hold'em."""

import random

import pokerkit
import pytest
from pettingzoo.test import api_test

import cardtable
import cardtable.rl
from cardtable import Player, advise, load_game, parse_cards, play, read_records, sample_state
from cardtable.cards import spell
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee
from cardtable.engine.replay import replay_record
from cardtable.errors import IllegalMoveError, InputError, UnreadableMoveError
from cardtable.games.poker import AceToFive, Street, Variant
from cardtable.histories.phh.codes import CODES, usual_game
from cardtable.records.judging import export
from cardtable.testing import check_game
from tests.support import EXAMPLES, act, dealt

NEW = ["omaha", "short-deck", "stud", "razz", "draw", "deuce-seven", "badugi"]
PINEAPPLE = str(EXAMPLES / "pineapple.py")


class Calling(Player):
    def choose(self, view, choices):
        return "call" if "call" in choices else choices[0]


class Drawing(Player):
    def choose(self, view, choices):
        return "call" if "call" in choices else choices[-1]


def asked(referee):
    ((seat, choices),) = referee.waiting.items()
    return seat, [str(action) for action in choices]


def wins(events):
    return [(e.run, e.half, e.winners, e.shares) for e in events if e.kind == "win"]


def test_the_lowest_card_brings_it_in_and_completing_is_the_first_bet():
    referee = dealt("stud", "Ah Kh Qh  Ad Kd Qd  2d 2c 9s", players=3, bring_in=1)
    assert asked(referee) == (1, ["bring-in", "raise 4"])
    with pytest.raises(IllegalMoveError, match="must bring it in"):
        referee.answer(1, "fold")
    act(referee, "call", "call")
    assert asked(referee) == (0, ["fold", "call", "raise 4"])
    act(referee, "complete")
    assert asked(referee) == (1, ["fold", "call", "raise 8"])
    act(referee, "raise", "raise", "raise")
    assert asked(referee) == (1, ["fold", "call"])  # Four bets, without the bring-in.


def test_the_bring_in_has_no_option_and_the_best_hand_showing_then_starts():
    referee = dealt("stud", "Ah Kh Qh  Ad Kd Qd  9s 2c As  3c 2d Ks", players=3)
    act(referee, "bring-in", "call", "call")
    assert (referee.view(0).street, asked(referee)[0]) == ("fourth street", 1)
    assert [spell(cards) for cards in referee.view(None).up] == ["9s 3c", "2c 2d", "As Ks"]


@pytest.mark.parametrize(("by_suit", "first"), [(True, 1), (False, 0)])
def test_in_razz_the_highest_card_brings_it_in_and_starts_among_equals(by_suit, first):
    top = "2h 3h 4h  2d 3d 4d  Kc Ks As  Ad Ac Kd"
    referee = dealt("razz", top, players=3, ties_by_suit=by_suit)
    assert asked(referee)[0] == 1
    act(referee, "bring-in", "call", "call")
    assert asked(referee)[0] == first


def test_of_equal_up_cards_in_stud_the_top_card_s_suit_starts():
    referee = dealt("stud", "2h 3h  2d 3d  9s 9c  Kh Ks", players=2)
    act(referee, "bring-in", "call")
    assert asked(referee)[0] == 1


@pytest.mark.parametrize(
    ("name", "top"),
    [  # The first seat has the highest card of all, but not among the five that play.
        ("stud", "As 2d 2c  3d 3c 2h  9h 9s 4c  8c 8d 4d  7c 7d  6h 6c  5s 5d"),
        ("razz", "Ks Qd Qc  Kh Jc Qh  7h 7s Kd  5c 5d Kc  4c 4d  3h 3c  As Ad"),
    ],
)
def test_stud_s_odd_chip_goes_to_the_highest_card_by_suit(name, top):
    referee = dealt(name, top, players=3)
    while not referee.result:
        seat, actions = asked(referee)
        act(referee, "fold" if seat == 2 and "check" in actions else "call")
    assert referee.result.scores == (1, 2, -3)


def test_if_the_low_card_is_all_in_the_others_may_bring_it_in_or_fold():
    referee = dealt("stud", "Ah Kh Qh Jh  Ad Kd Qd Jd  2c 9s 8s 7s", players=4, stack=(1, 9, 9, 9))
    assert asked(referee) == (1, ["fold", "bring-in", "raise 4"])
    act(referee, "fold", "call")
    assert asked(referee) == (3, ["fold", "call", "raise 4"])


def test_eight_stud_players_share_the_last_card():
    game = load_game("stud", players=8)
    events = replay_record(game, play(game, [Calling] * 8, seed=1))
    (board,) = [event for event in events if event.kind == "board"]
    assert (board.street, len(board.cards)) == ("seventh street", 1)
    assert {len(event.cards) for event in events if event.kind == "win"} == {7}


def test_hi_lo_quarters_and_the_odd_chip_goes_high():
    hands = ["Ah 2h Kc Kd", "Ad 2d Qc Jd", "9c 9d Th Ts"]
    top = [card for row in zip(*map(str.split, hands), strict=True) for card in row]
    options = {"players": 3, "hi_lo": True, "stack": 5, "betting": "no-limit"}
    referee = dealt("omaha", [*top, "3s 4c 8s Ks 7h"], **options)
    events = act(referee, "all in", "call", "call")
    assert wins(events) == [(0, "high", (0,), (8,)), (0, "low", (0, 1), (4, 3))]


def test_a_board_run_three_times_from_the_flop():
    top = "Ah Kh Ad Kd  2c 7s 9d  Ks 3c  4c 5c  Jh Js"
    referee = dealt("holdem", top, players=2, stack=50, runs=3)
    events = act(referee, "call", "check", "all in", "call")
    assert wins(events) == [(1, "", (1,), (34,)), (2, "", (0,), (33,)), (3, "", (0,), (33,))]
    view = referee.view(None)
    assert [spell(board[2:]) for board in (*view.earlier_boards, view.board)] == [
        "9d Ks 3c",
        "9d 4c 5c",
        "9d Jh Js",
    ]
    with pytest.raises(InputError, match="run twice"):
        export(iter([referee.record(["a", "b"])]), EXAMPLES / "never.phh")


def test_in_short_deck_the_button_posts_the_only_blind():
    referee = dealt("short-deck", players=4)
    assert (referee.view(0).bets, referee.view(0).pot, asked(referee)[0]) == ((0, 0, 0, 2), 10, 0)


def test_discards_as_people_type_them():
    referee = dealt("draw", "Ah 2c Kh 3c Qh 4c 9d 5c 8s 7d", players=2, stack=1)
    choices = referee.waiting[0]
    for answer in ("discard 9d 8s", "8S 9D", "9d8s", list(parse_cards("8s 9d"))):
        assert str(choices.find(answer)) == "discard 9d 8s"
    assert {str(choices.find(answer)) for answer in ("pat", "Stand  Pat", [])} == {"stand pat"}
    for answer, reason in [
        ("call", "no time to call"),
        ("discard", "name the"),
        ("9x", "not a card"),
    ]:
        with pytest.raises(UnreadableMoveError, match=reason):
            referee.answer(0, answer)
    for answer, reason in [("2c", "2c without holding it"), ("discard ??", "never dealt")]:
        with pytest.raises(IllegalMoveError, match=reason):
            referee.answer(0, answer)


def test_discards_are_shuffled_when_the_deck_runs_out_but_never_ones_own():
    game = load_game("deuce-seven", players=9, draws=3)
    for seed in range(10):
        events = replay_record(game, play(game, [Drawing] * 9, seed=seed))
        thrown = [event for event in events if event.kind == "discard"]
        drawn = [event for event in events if event.kind == "deal"][9:]
        assert len(thrown) == len(drawn) == 27
        for out, new in zip(thrown, drawn, strict=True):
            assert len(new.cards) == 5
            assert not set(out.cards) & set(new.cards)


@pytest.mark.parametrize("name", ["deuce-seven", "badugi", "stud", PINEAPPLE])
def test_a_download_has_only_what_the_seat_saw(name):
    game = load_game(name, players=3, **{"draws": 3} if name == "deuce-seven" else {})
    for seed in range(8):
        record = play(game, ["heuristic", Drawing, "random"], seed=seed)
        for seat in (0, None):
            kept = game.record_for(record, seat)
            told, again = (
                [e for e in replay_record(game, r) if e.reaches(seat)] for r in (record, kept)
            )
            seen = {str(card) for event in told for card in getattr(event, "cards", ())}
            words = " ".join([kept.dealer.cards, *(move.action for move in kept.actions)]).split()
            assert {word for word in words if word in map(str, cardtable.Deck())} <= seen
            assert again == told


def test_a_sample_never_gives_anyone_the_seats_own_discards():
    referee, rng = dealt("deuce-seven", players=6, draws=3, stack=2), random.Random(1)
    act(referee, *["call"] * 5)
    thrown = set(referee.view(0).hand)
    act(referee, *(f"discard {spell(referee.view(seat).hand)}" for seat in range(3)))
    for _ in range(30):
        state = sample_state(referee.game, referee.view(0), rng)
        hands = [state.view(seat).hand for seat in range(6)]
        assert len({card for hand in hands for card in hand} - thrown) == 30


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("code", CODES)
def test_each_phh_variant_comes_back_and_pokerkit_pays_alike(code, tmp_path):
    usual, path = usual_game(code), tmp_path / "a.phhs"
    options = {"players": 4, "stack": (9, 200, 60, 200), "cap": 3}
    game = load_game(usual.name, **CODES[code].options, **options)
    records = [play(game, [Calling, "random", Drawing, "random"], seed=n) for n in range(20)]
    export(iter(records), path)
    with path.open("rb") as file:
        histories = [*pokerkit.HandHistory.load_all(file)]
    agreed = 0
    for ours, again, theirs in zip(records, read_records(path), histories, strict=True):
        assert (again.game, again.dealer, again.actions) == (ours.game, ours.dealer, ours.actions)
        assert again.result == ours.result
        try:
            *_, end = theirs
        except ValueError:  # They refuse a raise that the half-bet rule allows.
            continue
        agreed += end.stacks == pytest.approx(theirs.finishing_stacks, abs=2) and not end.status
    assert agreed >= (15 if game.betting == "fixed-limit" else 20)


@pytest.mark.parametrize(
    ("code", "actions", "reason"),
    [
        ("NS", ["d dh p1 2cAs"], "2c is not in this game's deck"),
        ("PO", ["d dh p1 AsKs", "d dh p2 2c3c4c5c", "p2 f"], "p1 is dealt 2 cards, and not 4"),
        ("PO", ["d dh p1 AsKsQsJsTs"], "p1 is dealt 5 cards, and this game has four"),
        ("F7S", ["d dh p1 AsKs2c", "d dh p2 AdKd9c", "p2 pb"], "p1 is to act"),
        ("F7S", ["d dh p1 AsKs2c", "d dh p2 AdKd9c", "p1 pb", "p2 cc", "p2 cc"], "round is over"),
        ("FB", ["d dh p1 AsKs2c3c", "d dh p2 ????????", "p2 cc", "p1 cc", "p1 sd 9c"], "but holds"),
        (
            "FB",
            [
                "d dh p1 AsKs2c3c",
                "d dh p2 ????????",
                "p2 cc",
                "p1 cc",
                "p1 sd Ks",
                "p2 sd",
                "p1 cc",
            ],
            "p1 has not been dealt cards",
        ),
    ],
)
def test_a_broken_hand_of_another_variant(cli, write, code, actions, reason):
    fields = "antes = [0, 0]\nblinds_or_straddles = [1, 2]\nstarting_stacks = [50, 50]\n"
    fields += "min_bet = 2\nsmall_bet = 2\nbig_bet = 4\nbring_in = 1\n"
    ran = cli("replay", write("a.phh", f"variant = '{code}'\n{fields}actions = {actions}"))
    assert ran.status == 1
    assert reason in ran.out


@pytest.mark.parametrize("name", NEW)
def test_the_heuristic_beats_a_caller(name):
    game = load_game(name, players=2)
    heuristic, _ = cardtable.match(game, ["heuristic", Calling], games=60, seed=1).players
    assert (heuristic.faults, heuristic.mean_score > 0) == ([], True)


@pytest.mark.parametrize("name", [*NEW, PINEAPPLE])
def test_every_decision_has_a_legal_hint(name, monkeypatch):
    game, rng = load_game(name, players=3, mucking=True), random.Random(1)
    monkeypatch.setattr(game.advisor, "samples", 4)
    for deal in range(4):
        referee = Referee(game, SeededDealer(1, deal))
        while not referee.result:
            for seat, choices in list(referee.waiting.items()):
                advice = advise(game, referee.view(seat), choices)
                assert all(each.action in choices for each in advice)
                referee.answer(seat, rng.choice([advice[0].action, choices[len(choices) // 2]]))
            referee.advance()


def test_plain_hints():
    referee = dealt("deuce-seven", "7c Ac 5d Ad 4h Ah 2s As 7d 9c", players=2, stack=1)
    best = advise(referee.game, referee.view(0), referee.waiting[0])[0]
    assert str(best.action) in ("discard 7c", "discard 7d")
    referee = dealt("razz", "Kh Ac Kd 2c Ks 3c", players=2)
    act(referee, "bring-in", "complete")
    assert str(advise(referee.game, referee.view(0), referee.waiting[0])[0].action) == "fold"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", [*NEW, PINEAPPLE, "kuhn", "leduc"])
def test_each_is_a_learning_environment(name):
    api_test(cardtable.rl.env(name), num_cycles=100)


@pytest.mark.parametrize("name", ["stud", "badugi", PINEAPPLE])
def test_the_starter_plays_in_its_own_process_as_in_ours(cli, tmp_path, name):
    cli("new-bot", name, bot := tmp_path / "bot.py")
    arguments = ["match", name, bot, "random", "--games", 40, "--seed", 1, "--workers", 1, "--json"]
    apart = cli(*arguments).json
    assert apart["players"][0]["faults"] == []
    assert apart == cli(*arguments, "--in-process").json


def test_a_draw_in_the_terminal(cli, write):
    deck = write("deck", "Ah 2c Kh 3c Qh 4c 9d 5c 8s 7d Jh Th")
    ran = cli(
        "play",
        "draw",
        "human",
        "heuristic",
        "-o",
        "stack=1",
        "--deck",
        deck,
        "--games",
        1,
        keys="9d 8s\n",
    )
    assert "Choices: stand pat, or discard any cards, like discard Ah" in ran.out
    assert "human draws 2 cards." in ran.out
    assert "wins the pot of 2 with royal flush" in ran.out


def test_pineapple_is_twenty_lines_and_has_the_properties():
    assert len((EXAMPLES / "pineapple.py").read_text("utf-8").splitlines()) <= 20
    check_game(load_game(PINEAPPLE, players=4, stack=(3, 9, 30, 5), runs=2))


def test_unusable_options_and_variants():
    for name, options, reason in [
        ("omaha", {"hole_cards": 3}, "from 4 to 6"),
        ("omaha", {"hole_cards": 6, "players": 8}, "cards for 7 players"),
        ("deuce-seven", {"draws": 2}, "1 or 3"),
        ("stud", {"bring_in": 4}, "from 1 to 3"),
        ("stud", {"runs": 2}, "no option 'runs'"),
        ("holdem", {"runs": 4}, "from 1 to 3"),
    ]:
        with pytest.raises(InputError, match=reason):
            load_game(name, **options)
    with pytest.raises(InputError, match="enough cards"):
        Variant((Street("deal", down=3),))
    for rankings in AceToFive(), (AceToFive,):
        with pytest.raises(InputError, match="a tuple of Ranking"):
            Variant((Street("deal", down=5),), rankings)
