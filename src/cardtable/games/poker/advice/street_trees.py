"""The betting from a real turn on, as the solver sees it. Player 0 is out of position."""

from typing import NamedTuple, Self

from cardtable.games.poker.advice.crowds import locked_pot
from cardtable.games.poker.advice.terms import House
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import acts_after, all_in, raisers, rivals, seat_to_act
from cardtable.poker.solver.tree.betting import (
    FLOP,
    RIVER,
    STREETS,
    TURN,
    BetState,
    BetTree,
    Branch,
)

# Shares of the pot, by street and by how many sizes there are.
_BETS = {
    FLOP: ((0.4,), (0.33, 0.75)),
    TURN: ((0.4, 0.9), (0.4, 0.75, 1.25)),
    RIVER: ((0.33, 0.75, 1.5),) * 2,
}
_BET_AHEAD, _RAISE = 0.8, 0.75
_COMMITTED = 0.6  # A bet of this much of the stack might as well be all in.
_LARGEST = 3  # Pots. A larger all-in is seldom made, and would take most of the iterations.
_SAME_SIZE = 1.4


class StreetTree(NamedTuple):
    """It has the total that is `added` at the root. A rival's takes the place of all the usual
    ones, since beside them it might never be made, and would then stand for no hands."""

    root: BetState
    pot: int
    stack: int
    house: House
    sizes: int
    locked: int  # The part of the pot that a rival who is all in may win, whatever the others do.
    added: int = 0
    is_rivals: bool = False

    @classmethod
    def at(cls, view: PokerView, house: House, sizes: int) -> Self:
        seat, stack, others = seat_to_act(view), all_in(view), rivals(view)
        is_last = all(acts_after(view, seat, other) or not view.stacks[other] for other in others)
        own, bet = view.bets[seat], min(max(view.bets), stack)
        root = BetState(
            STREETS.index(view.street),
            (bet, own) if is_last else (own, bet),
            player=int(is_last),
            least_raise=max(bet - own, house.min_bet),
            raises=len(raisers(view)),
            is_opened=is_last or bet > own,
        )
        unmatched = sum(max(each - stack, 0) for each in view.bets)
        pot = max(view.pot - unmatched - own - bet, 1)
        return cls(root, pot, stack, house, sizes, locked_pot(view))

    def adding(self, total: int, is_rivals: bool) -> Self:
        if not is_rivals and total in self._betting.legal_totals(self.root):
            return self
        least = min(self.root.least_raise, total - self.root.bet)
        root = self.root._replace(least_raise=least)
        return self._replace(root=root, added=total, is_rivals=is_rivals)

    def streets(self) -> list[list[Branch]]:
        return self._betting.streets(self.root)

    @property
    def _betting(self) -> BetTree:
        return BetTree(self.pot, self.stack, self._totals, self.house.min_bet)

    def _totals(self, at: BetState) -> list[int]:
        usual = self._usual(at)
        if not self.added or at != self.root:
            return usual
        low, high = self.added / _SAME_SIZE, self.added * _SAME_SIZE
        apart = [total for total in usual if total >= self.stack or not low < total < high]
        return [self.added, *([] if self.is_rivals else apart)]

    def _usual(self, at: BetState) -> list[int]:
        house, ahead = self.house, at.street - self.root.street
        if house.betting == "fixed-limit":
            step = house.min_bet if at.street == FLOP else house.big_bet
            return [at.bet + step] if at.raises < min(house.cap or 4, 2 if ahead else 4) else []
        pot, behind = self.pot + 2 * max(at.paid), self.stack - max(at.paid)
        if not ahead:
            is_open = at.raises <= self.root.raises + 1 or at.street == RIVER
            sizes = [_RAISE] * is_open if at.bet else list(_BETS[at.street][self.sizes - 1])
        elif at.bet:
            sizes = [_RAISE] * (ahead == 1 and at.raises == 1 and self.sizes > 1)
        else:
            sizes = [_BET_AHEAD] * (not at.is_lead or self.root.street == TURN)
        totals = [at.bet + round(size * pot) for size in sizes]
        totals = [t if at.matched + t < _COMMITTED * self.stack else self.stack for t in totals]
        if behind <= (_LARGEST if at.street > FLOP else _LARGEST / 2) * pot and not ahead:
            totals.append(self.stack)
        most = self.stack if house.betting == "no-limit" else at.bet + pot
        return [min(total, most) for total in totals]
