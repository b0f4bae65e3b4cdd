"""A question in Omaha or stud: the cards that are known, and those still to be dealt.

A card known only by its rank is dealt first, from that rank's cards. The hand's unknown cards may
then hold more of the rank, and `AAxx` would reach a hand with three aces in three ways. So a deal
counts only if the cards dealt by rank are the lowest suits of that rank among them.
"""

from collections import Counter
from collections.abc import Sequence
from math import comb, prod
from typing import NamedTuple

from cardtable.cards import Card, parse_cards
from cardtable.errors import InputError, quoted
from cardtable.poker.hands.partial_hands import PartialHand, read_partial_hand
from cardtable.poker.hands.variant_names import NamedVariant
from cardtable.poker.hands.variants import Variant, omaha
from cardtable.poker.odds.question import check_players, mask_of, read_board
from cardtable.poker.odds.results import Cards
from cardtable.poker.ranges.range import Range
from cardtable.support.words import counted

_ONE_RANK = 0x0001_0001_0001_0001


class Unknown(NamedTuple):
    """Some cards for one hand, whose order does not matter."""

    owner: int  # A player. The board comes after the last.
    size: int
    pool: int  # The mask of the cards that they may be.
    choices: int  # How many of those are left when their turn comes.
    by_rank: bool = False
    beside_ranks: bool = False  # They were dealt together with the owner's cards known by rank.


class HandsQuestion(NamedTuple):
    variant: Variant
    hands: list[PartialHand]
    known: list[int]  # A mask for each player, and then the board's.
    unknowns: list[Unknown]  # In the order of dealing: those known by rank first.

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def deals(self) -> int:
        """With those that do not count."""
        return prod(comb(each.choices, each.size) for each in self.unknowns)


def read_hands(
    given: Sequence[Range | Cards], board: Cards, dead: Cards, game: NamedVariant
) -> HandsQuestion:
    check_players(given)
    if any(isinstance(each, Range) for each in given):
        raise InputError(f"a Range has hands of two cards, and is not for {game.title}")
    hands = [read_partial_hand(each) for each in given if not isinstance(each, Range)]
    if game.is_omaha:
        variant, (shared, out) = _omaha_for(hands, game), read_board(board, dead)
        title = f"{game.title} with {variant.hand_size} cards each"
    else:
        variant, title = game.variant, game.title
        shared, out = parse_cards(board or ""), parse_cards(dead or "")
        _check_stud(hands, shared, game)
    if len(hands) > variant.most_players:
        raise InputError(f"{title} is for at most {variant.most_players} players, not {len(hands)}")
    seen = _each_once(hands, shared, out)

    own, on_board = variant.hand_size, variant.board_size
    is_short = own * len(hands) + len(out) > len(variant.deck)
    if not game.is_omaha and (shared or is_short) and all(hand.size < own for hand in hands):
        own, on_board = own - 1, 1
    if own * len(hands) + on_board + len(out) > len(variant.deck):
        with_dead = f" with {counted(len(out), 'dead card')}" if out else ""
        reason = (
            "" if on_board else "; stud's last card is then shared, so give each hand at most 6"
        )
        raise InputError(f"the deck is too short for {len(hands)} hands{with_dead}{reason}")

    deck = int(mask_of([card for card in variant.deck if card not in seen]))
    unknowns = _by_rank(hands, deck)
    left = deck.bit_count() - sum(each.size for each in unknowns)
    wanted = [(player, hand.unknown, bool(hand.ranks)) for player, hand in enumerate(hands)]
    wanted += [(player, own - hand.size, False) for player, hand in enumerate(hands)]
    for owner, size, beside_ranks in [*wanted, (len(hands), on_board - len(shared), False)]:
        if size:
            unknowns.append(Unknown(owner, size, deck, left, beside_ranks=beside_ranks))
            left -= size
    known = [int(mask_of(cards)) for cards in (*(hand.cards for hand in hands), shared)]
    return HandsQuestion(variant, hands, known, unknowns)


def _omaha_for(hands: Sequence[PartialHand], game: NamedVariant) -> Variant:
    sizes = [hand.size for hand in hands if hand.size]
    for hand in hands:
        if hand.size not in (0, 4, 5, 6):
            mend = ". Write x for a card that is not known, as in AAxx" if hand.size < 4 else ""
            raise InputError(
                f"in {game.title} {game.rule}; {quoted(hand.text)} is "
                f"{counted(hand.size, 'card')}{mend}"
            )
    if len(set(sizes)) > 1:
        raise InputError(
            f"in {game.title} all the players hold equally many cards, not {min(sizes)} and "
            f"{max(sizes)}. Write x for a card that is not known"
        )
    return omaha(max(sizes, default=4), game.is_hi_lo)


def _check_stud(hands: Sequence[PartialHand], board: Sequence[Card], game: NamedVariant) -> None:
    if len(board) > 1:
        raise InputError(
            f"{game.title} has no board, but for one shared card when the deck runs short. "
            "Give the cards of players who have folded as dead cards"
        )
    most, beside = (6, " and a shared one") if board else (7, "")
    for hand in hands:
        if hand.size and not 3 <= hand.size <= most:
            mend = ". Write x for a card that is not known, as in xxKs" if hand.size < 3 else ""
            raise InputError(
                f"in {game.title} a player has 3 to {most} cards{beside}; "
                f"{quoted(hand.text)} is {counted(hand.size, 'card')}{mend}"
            )


def _each_once(
    hands: Sequence[PartialHand], board: Sequence[Card], dead: Sequence[Card]
) -> set[Card]:
    places = [(f"held by player {n}", hand.cards) for n, hand in enumerate(hands, 1)]
    seen: dict[Card, str] = {}
    for place, cards in [*places, ("on the board", board), ("dead", dead)]:
        for card in cards:
            if seen.setdefault(card, place) != place:
                raise InputError(f"{card} is both {seen[card]} and {place}")
    return set(seen)


def _by_rank(hands: Sequence[PartialHand], deck: int) -> list[Unknown]:
    unknowns: list[Unknown] = []
    for player, hand in enumerate(hands):
        for rank, size in Counter(hand.ranks).items():
            pool = deck & _ONE_RANK << rank - 2
            left = pool.bit_count() - sum(each.size for each in unknowns if each.pool == pool)
            if size > left:
                raise InputError(
                    f"no deal is possible: with {quoted(hand.text)} there are more than four "
                    f"cards of the rank {rank.letter}"
                )
            unknowns.append(Unknown(player, size, pool, left, by_rank=True))
    return unknowns
