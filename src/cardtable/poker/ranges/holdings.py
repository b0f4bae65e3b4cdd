"""What two cards make or draw to on a board, in the players' words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cardtable.cards import Card, Rank, spell
from cardtable.errors import InputError
from cardtable.poker.hands.categories import Category
from cardtable.poker.hands.hand import PokerHand
from cardtable.poker.ranges.starting_hands import Combination

BEFORE_THE_FLOP = ("pocket_pair", "suited", "offsuit")
# Every hand is in one category, and then in one of that category's kinds if it has any.
MADE_HANDS: dict[str, tuple[str, ...]] = {
    category.name.lower(): () for category in sorted(Category, reverse=True)
} | {
    "three_of_a_kind": ("set", "trips", "trips_on_board"),
    "one_pair": ("overpair", "top_pair", "middle_pair", "weak_pair", "pair_on_board"),
}
DRAWS = (
    "flush_draw",
    "nut_flush_draw",
    "open_ended_straight_draw",
    "gutshot",
    "backdoor_flush_draw",
    "two_overcards",
)

STRAIGHTS = [{Rank.ACE, 2, 3, 4, 5}, *({*range(low, low + 5)} for low in range(2, 11))]


def possible_on(
    weights: Mapping[Combination, float], board: Sequence[Card]
) -> dict[Combination, float]:
    """The hands that need no card of the board."""
    if len(board) not in (0, 3, 4, 5):
        raise InputError(f"a board has 3, 4 or 5 cards, not {len(board)}")
    possible = {hand: weight for hand, weight in weights.items() if {*hand}.isdisjoint(board)}
    if not possible:
        raise InputError(f"every hand of the range needs a card of the board {spell(board)}")
    return possible


def shares_held(weights: Mapping[Combination, float], board: Sequence[Card]) -> dict[str, float]:
    """The share of these hands, by weight, that holds each thing."""
    names: Sequence[str] = BEFORE_THE_FLOP
    if board:
        names = [name for category, kinds in MADE_HANDS.items() for name in (category, *kinds)]
        names += DRAWS if len(board) < 5 else ()
    held, total = dict.fromkeys(names, 0.0), sum(weights.values())
    for hand, weight in weights.items():
        for name in holdings(hand, board):
            held[name] += weight
    return {name: weight / total for name, weight in held.items()}


def holdings(hand: Combination, board: Sequence[Card]) -> Iterator[str]:
    high, low = hand
    if not board:
        yield (
            "pocket_pair"
            if high.rank is low.rank
            else "suited"
            if high.suit is low.suit
            else "offsuit"
        )
        return
    category = PokerHand([*hand, *board]).category
    ranks = sorted({card.rank for card in board}, reverse=True)
    matched = [card.rank for card in hand if card.rank in ranks]
    yield category.name.lower()
    if category is Category.THREE_OF_A_KIND:
        yield ("trips_on_board", "trips", "set")[len(matched)]
    elif category is Category.ONE_PAIR and (matched or high.rank is low.rank):
        yield _kind_of_pair((matched or [high.rank])[0], ranks)
    elif category is Category.ONE_PAIR:
        yield "pair_on_board"
    if len(board) < 5:
        yield from _flush_draws(hand, board) if category < Category.FLUSH else ()
        yield from _straight_draws(hand, board) if category < Category.STRAIGHT else ()
        if category <= Category.ONE_PAIR and high.rank > low.rank > ranks[0]:
            yield "two_overcards"


def kind_and_draws(hand: Combination, board: Sequence[Card]) -> list[str]:
    """One kind of made hand, and then any draws. A pair on the board makes nobody two pair."""
    names = list(holdings(hand, board))
    draws = [name for name in names if name in DRAWS]
    kind, shared = names[-1 - len(draws)], [card.rank for card in board]
    if kind == "two_pair":
        counts = Counter([*shared, *(card.rank for card in hand)])
        pairs = sorted(rank for rank, count in counts.items() if count == 2)[-2:]
        if len(own := [rank for rank in pairs if shared.count(rank) < 2]) < 2:
            ranks = sorted(set(shared), reverse=True)
            kind = _kind_of_pair(own[0], ranks) if own else "pair_on_board"
    return [kind, *draws]


def _kind_of_pair(pair: Rank, ranks: Sequence[Rank]) -> str:
    if pair >= ranks[0]:
        return "overpair" if pair > ranks[0] else "top_pair"
    return "middle_pair" if pair >= ranks[1] else "weak_pair"


def _flush_draws(hand: Combination, board: Sequence[Card]) -> Iterator[str]:
    suits = Counter(card.suit for card in (*hand, *board))
    best = max(hand, key=lambda card: (suits[card.suit], card.rank))
    if suits[best.suit] == 4:
        yield "flush_draw"
        if best.rank == max({*Rank} - {card.rank for card in board if card.suit is best.suit}):
            yield "nut_flush_draw"
    elif suits[best.suit] == 3 == len(board):
        yield "backdoor_flush_draw"


def _straight_draws(hand: Combination, board: Sequence[Card]) -> Iterator[str]:
    """A rank counts if it gives a better straight than the board's own. Two gutshots are as good
    as two open ends.
    """

    def best(ranks: set[int]) -> int:
        return max((n for n, straight in enumerate(STRAIGHTS, 1) if straight <= ranks), default=0)

    shared: set[int] = {card.rank for card in board}
    own = shared | {card.rank for card in hand}
    if outs := sum(best(own | {rank}) > best(shared | {rank}) for rank in Rank):
        yield "gutshot" if outs == 1 else "open_ended_straight_draw"
