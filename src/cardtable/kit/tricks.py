"""What trick-taking games have in common. A trick is the `Played` events since its lead."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from cardtable.cards import CARDS, EVERY_CARD, Card, Suit, by_suit
from cardtable.display.scene import Zone
from cardtable.engine.events import Event
from cardtable.engine.generics import View
from cardtable.search.hands import sample_hands


class Played(Event, frozen=True, gc=False, tag="action"):
    seat: int
    action: Card


class TrickWon(Event, frozen=True, tag="win"):
    seat: int
    cards: tuple[Card, ...]


def sort_hand(cards: Iterable[Card]) -> tuple[Card, ...]:
    """By suit and then by rank, as people hold them."""
    return tuple(sorted(cards, key=by_suit))


def follow_suit(hand: Sequence[Card], trick: Sequence[Played]) -> Sequence[Card]:
    """The cards of the suit led. The leader, and a hand that has none, may play any."""
    if not trick:
        return hand
    led = trick[0].action.suit
    return [card for card in hand if card.suit is led] or hand


def trick_prompt(hand: Sequence[Card], trick: Sequence[Played]) -> str:
    """What to tell the person whose turn it is."""
    if not trick:
        return "Your lead"
    led = trick[0].action.suit
    return f"Follow with {led}" if any(card.suit is led for card in hand) else f"You have no {led}"


def beats(card: Card, best: Card, trump: Suit | None) -> bool:
    """Does `card` take the trick from the best card so far?"""
    return card.rank > best.rank if card.suit is best.suit else card.suit is trump


def winning_place(cards: Sequence[Card], trump: Suit | None) -> int:
    """Which card of a trick is winning, counted from the lead."""
    best = 0
    for place in range(1, len(cards)):
        if beats(cards[place], cards[best], trump):
            best = place
    return best


def trick_winner(trick: Sequence[Played], trump: Suit | None = None) -> int:
    """The seat with the highest trump so far, or else the highest card of the suit led."""
    return trick[winning_place([played.action for played in trick], trump)].seat


def shown_voids(plays: Sequence[Played], players: int) -> list[set[Suit]]:
    """By seat, the suits that it has failed to follow. `plays` start at a deal's first lead."""
    voids: list[set[Suit]] = [set() for _ in range(players)]
    seats: set[int] = set()  # Who has played to this trick. Some may sit the deal out.
    for played in plays:
        if not seats or played.seat in seats:
            seats, led = set(), played.action.suit
        seats.add(played.seat)
        if played.action.suit is not led:
            voids[played.seat].add(led)
    return voids


def sample_trick_hands(
    view: View,
    plays: Sequence[Played],
    rng: random.Random,
    *,
    size: int | Sequence[int],
    seen: Iterable[Card] = (),
    deck: Iterable[Card] = CARDS,
) -> list[tuple[Card, ...]]:
    """Every seat's hand as it might be now, in a deal of `size` cards each from this `deck`.

    `size` may go by seat. `seen` are the cards known to be in no hand, apart from the `plays`.
    """
    sizes = [size] * view.players if isinstance(size, int) else list(size)
    unseen = Counter(map(int, deck))
    for played in plays:
        sizes[played.seat] -= 1
    if view.seat is not None:
        sizes[view.seat] = 0
    unseen.subtract(map(int, (*view.hand, *seen, *[played.action for played in plays])))
    cards = [EVERY_CARD[number] for number in unseen.elements()]
    hands = sample_hands(cards, sizes, rng, lacking=shown_voids(plays, view.players))
    return [view.hand if seat == view.seat else sort_hand(hand) for seat, hand in enumerate(hands)]


def trick_zones(plays: Sequence[Played], players: int, trump: Suit | None = None) -> list[Zone]:
    """The trick on the table. The last one stays until the next lead, and is then put aside."""
    lead = len(plays) - len(plays) % players
    trick, last = plays[lead:], plays[max(0, lead - players) : lead]
    cards = tuple([played.action for played in last])
    best = cards and (cards[winning_place(cards, trump)],)
    if not trick:
        return [Zone("last trick", (played.action,), played.seat, best) for played in last]
    zones = [Zone("played", (played.action,), played.seat) for played in trick]
    return [*zones, Zone("last trick", cards, lit=best, aside=True)]
