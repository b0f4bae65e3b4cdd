"""Drills of a solved spot. The hand is played to its end, and nothing is solved again."""

from urllib.parse import urlencode

import numpy as np

from cardtable.cards import CARDS, Card, spell
from cardtable.display.hand_chart import Mix
from cardtable.display.solutions import chart_of
from cardtable.errors import InputError, quoted
from cardtable.poker.odds.combos import MASKS, number_of
from cardtable.poker.ranges.starting_hands import COMBINATIONS, Combination, class_of
from cardtable.poker.solver.solution.cursor import Cursor
from cardtable.poker.solver.solution.points import Solution
from cardtable.poker.solver.tree.amounts import in_units
from cardtable.web.study.drills.posing import (
    DrillSeat,
    Posed,
    drawn,
    parted,
    table_picture,
    weighed,
    worth_asking,
)
from cardtable.web.study.points import unit_of
from cardtable.web.study.questions import SpotQuestion

_RARE = 0.01  # The play after a rarer action is too rough to be judged by.
_SLACK = 0.01  # Of the pot.


class SpotDrill:
    """The player is whoever acts at the `start`. A question's line goes on from there."""

    def __init__(self, start: Solution, number: int, question: SpotQuestion) -> None:
        if start.player is None:
            raise InputError("a drill begins where a player is to act")
        self._start, self._number, self._seat = start, number, start.player
        self._names, title = question.seats, question.title
        after = f" after {', '.join(start.line)}" if start.line else ""
        locked = ", locked" if start.spot.locks else ""
        where = f"{self._names[self._seat]} on {spell(start.spot.cards)}{after}{locked}"
        self.title = f"{title}: {where}" if title else where

    def deal(self, rng: np.random.Generator) -> str:
        point = self._start.cursor
        interest = worth_asking(point.action_evs, point.pot_worth)
        hand = COMBINATIONS[drawn(point.holdings[self._seat].chance * interest, rng)]
        return f"{spell(hand, '')}: "

    def pose(self, question: str) -> Posed:
        hand, steps, point = self._point(question)
        spot, at, number = point.solved.spot, point.position, number_of(hand)
        line = [*self._start.line, *steps]
        seats = [
            DrillSeat(
                name,
                in_units(spot.stack - paid, spot.per_unit),
                in_units(paid - at.matched, spot.per_unit),
                line[-1].partition(" ")[0] if seat != self._seat and line else "",
            )
            for seat, (name, paid) in enumerate(zip(self._names, at.paid, strict=True))
        ]
        pot, cells = in_units(spot.pot + sum(at.paid), spot.per_unit), chart_of(point).cells
        if line and len(line[-1]) == 2:  # A card has just come.
            seats = [seat._replace(word="") for seat in seats]
        shown = {"line": ", ".join(line), "holding": class_of(hand)}
        return Posed(
            table_picture(seats, own=self._seat, button=1, hand=hand, pot=pot, board=point.board),
            self._seat,
            f"You are {self._names[self._seat]}{', after ' + ', '.join(line) if line else ''}.",
            weighed(point.actions, point.mix[:, number], point.action_evs[:, number]),
            unit_of(self._start),
            _SLACK * point.pot_worth,
            f"/solver/{self._number}?{urlencode(shown)}",
            class_of(hand),
            {name: (c.weight, c.shares) for name, c in cells.items() if isinstance(c, Mix)},
        )

    def follow(self, question: str, action: int, rng: np.random.Generator) -> str | None:
        hand, steps, point = self._point(question)
        if point.frequencies[action] < _RARE:
            return None
        steps.append(point.actions[action])
        point, is_open = point.play(action), MASKS & MASKS[number_of(hand)] == 0
        while point.player != self._seat:
            if point.player is not None:
                shares = point.mix @ (point.weights[point.player] * is_open)
                if not (shares := shares * (point.frequencies >= _RARE)).any():
                    return None
                steps.append(point.actions[action := drawn(shares, rng)])
                point = point.play(action)
            elif point.position.ending == "deal" and not point.is_all_in:
                left = [card for card in CARDS if card not in (*point.board, *hand)]
                steps.append(str(card := left[rng.integers(len(left))]))
                point = point.deal(card)
            else:
                return None
        is_held = point.holdings[self._seat].listed[number_of(hand)] and point.is_reached
        return f"{spell(hand, '')}: {', '.join(steps)}" if is_held else None

    def _point(self, question: str) -> tuple[Combination, list[str], Cursor]:
        hand, line = parted(question)
        point, steps = self._start.cursor, line.split(", ") if line else []
        wrong = InputError(f"{quoted(question)} is no question of this drill")
        for step in steps:
            if step in point.actions:
                point = point.play(point.actions.index(step))
            elif point.position.ending == "deal" and Card.parse(step) not in point.board:
                point = point.deal(Card.parse(step))
            else:
                raise wrong
        if point.player != self._seat or not point.holdings[self._seat].listed[number_of(hand)]:
            raise wrong
        return hand, steps, point
