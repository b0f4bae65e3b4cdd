"""Locks as users give them: a line, and what the player to act does there."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

import msgspec
import numpy as np

from cardtable.cards import spell
from cardtable.errors import InputError, quoted, real_number
from cardtable.poker.odds.combos import COUNT, number_of
from cardtable.poker.ranges.range import Range
from cardtable.poker.ranges.starting_hands import COMBINATIONS
from cardtable.poker.solver.spots.terms import Locks
from cardtable.poker.solver.tree.betting import PLAYERS
from cardtable.poker.solver.tree.lines import ANY_CARD, Line, words_of
from cardtable.support.kernels.arrays import Flags, Floats
from cardtable.support.numbers import read_measure
from cardtable.support.words import listed

_REST = "rest"
_SLACK = 1e-6
# Two digits from 2 to 9 are hands, such as 55 and 76. Any other number is a share.
_SHARE = re.compile(r"[-+]?(?:[0-9.]+ ?%|[0-9]*\.[0-9]+|[0-9]|[0-9][01]|1[0-9]|100)")
_RULE = re.compile(r"((?:fold|check|call|bet|raise|all)[^=:;,]*)=", re.IGNORECASE)
_EXAMPLE = '"bet 50: raise 150 = KK+; fold = 40%; call = rest"'


class NodeLock(msgspec.Struct, frozen=True):
    """What no rule takes of a hand goes to the `rest`, or else is free among the other actions."""

    line: tuple[str, ...]
    hands: dict[str, str]  # By action, a range.
    shares: dict[str, float]  # By action, of all the hands that get here.
    rest: str = ""

    def is_free(self, action: str) -> bool:
        return action == self.rest if self.rest else action not in {*self.hands, *self.shares}

    def after(self, steps: Sequence[str]) -> Self | None:
        """As seen from the point after these steps, if it lies ahead of that."""
        pairs = zip(self.line, steps, strict=False)
        if len(steps) > len(self.line) or any(own not in (step, ANY_CARD) for own, step in pairs):
            return None
        return msgspec.structs.replace(self, line=self.line[len(steps) :])


def read_locks(given: Locks, start: Line, weights: Floats) -> tuple[NodeLock, ...]:
    """`weights` are the two ranges, by combination. Without a board, no lock may name a card."""
    locks: dict[tuple[str, ...], NodeLock] = {}
    for steps, rules in _pairs(given):
        try:
            line = _line_to(steps, start)
            if line.steps in locks:
                raise InputError("that point is locked twice: give all its actions together")
            locks[line.steps] = _lock_at(line, rules, weights[line.position.player] > 0)
        except InputError as error:
            place = quoted(steps) if steps.strip() else "the start"
            raise InputError(f"in the lock at {place}, {error}") from None
    return tuple(locks.values())


@lru_cache(maxsize=64)
def weights_of(text: str) -> Floats:
    """Of a range, by combination."""
    weights = np.zeros(COUNT)
    for hand, weight in Range(text).items():
        weights[number_of(hand)] = weight
    weights.flags.writeable = False
    return weights


def _pairs(given: Locks) -> Iterator[tuple[str, list[tuple[Any, Any]]]]:
    """Each line, with its actions and what they take."""
    if isinstance(given, Mapping):
        for steps, rules in given.items():
            if not (isinstance(steps, str) and isinstance(rules, Mapping) and rules):
                raise InputError('write locks like {"bet 50": {"fold": 0.4, "call": "rest"}}')
            yield steps, list(rules.items())
        return
    for text in given if isinstance(given, list | tuple) else [given]:
        if not isinstance(text, str):
            raise InputError(f"{quoted(text)} is no lock: write one like {_EXAMPLE}")
        yield from _pairs(_from_json(text)) if text.lstrip().startswith("{") else [_parted(text)]


def _from_json(text: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except msgspec.DecodeError as error:
        raise InputError(f"the lock {quoted(text)} is not JSON: {error}") from None


def _parted(text: str) -> tuple[str, list[tuple[Any, Any]]]:
    head, equals, tail = text.partition("=")
    steps, _, first = head.rpartition(":")
    before, *parts = _RULE.split(first + equals + tail)
    if before.strip() or not parts:
        raise InputError(f"{quoted(text)} is no lock: write one like {_EXAMPLE}")
    return steps, [(a, what.strip(" ;,")) for a, what in zip(parts[::2], parts[1::2], strict=True)]


def _line_to(steps: str, start: Line) -> Line:
    line = start
    for word in [] if steps.strip().lower() == "start" else words_of([steps]):
        if line.position.ending == "deal" and word in (ANY_CARD, "*"):
            line = line.then_any_card()
        elif line.position.ending == "deal" and not start.board:
            raise InputError(f"the flops differ, so write {ANY_CARD} in place of {quoted(word)}")
        else:
            line = line.then_in_tree(word)
    if line.position.ending:
        hint = f": add a card, or {ANY_CARD}" if line.position.ending == "deal" else ""
        raise InputError(f"nobody is to act{hint}")
    return line


def _lock_at(line: Line, rules: list[tuple[Any, Any]], held: Flags) -> NodeLock:
    taken: dict[str, str | float] = {}
    for word, what in rules:
        if len(words := words_of([word])) != 1:
            raise InputError(f"{quoted(word)} is not one action")
        if (action := line.then_in_tree(words[0]).steps[-1]) in taken:
            raise InputError(f"{action} is given twice")
        taken[action] = _share_or_hands(action, what)
    if len(rests := [action for action, what in taken.items() if what == _REST]) > 1:
        raise InputError(f"only one action can take the rest, not {listed(rests)}")
    lock = NodeLock(
        line.steps,
        hands={a: what for a, what in taken.items() if isinstance(what, str) and a not in rests},
        shares={action: what for action, what in taken.items() if isinstance(what, float)},
        rest="".join(rests),
    )
    _check_adds_up(lock, line, held)
    return lock


def _share_or_hands(action: str, what: object) -> str | float:
    if isinstance(what, Range):
        return f"{what},"  # So that 15% stays a range.
    if isinstance(what, str) and what.strip().lower() == _REST:
        return _REST
    if isinstance(what, str) and not _SHARE.fullmatch(what.strip()):
        return what
    share = read_measure(what) if isinstance(what, str) else real_number("a share", what)
    if not 0 <= share <= 1:
        raise InputError(f"the share for {action} is {share:g}: write one like 0.4, or like 40%")
    return share


def _check_adds_up(lock: NodeLock, line: Line, held: Flags) -> None:
    fixed, player = np.zeros(COUNT), PLAYERS[line.position.player].upper()
    for text in lock.hands.values():
        if not (own := weights_of(text) * held).any():
            raise InputError(f"{player} is to act, and has no hand of {quoted(text)}")
        fixed += own
    if fixed.max() > 1 + _SLACK:
        hand = spell(COMBINATIONS[fixed.argmax()], "")
        raise InputError(f"{hand} is given to more than one action: take it out, or weight it")
    if (total := sum(lock.shares.values())) > 1 + _SLACK:
        raise InputError(f"the shares add up to {total:.0%}, which is more than all the hands")
    is_whole = total > 1 - _SLACK or fixed[held].min() > 1 - _SLACK
    if not is_whole and not any(map(lock.is_free, line.actions)):
        raise InputError(f"some hands are left with no action: give one action the {_REST}")
