"""A rough share of the pot in any variant, from dealing the hand out a few times."""

import random
from collections.abc import Sequence

from cardtable.cards import Card
from cardtable.games.poker.bots.drawing import best_few, worth_keeping
from cardtable.games.poker.rules.events import PokerView
from cardtable.poker.hands.variants import Street, Variant

_MOST_RIVALS = 2  # More are allowed for by arithmetic.


def rivals_of(view: PokerView) -> list[int]:
    return [seat for seat in range(view.players) if seat != view.seat and not view.folded[seat]]


def share_of_pot(
    variant: Variant, view: PokerView, samples: int, rng: random.Random, keep: Sequence[Card] | None
) -> float:
    """Against random hidden cards, if nobody folds. With `keep`, the seat is about to discard."""
    known = {*view.hand, *view.board, *view.discards}
    known.update(card for cards in (*view.up, *view.shown) for card in cards)
    unseen = [card for card in variant.deck if card not in known]
    now = next(n for n, street in enumerate(variant.streets) if street.name == view.street)
    rivals, total = rivals_of(view), 0.0
    for _ in range(samples):
        rng.shuffle(deck := list(unseen))
        board = [*view.board, *_take(deck, variant.board_size - len(view.board))]
        own = [*view.hand, *view.up[view.seat or 0]] if keep is None else [*keep]
        if keep is not None and variant.streets[now].draw:
            own += _take(deck, len(view.hand) - len(keep))
        hands = [_played_out(variant, own, variant.streets[now + 1 :], deck)]
        for seat in rng.sample(rivals, min(len(rivals), _MOST_RIVALS)):
            hands.append(_played_out(variant, [], variant.streets, deck, view.up[seat]))
        for hand in hands:  # In stud, a shared card may have taken the place of the last.
            hand += _take(deck, variant.hand_size + variant.board_size - len(board) - len(hand))
            del hand[variant.hand_size + variant.board_size - len(board) :]
        total += _first_share(variant, hands, board)
    share = (total + 0.25) / (samples + 0.5)  # So that a few samples never make anything certain.
    return float(share ** (1 + 0.25 * max(0, len(rivals) - _MOST_RIVALS)))


def _take(deck: list[Card], count: int) -> list[Card]:
    return [deck.pop() for _ in range(min(count, len(deck)))]


def _played_out(
    variant: Variant,
    hand: list[Card],
    streets: Sequence[Street],
    deck: list[Card],
    up: Sequence[Card] = (),
) -> list[Card]:
    ranking, showing = variant.rankings[0], list(up)
    for street in streets:
        if street.draw and len(deck) >= 3 * len(hand):  # Leave enough for the others.
            kept = worth_keeping(ranking, hand)
            hand = [*kept, *_take(deck, len(hand) - len(kept))]
        elif street.discard:
            hand = [*best_few(ranking, hand, len(hand) - street.discard)]
        seen, showing = showing[: street.up], showing[street.up :]
        hand = [*hand, *seen, *_take(deck, street.down + street.up - len(seen))]
    return hand


def _first_share(variant: Variant, hands: Sequence[Sequence[Card]], board: Sequence[Card]) -> float:
    shares = []
    for ranking in variant.rankings:
        values = [ranking.value(hand, board) for hand in hands]
        if best := max(values):
            shares.append((values[0] == best) / values.count(best))
    return sum(shares) / (len(shares) or 1)
