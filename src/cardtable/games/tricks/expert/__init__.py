"""The expert at tricks, which plays for its share of the win and not for tricks alone."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardtable.cards import CARDS, Card
from cardtable.games.tricks.expert.reading import Reader
from cardtable.games.tricks.rules import TricksView
from cardtable.kit.tricks import beats, winning_place
from cardtable.search.advisor import Advice, Advisor

if TYPE_CHECKING:
    from cardtable.games.tricks.expert.outlook import Outlook


class TricksExpert(Advisor[TricksView, Sequence[Card]]):
    """Deals the hidden cards many times, in agreement with what it has seen, and looks ahead."""

    samples = 2500

    def __init__(self) -> None:
        self._readers: defaultdict[tuple[int | None, int], Reader] = defaultdict(Reader)

    def choose(self, view: TricksView, choices: Sequence[Card]) -> Card:
        if len(view.hand) == 1:
            self._reader(view).learn(view)
        return choices[0] if len(choices) == 1 else self._look_ahead(view, choices)[0].card

    def advise(self, view: TricksView, choices: Sequence[Card]) -> list[Advice]:
        return [
            Advice(outlook.card, outlook.share, f"{_purpose(view, outlook.card)}; {outlook}")
            for outlook in self._look_ahead(view, choices)
        ]

    def _look_ahead(self, view: TricksView, choices: Sequence[Card]) -> "list[Outlook]":
        from cardtable.games.tricks.expert.outlook import look_ahead

        return look_ahead(view, choices, self._reader(view), self.samples, self.rng)

    def _reader(self, view: TricksView) -> Reader:
        """From another seat, or at another table, the seats stand for other players."""
        return self._readers[view.seat, view.players]


def _purpose(view: TricksView, card: Card) -> str:
    seen = {*view.hand, *view.trick, *view.played, *view.spares}
    is_top = seen.issuperset(CARDS[int(card) + 4 :: 4])
    if not view.trick:
        length = sum(held.suit is card.suit for held in view.hand)
        if is_top:
            return f"leads the top of the {card.suit}"
        return f"leads from {length} {card.suit}" if length > 1 else "leads a singleton"
    follows = card.suit is view.trick[0].suit
    if not beats(card, view.trick[winning_place(view.trick, view.trump)], view.trump):
        return "lets the trick go" if follows else "discards"
    if not follows:
        return "trumps the trick"
    if len(view.trick) == view.players - 1:
        return "takes the trick"
    return f"plays the top of the {card.suit}" if is_top else "tries for the trick"
