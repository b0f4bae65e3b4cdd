"""What a bot needs to look ahead, in any game: sampled states, keys and chance outcomes."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Protocol, TypeVar, runtime_checkable

from cardtable.cards import Card
from cardtable.engine.dealer import Dealer
from cardtable.engine.generics import ActionT, View, ViewT
from cardtable.engine.rules import Rules, State
from cardtable.engine.wire import encode
from cardtable.errors import InputError, quoted

T = TypeVar("T")


@runtime_checkable
class CanSample(Protocol):
    """A game that can fill in what a seat does not know."""

    def sample_state(self, view: Any, rng: random.Random) -> State: ...


def sample_state(
    game: Rules[ViewT, ActionT], view: ViewT, rng: random.Random
) -> State[ViewT, ActionT]:
    """A state of a game in progress that the seat cannot tell from the real one.

    It is made from the view alone, so it tells nothing of the real hidden cards, or of the deck.
    """
    if not isinstance(game, Rules):
        raise InputError(f"sample_state needs a game, such as self.game, not {quoted(game)}")
    if not isinstance(game, CanSample):
        raise InputError(f"{game.name} cannot sample a state: its class has no sample_state")
    if getattr(view, "players", None) != game.players:
        raise InputError(f"that is not a view of {game.name} for {game.players}: use self.game")
    if not isinstance(rng, random.Random):
        raise InputError(f"rng must be a random.Random, such as self.rng, not {quoted(rng)}")
    return game.sample_state(view, rng)


def information_set(view: View) -> str:
    """A key that is equal for two views exactly when the seat knows the same in both."""
    try:
        return encode(view).decode()
    except (AttributeError, TypeError):
        raise InputError(f"{quoted(view)} is not a view") from None


def chance_outcomes(
    state: State[ViewT, ActionT], answers: Mapping[int, ActionT] | None = None
) -> Iterator[tuple[float, State[ViewT, ActionT]]]:
    """Each way that the next step can turn out: its chance, and a new state after that step.

    They are made one by one, since a whole deal has more of them than any list could hold.
    """
    answers = answers or {}
    if state.result() or answers.keys() != state.asks().keys():
        asked = "nobody, as the game is over" if state.result() else f"seats {list(state.asks())}"
        raise InputError(f"give an answer for each seat that is asked, which is {asked}")
    return _every_outcome(state, answers, *dealer_of(state))


def dealer_of(state: State) -> tuple[str, Dealer]:
    """With the name of the attribute that holds it."""
    dealers = [(name, each) for name, each in vars(state).items() if isinstance(each, Dealer)]
    if len(dealers) != 1:
        raise InputError("a state must keep its dealer in one attribute, to list chance outcomes")
    return dealers[0]


def _every_outcome(
    state: State[ViewT, ActionT], answers: Mapping[int, ActionT], name: str, dealer: Dealer
) -> Iterator[tuple[float, State[ViewT, ActionT]]]:
    """The step is played again and again, with the draws counting up like an odometer."""
    draws: list[int] = []
    while True:
        after, listing = state.copy(), _ListingDealer(dealer, draws)
        setattr(after, name, listing)
        after.step(answers)
        setattr(after, name, usual := dealer.copy())
        if listing.has_moved:
            usual.shuffle(listing.left.elements())
        yield listing.chance, after
        draws = listing.draws
        while draws and draws[-1] == listing.widths[len(draws) - 1] - 1:
            draws.pop()
        if not draws:
            return
        draws[-1] += 1


class _ListingDealer(Dealer):
    """Takes the numbered possibility at each draw, and the first where no number is given."""

    def __init__(self, dealer: Dealer, draws: list[int]) -> None:
        super().__init__(())
        self.left = dealer.undealt()
        self.draws = draws
        self.widths: list[int] = []  # How many possibilities each draw had.
        self.chance = 1.0
        self.has_moved = False

    @property
    def cards_left(self) -> int:
        return self.left.total()

    def deal_unseen(self, count: int) -> tuple[Card, ...]:
        if count > self.cards_left:
            raise InputError("the dealer has too few cards")
        cards = []
        for _ in range(count):
            cards.append(self._draw(dict(sorted(self.left.items()))))
            self.left -= Counter(cards[-1:])
        return tuple(cards)

    def pick(self, count: int) -> int:
        return self._draw(dict.fromkeys(range(count), 1))

    def _draw(self, weights: Mapping[T, int]) -> T:
        if len(self.widths) == len(self.draws):
            self.draws.append(0)
        drawn = list(weights)[self.draws[len(self.widths)]]
        self.widths.append(len(weights))
        self.chance *= weights[drawn] / sum(weights.values())
        self.has_moved = True
        return drawn

    def _start_deck(self, deck: list[Card], size: int) -> None:
        self.left, self.has_moved = Counter(deck), True

    def undealt(self) -> Counter[Card]:
        return self.left
