"""Several players' hands, as people type them, to be compared."""

from collections.abc import Sequence

from cardtable.cards import Card, parse_cards, spell
from cardtable.errors import InputError
from cardtable.poker.hands.best_hands import BestHand, best_hand
from cardtable.poker.hands.evaluator import five_to_seven
from cardtable.poker.hands.variant_names import NAMED, named_variant

_FOR_OMAHA = "For Omaha, where exactly two of a player's own cards count, add --variant omaha"


def read_showdown(
    texts: Sequence[str], board: str, variant: str
) -> tuple[list[BestHand], list[str]]:
    """Each player's best hand, and notices of how the cards were understood."""
    game, shared = named_variant(variant), parse_cards(board)
    held = [parse_cards(text) for text in texts]
    could_be_one = game is not NAMED["holdem"] or 5 <= len(held) + len(shared) <= 7
    if could_be_one and all(len(cards) == 1 for cards in held):
        held = [parse_cards(texts)]  # One hand, typed without quotes.
    hands = [_made(number, cards, shared, variant) for number, cards in enumerate(held, 1)]
    notices, everyones = [], [card for cards in held for card in cards]
    if twice := sorted({card for card in everyones if everyones.count(card) > 1}):
        if shared or not game.variant.board_size:
            raise InputError(f"{twice[0]} appears twice: two players cannot both hold it")
        # Without a board, people write the shared cards into each hand.
        notices.append(f"In more than one hand, so taken as shared: {spell(twice)}")
    if game is NAMED["holdem"] and shared and any(len(cards) >= 4 for cards in held):
        notices.append(f"notice: this is the best of any five cards, as in hold'em. {_FOR_OMAHA}.")
    return hands, notices


def winners_of(hands: Sequence[BestHand | None]) -> list[int]:
    best = max(filter(None, hands), default=None)
    return [place for place, each in enumerate(hands) if each and each == best]


def _made(number: int, cards: Sequence[Card], board: Sequence[Card], variant: str) -> BestHand:
    is_holdem = named_variant(variant) is NAMED["holdem"]
    try:
        if is_holdem:
            five_to_seven([*cards, *board])
        return best_hand(cards, board, variant=variant)
    except InputError as error:
        with_board = " with the board" if board else ""
        hint = f". {_FOR_OMAHA}" if is_holdem and len(board) >= 3 and 4 <= len(cards) <= 6 else ""
        raise InputError(f"hand {number} ({spell(cards)}){with_board}: {error}{hint}") from None
