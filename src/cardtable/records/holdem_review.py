"""What a review of hold'em has beside any game's: the rake, the ranges, and spots to solve."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np

from cardtable.cards import spell
from cardtable.engine.events import Event
from cardtable.engine.record import Record
from cardtable.errors import InputError
from cardtable.games.poker.advice.advisor import HoldemAdvisor, is_estimated
from cardtable.games.poker.advice.answers import within_stacks
from cardtable.games.poker.advice.terms import TO_REVIEW, GivenRange
from cardtable.games.poker.rules.events import Board, PokerView, PotWon
from cardtable.games.poker.rules.moments import acts_after, all_in, moments, rivals, seat_to_act
from cardtable.poker.odds.combos import CELL, COUNT, number_of
from cardtable.poker.ranges.holdings import MADE_HANDS, shares_held
from cardtable.poker.ranges.range import Range
from cardtable.poker.ranges.starting_hands import COMBINATIONS
from cardtable.poker.ranges.text import shortest_text
from cardtable.poker.solver.preflop.shipped import RAKE, RAKE_CAP
from cardtable.poker.solver.preflop.table import BLIND
from cardtable.support.kernels.arrays import Floats


@dataclass(frozen=True)
class AssumedRange:
    """`range` has its weights in quarters, to be read. `share` is of all hands."""

    seat: int
    range: str
    share: float


@dataclass(frozen=True)
class SpotToSolve:
    """A decision's street, as `solve_spot` takes it, and whose it is. Amounts are in big blinds."""

    seats: tuple[int, int]
    ranges: tuple[str, str]
    board: str
    pot: str
    stack: str
    rake: float
    rake_cap: str | None
    line: str


class SolvedHand:
    """It sets the advisor up for the record. `last` is the seat's view at its last decision."""

    def __init__(
        self,
        advisor: HoldemAdvisor,
        record: Record,
        events: Sequence[Event],
        last: PokerView | None,
        given: Mapping[int, Range],
        workers: int,
    ) -> None:
        self._advisor, self._last, self.big_blind = advisor, last, advisor.house.big_blind
        advisor.effort = TO_REVIEW._replace(workers=workers)
        advisor.rake = _rake(record, events, self.big_blind)
        advisor.given = {seat: _given(hands, seat, last) for seat, hands in given.items() if last}

    is_estimated, all_in = staticmethod(is_estimated), staticmethod(all_in)

    def range_assumed(self, view: PokerView) -> bool:
        return self._advisor.following(view).range_assumed

    @cached_property
    def ranges(self) -> list[AssumedRange]:
        return self._ranges_at(self._last) if self._last else []

    def _ranges_at(self, view: PokerView) -> list[AssumedRange]:
        """Of those who saw the flop, or before it of those who have put in chips by choice."""
        following = self._advisor.following(view)
        then, ranges = following.starts[0] if following.starts else (view, following.ranges)
        entered = {acted.seat for acted in view.history if acted.chips}
        found = []
        for seat in range(view.players):
            if not then.folded[seat] and (then.board or seat in entered):
                is_open = ranges[seat] > 0
                by_class = np.bincount(CELL, ranges[seat]) / np.maximum(
                    np.bincount(CELL, is_open), 1
                )
                weights = by_class[CELL] / by_class.max()
                text = _text((4 * weights).round() / 4)
                found.append(AssumedRange(seat, text, float(weights.mean())))
        return found

    def rival_holds(self, view: PokerView) -> dict[str, float]:
        """The share of each made hand. Against several rivals, in the best of their hands."""
        weights, own = self._advisor.following(view).rival_range, set(view.hand)
        hands = zip(COMBINATIONS, (weights / weights.max()).tolist(), strict=True)
        held = {hand: weight for hand, weight in hands if weight > 1e-4 and own.isdisjoint(hand)}
        shares = shares_held(held, view.board) if held else {}
        return {
            kind: share for kind, share in shares.items() if kind in MADE_HANDS and share >= 0.005
        }

    def spot_to_solve(self, view: PokerView) -> SpotToSolve | None:
        """If the street began with two players. The hand that is held is always in its range."""
        following, house, seat = (
            self._advisor.following(view),
            self._advisor.house,
            seat_to_act(view),
        )
        if not view.board or len(rivals(then := following.starts[-1].view)) > 1:
            return None
        seats = [seat, *rivals(view)]
        ranges = following.starts[-1].ranges[seats]
        ranges = (ranges / ranges.max(axis=1, keepdims=True)).round(2)
        ranges[0, number_of(view.hand)] = max(ranges[0, number_of(view.hand)], 0.01)
        turn = -1 if acts_after(view, *seats) else 1
        (first, second), (early, late) = map(_text, ranges[::turn]), seats[::turn]

        def in_blinds(chips: float) -> str:
            return f"{chips / house.big_blind:.2f}bb"

        actions = [
            within_stacks(at, acted.action) for at, acted in moments(view) if at.board == view.board
        ]
        steps = [
            f"raise {in_blinds(each.amount)}" if each.amount else each.kind for each in actions
        ]
        cap = None if house.rake_cap is None else in_blinds(house.rake_cap)
        amounts = in_blinds(then.pot), in_blinds(all_in(then)), house.rake, cap
        board, line = spell(view.board), ", ".join(steps)
        return SpotToSolve((early, late), (first, second), board, *amounts, line)


def _rake(record: Record, events: Sequence[Event], big_blind: int) -> tuple[float, float | None]:
    """A history has only what this pot paid. Where that does not tell, the usual rake is taken."""
    taken = float(sum(map(Decimal, record.rake)) / Decimal(record.unit)) if record.rake else 0.0
    pot, cap = sum(sum(e.shares) for e in events if isinstance(e, PotWon)), RAKE_CAP / BLIND
    if taken and pot:
        is_capped = taken >= big_blind and taken < 0.9 * RAKE * pot
        share = RAKE if is_capped else min(round(taken / pot, 3), 0.1)
        return share, taken if is_capped else max(taken, cap * big_blind)
    is_for_money = record.origin and record.origin.site and not record.origin.tournament
    saw_flop = any(isinstance(event, Board) for event in events)
    is_raked = is_for_money and record.currency and not (saw_flop and pot)
    return (RAKE, cap * big_blind) if is_raked else (0.0, None)


def _given(hands: Range, seat: int, last: PokerView) -> GivenRange:
    seen = {*last.board, *(last.hand if seat != last.seat else ())}
    if not any(weight and seen.isdisjoint(hand) for hand, weight in hands.items()):
        raise InputError(
            f"every hand in the range for seat {seat} has one of {spell(sorted(seen))}, "
            "which are on the board or in the hand under review"
        )
    weights = np.zeros(COUNT)
    weights[[*map(number_of, hands)]] = list(hands.values())
    own = [
        number
        for number, acted in enumerate(last.history)
        if (acted.seat, acted.street) == (seat, "preflop") and acted.action.kind != "fold"
    ]
    return GivenRange(weights, max(own, default=None))


def _text(weights: Floats) -> str:
    pairs = zip(COMBINATIONS, weights.tolist(), strict=True)
    return shortest_text({hand: weight for hand, weight in pairs if weight})
