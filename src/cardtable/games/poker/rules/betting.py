"""The chips of one hand: whose turn it is, and what they may do."""

import copy
from typing import Self

from cardtable.games.poker.rules.actions import Action, PokerChoices, choices_for
from cardtable.games.poker.rules.stakes import Stakes

_YET_TO_ACT = -1
# By the number of players and a seat: all seats, starting at its left.
_CLOCKWISE = [tuple((*range(s + 1, n), *range(s + 1)) for s in range(n)) for n in range(11)]


class Betting:
    """`turn` is the seat to act, or `None` between betting rounds."""

    def __init__(self, stakes: Stakes) -> None:
        players = len(stakes.stacks)
        self._stakes = stakes
        self.stacks = list(stakes.stacks)
        self.antes = [0] * players
        self.bets = [0] * players  # On this street.
        self.paid = [0] * players  # On all streets, antes apart.
        self.folded = [False] * players
        self.pot = stakes.dead_money
        self.turn: int | None = None
        self.still_in = list(stakes.order)  # From the button's left.
        self.with_chips = players  # Of those still in.
        self._current_bet = 0
        self._full_raise = stakes.min_bet
        self._bets_made = 0
        self.is_completing = False  # In stud, until the bring-in is raised to a full bet.
        self._must_bring_in: int | None = None
        self._acted_at = [_YET_TO_ACT] * players  # The bet that each seat last matched.
        self._clockwise = _CLOCKWISE[players]
        self._plain_below = 0  # While the bet is less, no cap or short stack can bar a raise.

    def copy(self) -> Self:
        twin = copy.copy(self)
        vars(twin).update({k: list(v) for k, v in vars(self).items() if isinstance(v, list)})
        return twin

    def post_ante(self, seat: int, amount: int) -> int:
        self.antes[seat] = self._take(seat, amount)
        return self.antes[seat]

    def post_blind(self, seat: int, amount: int, name: str) -> int:
        """A short blind goes all in, and the others still owe the whole of it."""
        if amount > self._current_bet:
            self._current_bet = amount
            self._bets_made += name != "small blind"
        return self._bet(seat, amount)

    def open_round(self, bet_size: int, after: int) -> None:
        self._full_raise = bet_size
        self._plain_below = 0 if self._stakes.cap else min(self.stacks)
        self._pass_turn(after)

    def ask_for_bring_in(self, seat: int) -> None:
        """This seat must post it or more. If it is all in, the others may bring it in or fold."""
        self._current_bet, self.is_completing = self._stakes.bring_in, True
        self._must_bring_in = seat

    def to_call(self, seat: int) -> int:
        owed, stack = self._current_bet - self.bets[seat], self.stacks[seat]
        return owed if owed < stack else stack  # A call to `min` costs three times as much.

    def choices(self, seat: int) -> PokerChoices:
        current, bet = self._current_bet, self.bets[seat]
        all_in = most = bet + self.stacks[seat]
        least = current + self._full_raise
        stay, may_fold = "call" if current > bet else "check", True
        if self.is_completing:
            least = self._full_raise
            if not any(self.bets):
                stay, may_fold = "bring-in", seat != self._must_bring_in
        if (limit := self._stakes.betting) != "no-limit":
            by_pot = current + self.pot + self.to_call(seat)
            most = max(least, by_pot) if limit == "pot-limit" else least
        why_no_raise = "" if current < self._plain_below else self.why_no_raise(seat)
        return choices_for(current, stay, may_fold, all_in, least, most, why_no_raise)

    def act(self, seat: int, action: Action) -> int:
        """Carry out a legal action, and return the chips that it put in."""
        chips = 0
        if action.kind == "fold":
            self.folded[seat] = True
            self.still_in.remove(seat)
            self.with_chips -= 1
        else:
            if action.kind == "raise":
                self._raise_to(action.amount)
            if owed := self._current_bet - self.bets[seat]:
                chips = self._bet(seat, owed)
            self._acted_at[seat] = self._current_bet
        self._pass_turn(seat)
        return chips

    def close_round(self) -> tuple[int, int]:
        """Gather the bets. Returns a seat, and the unmatched chips that it gets back."""
        self._acted_at = [_YET_TO_ACT] * len(self.bets)
        if not self._current_bet:
            return 0, 0
        *_, matched, highest = sorted(self.bets)
        seat = self.bets.index(highest)
        self.paid[seat] -= highest - matched
        self.give(seat, highest - matched)
        self.bets = [0] * len(self.bets)
        self._current_bet = self._bets_made = 0
        self.is_completing = False
        return seat, highest - matched

    def give(self, seat: int, chips: int) -> None:
        """Move chips from the pot to a stack."""
        self.with_chips += chips > 0 and not self.stacks[seat]
        self.stacks[seat] += chips
        self.pot -= chips

    def _raise_to(self, total: int) -> None:
        added = total if self.is_completing else total - self._current_bet
        if self._is_full(added):
            self._bets_made += 1
            if self.is_completing:  # It is the first bet, so everyone may raise it.
                self.is_completing, self._acted_at = False, [_YET_TO_ACT] * len(self.bets)
        self._full_raise = max(self._full_raise, added)
        self._current_bet = total

    def why_no_raise(self, seat: int) -> str:
        current, acted_at = self._current_bet, self._acted_at[seat]
        if acted_at != _YET_TO_ACT and not self._is_full(current - acted_at):
            return "a short all-in has not reopened the betting"
        if self._stakes.cap is not None and self._bets_made >= self._stakes.cap:
            return "the betting is capped"
        for other in self.still_in:
            if self.stacks[other] + self.bets[other] > current and other != seat:
                return ""
        return "nobody else could put in more"

    def _is_full(self, added: int) -> bool:
        if self._stakes.betting == "fixed-limit":
            return 2 * added >= self._full_raise
        return added >= self._full_raise

    def _take(self, seat: int, amount: int) -> int:
        stack = self.stacks[seat]
        if amount >= stack:
            amount = stack
            self.with_chips -= stack > 0
        self.stacks[seat] = stack - amount
        self.pot += amount
        return amount

    def _bet(self, seat: int, amount: int) -> int:
        amount = self._take(seat, amount)
        self.bets[seat] += amount
        self.paid[seat] += amount
        return amount

    def _pass_turn(self, seat: int) -> None:
        for other in self._clockwise[seat]:
            if not self.folded[other] and self.stacks[other]:
                is_due = self._acted_at[other] != self._current_bet
                is_due = is_due and (self.with_chips > 1 or self._is_outbid(other))
                self.turn = other if is_due else None
                return
        self.turn = None

    def _is_outbid(self, seat: int) -> bool:
        """If not, the last seat with chips has nothing to decide."""
        return any(self.bets[other] > self.bets[seat] for other in self.still_in)
