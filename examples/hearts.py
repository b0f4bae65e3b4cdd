"""Hearts, for four players. The fewest points win.

First everyone passes three cards to the left, choosing them one at a time. Then whoever holds the
two of clubs leads it. Follow suit if you can; the highest card of the suit led takes the trick and
leads next. No points may be thrown on the first trick, and hearts may not be led until one has
been played, unless you hold nothing else.

Each heart taken is a point, and the queen of spades is 13. Take all 26, and you shoot the moon:
the others get them instead.
"""

from dataclasses import dataclass

from msgspec import Struct

from cardtable import Card, Player, Suit
from cardtable.games import (
    CardChoices,
    Counter,
    Dealt,
    End,
    Event,
    Game,
    Result,
    Scene,
    State,
    Zone,
)

TWO_OF_CLUBS, QUEEN_OF_SPADES = Card.parse("2c"), Card.parse("Qs")


def points(cards):
    return sum(13 if card == QUEEN_OF_SPADES else card.suit == Suit.HEARTS for card in cards)


class Received(Event, frozen=True, tag="receive"):
    seat: int
    cards: tuple[Card, ...]


class Played(Event, frozen=True, tag="action"):
    seat: int
    action: Card


class Taken(Event, frozen=True, tag="win"):
    seat: int
    points: int


class HeartsView(Struct, frozen=True):
    seat: int | None
    players: int
    hand: tuple[Card, ...]
    to_pass: int
    trick: tuple[Played, ...]
    history: tuple[Played, ...]
    points: tuple[int, ...]


class HeartsState(State):
    def __init__(self, dealer):
        self.dealer = dealer
        self.hands, self.passes = [], [[], [], [], []]
        self.trick, self.history = (), ()
        self.points = [0, 0, 0, 0]
        self.turn = None  # Nobody's, until the passing is done.

    def asks(self):
        if self.turn is None:
            return {seat: CardChoices(hand) for seat, hand in enumerate(self.hands)}
        return {self.turn: CardChoices(self.playable(self.hands[self.turn]))}

    def playable(self, hand):
        if not self.history:
            return [TWO_OF_CLUBS]
        if not self.trick:
            is_broken = any(played.action.suit == Suit.HEARTS for played in self.history)
            return [card for card in hand if is_broken or card.suit != Suit.HEARTS] or hand
        following = [card for card in hand if card.suit == self.trick[0].action.suit]
        return following or [c for c in hand if len(self.history) > 4 or not points([c])] or hand

    def step(self, answers):
        if not self.hands:
            cards = self.dealer.deal(52)
            self.hands = [in_order(cards[seat::4]) for seat in range(4)]
            return [Dealt(seat, cards[seat::4], audience=(seat,)) for seat in range(4)]
        for seat, card in answers.items():
            self.hands[seat].remove(card)
        return self.pass_on(answers) if self.turn is None else self.play(answers[self.turn])

    def pass_on(self, answers):
        for seat, card in answers.items():
            self.passes[(seat + 1) % 4].append(card)
        if len(self.passes[0]) < 3:
            return []
        self.hands = [in_order(self.hands[seat] + self.passes[seat]) for seat in range(4)]
        self.turn = next(seat for seat in range(4) if TWO_OF_CLUBS in self.hands[seat])
        return [Received(seat, tuple(self.passes[seat]), audience=(seat,)) for seat in range(4)]

    def play(self, card):
        played = Played(self.turn, card)
        self.trick += (played,)
        self.history += (played,)
        self.turn = (self.turn + 1) % 4
        if len(self.trick) < 4:
            return [played]
        by_card, led = {each.action: each.seat for each in self.trick}, self.trick[0].action.suit
        self.turn, self.trick = by_card[max(card for card in by_card if card.suit == led)], ()
        self.points[self.turn] += points(by_card)
        return [played, Taken(self.turn, points(by_card))]

    def view(self, seat):
        hand = () if seat is None else tuple(self.hands[seat])
        to_pass = 3 - len(self.passes[0])
        return HeartsView(seat, 4, hand, to_pass, self.trick, self.history, tuple(self.points))

    def result(self):
        if len(self.history) < 52:
            return None
        scores = tuple(taken - 26 if 26 in self.points else -taken for taken in self.points)
        return Result(scores, tuple(seat for seat in range(4) if scores[seat] == max(scores)))


def in_order(cards):
    return sorted(cards, key=lambda card: (card.suit, card.rank))


class Careful(Player):
    def choose(self, view, choices):
        is_free = view.to_pass or (view.trick and choices[0].suit != view.trick[0].action.suit)
        return max(choices, key=lambda card: (points([card]), card)) if is_free else min(choices)


@dataclass(frozen=True, kw_only=True)
class Hearts(Game):
    """Avoid the hearts and the queen of spades."""

    name, score_unit, seats = "hearts", "points", range(4, 5)
    players: int = 4

    def start(self, dealer):
        return HeartsState(dealer)

    def score_range(self):
        return -26, 0

    @classmethod
    def bots(cls):
        return super().bots() | {"heuristic": Careful}

    def scene(self, view):
        status = f"Pass {view.to_pass} more to the left" if view.to_pass else "Avoid the points"
        zones = [Zone("played", (played.action,), played.seat) for played in view.trick]
        counters = [Counter("points", taken, seat) for seat, taken in enumerate(view.points)]
        return Scene(status, (*zones, Zone("hand", view.hand, view.seat)), tuple(counters))

    def sentence(self, event, names):
        match event:
            case Received(seat, cards):
                return f"{names[seat]} receives {' '.join(map(str, cards))}."
            case Played(seat, card):
                return f"{names[seat]} plays {card}."
            case Taken(seat, taken):
                return f"{names[seat]} takes the trick, worth {taken}."
            case End(_, winners):
                return f"Won by {' and '.join(names[seat] for seat in winners) or 'nobody'}."
