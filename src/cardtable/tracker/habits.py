"""What each player had the chance to do in a hand, and did. docs/poker/stats.md defines them."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.engine.events import Event
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.events import Acted, Board, DealtUp, Posted, PotWon


class Habit(NamedTuple):
    key: str
    title: str
    chances: str  # What it is a share of.


HABITS = (
    Habit("vpip", "VPIP", "hands"),
    Habit("pfr", "PFR", "hands"),
    Habit("three_bet", "Three-bet", "raises faced"),
    Habit("fold_to_three_bet", "Fold to a three-bet", "three-bets faced"),
    Habit("steal", "Steal", "chances"),
    Habit("fold_to_steal", "Fold to a steal", "steals faced"),
    Habit("continuation_bet", "Continuation bet", "chances"),
    Habit("fold_to_continuation_bet", "Fold to a continuation bet", "bets faced"),
    Habit("went_to_showdown", "Went to showdown", "flops seen"),
    Habit("won_at_showdown", "Won at showdown", "showdowns"),
)
(
    VPIP,
    PFR,
    THREE_BET,
    FOLD_TO_THREE_BET,
    STEAL,
    FOLD_TO_STEAL,
    CONTINUATION_BET,
    FOLD_TO_CONTINUATION_BET,
    WENT_TO_SHOWDOWN,
    WON_AT_SHOWDOWN,
) = (1 << place for place in range(len(HABITS)))

POSITIONS = ("UTG", "MP", "HJ", "CO", "BTN", "SB", "BB")


def positions(game: Poker) -> list[str]:
    """By seat. Stud has none."""
    stakes, order = game.stakes, game.stakes.order
    names = [""] * len(order)
    if stakes.bring_in:
        return names
    usual = order[0 if len(order) == 2 else 1]
    big = next((seat for seat, _, name in stakes.blinds if name == "big blind"), usual)
    is_button_blind = big == order[-1] and (len(order) > 2 or len(stakes.blinds) == 1)
    first = 0 if is_button_blind else order.index(big) + 1
    for place, seat in enumerate(order):
        if place < first:
            names[seat] = "BB" if seat == big else "SB"
        elif (behind := len(order) - 1 - place) < 3:
            names[seat] = ("BTN", "CO", "HJ")[behind]
        else:
            names[seat] = "UTG" if place == first else "MP"
    if len(order) == 2 and first == 1:
        names[order[1]] = "SB"  # Heads-up the button is the small blind.
    return names


class HandAsPlayed:
    """One finished hand. `chances` and `did` have a bit for each habit, by seat."""

    def __init__(self, game: Poker) -> None:
        self._game = game
        self.positions = positions(game)
        self.chances = [VPIP | PFR] * game.players
        self.did = [0] * game.players
        self.still_in = list(game.stakes.order)
        self._stacks = list(game.stakes.stacks)
        self._bets = [0] * game.players
        self._raisers: list[int] = []  # Before the flop.
        self._callers = 0  # Since the last raise, before the flop.
        self._is_steal = False
        self._flop_bets: list[int] = []
        self._has_flop = False

    def follow(self, events: Sequence[Event], ending: str) -> None:
        self._follow_betting(self._game, events)
        if ending == "showdown":
            winners = {seat for e in events if isinstance(e, PotWon) for seat in e.winners}
            for seat in self.still_in:
                self._note(seat, WENT_TO_SHOWDOWN, True)
                self._note(seat, WON_AT_SHOWDOWN, seat in winners)

    def _follow_betting(self, game: Poker, events: Sequence[Event]) -> None:
        first, *later = [street.name for street in game.variant.streets]
        for event in events:
            if isinstance(event, Acted):
                if event.street == first:
                    self._before_the_flop(event)
                elif event.street == later[0]:
                    self._on_the_flop(event)
                if event.action.kind == "fold":
                    self.still_in.remove(event.seat)
            elif isinstance(event, Posted):
                self._stacks[event.seat] -= event.chips
                self._bets[event.seat] += event.chips if event.name != "ante" else 0
            elif isinstance(event, Board) or (isinstance(event, DealtUp) and any(self._bets)):
                self._see_the_flop()

    def _note(self, seat: int, habit: int, did: bool) -> None:
        self.chances[seat] |= habit
        if did:
            self.did[seat] |= habit

    def _before_the_flop(self, acted: Acted) -> None:
        seat, kind, raisers = acted.seat, acted.action.kind, self._raisers
        position = self.positions[seat]
        if kind in ("call", "raise"):
            self.did[seat] |= VPIP | (PFR if kind == "raise" else 0)
        if not raisers:
            if not self._callers and position in ("CO", "BTN", "SB") and self._can_raise(seat):
                self._note(seat, STEAL, kind == "raise")
                self._is_steal = kind == "raise"
        elif len(raisers) == 1:
            if self._can_raise(seat):
                self._note(seat, THREE_BET, kind == "raise")
            if self._is_steal and not self._callers and position in ("SB", "BB"):
                self._note(seat, FOLD_TO_STEAL, kind == "fold")
        elif len(raisers) == 2 and seat == raisers[0]:
            self._note(seat, FOLD_TO_THREE_BET, kind == "fold")
        self._stacks[seat] -= acted.chips
        self._bets[seat] += acted.chips
        if kind == "raise":
            raisers.append(seat)
            self._callers = 0
        elif kind == "call":
            self._callers += 1

    def _can_raise(self, seat: int) -> bool:
        bet, bets, stacks = max(self._bets), self._bets, self._stacks
        deep = [other for other in self.still_in if bets[other] + stacks[other] > bet]
        return len(deep) > 1 and seat in deep

    def _see_the_flop(self) -> None:
        if not self._has_flop:
            self._has_flop = True
            for seat in self.still_in:
                self.chances[seat] |= WENT_TO_SHOWDOWN

    def _on_the_flop(self, acted: Acted) -> None:
        self._see_the_flop()
        seat, kind, raiser = acted.seat, acted.action.kind, self._raisers[-1:]
        if kind not in ("fold", "check", "call", "raise"):
            return
        if not self._flop_bets and [seat] == raiser:
            self._note(seat, CONTINUATION_BET, kind == "raise")
        elif raiser and self._flop_bets == raiser:
            self._note(seat, FOLD_TO_CONTINUATION_BET, kind == "fold")
        if kind == "raise":
            self._flop_bets.append(seat)
