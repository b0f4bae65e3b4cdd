"""Drills of the charts before the flop, and of push or fold."""

from urllib.parse import urlencode

import numpy as np
from msgspec.structs import asdict

from cardtable.cards import spell
from cardtable.errors import InputError, quoted
from cardtable.poker.ranges.starting_hands import CHART, class_of, classes
from cardtable.poker.solver.narrowing import RARE
from cardtable.poker.solver.preflop.classes import SIZES, chances_of
from cardtable.poker.solver.preflop.points import PreflopSolution
from cardtable.poker.solver.preflop.table import BLIND, positions_of
from cardtable.poker.solver.push_fold.solving import PushFoldDecision
from cardtable.support.kernels.arrays import Floats
from cardtable.support.numbers import list_items, read_amount, read_measure
from cardtable.tracker.leaks.ranking import LEAST_LOSS
from cardtable.web.study.charts import ChartTable, PushTable, preflop_point, push_or_fold, steps_to
from cardtable.web.study.drills.posing import (
    DrillSeat,
    Posed,
    drawn,
    parted,
    table_picture,
    weighed,
    worth_asking,
)


class ChartDrill:
    """At the point after the `line`, or with none at any seat of a hand that the solution plays."""

    def __init__(self, table: ChartTable, line: str | None) -> None:
        self._table, self._line = table, line

    @property
    def title(self) -> str:
        if self._line is None:
            return f"Every seat: {self._table}"
        point = self._open_point(self._line)
        return f"{point.position} {_after(point) or 'first in'}: {self._table}"

    def deal(self, rng: np.random.Generator) -> str:
        point = self._open_point(self._line or "")
        while self._line is None:
            seat = int(rng.integers(point.state.table.players))
            if reached := self._played_on(point, seat, rng):
                point = reached
                break
        chances = chances_of(point.weights, point.state.player)
        return _dealt(
            chances * worth_asking(point.chart.evs, point.pot), ", ".join(point.line), rng
        )

    def pose(self, question: str) -> Posed:
        hand, line = parted(question)
        point, holding = self._open_point(line), class_of(hand)
        state, (plays, mix, evs), last = point.state, point.chart, dict(steps_to(point))
        seats = [
            DrillSeat(
                name, (stack - bet) / BLIND, bet / BLIND, last.get(name, "").partition(" ")[0]
            )
            for name, stack, bet in zip(
                state.table.positions, state.table.stacks, state.bets, strict=True
            )
        ]
        own, place = state.player, CHART.index(holding)
        return Posed(
            table_picture(seats, own=own, button=state.table.button, hand=hand, pot=point.pot),
            own,
            f"You are {point.position}, {_after(point) or 'first in'}.",
            weighed([*map(str, plays)], mix[:, place], evs[:, place]),
            "bb",
            LEAST_LOSS,
            "/charts?" + urlencode(asdict(self._table) | {"line": line, "holding": holding}),
            holding,
            {each.hand: (each.weight, each.frequencies) for each in point.hands},
        )

    def follow(self, question: str, action: int, rng: np.random.Generator) -> str | None:
        hand, line = parted(question)
        point = self._open_point(line)
        if point.actions[action].frequency < RARE:
            return None
        later = self._played_on(self._after(point, action), point.state.player, rng)
        return f"{spell(hand, '')}: {', '.join(later.line)}" if later else None

    def _open_point(self, line: str) -> PreflopSolution:
        if not (point := preflop_point(self._table, line)).position:
            raise InputError(f"nobody is to act after {quoted(line)}")
        return point

    def _after(self, point: PreflopSolution, action: int) -> PreflopSolution:
        return preflop_point(self._table, ", ".join([*point.line, point.actions[action].action]))

    def _played_on(
        self, point: PreflopSolution, seat: int, rng: np.random.Generator
    ) -> PreflopSolution | None:
        """Until it is the seat's turn, if it comes."""
        while point.position and seat in point.state.seats and point.state.player != seat:
            usual = [each.frequency * (each.frequency >= RARE) for each in point.actions]
            point = self._after(point, drawn(usual, rng))
        return point if point.state.player == seat else None


class PushDrill:
    """A question's line is the decision's place among the solution's."""

    def __init__(self, table: PushTable) -> None:
        self._table, self._decisions = table, push_or_fold(table).decisions
        self.title = f"Push or fold: {table.stacks} bb{', with prizes' * bool(table.prizes)}"

    def deal(self, rng: np.random.Generator) -> str:
        place = drawn([each.reached for each in self._decisions], rng)
        values = _figures(self._decisions[place])[1]
        interest = worth_asking(values, 2 * float(abs(values).max()))
        return _dealt(SIZES * interest, str(place), rng)

    def pose(self, question: str) -> Posed:
        hand, place = parted(question)
        if place not in map(str, range(len(self._decisions))):
            raise InputError(f"{quoted(question)} is no question of this drill")
        decision, holding = self._decisions[int(place)], class_of(hand)
        (mix, values), column = _figures(decision), CHART.index(holding)
        seats, pot = self._seats(decision)
        pushers = " and ".join(seats[seat].name for seat in decision.all_in)
        has_prizes = bool(self._table.prizes or self._table.bounties)
        button = max(len(seats) - 3, 0)
        return Posed(
            table_picture(seats, own=decision.seat, button=button, hand=hand, pot=pot),
            decision.seat,
            f"You are {decision.position}, {f'with {pushers} all in' if pushers else 'first in'}.",
            weighed(["fold", "all-in"], mix[:, column], values[:, column]),
            "in prize money" if has_prizes else "bb",
            0.0 if has_prizes else LEAST_LOSS,
            "/push-fold?" + urlencode(asdict(self._table) | {"at": place, "holding": holding}),
            holding,
            {name: (1.0, own) for name, own in zip(CHART, mix.T.tolist(), strict=True)},
        )

    def follow(self, question: str, action: int, rng: np.random.Generator) -> None:
        return None

    def _seats(self, decision: PushFoldDecision) -> tuple[list[DrillSeat], float]:
        stacks = [*map(read_amount, list_items(self._table.stacks))]
        ante, seats = read_measure(self._table.ante or "0"), []
        blinds = [*[0.0] * (len(stacks) - 2), 0.5, 1.0]
        for seat, name in enumerate(positions_of(len(stacks))):
            left, is_in = max(stacks[seat] - ante, 0), seat in decision.all_in
            bet = left if is_in else min(blinds[seat], left)
            word = "all in" if is_in else "fold" * (seat < decision.seat)
            seats.append(DrillSeat(name, left - bet, bet, word))
        return seats, sum(stacks) - sum(each.stack for each in seats)


def _figures(decision: PushFoldDecision) -> tuple[Floats, Floats]:
    pushes, gains = np.array([(hand.frequency, hand.gain) for hand in decision.hands]).T
    return np.array([1 - pushes, pushes]), np.array([0 * gains, gains])


def _dealt(chances: Floats, line: str, rng: np.random.Generator) -> str:
    hands = classes()[CHART[drawn(chances, rng)]]
    return f"{spell(hands[rng.integers(len(hands))], '')}: {line}"


def _after(point: PreflopSolution) -> str:
    steps = [f"{position} {action}" for position, action in steps_to(point) if action != "fold"]
    return f"after {', '.join(steps)}" if steps else ""
