"""Poker for people: sentences and reasons."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from cardtable.cards import Card, spell
from cardtable.display.money import CHIPS, Money
from cardtable.engine.events import End, Event, Shown
from cardtable.games.poker.rules.actions import (
    MUCK,
    SHOW,
    SHOW_OR_MUCK,
    Action,
    BringInChoices,
    Discard,
    DrawChoices,
    PokerChoices,
)
from cardtable.games.poker.rules.events import (
    Acted,
    Board,
    DealtUp,
    Discarded,
    PokerView,
    Posted,
    PotWon,
    Returned,
)
from cardtable.poker.hands.rankings import MadeHand, Ranking
from cardtable.poker.hands.variants import Variant
from cardtable.support.words import counted, listed

RUNS = ("", "first run", "second run", "third run")
NO_LOW = "There is no low."


def sentence(
    event: Event, names: Sequence[str], variant: Variant, money: Money = CHIPS
) -> str | None:
    match event:
        case Posted(seat, "post", chips):
            return f"{names[seat]} posts {money.text(chips)} out of turn."
        case Posted(seat, name, chips):
            return f"{names[seat]} posts the {name}, {money.text(chips)}."
        case Acted(seat, all_in=all_in):
            did = _did(event, variant, money)
            return f"{names[seat]} {did}{' and is all in' if all_in else ''}."
        case DealtUp(seat, cards):
            return f"{names[seat]} is dealt {spell(cards) or 'an unknown card'} face up."
        case Discarded(seat, cards) if cards:
            return f"{names[seat]} throws away {spell(cards)}."
        case Returned(seat, chips):
            return f"{names[seat]} takes back {money.text(chips)} that nobody matched."
        case Board(street, cards, run):
            what = f"The {street}" if variant.board_size else "The deck is short, so all share"
            return f"{what}{f' ({RUNS[run]})' if run else ''}: {spell(cards) or 'unknown'}."
        case Shown(seat, cards):
            return f"{names[seat]} shows {spell(cards)}."
        case PotWon(name, winners, shares, _, half, run):
            who = listed(names[seat] for seat in winners)
            verb = "wins" if len(winners) == 1 else "split"
            hand = winning_hand(event, variant)
            why = f" with {hand.name} ({spell(hand.cards)})" if hand else ""
            what = f"the {half} half of the {name}" if half else f"the {name}"
            what += f" on the {RUNS[run]}" if run else ""
            total = money.text(sum(shares))
            what += f" ({total})" if half or run else f" of {total}"
            low = f" {NO_LOW}" if lacks_a_low(event, variant) else ""
            return f"{who} {verb} {what}{why}.{low}"
        case End(scores):
            return outcome(scores, names, money)
    return None


def _did(acted: Acted, variant: Variant, money: Money) -> str:
    action = acted.action
    match action.kind:
        case "call":
            return f"calls {money.text(acted.chips)}"
        case "bring-in":
            return f"brings it in for {money.text(acted.chips)}"
        case "raise" if (
            acted.opens and variant.streets[0].up and acted.street == variant.streets[0].name
        ):
            return f"completes to {money.text(action.amount)}"
        case "raise":
            return f"{'bets' if acted.opens else 'raises to'} {money.text(action.amount)}"
        case "draw" | "discard":
            return (
                f"{action.kind}s {counted(action.amount, 'card')}"
                if action.amount
                else "stands pat"
            )
    return f"{action.kind}s"


@lru_cache(maxsize=4096)  # A table draws the same hand again after every action.
def best_hand(ranking: Ranking, own: tuple[Card, ...], board: tuple[Card, ...]) -> MadeHand | None:
    return ranking.best(own, board)


def winning_hand(pot: PotWon, variant: Variant) -> MadeHand | None:
    own, board = pot.cards[: variant.hand_size], pot.cards[variant.hand_size :]
    return best_hand(variant.rankings[pot.half == "low"], own, board)


def has_a_low_half(variant: Variant) -> bool:
    return any(ranking.is_low for ranking in variant.rankings[1:])


def lacks_a_low(pot: PotWon, variant: Variant) -> bool:
    """Did the high hand take it all at a showdown, because nobody had a low?"""
    return has_a_low_half(variant) and bool(pot.cards) and not pot.half


def named(street: str) -> str:
    """As a sentence has it: the flop, but fourth street."""
    return street if street.endswith("street") else f"the {street}"


def outcome(
    scores: Sequence[int], names: Sequence[str], money: Money, rake: Sequence[Decimal] = ()
) -> str:
    """`rake` is the chips that the house kept of each seat's winnings."""
    gains = [score - rake[seat] if rake else score for seat, score in enumerate(scores)]
    changes = [f"{names[seat]} {money.text(gain, '+')}" for seat, gain in enumerate(gains) if gain]
    after = f", after a rake of {money.text(sum(rake))}" if any(rake) else ""
    return f"This hand: {', '.join(changes) or 'no chips change hands'}{after}."


def why_illegal(view: PokerView, choices: PokerChoices, action: Action, betting: str) -> str:
    if choices is SHOW_OR_MUCK:
        return f"chose {action} at the showdown, where one can only show or muck"
    if isinstance(choices, DrawChoices) and isinstance(action, Discard):
        if missing := [card for card in action.cards if card not in view.hand]:
            return f"discarded {spell(missing)} without holding {'them' if missing[1:] else 'it'}"
        if choices[0].amount and action.amount != choices[0].amount:
            return f"discarded {counted(action.amount, 'card')} and not {choices[0].amount}"
        return "discarded cards that were never dealt"
    if isinstance(choices, DrawChoices):
        return f"chose {action} when it was time to discard"
    if isinstance(choices, BringInChoices) and action.kind != "raise":
        return f"chose {action} with the card that must bring it in"
    if action in (SHOW, MUCK):
        return f"chose {action} before the betting was over"
    if action.kind == "check":
        return f"checked with {view.to_call} to call"
    if action.kind != "raise":
        return f"chose {action}, which is not among {choices.describe()}"

    did, amounts = f"raised to {action.amount}", choices.amounts
    assert view.seat is not None
    all_in = view.bets[view.seat] + view.stacks[view.seat]
    if not amounts:
        return f"{did}, but {choices.why_no_raise}"
    if action.amount > all_in:
        return f"{did} with only {all_in} to bet"
    if betting == "fixed-limit":
        return f"{did}, but the fixed limit makes it {amounts[0]}"
    if action.amount < amounts[0]:
        return f"{did}, below the minimum of {amounts[0]}"
    return f"{did}, above the pot limit of {amounts[-1]}"
