"""No seat may learn of cards that it has not seen."""

import random
from collections.abc import Sequence

from cardtable.cards import Card
from cardtable.engine.dealer import Dealer
from cardtable.engine.redaction import cards_in
from cardtable.engine.referee import Referee
from cardtable.errors import MoveError
from cardtable.kit.game import Game
from cardtable.testing.playing import CheckedGame, CheckedStep, order_of


def check_secrets(game: Game, play: CheckedGame, rng: random.Random) -> None:
    """Swap cards that a seat cannot have seen. Nothing that it was told may change."""
    seat = rng.choice([*range(game.players), None])
    steps = play.steps[: rng.choice([1, len(play.steps), rng.randint(1, len(play.steps))])]
    last = steps[-1].dealer
    hidden = _hidden_from(seat, [s for s in steps if s.dealer.deck_start == last.deck_start])
    if len(hidden) < 2:
        return
    moved = rng.sample(hidden, rng.choice([2, len(hidden)]))
    swaps = dict(zip(moved, moved[1:] + moved[:1], strict=True))
    earlier, deck = order_of(last)[: last.deck_start], order_of(last)[last.deck_start :]
    deck = earlier + [swaps.get(card, card) for card in deck]
    dealer = Dealer(deck, play.dealer.outcomes().picks)
    twin = CheckedGame(Referee(game, dealer), dealer)
    for step in steps:
        try:
            again = twin.step(step.answers)
        except MoveError:
            return  # With the other cards, somebody could not have played so.
        if twin.referee.result != (play.referee.result if step is play.steps[-1] else None):
            return  # The other cards end the game differently, which everyone must be told.
        if again.told_to(seat) != step.told_to(seat):
            who = "a spectator" if seat is None else f"seat {seat}"
            raise AssertionError(f"{who} is told about hidden cards {_where(step, again, seat)}")


def _where(step: CheckedStep, again: CheckedStep, seat: int | None) -> str:
    """What differs when the hidden cards do, and how to mend that."""
    for event, other in zip(step.events, again.events, strict=False):
        if event.reaches(seat) and event != other:
            return f"by {event}: give it an audience, or announce cards from a hand with Shown"
    view, changed = step.views[seat], again.views[seat]
    for name in getattr(type(view), "__match_args__", ()):
        if getattr(view, name) != getattr(changed, name):
            return f"by view.{name}: leave them out, or announce them in an event"
    return "by its choices, or by which events it gets"


def _hidden_from(seat: int | None, steps: Sequence[CheckedStep]) -> list[Card]:
    """Of the last deck: cards undealt, face down, or neither played nor shown by their holder.

    This does not ask what the seat's view holds, or a leak would excuse itself.
    """
    dealer = steps[-1].dealer
    ever_held = {card for step in steps for view in step.views.values() for card in view.hand}
    told = [event for step in steps for event in step.events if event.reaches(seat)]
    known = set(cards_in(told)) & set(steps[-1].dealt[dealer.deck_start :]) - ever_held
    for step in steps:
        known.update(step.views[seat].hand)
        known.update(action for action in step.answers.values() if isinstance(action, Card))
        for event in step.events:
            if event.kind == "show":
                known.update(getattr(event, "cards", ()))
    return [card for card in dict.fromkeys(dealer.deck) if card not in known]
