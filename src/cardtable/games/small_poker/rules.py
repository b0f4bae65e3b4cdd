"""A hand of Kuhn or Leduc poker in progress. `game.py` has the rules in words."""

import copy
import random
from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from cardtable.cards import Card
from cardtable.engine.choices import Choices, WordChoices
from cardtable.engine.dealer import Dealer, UnknownCardsError
from cardtable.engine.events import Dealt, Event, Shown
from cardtable.engine.rules import Result, State

_UNOPENED = WordChoices(["check", "bet"])
_OPEN = WordChoices(["fold", "call", "raise"])
_CAPPED = WordChoices(["fold", "call"])


class Structure(Struct, frozen=True):
    deck: tuple[Card, ...]
    bet_sizes: tuple[int, ...]  # One for each round.
    cap: int  # The most bets in a round.


class Bet(Event, frozen=True, tag="action"):
    seat: int
    action: str
    round: int  # From 0.
    chips: int  # Put in by this action.


class SharedCard(Event, frozen=True, tag="board"):
    cards: tuple[Card, ...]


class SmallPokerView(Struct, frozen=True):
    seat: int | None
    players: int
    hand: tuple[Card, ...]
    board: tuple[Card, ...]
    paid: tuple[int, ...]  # By seat, with the ante.
    history: tuple[Bet, ...]


class SmallPokerState(State[SmallPokerView, str]):
    def __init__(self, structure: Structure, dealer: Dealer) -> None:
        self._structure = structure
        self._dealer = dealer
        self._cards: tuple[Card | None, ...] = ()  # By seat. A record may leave one unknown.
        self._public = SmallPokerView(None, 2, (), (), (1, 1), ())

    @classmethod
    def sampled(cls, structure: Structure, view: SmallPokerView, rng: random.Random) -> Self:
        unseen = [card for card in structure.deck if card not in view.hand + view.board]
        state = cls(structure, dealer := Dealer.shuffled(unseen, rng))
        state._cards = tuple([(view.hand if s == view.seat else dealer.deal(1))[0] for s in (0, 1)])
        state._public = replace(view, seat=None, hand=())
        return state

    def asks(self) -> dict[int, Choices[str]]:
        actions = self._actions()
        if not self._cards or _is_closed(actions):
            return {}
        bets = actions.count("bet") + actions.count("raise")
        choices = _CAPPED if bets == self._structure.cap else _OPEN if bets else _UNOPENED
        return {len(actions) % 2: choices}

    def step(self, answers: Mapping[int, str]) -> list[Event]:
        if not self._cards:
            self._dealer.shuffle(self._structure.deck)
            self._cards = self._dealer.deal_to((0, 1))
            return [Dealt(seat, self._hand(seat), audience=(seat,)) for seat in (0, 1)]
        if not answers:
            self._public = replace(self._public, board=_known(self._dealer.deal_to([None])))
            return [SharedCard(self._public.board)]
        ((seat, action),) = answers.items()
        events: list[Event] = [self._bet(seat, action)]
        if action != "fold" and self.result():
            events += [Shown(seat, self._hand(seat)) for seat in (0, 1)]
        return events

    def view(self, seat: int | None) -> SmallPokerView:
        hand = () if seat is None else self._hand(seat)
        return replace(self._public, seat=seat, hand=hand)

    def result(self) -> Result | None:
        public, actions = self._public, self._actions()
        if "fold" in actions:
            return _won_by(1 - public.history[-1].seat, public.paid, "folds")
        if not _is_closed(actions) or len(public.board) + 1 < len(self._structure.bet_sizes):
            return None
        shared = [card.rank for card in public.board]
        first, second = [(card.rank in shared, card.rank) for card in _known(self._cards)]
        if first == second:
            return Result((0, 0), (0, 1), "showdown")
        return _won_by(int(second > first), public.paid, "showdown")

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._dealer = self._dealer.copy()
        return twin

    def _hand(self, seat: int) -> tuple[Card, ...]:
        return tuple(filter(None, self._cards[seat : seat + 1]))

    def _actions(self) -> list[str]:
        """Those of this round."""
        public = self._public
        return [bet.action for bet in public.history if bet.round == len(public.board)]

    def _bet(self, seat: int, action: str) -> Bet:
        public = self._public
        paid, round_number = list(public.paid), len(public.board)
        if action != "fold":
            is_more = action in ("bet", "raise")
            paid[seat] = max(paid) + is_more * self._structure.bet_sizes[round_number]
        bet = Bet(seat, action, round_number, paid[seat] - public.paid[seat])
        self._public = replace(public, paid=tuple(paid), history=(*public.history, bet))
        return bet


def _known(cards: tuple[Card | None, ...]) -> tuple[Card, ...]:
    if not all(cards):
        raise UnknownCardsError("a card that decides the hand is unknown")
    return tuple(filter(None, cards))


def _is_closed(actions: list[str]) -> bool:
    return len(actions) > 1 and actions[-1] in ("check", "call", "fold")


def _won_by(seat: int, paid: tuple[int, ...], ending: str) -> Result:
    chips = paid[1 - seat]
    return Result((-chips, chips) if seat else (chips, -chips), (seat,), ending)
