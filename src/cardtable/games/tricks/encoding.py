"""Tricks as numbers."""

from collections.abc import Iterator

from cardtable.cards import Card
from cardtable.games.tricks.rules import TricksView
from cardtable.kit.encoding import Encoding, Feature, place_of


class TricksEncoding(Encoding[TricksView, Card]):
    def __init__(self, players: int) -> None:
        self.parts = {"hand": 52, "trick": players * 52, "spares": 52, "trump": 4}
        self.parts |= {"played": players * 52, "voids": players * 4}
        self.parts |= {"leader": players, "tricks_won": players}

    def features(self, view: TricksView) -> Iterator[Feature]:
        yield from (("hand", int(card), 1) for card in view.hand)
        yield from (("spares", int(card), 1) for card in view.spares)
        if view.trump:
            yield "trump", view.trump, 1
        for number, played in enumerate(view.history):
            place, card = place_of(played.seat, view), played.action
            yield "played" if number < len(view.played) else "trick", 52 * place + int(card), 1
            led = view.history[number - number % view.players].action.suit
            if card.suit is not led:
                yield "voids", 4 * place + led, 1
        yield "leader", place_of(view.leader, view), 1
        for seat, won in enumerate(view.tricks_won):
            yield "tricks_won", place_of(seat, view), won / (52 // view.players)
