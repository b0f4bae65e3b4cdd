"""What a line names: a range, or the start of a spot."""

from functools import lru_cache, partial
from typing import NamedTuple

from cardtable.errors import InputError
from cardtable.poker.ranges.range import Range
from cardtable.poker.ranges.starting_hands import Combination
from cardtable.poker.solver.preflop.betting import NOBODY, PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.points import PreflopSolution, by_combination, range_text
from cardtable.poker.solver.preflop.reading import plays_in, read_table, settings_in
from cardtable.poker.solver.preflop.table import BLIND, PreflopTable


@lru_cache(maxsize=2)
def _solution_of(table: PreflopTable) -> PreflopSolution:
    return PreflopSolution.of(table)


def weights_by_line(text: str) -> dict[Combination, float]:
    """The range of the player who acts last in it."""
    settings, line = settings_in(text)
    start = PreflopState.at_start(table := read_table(**settings))
    if not (plays := list(plays_in(start, [line]))):
        raise InputError("a line names a range by its last action, as in 'BTN raise, BB call'")
    before = _solution_of(table).after(*map(str, plays[:-1]))
    return by_combination(before.then(plays[-1]).weights[before.state.player])


class FlopStart(NamedTuple):
    """Where a line leaves two players. Amounts are written in big blinds."""

    positions: tuple[str, str]
    ranges: tuple[Range, Range]
    pot: str
    stack: str
    rake: float
    rake_cap: str | None


def flop_after(text: str, rake: float = 0.0, rake_cap: float | None = None) -> FlopStart:
    """Those who have put in nothing by choice fold, if the line stops before them."""
    settings, line = settings_in(text)
    table = partial(read_table, rake=rake, rake_cap=rake_cap)(**settings)
    state = PreflopState.at_start(table)
    for play in (plays := list(plays_in(state, [line]))):
        state = state.after(play)
    while state.player != NOBODY and state.to_call and not state.entered >> state.player & 1:
        plays.append(PreflopPlay("fold"))
        state = state.after(plays[-1])
    if state.player != NOBODY:
        raise InputError(f"the line stops with {table.positions[state.player]} to act")
    if len(seats := sorted(state.seats, key=table.place_after_flop)) != 2:
        raise InputError(f"a spot has two players, and the line leaves {len(seats)}")
    if not (behind := min(table.stacks[seat] - state.bets[seat] for seat in seats)):
        raise InputError("the line ends all in, so there is nothing to decide: ask for the equity")
    weights = _solution_of(table).after(*map(str, plays)).weights
    first, second = (Range(range_text(weights[seat])) for seat in seats)
    pot, stack, cap = (f"{(n or 0) / BLIND:.2f}bb" for n in (state.pot, behind, table.rake_cap))
    players = (table.positions[seats[0]], table.positions[seats[1]]), (first, second)
    return FlopStart(*players, pot, stack, table.rake, None if table.rake_cap is None else cap)
