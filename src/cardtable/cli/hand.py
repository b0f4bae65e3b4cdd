"""`cardtable hand`"""

from collections.abc import Sequence

import click

from cardtable.cards import Card, parse_cards, spell
from cardtable.cli.output import notice, paint, print_json, table
from cardtable.cli.shared import json_flag
from cardtable.errors import InputError
from cardtable.poker.hand import PokerHand, why_better
from cardtable.support.words import listed

_NOT_OMAHA = "Omaha, where exactly two of a player's own cards count, is not supported"


@click.command()
@click.argument("texts", metavar="CARDS...", nargs=-1, required=True)
@click.option("--board", default="", metavar="CARDS", help="Shared cards, added to every hand.")
@json_flag
def hand(texts: Sequence[str], board: str, as_json: bool) -> None:
    """Name, compare and explain poker hands.

    Each argument is one hand, of 5 to 7 cards with the board.

    \b
    Examples: cardtable hand "Ah Kh Qh Jh 9h 9d 2c"
              cardtable hand AhKd QsQc --board Ks7d4c4h2s
    """
    shared = parse_cards(board)
    held = [parse_cards(text) for text in texts]
    if all(len(cards) == 1 for cards in held) and 5 <= len(held) + len(shared) <= 7:
        held = [parse_cards(texts)]  # One hand, typed without quotes.
    hands = [_made(number, cards, shared) for number, cards in enumerate(held, 1)]
    _check_one_deck(held, shared)
    if shared and any(len(cards) >= 4 for cards in held):
        notice(f"notice: this is the best of any five cards, as in hold'em. {_NOT_OMAHA}.")
    winners = [place for place, each in enumerate(hands) if each == max(hands)]
    if as_json:
        print_json({"winners": winners, "hands": [_as_json(each) for each in hands]})
        return
    rows = [
        [f"Hand {number}:", spell(h.cards), f"drop {spell(h.dropped)}" if h.dropped else "", str(h)]
        for number, h in enumerate(hands, 1)
    ]
    print(paint(table(rows, "<<<<")))
    if len(hands) > 1:
        print(_verdict(hands, winners))


def _made(number: int, cards: Sequence[Card], board: Sequence[Card]) -> PokerHand:
    try:
        return PokerHand([*cards, *board])
    except InputError as error:
        with_board = " with the board" if board else ""
        hint = f". {_NOT_OMAHA}" if len(board) >= 3 and 4 <= len(cards) <= 6 else ""
        raise InputError(f"hand {number} ({spell(cards)}){with_board}: {error}{hint}") from None


def _check_one_deck(held: Sequence[Sequence[Card]], board: Sequence[Card]) -> None:
    cards = [card for cards in held for card in cards]
    if twice := sorted({card for card in cards if cards.count(card) > 1}):
        if board:
            raise InputError(f"{twice[0]} appears twice: two players cannot both hold it")
        # Without --board, people write the shared cards into each hand.
        notice(f"In more than one hand, so taken as shared: {spell(twice)}")


def _as_json(hand: PokerHand) -> dict[str, object]:
    return {
        "category": hand.category.name.lower(),
        "cards": [str(card) for card in hand.cards],
        "dropped": [str(card) for card in hand.dropped],
        "value": hand.value,
        "description": str(hand),
    }


def _verdict(hands: Sequence[PokerHand], winners: Sequence[int]) -> str:
    who = listed(str(place + 1) for place in winners)
    best = hands[winners[0]]
    outcome = f"Hand {who} wins" if len(winners) == 1 else f"Hands {who} tie"
    if len(winners) == len(hands):
        return f"{outcome}: their ranks are the same, and suits never break a tie."
    runner_up = max(each for each in hands if each != best)
    against = f", ahead of hand {hands.index(runner_up) + 1}" if len(hands) > 2 else ""
    return f"{outcome}{against}: {why_better(best, runner_up)}."
