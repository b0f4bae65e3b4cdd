"""Euchre, with its joker. Partners sit opposite, and a game is one hand.

The deck is the nines to the aces, and a joker. Everyone gets five cards. In turn they pass or name
trumps, and the last player must name them. The joker is the highest trump. Next come the jack of
trumps, and the other jack of that colour, which counts as a trump too.

Follow suit if you can. The team that named trumps scores 1 for three or four tricks, and 2 for all
five. If it takes fewer, the other team scores 2.
"""

from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from cardtable import Card, Deck, Rank, Suit, games

DECK = [card for card in Deck() if card.rank >= Rank.NINE] + [games.JOKERS[0]]
SUITS = {str(suit): suit for suit in Suit}


class Called(games.Event, frozen=True, tag="call"):
    seat: int
    action: str


class EuchreView(Struct, frozen=True):
    seat: int | None = None
    players: int = 4
    hand: tuple[Card, ...] = ()
    history: tuple[Called | games.Played, ...] = ()
    turn: int = 0
    maker: int = 0
    trump: Suit | None = None
    trick: tuple[games.Played, ...] = ()
    won: tuple[int, int] = (0, 0)  # By team.


def standing(card, trump):
    """The suit that a card belongs to, and its height there."""
    if card.is_joker:
        return trump, 17
    if card.rank == Rank.JACK and card.suit in (trump, 3 - trump):  # 3 - trump is of its colour.
        return trump, 16 if card.suit == trump else 15
    return card.suit, card.rank


class EuchreState(games.State):
    def __init__(self, dealer):
        self.table, self.hands, self.dealer = EuchreView(), [], dealer

    def asks(self):
        table = self.table
        if not any(self.hands):
            return {}
        if not table.trump:
            passes = ["pass"] if len(table.history) < 3 else []
            return {table.turn: games.WordChoices([*passes, *SUITS])}
        hand, led = self.hands[table.turn], table.trick and self.suit_of(table.trick[0].action)
        return {table.turn: games.CardChoices([c for c in hand if self.suit_of(c) is led] or hand)}

    def suit_of(self, card):
        return standing(card, self.table.trump)[0]

    def step(self, answers):
        if not answers:
            self.dealer.shuffle(DECK)
            self.hands = [games.sort_hand(self.dealer.deal(5)) for _ in range(4)]
            return [games.Dealt(n, hand, audience=(n,)) for n, hand in enumerate(self.hands)]
        table, ((seat, action),) = self.table, answers.items()
        if isinstance(action, Card):
            self.hands[seat] = tuple(card for card in self.hands[seat] if card != action)
            move = games.Played(seat, action)
            table = replace(table, trick=(*table.trick, move), turn=(seat + 1) % 4)
        else:
            move, turn = Called(seat, action), seat + 1 if action == "pass" else 0
            table = replace(table, trump=SUITS.get(action), maker=seat, turn=turn)
        self.table = replace(table, history=(*table.history, move))
        return [move, self.take_trick()] if len(table.trick) == 4 else [move]

    def take_trick(self):
        table, led = self.table, self.suit_of(self.table.trick[0].action)

        def strength(played):
            suit, height = standing(played.action, table.trump)
            return suit is table.trump, suit is led, height

        winner, won = max(table.trick, key=strength).seat, list(table.won)
        won[winner % 2] += 1
        self.table = replace(table, turn=winner, trick=(), won=tuple(won))
        return games.TrickWon(winner, tuple(played.action for played in table.trick))

    def view(self, seat):
        hand = self.hands[seat] if self.hands and seat is not None else ()
        return replace(self.table, seat=seat, hand=hand)

    def result(self):
        if sum(self.table.won) < 5:
            return None
        team = int(self.table.won[1] > 2)
        points = 1 if team == self.table.maker % 2 and self.table.won[team] < 5 else 2
        scores = tuple(points if seat % 2 == team else 0 for seat in range(4))
        return games.Result(scores, (team, team + 2))


@dataclass(frozen=True, kw_only=True)
class Euchre(games.Game):
    """Name trumps, and take three tricks with your partner."""

    name, score_unit, seats = "euchre", "points", range(4, 5)
    teams = ((0, 2), (1, 3))
    players: int = games.option(4, "always 4")

    def start(self, dealer):
        return EuchreState(dealer)

    def score_range(self):
        return 0, 2

    def scene(self, view):
        zones = [games.Zone("played", (played.action,), played.seat) for played in view.trick]
        counters = tuple(games.Counter("tricks", view.won[seat % 2], seat) for seat in range(4))
        status = f"Trumps are {view.trump}" if view.trump else "Naming trumps"
        return games.Scene(status, (*zones, games.Zone("hand", view.hand, view.seat)), counters)

    def sentence(self, event, names):
        match event:
            case Called(seat, action):
                return f"{names[seat]} says {action}."
            case games.Played(seat, card):
                return f"{names[seat]} plays {card}."
            case games.TrickWon(seat):
                return f"{names[seat]} takes the trick."
            case games.End(_, winners):
                return f"Won by {' and '.join(names[seat] for seat in winners) or 'nobody'}."
