"""What each card promises: the view goes into the kernels, and their figures come out."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cardtable.cards import CARDS, Card
from cardtable.games.tricks.bits import ALL, CLUBS, NONE, u64
from cardtable.games.tricks.expert import proof, sampling, tree
from cardtable.games.tricks.expert.moves import TOTALS, TRICK_WORTH, Position, Trick
from cardtable.games.tricks.expert.playouts import Opponents, weights_for
from cardtable.games.tricks.expert.reading import Reader, hidden_cards, possible_deal
from cardtable.games.tricks.rules import TricksView
from cardtable.kit.tricks import beats, winning_place
from cardtable.support.kernels.arrays import Bits, Rows
from cardtable.support.kernels.generator import state_from

_PLAYOUTS = 4  # For each sample, in the tree of a game for two.
_PROOF_STEPS = 15  # Likewise, in trying to solve it.


@dataclass(frozen=True)
class Outlook:
    """`share` of the win and `tricks` are means. `forced` is the share that no defence stops."""

    card: Card
    share: float
    tricks: float
    forced: float = 0.0

    def __str__(self) -> str:
        if self.forced:
            return "forces a win" if self.forced == 1 else "forces a tie at least"
        return f"about {self.tricks:.1f} tricks in all"


def look_ahead(
    view: TricksView, choices: Sequence[Card], reader: Reader, samples: int, rng: random.Random
) -> list[Outlook]:
    """An outlook for each choice, best first."""
    equal_to = _lowest_equals(view, choices)
    cards = sorted(set(equal_to.values()))
    weigh = _with_open_cards if view.players == 2 else _with_hidden_cards
    outlooks = weigh(view, cards, reader, samples if len(cards) > 1 else min(samples, 200), rng)
    return [
        replace(outlook, card=card)
        for outlook in _best_first(outlooks)
        for card in sorted(choices)
        if equal_to[card] == outlook.card
    ]


def _with_hidden_cards(
    view: TricksView, cards: list[Card], reader: Reader, samples: int, rng: random.Random
) -> list[Outlook]:
    odds = reader.holding_odds(view)
    deals = np.zeros((samples, view.players), u64)
    deals[:, view.seat] = _bits(view.hand)
    if places := [(seat, int(card)) for seat, card in possible_deal(view, odds)]:
        seats, dealt = np.array(places, u64).T.copy()
        sampling.redeal(_luck(rng), seats, dealt, np.array(odds), deals)

    position, opponents = _position(view), _opponents(view, reader)
    totals, contenders = np.zeros(52, TOTALS), cards
    for batch in np.split(deals, [samples // 8, samples // 4, samples // 2]):
        numbers = np.array([int(card) for card in contenders], u64)
        sampling.try_cards(_luck(rng), batch, position, opponents, numbers, totals)
        tried = totals["playouts"][int(contenders[0])]
        if tried:  # Cards that are plainly worse get no more deals.
            ranked = _best_first(_outlooks(contenders, totals))
            doubt = 0.8 / tried**0.5
            contenders = [o.card for o in ranked if o.share >= ranked[0].share - doubt]
    return _outlooks(cards, totals)


def _with_open_cards(
    view: TricksView, cards: list[Card], reader: Reader, samples: int, rng: random.Random
) -> list[Outlook]:
    hand, other = _bits(view.hand), _bits(hidden_cards(view))
    deal = np.array([other, hand] if view.seat else [hand, other])
    position, opponents, totals = _position(view), _opponents(view, reader), np.zeros(52, TOTALS)
    tree.search(_luck(rng), deal, position, opponents, max(_PLAYOUTS * samples, 1000), totals)

    trick, trumps = position.trick, position.trumps
    outlooks = _best_first(_outlooks(cards, totals))
    memory, budget = proof.new_memory(), _PROOF_STEPS * samples
    for share, tricks in (1.0, 14), (0.5, 13):
        need = tricks - view.tricks_won[trick.turn]
        for place, outlook in enumerate(outlooks):
            if not outlook.forced:
                card = u64(int(outlook.card))
                answer, budget = proof.can_force(
                    hand, other, trick, trumps, card, need, memory, budget
                )
                if answer == proof.YES:
                    outlooks[place] = replace(
                        outlook, share=max(share, outlook.share), forced=share
                    )
    return outlooks


def _outlooks(cards: Iterable[Card], totals: Rows) -> list[Outlook]:
    rows = {card: totals[int(card)].tolist() for card in cards}
    return [Outlook(card, share / n, tricks / n) for card, (n, share, tricks) in rows.items()]


def _best_first(outlooks: Iterable[Outlook]) -> list[Outlook]:
    return sorted(outlooks, key=lambda o: (o.forced < 1, -o.share - TRICK_WORTH * o.tricks))


def _lowest_equals(view: TricksView, choices: Sequence[Card]) -> dict[Card, Card]:
    """Cards with no card in play between them are as good as each other."""
    between = {*hidden_cards(view), *([_best(view)] if view.trick else [])}
    equal_to: dict[Card, Card] = {}
    for card in sorted(choices):
        lower = reversed(CARDS[card.suit : int(card) : 4])
        next_down = next((each for each in lower if each in between or each in equal_to), card)
        equal_to[card] = equal_to.get(next_down, card)
    return equal_to


def _position(view: TricksView) -> Position:
    trumps = CLUBS << u64(view.trump) if view.trump else NONE
    left = _bits([*hidden_cards(view), *view.hand])
    return Position(np.array(view.tricks_won), left, _trick(view), trumps)


def _opponents(view: TricksView, reader: Reader) -> Opponents:
    chances = [1.0 if seat == view.seat else reader.patience(seat) for seat in range(view.players)]
    return Opponents(np.array(chances), weights_for(view.players, bool(view.trump)))


def _trick(view: TricksView) -> Trick:
    turn = (view.leader + len(view.trick)) % view.players
    if not view.trick:
        return Trick(turn, view.players, ALL, ALL, turn)
    best = _best(view)
    better = _bits(card for card in CARDS if beats(card, best, view.trump))
    taker = (view.leader + view.trick.index(best)) % view.players
    led = CLUBS << u64(view.trick[0].suit)
    return Trick(turn, view.players - len(view.trick), led, better, taker)


def _best(view: TricksView) -> Card:
    return view.trick[winning_place(view.trick, view.trump)]


def _bits(cards: Iterable[Card]) -> Bits:
    return u64(sum(1 << int(card) for card in cards))


def _luck(rng: random.Random) -> Bits:
    return state_from(rng.getrandbits(64))
