"""Hold'em for people: rules, sentences and reasons."""

from collections.abc import Sequence
from decimal import Decimal

from cardtable.cards import spell
from cardtable.display.money import CHIPS, Money
from cardtable.engine.events import End, Event, Shown
from cardtable.games.holdem.actions import MUCK, SHOW, SHOW_OR_MUCK, Action, HoldemChoices
from cardtable.games.holdem.events import Acted, Board, HoldemView, Posted, PotWon, Returned
from cardtable.poker import PokerHand
from cardtable.support.words import listed

RULES = """\
Everyone gets two hidden cards. Five shared cards follow: three on the flop, one on the turn and
one on the river. Your hand is the best five of those seven.

The two players left of the button post the blinds. There is a round of betting before the flop
and after each deal. On your turn fold, check if you owe nothing, call, or raise. A raise is named
by your total for the round, and adds at least as much as the last bet or raise. {limit}

If all others fold, you take the pot without showing. Otherwise the best hand takes it, and equal
hands split it. Whoever is all in can win only as much from each player as they put in; the rest
goes into a side pot.

From high to low: royal flush, straight flush, four of a kind, full house, flush, straight, three
of a kind, two pair, one pair, high card. The ace is high, or low in A-2-3-4-5. Suits never break
a tie.
"""
LIMITS = {
    "no-limit": "You may stake your whole stack at any time.",
    "pot-limit": "It adds at most the pot, as that would stand after your call.",
    "fixed-limit": "Bets have one fixed size up to the flop, and another on the turn and river.",
}


def sentence(event: Event, names: Sequence[str], money: Money = CHIPS) -> str | None:
    match event:
        case Posted(seat, "post", chips):
            return f"{names[seat]} posts {money.text(chips)} out of turn."
        case Posted(seat, name, chips):
            return f"{names[seat]} posts the {name}, {money.text(chips)}."
        case Acted(seat, action, _, chips, all_in, opens):
            did = {
                "call": f"calls {money.text(chips)}",
                "raise": f"{'bets' if opens else 'raises to'} {money.text(action.amount)}",
            }.get(action.kind, f"{action.kind}s")
            return f"{names[seat]} {did}{' and is all in' if all_in else ''}."
        case Returned(seat, chips):
            return f"{names[seat]} takes back {money.text(chips)} that nobody matched."
        case Board(street, cards):
            return f"The {street}: {spell(cards) or 'unknown'}."
        case Shown(seat, cards):
            return f"{names[seat]} shows {spell(cards)}."
        case PotWon(name, winners, shares, cards):
            who = listed(names[seat] for seat in winners)
            verb = "wins" if len(winners) == 1 else "split"
            hand = PokerHand(cards) if cards else None
            why = f" with {hand} ({spell(hand.cards)})" if hand else ""
            return f"{who} {verb} the {name} of {money.text(sum(shares))}{why}."
        case End(scores):
            return outcome(scores, names, money)
    return None


def outcome(
    scores: Sequence[int], names: Sequence[str], money: Money, rake: Sequence[Decimal] = ()
) -> str:
    """`rake` is the chips that the house kept of each seat's winnings."""
    gains = [score - rake[seat] if rake else score for seat, score in enumerate(scores)]
    changes = [f"{names[seat]} {money.text(gain, '+')}" for seat, gain in enumerate(gains) if gain]
    after = f", after a rake of {money.text(sum(rake))}" if any(rake) else ""
    return f"This hand: {', '.join(changes) or 'no chips change hands'}{after}."


def why_illegal(view: HoldemView, choices: HoldemChoices, action: Action, betting: str) -> str:
    if choices is SHOW_OR_MUCK:
        return f"chose {action} at the showdown, where one can only show or muck"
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
        return f"{did}, but {choices._why_no_raise}"
    if action.amount > all_in:
        return f"{did} with only {all_in} to bet"
    if betting == "fixed-limit":
        return f"{did}, but the fixed limit makes it {amounts[0]}"
    if action.amount < amounts[0]:
        return f"{did}, below the minimum of {amounts[0]}"
    return f"{did}, above the pot limit of {amounts[-1]}"
