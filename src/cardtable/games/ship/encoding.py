"""My Ship Sails as numbers."""

from collections.abc import Iterator

from cardtable.cards import Card
from cardtable.games.ship.rules import HAND_SIZE, ShipView
from cardtable.kit.encoding import Encoding, Feature, place_of

ROUNDS_RECALLED = 10


class ShipEncoding(Encoding[ShipView, Card]):
    simultaneous = True

    def __init__(self, players: int, max_rounds: int) -> None:
        self._max_rounds = max_rounds
        self.parts = {"hand": 52, "suits": 4, "last_passes": players * 52}
        self.parts |= {"suits_passed": players * 4, "round": 1}

    def features(self, view: ShipView) -> Iterator[Feature]:
        for card in view.hand:
            yield "hand", int(card), 1
            yield "suits", card.suit, 1 / HAND_SIZE
        for passed in view.history[-ROUNDS_RECALLED * view.players :]:
            place, card = place_of(passed.seat, view), passed.action
            yield "suits_passed", 4 * place + card.suit, 1 / ROUNDS_RECALLED
            if passed.round == view.round - 1:
                yield "last_passes", 52 * place + int(card), 1
        yield "round", 0, (view.round - 1) / self._max_rounds
