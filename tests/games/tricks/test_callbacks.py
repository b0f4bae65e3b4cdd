import pytest

import cardtable
from cardtable import Suit, parse_cards
from cardtable.games.tricks import TrickPlayer


class Simple(TrickPlayer):
    def lead_round(self):
        return self.hand[0]

    def play_card(self, suit):
        return next((card for card in self.hand if card.suit == suit), self.hand[0])


class KeepsItsOwnHand(Simple):
    def __init__(self):
        self.hand = []

    def new_game(self, players):
        self.hand = []

    def receive_card(self, card):
        self.hand.append(card)

    def lead_round(self):
        return self.hand.pop()


class Renamed(Simple):
    def __init__(self, name):
        super().__init__(f"Sir {name}\x1b")


def test_callbacks_come_in_order():
    calls = []
    names = "new_game receive_card notify_of_spare notify_of_trump new_round notify_of_played_card"
    noting = {n: lambda self, *given, n=n: calls.append((n, *given)) for n in names.split()}
    game = cardtable.load_game("tricks", players=3, trump="clubs")
    record = cardtable.play(game, [type("Noting", (Simple,), noting), "random", "random"], seed=2)

    deck = parse_cards(record.dealer.cards)
    expected = [("new_game", 3), *(("receive_card", card) for card in deck[:51:3])]
    expected += [("notify_of_spare", deck[51]), ("notify_of_trump", Suit.CLUBS)]
    for number, card in enumerate(parse_cards(move.action for move in record.actions)):
        expected += [("new_round",)] * (number % 3 == 0) + [("notify_of_played_card", card)]
    assert calls == expected


def test_the_hand_is_kept_right_whatever_a_subclass_does():
    game = cardtable.load_game("tricks", players=3)
    standings = cardtable.match(game, [Simple, KeepsItsOwnHand, Renamed], games=30, seed=1)
    assert [player.faults for player in standings.players] == [[], [], []]
    assert [p.name for p in standings.players] == ["Simple", "KeepsItsOwnHand", r"Sir Renamed\x1b"]


def test_it_plays_only_tricks():
    with pytest.raises(ValueError, match="written for tricks"):
        cardtable.play(cardtable.load_game("holdem", players=2), [Simple, "random"])
