"""Oh Hell. Take exactly as many tricks as you bid.

Each round is a new deal, of one card fewer, and the next card is turned up for trumps. Everyone
bids in turn, and the last bid may not make the total equal to the number of tricks. The first
bidder leads. Follow suit if you can. The highest trump, or card of the suit led, takes the trick.

You score a point for each trick, and ten more for taking exactly your bid.
"""

from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from cardtable import Card, games


class Bid(games.Event, frozen=True, tag="bid"):
    seat: int
    action: int


class TurnedUp(games.Event, frozen=True, tag="trump"):
    card: Card


class OhHellView(Struct, frozen=True):
    players: int
    scores: tuple[int, ...]
    seat: int | None = None
    hand: tuple[Card, ...] = ()
    history: tuple[Bid | games.Played, ...] = ()  # Of all the rounds, as is `turned`.
    turned: tuple[Card, ...] = ()
    size: int = 0  # The cards dealt to each seat in this round.
    turn: int = 0
    bids: tuple[Bid, ...] = ()
    plays: tuple[games.Played, ...] = ()
    trick: tuple[games.Played, ...] = ()
    won: tuple[int, ...] = ()


class OhHellState(games.State):
    def __init__(self, table, hands, dealer):
        self.table, self.hands, self.dealer = table, hands, dealer  # `table` is what all can see.

    def asks(self):
        table, seat = self.table, self.table.turn
        if not any(self.hands):
            return {}
        if len(table.bids) == table.players:
            return {seat: games.CardChoices(games.follow_suit(self.hands[seat], table.trick))}
        is_last = len(table.bids) == table.players - 1
        barred = table.size - sum(bid.action for bid in table.bids) if is_last else None
        return {seat: games.NumberChoices(n for n in range(table.size + 1) if n != barred)}

    def step(self, answers):
        if not answers:
            return self.deal()
        table, ((seat, action),) = self.table, answers.items()
        if isinstance(action, Card):
            self.hands[seat] = tuple(card for card in self.hands[seat] if card != action)
            move = games.Played(seat, action)
            table = replace(table, plays=(*table.plays, move), trick=(*table.trick, move))
        else:
            table = replace(table, bids=(*table.bids, move := Bid(seat, action)))
        self.table = replace(table, history=(*table.history, move), turn=(seat + 1) % table.players)
        return [move, self.take_trick()] if len(table.trick) == table.players else [move]

    def deal(self):
        table, players = self.table, self.table.players
        self.dealer.shuffle()
        cards, (turned,) = self.dealer.deal((table.size - 1) * players), self.dealer.deal(1)
        self.hands = [games.sort_hand(cards[seat::players]) for seat in range(players)]
        table = replace(table, size=table.size - 1, turn=len(table.turned) % players, bids=())
        self.table = replace(table, turned=(*table.turned, turned), plays=(), won=(0,) * players)
        dealt = [games.Dealt(seat, hand, audience=(seat,)) for seat, hand in enumerate(self.hands)]
        return [*dealt, TurnedUp(turned)]

    def take_trick(self):
        table, won, scores = self.table, list(self.table.won), list(self.table.scores)
        winner = games.trick_winner(table.trick, table.turned[-1].suit)
        won[winner] += 1
        for bid in table.bids if sum(won) == table.size else ():
            scores[bid.seat] += won[bid.seat] + (10 if won[bid.seat] == bid.action else 0)
        self.table = replace(table, turn=winner, trick=(), won=tuple(won), scores=tuple(scores))
        return games.TrickWon(winner, tuple(played.action for played in table.trick))

    def view(self, seat):
        return replace(self.table, seat=seat, hand=() if seat is None else self.hands[seat])

    def result(self):
        if self.table.size > 1 or any(self.hands):
            return None
        scores = self.table.scores
        return games.Result(scores, tuple(s for s, n in enumerate(scores) if n == max(scores)))


@dataclass(frozen=True, kw_only=True)
class OhHell(games.Game):
    """Bid, and take exactly that many tricks."""

    name, title, score_unit, seats = "oh-hell", "Oh Hell", "points", range(3, 8)
    players: int = games.option(4, "3 to 7")
    rounds: int = games.option(5, "also the cards in the first hand")

    def __post_init__(self):
        if not 1 <= self.rounds * self.players <= 51:
            raise games.InputError(f"rounds must be from 1 to {51 // self.players}")

    def start(self, dealer):
        table = OhHellView(self.players, scores=(0,) * self.players, size=self.rounds + 1)
        return OhHellState(table, [], dealer)

    def score_range(self):
        return 0, sum(10 + size for size in range(1, self.rounds + 1))

    def sample_state(self, view, rng):
        seen = view.turned[-1:]
        hands = games.sample_trick_hands(view, view.plays, rng, size=view.size, seen=seen)
        return OhHellState(replace(view, seat=None, hand=()), hands, games.Dealer.shuffled([], rng))

    def prompt(self, view):
        if len(view.bids) < view.players:
            return "How many tricks will you take?"
        return games.trick_prompt(view.hand, view.trick)

    def scene(self, view):
        zones = games.trick_zones(view.plays, view.players, view.turned[-1].suit)
        zones.append(games.Zone("trumps", view.turned[-1:], aside=True))
        zones.append(games.Zone("hand", view.hand, view.seat))
        counters = [games.Counter("points", n, seat) for seat, n in enumerate(view.scores)]
        counters += [games.Counter("bid", bid.action, bid.seat) for bid in view.bids]
        counters += [games.Counter("won", n, seat) for seat, n in enumerate(view.won)]
        status = f"Round {len(view.turned)} of {self.rounds}, {view.turned[-1].suit} are trumps"
        return games.Scene(status, tuple(zones), tuple(counters))

    def sentence(self, event, names):
        match event:
            case TurnedUp(card):
                return f"{card} is turned up, so {card.suit} are trumps."
            case Bid(seat, action) | games.Played(seat, action):
                return f"{names[seat]} {'bids' if event.kind == 'bid' else 'plays'} {action}."
            case games.TrickWon(seat):
                return f"{names[seat]} takes the trick."
            case games.End(_, winners):
                return f"Won by {' and '.join(names[seat] for seat in winners) or 'nobody'}."
