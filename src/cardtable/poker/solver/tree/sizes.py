"""Sizes of bets and raises, written like `50%,100%,all-in; river: 75%; oop flop: none`.

PioSOLVER's and postflop-solver's spellings are read too: `33 75`, `a`, `2e`, `3e200%`, `100c`
and `20c3r`.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from cardtable.errors import InputError, quoted
from cardtable.poker.solver.tree.amounts import Amount, amount_of, nearest
from cardtable.poker.solver.tree.betting import PLAYERS, RIVER, STREETS, BetState
from cardtable.support.numbers import read_measure

USUAL_BETS, USUAL_RAISES = "50%,100%,all-in", "3x"
MOST_SIZES = 20

_NUMBER = r"([0-9]{1,9}\.?[0-9]{0,9}|\.[0-9]{1,9})"
_GEOMETRIC = re.compile(rf"([1-9][0-9]?)?e(?:{_NUMBER}%)?")
_FIXED = re.compile(r"([0-9.][0-9._']*k?)c(?:([1-9][0-9]?)r)?|([$€£].+|.+(?:bb|[$€£]))")
_LEAST_BARE = 5  # A smaller number without a sign could as well be pots, or a multiple.

SizesText = str | Iterable[str]
_Scope = tuple[int | None, int | None]  # A street and a player.


class BetSize(NamedTuple):
    """Just one of the first four is given, or none for all in."""

    of_pot: Fraction = Fraction(0)  # After a call.
    of_bet: Fraction = Fraction(0)
    fixed: Amount | None = None  # On top of a call.
    streets: int | None = None  # Equal shares of the pot over so many get all in. 0 is those left.
    most: float = math.inf  # Of the pot for a geometric size, and of raises for a fixed one.

    def total(self, at: BetState, pot: int, stack: int, per_unit: int) -> int | None:
        """`pot` and `stack` are as they were at the root."""
        called, behind = pot + 2 * max(at.paid), stack - max(at.paid)
        if self.fixed:
            return at.bet + nearest(per_unit, self.fixed.value) if at.raises <= self.most else None
        if self.streets is not None:
            bets = max(1, (self.streets or RIVER + 1 - at.street) - max(at.raises - 1, 0))
            share = ((1 + 2 * behind / called) ** (1 / bets) - 1) / 2
            return at.bet + math.floor(called * min(share, self.most) + 0.5)
        if self.of_bet:
            return nearest(at.bet, self.of_bet)
        return at.bet + (nearest(called, self.of_pot) if self.of_pot else behind)


@dataclass(frozen=True)
class Sizes:
    """Where several groups apply, one that names the street counts before one that does not."""

    text: str
    groups: Mapping[_Scope, frozenset[BetSize]]

    def at(self, state: BetState) -> frozenset[BetSize] | None:
        street, player = state.street, state.player
        scopes = [(street, player), (street, None), (None, player), (None, None)]
        return next((self.groups[scope] for scope in scopes if scope in self.groups), None)

    @property
    def amounts(self) -> list[Amount]:
        return [size.fixed for sizes in self.groups.values() for size in sizes if size.fixed]


@dataclass(frozen=True)
class SizeRules:
    """All that decides which bets and raises a tree has."""

    pot: int
    stack: int
    per_unit: int
    bets: Sizes
    raises: Sizes
    leads: Sizes
    raise_cap: int | None = None
    all_in_under: float = 0.0
    merge: float = 0.0

    def totals(self, at: BetState) -> list[int]:
        if self.raise_cap is not None and at.raises > self.raise_cap:
            return []
        sizes = self.leads.at(at) if at.is_lead else None
        if sizes is None:
            sizes = (self.raises if at.bet else self.bets).at(at) or frozenset()
        asked = (size.total(at, self.pot, self.stack, self.per_unit) for size in sizes)
        totals = {self._legal(at, total) for total in asked if total is not None}
        return self._merged(at, totals)

    def _legal(self, at: BetState, total: int) -> int:
        paid = at.matched + max(total, at.bet + at.least_raise)
        is_all_in = self.stack - paid <= self.all_in_under * (self.pot + 2 * paid)
        return (self.stack if is_all_in else paid) - at.matched

    def _merged(self, at: BetState, totals: Iterable[int]) -> list[int]:
        """As PioSOLVER does: from the largest down, drop each that leaves nearly the same pot."""
        kept: list[int] = []
        rest = self.pot + 2 * max(at.paid) - at.bet
        for total in sorted(totals, reverse=True):
            if not kept or rest + kept[-1] >= (1 + self.merge) * (rest + total):
                kept.append(total)
        return kept


def read_sizes(given: SizesText, noun: str, usual: str = "") -> Sizes:
    """The `usual` sizes hold where no group does."""
    parts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    for part in parts:
        if not isinstance(part, str):
            raise InputError(f"write the {noun}s as text, like '50%', not {quoted(part)}")
    text = "; ".join(parts)
    groups: dict[_Scope, frozenset[BetSize]] = {}
    for group in filter(str.strip, text.lower().split(";")):
        where, _, sizes = group.replace("=", ":").rpartition(":")
        scope = _scope(where)
        if noun == "lead" and scope[1] == 1:
            raise InputError("only oop can lead, into the player who bet last: leave out ip")
        groups[scope] = groups.get(scope, frozenset()).union(_listed(sizes, noun))
    if groups and (None, None) not in groups and usual:
        groups[None, None], text = frozenset(_listed(usual, noun)), f"{usual}; {text}"
    if max(map(len, groups.values()), default=0) > MOST_SIZES:
        raise InputError(f"there can be at most {MOST_SIZES} sizes of {noun}")
    return Sizes(text, groups)


def read_size(word: str, noun: str) -> BetSize:
    if word in ("all-in", "allin", "a"):
        return BetSize()
    if found := re.fullmatch(f"{_NUMBER}([%x]?)", "100%" if word == "pot" else word):
        number, sign = Fraction(str(read_measure(found[1]))), found[2]
        if sign == "x" and noun == "raise" and number > 1:
            return BetSize(of_bet=number)
        if (sign == "%" and number) or (not sign and number >= _LEAST_BARE):
            return BetSize(of_pot=number / 100)
    elif found := _GEOMETRIC.fullmatch(word):
        if most := read_measure(f"{found[2]}%") if found[2] else math.inf:
            return BetSize(streets=int(found[1] or 0), most=most)
    elif found := _FIXED.fullmatch(word):
        amount = amount_of(f"a {noun}", found[1] or found[3])
        if amount.value > 0 and (noun == "raise" or not found[2]):
            return BetSize(fixed=amount, most=int(found[2]) if found[2] else math.inf)
    multiple = "a multiple of the bet above 1, like 3x, " if noun == "raise" else ""
    raise InputError(
        f"{quoted(word)} is no size of {noun}: write {multiple}a share of the pot, like 50%, "
        "an amount, like 100c or 2.5bb, a geometric size, like 2e, all-in or none"
    )


def _listed(text: str, noun: str) -> Iterator[BetSize]:
    if found := re.search(r"[0-9],0[0-9]{2}\S*", text):
        raise InputError(f"commas part the sizes, so write {quoted(found[0])} without one")
    words = re.findall(r"[^\s,]+", re.sub(r"\s+(?=[%x]|(?:in|bb|c)\b)", "", text))
    return (read_size(word, noun) for word in words if word != "none")


def _scope(where: str) -> _Scope:
    words = re.findall(r"[^\s_-]+", where)
    streets = [STREETS.index(word) for word in words if word in STREETS[1:]]
    players = [PLAYERS.index(word) for word in words if word in PLAYERS]
    if len(streets) > 1 or len(players) > 1 or len(streets + players) < len(words):
        raise InputError(
            f"{quoted(where.strip())} is no street or player: name flop, turn or river, "
            "oop or ip, or one of each, as in 'oop river: 75%'"
        )
    return next(iter(streets), None), next(iter(players), None)
