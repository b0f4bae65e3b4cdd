"""Sizes of bets and raises, written like `50%,100%,all-in; river: 75%; oop flop: none`."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from cardtable.errors import InputError, quoted
from cardtable.poker.solver.tree import STREETS, BetState

PLAYERS = ("oop", "ip")  # Out of position, who acts first, and in position.
USUAL_BETS, USUAL_RAISES = "50%,100%,all-in", "3x"
MOST_SIZES = 20

_SIZE = re.compile(r"([0-9]{1,9}\.?[0-9]{0,9}|\.[0-9]{1,9})(%|x)")

SizesText = str | Iterable[str]


class _Size(NamedTuple):
    """Of the pot after a call, and of the bet faced. All in is neither."""

    of_pot: Fraction = Fraction(0)
    of_bet: Fraction = Fraction(0)


class Sizes:
    """Where several groups apply, one that names the street counts before one that does not.

    Where none does, the `usual` sizes hold.
    """

    def __init__(self, text: SizesText, noun: str, usual: str = "") -> None:
        groups = [text] if isinstance(text, str) or not isinstance(text, Iterable) else list(text)
        for group in groups:
            if not isinstance(group, str):
                raise InputError(f"write the {noun}s as text, like '50%', not {quoted(group)}")
        self.text = "; ".join(groups)
        self._noun = noun
        self._sizes: dict[tuple[int | None, int | None], set[_Size]] = {}
        for group in filter(str.strip, self.text.lower().split(";")):
            where, _, sizes = group.replace("=", ":").rpartition(":")
            self._sizes.setdefault(self._scope(where), set()).update(self._read(sizes))
        if self._sizes and (None, None) not in self._sizes and usual:
            self._sizes[None, None] = set(self._read(usual))
            self.text = f"{usual}; {self.text}"
        if max(map(len, self._sizes.values()), default=0) > MOST_SIZES:
            raise InputError(f"there can be at most {MOST_SIZES} sizes of {noun}")

    def totals(self, at: BetState, pot: int, stack: int) -> list[int]:
        """To the nearest chip, halves up. `pot` and `stack` are as they were at the root."""
        scopes = [(at.street, at.player), (at.street, None), (None, at.player), (None, None)]
        sizes = next((self._sizes[scope] for scope in scopes if scope in self._sizes), ())
        called = pot + 2 * max(at.paid)
        exact = [at.bet * (s.of_bet or 1) + s.of_pot * called if any(s) else stack for s in sizes]
        return [math.floor(total + Fraction(1, 2)) for total in exact]

    def _scope(self, where: str) -> tuple[int | None, int | None]:
        words = re.findall(r"[^\s_-]+", where)
        streets = [STREETS.index(word) for word in words if word in STREETS[1:]]
        players = [PLAYERS.index(word) for word in words if word in PLAYERS]
        if len(streets) > 1 or len(players) > 1 or len(streets + players) < len(words):
            raise InputError(
                f"{quoted(where.strip())} is no street or player: name flop, turn or river, "
                "oop or ip, or one of each, as in 'oop river: 75%'"
            )
        return next(iter(streets), None), next(iter(players), None)

    def _read(self, text: str) -> Iterable[_Size]:
        for word in re.findall(r"[^\s,]+", re.sub(r"\s+(?=[%x]|in\b)", "", text)):
            found = _SIZE.fullmatch("100%" if word == "pot" else word)
            if word in ("all-in", "allin"):
                yield _Size()
            elif found and found[2] == "%" and Fraction(found[1]):
                yield _Size(of_pot=Fraction(found[1]) / 100)
            elif found and found[2] == "x" and self._noun == "raise" and Fraction(found[1]) > 1:
                yield _Size(of_bet=Fraction(found[1]))
            elif word != "none":
                multiple = "a multiple of the bet above 1, like 3x, " * (self._noun == "raise")
                raise InputError(
                    f"{quoted(word)} is no size of {self._noun}: write {multiple}"
                    "a share of the pot, like 50%, all-in or none"
                )
