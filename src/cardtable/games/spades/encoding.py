"""Spades as numbers. Seats count from the observer, so its partner is always in place 2."""

from collections.abc import Iterator

from cardtable.cards import Card
from cardtable.engine.choices import Choices
from cardtable.games.spades.rules import SEATS, TRICKS, Move, SpadesView, plays_in
from cardtable.games.spades.scoring import BAGS_ALLOWED
from cardtable.kit.encoding import Encoding, Feature, place_of


class SpadesEncoding(Encoding[SpadesView, Move]):
    """The 52 cards are followed by the bids from nil to 13."""

    actions = 52 + TRICKS + 1

    def __init__(self, target: int) -> None:
        self._target = target
        self.parts = {"hand": 52, "trick": SEATS * 52, "played": SEATS * 52}
        self.parts |= {"bids": SEATS * (TRICKS + 1), "tricks_won": SEATS, "first": SEATS}
        self.parts |= {"scores": 2, "bags": 2}

    def features(self, view: SpadesView) -> Iterator[Feature]:
        yield from (("hand", int(card), 1) for card in view.hand)
        for played in plays_in(view):
            part = "trick" if played in view.trick else "played"
            yield part, 52 * place_of(played.seat, view) + int(played.action), 1
        for seat, bid in enumerate(view.bids):
            if bid is not None:
                yield "bids", (TRICKS + 1) * place_of(seat, view) + bid, 1
            yield "tricks_won", place_of(seat, view), view.tricks_won[seat] / TRICKS
        yield "first", place_of(view.first, view), 1
        for team in 0, 1:
            side = place_of(team, view) % 2
            yield "scores", side, max(0, view.scores[team] / self._target / 2 + 0.5)
            yield "bags", side, view.bags[team] / BAGS_ALLOWED

    def numbered(self, view: SpadesView, choices: Choices[Move]) -> dict[int, Move]:
        return {int(move) if isinstance(move, Card) else 52 + move: move for move in choices}
