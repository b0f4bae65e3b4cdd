"""Hearts, for four players. Whoever loses the fewest points wins.

First everyone passes three cards to the left, choosing them one at a time. Then whoever holds the
two of clubs leads it. Follow suit if you can; the highest card of the suit led takes the trick and
leads next. No points may be thrown on the first trick, and hearts may not be led until one has
been played, unless you hold nothing else.

Each heart that you take costs a point, and the queen of spades costs 13. Take them all, and you
shoot the moon: each of the others loses 26 instead.
"""

from dataclasses import dataclass

from msgspec import Struct

from cardtable import Card, Deck, Player, Suit, games

TWO_OF_CLUBS, QUEEN_OF_SPADES = Card.parse("2c"), Card.parse("Qs")


def points(cards):
    return sum(13 if card == QUEEN_OF_SPADES else card.suit == Suit.HEARTS for card in cards)


def scores(taken):
    return tuple(own - 26 if 26 in taken else -own for own in taken)


class Received(games.Event, frozen=True, tag="receive"):
    seat: int
    cards: tuple[Card, ...]


class Taken(games.Event, frozen=True, tag="win"):
    seat: int
    points: int


class HeartsView(Struct, frozen=True):
    seat: int | None
    players: int
    hand: tuple[Card, ...]
    to_pass: int
    trick: tuple[games.Played, ...]
    history: tuple[games.Played, ...]
    points: tuple[int, ...]
    turn: int | None
    passed: tuple[Card, ...]
    received: tuple[Card, ...]


class HeartsState(games.State):
    def __init__(self, dealer):
        self.dealer = dealer
        self.hands, self.passes = [], [(), (), (), ()]  # By the seat that gets them.
        self.trick, self.history = (), ()
        self.points = [0, 0, 0, 0]
        self.turn = None  # Nobody's, until the passing is done.

    def asks(self):
        if self.turn is None:
            return {seat: games.CardChoices(hand) for seat, hand in enumerate(self.hands)}
        return {self.turn: games.CardChoices(self.playable(self.hands[self.turn]))}

    def playable(self, hand):
        if not self.history:
            return [TWO_OF_CLUBS]
        if not self.trick:
            is_broken = any(played.action.suit == Suit.HEARTS for played in self.history)
            return [card for card in hand if is_broken or card.suit != Suit.HEARTS] or hand
        following = games.follow_suit(hand, self.trick)
        if len(self.history) > 4 or following[0].suit == self.trick[0].action.suit:
            return following
        return [card for card in hand if not points([card])] or hand

    def step(self, answers):
        if not self.hands:
            cards = self.dealer.deal(52)
            self.hands = [games.sort_hand(cards[seat::4]) for seat in range(4)]
            return [games.Dealt(seat, cards[seat::4], audience=(seat,)) for seat in range(4)]
        for seat, card in answers.items():
            self.hands[seat] = tuple(held for held in self.hands[seat] if held != card)
        return self.pass_on(answers) if self.turn is None else self.play(answers[self.turn])

    def pass_on(self, answers):
        for seat, card in answers.items():
            self.passes[(seat + 1) % 4] += (card,)
        if len(self.passes[0]) < 3:
            return []
        self.hands = [games.sort_hand(self.hands[seat] + self.passes[seat]) for seat in range(4)]
        self.turn = next(seat for seat in range(4) if TWO_OF_CLUBS in self.hands[seat])
        return [Received(seat, self.passes[seat], audience=(seat,)) for seat in range(4)]

    def play(self, card):
        played = games.Played(self.turn, card)
        self.trick += (played,)
        self.history += (played,)
        self.turn = (self.turn + 1) % 4
        if len(self.trick) < 4:
            return [played]
        taken = points(each.action for each in self.trick)
        self.turn, self.trick = games.trick_winner(self.trick), ()
        self.points[self.turn] += taken
        return [played, Taken(self.turn, taken)]

    def view(self, seat):
        hand = passed = received = ()
        if seat is not None:
            hand, passed = self.hands[seat], self.passes[(seat + 1) % 4]
            received = () if self.turn is None else self.passes[seat]
        public = 3 - len(self.passes[0]), self.trick, self.history, tuple(self.points), self.turn
        return HeartsView(seat, 4, hand, *public, passed, received)

    def result(self):
        if len(self.history) < 52:
            return None
        final = scores(self.points)
        return games.Result(final, tuple(seat for seat in range(4) if final[seat] == max(final)))


