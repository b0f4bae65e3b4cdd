"""The expert at My Ship Sails."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardtable.cards import Card, Suit
from cardtable.games.ship.expert.reading import idle_rounds
from cardtable.games.ship.rules import ShipView
from cardtable.search.advisor import Advice, Advisor

if TYPE_CHECKING:
    from cardtable.games.ship.expert.outlook import SuitPlan

_PATIENCE = 2  # Times round the table that the cards may go with nobody keeping one.


class ShipExpert(Advisor[ShipView, Sequence[Card]]):
    """Reads the other hands from the passes, and collects the suit most likely to come in first."""

    samples = 600

    def advise(self, view: ShipView, choices: Sequence[Card]) -> list[Advice]:
        from cardtable.games.ship.expert.outlook import look_ahead

        plans, collected = look_ahead(view, self.samples, self.rng)
        reasons = {plan.give: _reason(view, plan, collected) for plan in plans}
        if self._must_give_way(view):
            longest = max(plans, key=lambda plan: _held(view, plan.give))
            plans.sort(key=lambda plan: plan is not longest)
            reasons[longest.give] = "breaks the deadlock: the same cards are only going round"
        return [
            Advice(card, plan.chance, reasons[plan.give])
            for plan in plans
            for card in choices
            if card.suit is plan.give
        ]

    def _must_give_way(self, view: ShipView) -> bool:
        """By lot, or players who block each other would all give way together."""
        return idle_rounds(view) > _PATIENCE * view.players and self.rng.random() < 0.25


def _held(view: ShipView, suit: Suit) -> int:
    return sum(card.suit is suit for card in view.hand)


def _reason(view: ShipView, plan: "SuitPlan", collected: Sequence[Suit | None]) -> str:
    seat, held = view.seat or 0, _held(view, plan.keep)
    is_longest = held == max(_held(view, suit) for suit in Suit)
    parts = [f"{'collect' if is_longest else 'change to'} {plan.keep} ({held} held)"]
    if collected[seat - 1] is plan.keep:
        parts.append("but the player before you seems to keep them")
    elif fed := sum(
        passed.to == seat and passed.action.suit is plan.keep
        for passed in view.history[-4 * view.players :]
    ):
        parts.append(f"fed {fed} lately")
    if collected[(seat + 1) % view.players] is plan.give:
        parts.append(f"though the next player seems to want {plan.give}")
    return ", ".join(parts)
