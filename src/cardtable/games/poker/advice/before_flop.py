"""Following a real hand up to the flop, by a shipped chart where one fits and else by solving."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from cardtable.games.poker.advice.answers import Answer, within_stacks
from cardtable.games.poker.advice.terms import AdviceEffort, House
from cardtable.games.poker.rules.actions import Action
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import all_in, seat_to_act
from cardtable.poker.odds.combos import CELL
from cardtable.poker.solver.narrowing import RARE
from cardtable.poker.solver.preflop.betting import FOLD, PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.charts import (
    Plays,
    PreflopChart,
    PreflopEffort,
    solve_charts,
    with_raise,
)
from cardtable.poker.solver.preflop.classes import CLASSES, SIZES, chances_of
from cardtable.poker.solver.preflop.nearest import ALIKE, chart_like, play_like
from cardtable.poker.solver.preflop.table import BLIND, PreflopTable
from cardtable.poker.solver.preflop.taking import taken_with
from cardtable.poker.solver.preflop.tree import plays_at
from cardtable.support.kernels.arrays import Floats

_SAME_SIZE = 1.35  # Raises within this factor are worth nearly the same.
_ITERATIONS = 80
_DEEP = 60  # Big blinds.
_DEEPEST = 100  # Pots. A deeper stack changes nothing, and would drown the pot in the rounding.


class BeforeFlop:
    """`first` is the view of the first to act. Inside, seats are counted from that one."""

    def __init__(self, first: PokerView, house: House, effort: AdviceEffort) -> None:
        self._first, self._unit = seat_to_act(first), house.big_blind
        self._effort = PreflopEffort(effort.nodes, _ITERATIONS)
        seats = np.roll(range(first.players), -self._first).tolist()
        table = PreflopTable(
            stacks=tuple(self._scaled(first.stacks[seat] + first.bets[seat]) for seat in seats),
            blinds=tuple(self._scaled(first.bets[seat]) for seat in seats),
            button=seats.index(first.button),
            dead=self._scaled(first.pot - sum(first.bets)),
            rake=house.rake,
            rake_cap=None if house.rake_cap is None else self._scaled(house.rake_cap),
            betting=house.betting,
            cap=house.cap or 5,
        )
        self._state, self._line = PreflopState.at_start(table), Plays()
        self._ranges, self._is_usual = np.ones((first.players, CLASSES)), True
        self.assumed = set[int]()

    @property
    def ranges(self) -> Floats:
        """By real seat and combination."""
        return np.roll(self._ranges, self._first, axis=0)[:, CELL]

    def follow(self, view: PokerView, action: Action, given: Floats | None, is_bot: bool) -> None:
        """`given` is the range with which the player does that, if the user says so.

        With deep stacks a person also makes the usual raise with hands that a chart moves all in.
        """
        state, play = self._turn(view, action)
        if given is not None and play != FOLD:
            self._ranges[state.player], self._is_usual = np.bincount(CELL, given) / SIZES, False
            self.assumed.discard(seat_to_act(view))
        elif found := self._chart_with(state, play):
            chart, same = found
            chosen, mix = chart.plays.index(same), chart.mix.copy()
            is_deep = state.all_in > _DEEP * BLIND
            if same.kind == "raise" and chart.plays[-1].kind == "all-in" and is_deep and not is_bot:
                mix[chosen], mix[-1] = mix[chosen] + mix[-1], 0
            chances = chances_of(self._ranges, state.player)
            self._ranges[state.player] *= taken_with(chart._replace(mix=mix), state, same, chances)
            is_odd = play.total and not play_like(play, tuple(plays_at(state)), ALIKE)
            if is_odd or (mix[chosen] @ chances < RARE and play != FOLD):
                self.assumed.add(seat_to_act(view))
        self._state, self._line = state.after(play), (*self._line, play)

    def answer(self, view: PokerView, action: Action | None) -> Answer:
        """With the `action` among its own."""
        state, play = self._turn(view, action or Action("fold"))
        like = chart_like(state, self._line) if self._is_usual else None
        chart = like.chart if like and like.is_close else None
        if chart and play.total:
            same = play_like(play, chart.plays, _SAME_SIZE)
            plays = tuple(play if each == same else each for each in chart.plays)
            chart = chart._replace(plays=plays) if same and same.kind == play.kind else None
        if not chart:
            chart = self._solved(
                state, with_raise(state, play if play.total else state.stay, ALIKE)
            )
        actions = [self._action(view, each) for each in chart.plays]
        if action and play.total:
            actions[chart.plays.index(play)] = within_stacks(view, action)
        return Answer(actions, chart.mix[:, CELL], chart.evs[:, CELL] * self._unit)

    def _chart_with(
        self, state: PreflopState, play: PreflopPlay
    ) -> tuple[PreflopChart, PreflopPlay] | None:
        """One that has the play, or one like it. A fold tells too little to be worth solving."""
        like = chart_like(state, self._line)
        if like and (same := play_like(play, like.chart.plays, ALIKE)):
            return like.chart, same
        if play == FOLD or len(plays := with_raise(state, play)) == 1:
            return None
        return self._solved(state, plays), play

    def _solved(self, state: PreflopState, plays: Plays) -> PreflopChart:
        if len(plays_at(state)) == 1:
            plays = FOLD, *plays
        most = _DEEPEST * max(state.pot, BLIND, *(play.total for play in plays))
        stacks = tuple(min(stack, most) for stack in state.table.stacks)
        state = state._replace(table=replace(state.table, stacks=stacks))
        return _solved(state, self._ranges.tobytes(), plays, self._effort)

    def _turn(self, view: PokerView, action: Action) -> tuple[PreflopState, PreflopPlay]:
        """The referee has the last word on whose turn it is."""
        state = self._state._replace(player=(seat_to_act(view) - self._first) % view.players)
        if (action := within_stacks(view, action)).kind == "raise":
            return state, state.raise_to(max(self._scaled(action.amount), state.bet + 1))
        return state, FOLD if action.kind == "fold" else state.stay

    def _action(self, view: PokerView, play: PreflopPlay) -> Action:
        if play.kind == "all-in":
            return within_stacks(view, Action("raise", all_in(view)))
        if play.total:
            total = (play.total * self._unit + BLIND // 2) // BLIND
            return within_stacks(view, Action("raise", total))
        return Action(play.kind if play == FOLD else "call" if view.to_call else "check")

    def _scaled(self, chips: float) -> int:
        return round(chips * BLIND / self._unit)


@lru_cache(maxsize=4096)
def _solved(
    state: PreflopState, ranges: bytes, plays: Plays, effort: PreflopEffort
) -> PreflopChart:
    chart = solve_charts(state, np.frombuffer(ranges).reshape(-1, CLASSES), effort, plays).at(())
    assert chart
    return chart