def sample_dealt(view, rng):
    """By seat, the 13 cards that it might have had: as dealt, or once the passing is done."""
    known = [[played.action for played in view.history if played.seat == seat] for seat in range(4)]
    if view.turn is not None and not view.history and view.turn != view.seat:
        known[view.turn].append(TWO_OF_CLUBS)
    if view.seat is not None:
        known[view.seat] += view.hand
        holder = view.seat if view.to_pass else (view.seat + 1) % 4
        known[holder] += [card for card in view.passed if card not in known[holder]]
    seen = {card for cards in known for card in cards}
    unseen = [card for card in Deck() if card not in seen]
    sizes = [13 - len(cards) for cards in known]
    hands = games.sample_hands(unseen, sizes, rng, lacking=shown_lacking(view.history))
    return [[*cards, *hand] for cards, hand in zip(known, hands, strict=True)]


def shown_lacking(history):
    """By seat, the suits and cards that its play has shown it to lack."""
    lacking = games.shown_voids(history, 4)
    for played in history[:4]:
        if points([played.action]):  # It had nothing else to throw.
            lacking[played.seat] |= {card for card in Deck() if not points([card])}
    hearts = (number for number, played in enumerate(history) if played.action.suit == Suit.HEARTS)
    if (first := next(hearts, 1)) % 4 == 0:  # It had nothing else to lead.
        lacking[history[first].seat] |= {Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES}
    return lacking


class HeartsEncoding(games.Encoding):
    def __init__(self):
        self.parts = {"hand": 52, "passed": 52, "trick": 52, "played": 52, "points": 4}

    def features(self, view):
        yield from (("hand", int(card), 1) for card in view.hand)
        yield from (("passed", int(card), 1) for card in view.passed)
        yield from (("trick", int(played.action), 1) for played in view.trick)
        yield from (("played", int(played.action), 1) for played in view.history)
        for seat, taken in enumerate(view.points):
            yield "points", (seat - view.seat) % 4, taken / 26


class Careful(Player):
    def choose(self, view, choices):
        is_free = view.to_pass or (view.trick and choices[0].suit != view.trick[0].action.suit)
        return max(choices, key=lambda card: (points([card]), card)) if is_free else min(choices)


@dataclass(frozen=True, kw_only=True)
class Hearts(games.Game):
    """Avoid the hearts and the queen of spades."""

    name, score_unit, seats = "hearts", "points", range(4, 5)
    players: int = 4

    def start(self, dealer):
        return HeartsState(dealer)

    def score_range(self):
        return -26, 0

    def sample_state(self, view, rng):
        state, dealt = HeartsState(games.Dealer.shuffled([], rng)), sample_dealt(view, rng)
        state.trick, state.history, state.turn = view.trick, view.history, view.turn
        state.points = list(view.points)
        for seat in range(4):
            giver = (seat - 1) % 4
            if giver == view.seat:
                state.passes[seat] = view.passed
            elif view.to_pass:
                state.passes[seat] = tuple(rng.sample(dealt[giver], 3 - view.to_pass))
            else:
                own = view.received if seat == view.seat else rng.sample(dealt[seat], 3)
                state.passes[seat] = tuple(own)
        gone = {played.action for played in view.history}
        gone.update(*state.passes if view.to_pass else ())
        state.hands = [games.sort_hand(set(cards) - gone) for cards in dealt]
        return state

    def encoding(self):
        return HeartsEncoding()

    @classmethod
    def bots(cls):
        return super().bots() | {"heuristic": Careful}

    def prompt(self, view):
        if view.to_pass:
            return f"Pass {view.to_pass} more to the left"
        return games.trick_prompt(view.hand, view.trick)

    def scene(self, view):
        trick = min(len(view.history) // 4 + 1, 13)
        status = "Everyone passes three cards" if view.to_pass else f"Trick {trick} of 13"
        zones = games.trick_zones(view.history, 4)
        zones.append(games.Zone("passed", view.passed, aside=True))
        received = view.received if trick == 1 else ()
        zones.append(games.Zone("hand", view.hand, view.seat, received=received))
        counters = [games.Counter("points", n, seat) for seat, n in enumerate(scores(view.points))]
        return games.Scene(status, tuple(zones), tuple(counters))

    def sentence(self, event, names):
        match event:
            case Received(seat, cards):
                return f"{names[seat]} receives {' '.join(map(str, cards))}."
            case games.Played(seat, card):
                return f"{names[seat]} plays {card}."
            case Taken(seat, taken):
                return f"{names[seat]} takes the trick, worth {taken}."
            case games.End(_, winners):
                return f"Won by {' and '.join(names[seat] for seat in winners) or 'nobody'}."
