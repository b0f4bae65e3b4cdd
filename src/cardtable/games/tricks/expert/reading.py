"""What the play so far says about the hidden hands, and about those who hold them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from cardtable.cards import CARDS, Card
from cardtable.games.tricks.rules import TricksView
from cardtable.kit.tricks import beats

# A card played suggests that its player lacks certain others. Until a player is known, these are
# the odds that it holds one all the same, beside 1 for a card about which nothing is known.
_CLUES = {
    "a lower card to lose with": 0.2,
    "a lower card to discard": 0.7,
    "a cheaper card to win with": 0.2,
    "a winner, in the last seat": 0.15,
    "the top card, to follow with": 0.4,
    "a top card to lead": 0.6,
    "a lower card to lead": 0.5,
}
_PATIENCE = 0.3  # Likewise, the chance that it is a careful player and not a plain one.
_TRUST = 10  # These first guesses count for this many cards.


class Reader:
    """Learns from each game how far each opponent's cards can be read."""

    def __init__(self) -> None:
        self._held: Counter[tuple[int, str]] = Counter()
        self._elsewhere: Counter[tuple[int, str]] = Counter()
        self._could_cash: Counter[int] = Counter()
        self._waited: Counter[int] = Counter()

    def learn(self, view: TricksView) -> None:
        """From the last trick of a game, when it is known who held nearly every card."""
        holder = {played.action: played.seat for played in view.history}
        for seat, clue, cards in _clues(view):
            holders = [holder.get(card, view.seat) for card in cards]
            self._held[seat, clue] += holders.count(seat)
            self._elsewhere[seat, clue] += sum(other not in (seat, view.seat) for other in holders)
        for seat, card, live, tops in islice(_plays(view), 0, None, view.players):
            if any(holder.get(top) == seat for top in tops):
                self._could_cash[seat] += 1
                above = [each for each in live[card.suit] if each > card]
                self._waited[seat] += any(holder.get(each) != seat for each in above)

    def patience(self, seat: int) -> float:
        """The chance that a seat is careful: such players put off about half of their winners."""
        waits = 2 * self._waited[seat] + _TRUST * _PATIENCE
        return min(1.0, waits / (self._could_cash[seat] + _TRUST))

    def holding_odds(self, view: TricksView) -> list[list[float]]:
        """By seat and card: 0 in a suit that the seat has shown to lack."""
        odds = [[1.0] * 52 for _ in range(view.players)]
        for seat, clue, cards in _clues(view):
            due = self._elsewhere[seat, clue] / max(view.players - 2, 1)
            unlikely = (self._held[seat, clue] + _TRUST * _CLUES[clue]) / (due + _TRUST)
            for number in map(int, cards):
                odds[seat][number] = min(odds[seat][number], unlikely)
        for place, played in enumerate(view.history):
            led = view.history[place - place % view.players].action.suit
            if played.action.suit is not led:
                odds[played.seat][led::4] = [0.0] * 13
        return odds


def _clues(view: TricksView) -> Iterator[tuple[int, str, list[Card]]]:
    """Each with its seat, and the cards then in play that the seat would seem to lack."""
    for place, (seat, card, live, tops) in enumerate(_plays(view)):
        lower = [each for each in live[card.suit] if each < card]
        if place % view.players == 0:
            best, led = card, card.suit
            if 2 * len(lower) < len(live[led]) - 1:  # A high card may be from a run of tops.
                yield seat, "a top card to lead", tops
                yield seat, "a lower card to lead", lower
            continue
        is_last = place % view.players == view.players - 1
        if beats(card, best, view.trump):
            if is_last:
                cheaper = [each for each in lower if beats(each, best, view.trump)]
                yield seat, "a cheaper card to win with", cheaper
            best = card
        else:
            yield seat, "a lower card to lose with", lower
            if card.suit is not led:
                lesser = [each for suit in live for each in suit if each.rank < card.rank]
                yield seat, "a lower card to discard", lesser
        takers = [each for each in live[led] if beats(each, best, view.trump)]
        if not is_last:
            yield seat, "the top card, to follow with", takers[-1:]
        elif best is not card:
            yield seat, "a winner, in the last seat", takers


def _plays(view: TricksView) -> Iterator[tuple[int, Card, list[list[Card]], list[Card]]]:
    """Each seat and card, with the cards then in play by suit, and the top one of each suit."""
    live = [[card for card in CARDS[suit::4] if card not in view.spares] for suit in range(4)]
    for played in view.history:
        yield played.seat, played.action, live, [suit[-1] for suit in live if suit]
        live[played.action.suit].remove(played.action)


def hidden_cards(view: TricksView) -> list[Card]:
    seen = {*view.hand, *view.trick, *view.played, *view.spares}
    return [card for card in CARDS if card not in seen]


def possible_deal(view: TricksView, odds: Sequence[Sequence[float]]) -> list[tuple[int, Card]]:
    """A seat for each hidden card, such that nobody holds a suit that they lack."""
    room = [52 // view.players] * view.players
    for played in view.history:
        room[played.seat] -= 1
    hands: dict[int, list[Card]] = {seat: [] for seat in range(view.players) if seat != view.seat}

    def place(card: Card, tried: set[int]) -> bool:
        seats = [seat for seat in hands if odds[seat][int(card)] and seat not in tried]
        tried.update(seats)
        for seat in seats:
            if len(hands[seat]) < room[seat]:
                hands[seat].append(card)
                return True
        for seat in seats:  # All are full, so one must hand a card on.
            for slot, held in enumerate(hands[seat]):
                if place(held, tried):
                    hands[seat][slot] = card
                    return True
        return False

    for card in hidden_cards(view):
        place(card, set())
    return [(seat, card) for seat, hand in hands.items() for card in hand]
