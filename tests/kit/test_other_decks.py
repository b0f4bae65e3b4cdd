"""Games that deal twice, use other decks, and choose numbers or words."""

import json
import random
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from msgspec import Struct

import cardtable
import cardtable.rl
from cardtable import Card, Deck, Suit, games, parse_cards
from cardtable.display.controls import plain_controls
from cardtable.testing import check_game
from tests.support import EXAMPLES, act, dealt

OH_HELL = str(EXAMPLES / "oh_hell.py")


class Called(games.Event, frozen=True, tag="action"):
    seat: int
    action: str


class GuessView(Struct, frozen=True):
    seat: int | None
    players: int
    hand: tuple[Card, ...]
    history: tuple[Called, ...]
    leak: int


class GuessState(games.State):
    """Three times, each gets two cards and seat 0 calls. Only the first two deals are shown."""

    def __init__(self, game, dealer):
        self.game, self.dealer, self.hands, self.history = game, dealer, [], ()

    def asks(self):
        return {0: games.WordChoices(["Very High", "low"])} if self.hands else {}

    def step(self, answers):
        if answers:
            self.history += (Called(0, answers[0]),)
            shows = [games.Shown(*each) for each in enumerate(self.hands) if len(self.history) < 3]
            self.hands = []
            return [self.history[-1], *shows]
        self.dealer.shuffle(list(Deck())[-self.game.size :] * self.game.packs)
        self.hands = [self.dealer.deal(2), self.dealer.deal(2)]
        return [games.Dealt(seat, hand, audience=(seat,)) for seat, hand in enumerate(self.hands)]

    def view(self, seat):
        hand = self.hands[seat] if self.hands and seat is not None else ()
        leaks = self.game.peeks and self.hands and len(self.history) == 2
        return GuessView(seat, 2, hand, self.history, self.hands[1][0].rank if leaks else 0)

    def result(self):
        return games.Result((0, 0), ()) if len(self.history) == 3 else None


@dataclass(frozen=True, kw_only=True)
class Guess(games.Game):
    name, score_unit = "guess", "points"
    players: int = 2
    size: int = 36
    packs: int = 1
    peeks: bool = False

    def start(self, dealer):
        return GuessState(self, dealer)

    def score_range(self):
        return 0, 0

    def scene(self, view):
        return games.Scene("", ())

    def sentence(self, event, names):
        return None


@pytest.mark.parametrize("options", [{}, {"size": 52, "packs": 2}, {"size": 3, "packs": 2}])
def test_other_decks_have_the_properties(options):
    check_game(Guess(**options))


def test_a_leak_in_a_later_deal_is_caught():
    with pytest.raises(AssertionError, match="hidden cards"):
        check_game(Guess(peeks=True))


def test_a_card_seen_in_one_deal_is_still_secret_in_the_next():
    game = Guess(size=4)
    assert game.record_for(cardtable.play(game, ["random"] * 2, seed=1), 0) is None
    oh_hell = cardtable.load_game(OH_HELL)
    record = cardtable.play(oh_hell, ["random"] * 4, seed=1)
    assert oh_hell.record_for(record, 0) == record  # There every card is played in the end.


def test_words_and_numbers_as_people_type_them():
    words, numbers = games.WordChoices(["No Trump", "pass"]), games.NumberChoices([0, 1, 3])
    assert [words.find(answer) for answer in (" no  TRUMP", "pass", "bid")] == [*words, None]
    assert [numbers.find(answer) for answer in (0, " 3 ", "+1", 2, "-1")] == [0, 3, 1, None, None]
    for choices, answer in [(words, 3), (numbers, "two"), (numbers, 1.0), (numbers, True)]:
        assert answer not in choices
        with pytest.raises(games.UnreadableMoveError):
            choices.read(answer)


def test_many_numbers_get_a_slider():
    few, many = games.NumberChoices(range(8)), games.NumberChoices(range(5, 101))
    assert [button.action for button in plain_controls(few).buttons] == list("01234567")
    slider = plain_controls(many).slider
    assert (slider.least, slider.most, many.describe()) == (5, 100, "5 to 100")
    assert many.find(f"{slider.verb} 40") == 40


@pytest.mark.parametrize("options", [{}, {"players": 7, "rounds": 7}, {"players": 3, "rounds": 1}])
def test_oh_hell_has_the_properties(options):
    check_game(cardtable.load_game(OH_HELL, **options), games=4)


def test_oh_hell_is_short():
    assert len((EXAMPLES / "oh_hell.py").read_text("utf-8").splitlines()) < 150


def test_a_round_of_oh_hell():
    referee = dealt(OH_HELL, "Ah Kh 2s 9s", players=3, rounds=1)
    act(referee, "1", "0")
    assert referee.waiting == {2: (1,)}  # The bids may not add up to the one trick.
    act(referee, "1", "Ah", "Kh", "2s")
    assert referee.result == games.Result((0, 10, 11), (2,))


def test_oh_hell_in_the_terminal(cli):
    ran = cli("play", OH_HELL, "--seed", 1, "-o", "rounds=2", keys="many\n9\nhint\n0\n")
    assert "How many tricks will you take?\nChoices: 0 1 2" in ran.out
    assert "'many' is not a whole number" in ran.out
    assert "chose 9, which is not among 0 1 2" in ran.out
    assert "points, going by" in ran.err
    assert "human bids 0." in ran.out


def test_oh_hell_in_a_league(cli, tmp_path):
    for name in ("ann", "ben"):
        cli("new-bot", OH_HELL, tmp_path / "class" / f"{name}.py")
    ran = cli(
        "league", OH_HELL, tmp_path / "class", "--out", tmp_path / "out", "--games", 8, "--json"
    )
    assert [player["faults"] for player in json.loads(ran.out)["players"]] == [[], []]
    assert "12 agreed" in cli("replay", tmp_path / "out", "--game", OH_HELL).out


def test_a_game_in_a_file_is_a_learning_environment_and_seats_a_policy(write):
    from pettingzoo.test import api_test

    hearts = str(EXAMPLES / "hearts.py")
    api_test(cardtable.rl.env(hearts), num_cycles=60)
    source = """
        from cardtable.rl import PolicyPlayer

        class First(PolicyPlayer):
            def act(self, observation):
                return observation["action_mask"].argmax()
        """
    record = cardtable.play(
        cardtable.load_game(hearts), [write("first.py", source), *["random"] * 3]
    )
    assert record.result


def test_voids_and_samples_when_a_seat_sits_the_deal_out():
    plays = [
        games.Played(*each) for each in zip([0, 2, 2, 0], parse_cards("2c 3c 4d 5h"), strict=True)
    ]
    assert games.shown_voids(plays, 3) == [{Suit.DIAMONDS}, set(), set()]
    view = SimpleNamespace(seat=2, players=3, hand=parse_cards("As"))
    for seed in range(20):
        first, out, own = games.sample_trick_hands(view, plays, random.Random(seed), size=(3, 0, 3))
        assert (len(first), out, own) == (1, (), view.hand)
        assert first[0].suit is not Suit.DIAMONDS


def test_a_file_with_two_games_replays_both(cli, write, tmp_path):
    source = (EXAMPLES / "pineapple.py").read_text("utf-8")
    source += "@dataclass(frozen=True, kw_only=True)\nclass Other(Pineapple):\n    name = 'other'\n"
    path, records = write("two.py", source), tmp_path / "a.jsonl"
    for name in "Pineapple", "Other":
        cli("match", f"{path}:{name}", "random", "random", "--games", 2, "--record", records)
    assert cli("replay", records, "--game", path, "--json").json["agreed"] == 4
