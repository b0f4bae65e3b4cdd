"""From what a user gave to a table and a line, or to an error that says why not."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from cardtable.errors import InputError, quoted, real_number, whole_number
from cardtable.poker.solver.preflop.betting import CALL, FOLD, NOBODY, PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.sizes import raises_at, read_preflop_sizes, read_total, total_by
from cardtable.poker.solver.preflop.table import (
    BLIND,
    USUAL_PLAYERS,
    USUAL_STACK,
    PreflopTable,
    in_blinds,
)
from cardtable.support.numbers import read_measure
from cardtable.support.words import counted, listed

MOST_PLAYERS, DEEPEST = 9, 1000

_VERBS = {
    "fold": "folds?",
    "check": "checks?",
    "call": "calls?|limps?|completes?",
    "all-in": "all[ -]?in|shoves?|jams?|push(?:es)?",
    "raise": "(?:re-?)?raises?|opens?|squeezes?|(?:[3-6]|three|four|five)?-?bets?",
}
_VERB = "|".join(f"(?:{pattern})" for pattern in _VERBS.values())
_SEAT = r"utg(?:\+?[1-3])?|mp[1-3]?|lj|hj|co|btn|sb|bb"
_BETS = {
    "3": 1,
    "three": 1,
    "4": 2,
    "four": 2,
    "5": 3,
    "five": 3,
    "6": 4,
}  # The raises before each.
_STEP = re.compile(
    rf"(?:({_SEAT}):? )?({_VERB})(?: to)?(?: ?([0-9.]+(?: ?(?:bb(?! [a-z])|[%x]))?))?(?=[ ,;>]|$)"
    rf"|(?:(?:{_SEAT}):? )?[^ ,;>]+"
)
_SETTINGS = "players", "stack", "ante", "straddle", "rake", "rake-cap"


def read_table(
    players: int | None = None,
    stack: float | None = None,
    stacks: Sequence[float] = (),
    ante: float = 0.0,
    straddle: float = 0.0,
    rake: float = 0.0,
    rake_cap: float | None = None,
    sizes: str = "",
) -> PreflopTable:
    """Amounts are in big blinds, before anything is posted."""
    seats = read_stacks(players, USUAL_STACK if stack is None and not stacks else stack, stacks)
    if (antes := chips_in("the ante", ante)) >= sorted(seats)[-2] - BLIND:
        raise InputError("two stacks at least must be more than the big blind and the ante")
    if antes >= min(seats):
        raise InputError("every stack must be more than the ante")
    if (third := chips_in("the straddle", straddle)) and len(seats) < 3:
        raise InputError("a straddle needs three players or more")
    if third and not 2 * BLIND <= third < seats[0] - antes:
        raise InputError("a straddle is at least 2 big blinds, and less than the first stack")
    if not 0 <= real_number("the rake", rake) <= 0.5:
        raise InputError(f"the rake is a share of the pot up to a half, like 5%: not {rake:g}")
    if rake_cap is not None and not rake:
        raise InputError("a rake cap needs a rake to go with it")
    if not isinstance(sizes, str):
        raise InputError(f"write the sizes as text, like '2.5; 3x', not {quoted(sizes)}")
    read_preflop_sizes(sizes)
    cap = None if rake_cap is None else chips_in("the rake cap", rake_cap)
    table = PreflopTable.usual(seats, antes, third)
    return replace(table, rake=float(rake), rake_cap=cap, sizes=sizes)


def read_stacks(players: int | None, stack: float | None, stacks: Sequence[float]) -> list[int]:
    """One `stack` for all, or one for each seat."""
    if isinstance(stacks, str) or not isinstance(stacks, Sequence):
        raise InputError(f"the stacks are a list of numbers, not {quoted(stacks)}")
    if stack is not None and stacks:
        raise InputError("give one stack for all, or the stacks seat by seat, but not both")
    if players is not None and len(stacks) not in (0, players):
        raise InputError(f"there are {len(stacks)} stacks for {quoted(players)} players")
    count = (len(stacks) or USUAL_PLAYERS) if players is None else players
    whole_number("the number of players", count, 2, MOST_PLAYERS)
    seats = [chips_in("a stack", each) for each in stacks] or [chips_in("a stack", stack)] * count
    if not min(seats):
        raise InputError("every stack must be above 0")
    return seats


def chips_in(name: str, blinds: object) -> int:
    if not 0 <= (number := real_number(name, blinds)) <= DEEPEST:
        raise InputError(f"{name} is in big blinds, from 0 to {DEEPEST:,}: not {number:g}")
    return round(number * BLIND)


def is_line(text: str) -> bool:
    """As against a list of hands."""
    return bool(re.match(rf"\s*(({_SEAT}):? |[a-z-]+ ?=|({_VERB})\b)", text.lower()))


def settings_in(text: str) -> tuple[dict[str, Any], str]:
    """Of a line like `players=9 stack=30: BTN raise`, for `read_table`, and the rest of it."""
    settings: dict[str, Any] = {}
    while found := re.match(r"[\s,;:]*([a-z_-]+) ?= ?([^\s,;:]*)", text.lower()):
        if (name := found[1].replace("_", "-")) not in _SETTINGS:
            raise InputError(f"a line can set {listed(_SETTINGS)}, but not {quoted(name)}")
        value, text = read_measure(found[2].removesuffix("bb")), text[found.end() :]
        is_count = name == "players" and value.is_integer()
        settings[name.replace("-", "_")] = int(value) if is_count else value
    return settings, text.lstrip(":")


def plays_in(state: PreflopState, steps: Iterable[object]) -> Iterator[PreflopPlay]:
    """A step may name its seat, as in `BTN raise`. Then all who come before that seat fold."""
    text = ", ".join(" ".join(str(step).lower().split()) for step in steps)
    for step in _STEP.finditer(text):
        seat, verb, size = step.groups()
        if not verb:
            raise InputError(
                f"{quoted(step[0])} is no action: write fold, check, call, raise, raise 2.5 or "
                "all-in, with a seat before it if you like, as in 'BTN raise, BB call'"
            )
        named = _seat_named(seat, state.table.positions) if seat else None
        while named is not None and state.player not in (NOBODY, named):
            yield (passed := FOLD if state.to_call else state.stay)
            state = state.after(passed)
        if state.player == NOBODY:
            raise InputError(f"the betting is over before {quoted(step[0])}")
        if (
            _BETS.get(verb.removesuffix("s").removesuffix("bet").strip("-"), state.raises)
            != state.raises
        ):
            raise InputError(
                f"{quoted(step[0])} cannot come after {counted(state.raises, 'raise')}"
            )
        kind = next(kind for kind, pattern in _VERBS.items() if re.fullmatch(pattern, verb))
        yield (play := _play(state, kind, (size or "").replace(" ", ""), step[0]))
        state = state.after(play)


def _seat_named(name: str, positions: Sequence[str]) -> int:
    names = {each.lower(): seat for seat, each in enumerate(positions)}
    early = range(1, len(positions) - 5)
    others = {f"utg{plus}{seat}": seat for seat in early for plus in ("+", "")}
    others |= {"lj": len(positions) - 6} if len(positions) > 5 else {"btn": 0}
    if (seat := (others | names).get(name)) is None:
        raise InputError(f"this table has no {name.upper()}, only {listed(positions)}")
    return seat


def _play(state: PreflopState, kind: str, size: str, step: str) -> PreflopPlay:
    who, legal = state.table.positions[state.player], state.totals
    if kind == "check" and state.to_call:
        raise InputError(f"{who} cannot check, with {in_blinds(state.to_call)} to call")
    if kind == "fold":
        if not state.to_call:
            raise InputError(f"{who} has nothing to call, and would check")
        return FOLD
    if kind in ("check", "call"):
        return state.stay
    if not legal:
        if kind == "all-in" and state.all_in <= state.bet:
            return CALL
        raise InputError(f"{who} cannot raise here, so {quoted(step)} is not legal")
    if kind == "all-in":
        return state.raise_to(legal[-1])
    if size:
        total = total_by(read_total(size), state)
        if not legal[0] <= total <= max(state.table.stacks):
            ends = " to ".join(map(in_blinds, sorted({legal[0], legal[-1]})))
            raise InputError(f"{quoted(step)} is not legal for {who}: a raise is to {ends}")
        return state.raise_to(total)
    raises = raises_at(state)
    if len(sized := [play for play in raises if play.kind == "raise"] or raises) != 1:
        could = f"could be {listed(map(str, sized), 'or')}" if sized else "needs a size"
        raise InputError(f"for {who}, {quoted(step)} {could}")
    return sized[0]
