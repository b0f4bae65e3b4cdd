"""A solved spot, to be walked by action and card."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardtable.cards import CARDS, Card, parse_cards, spell
from cardtable.errors import InputError, quoted
from cardtable.poker.odds.combos import (
    CARD_MASKS,
    COUNT,
    MASKS,
    RENAMED,
    RENAMED_CARDS,
)
from cardtable.poker.ranges.starting_hands import COMBINATIONS
from cardtable.poker.solver.cfr import Solver
from cardtable.poker.solver.saving import write_solved
from cardtable.poker.solver.shares import meetings, shares
from cardtable.poker.solver.spot import SolvedSpot
from cardtable.poker.solver.traversal import FOLLOW, Pass
from cardtable.poker.solver.tree import Branch
from cardtable.support.kernels.arrays import Floats, Shorts
from cardtable.support.words import listed

_RARE = 1e-4  # Beside the range's likeliest hand. A hand as rare as this is not listed.
_STEP = re.compile(r"(?:bet|raise)(?: to)? ?[0-9]+|all[ -]?in|[^\s,;>]+")


@dataclass(frozen=True)
class SpotPlayer:
    range: str
    ev: float
    equity: float


@dataclass(frozen=True)
class SpotAction:
    action: str
    frequency: float


@dataclass(frozen=True)
class SpotHand:
    """`weight` is its weight in the range times the chance that it plays this way so far."""

    hand: str
    weight: float
    ev: float
    equity: float
    frequencies: list[float]  # By action.


class HeldHands(NamedTuple):
    """One player's at one point, by combination. `chance` adds up to 1, and allows for blockers."""

    weight: Floats
    chance: Floats
    ev: Floats
    equity: Floats


class _Figures(NamedTuple):
    """One player's on one board, by node and place."""

    met: Floats  # The other player's reach that the hand does not block.
    ev: Floats
    equity: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """One point of the tree. `after` gives those that follow."""

    _solved: SolvedSpot
    line: tuple[str, ...] = ()
    _before: "Solution | None" = None
    _boards: tuple[int, ...] = (0,)
    _node: int = 0
    _suits: tuple[int, ...] = (0, 1, 2, 3)  # The real suit for each of the solved board's.
    _known: dict[tuple[int, ...], list[_Figures]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Solution on {spell(self.board)}: {', '.join(self.line) or 'the start'}>"

    @property
    def exploitability(self) -> float:
        """Of the whole solution, as a share of its first pot."""
        return self._solved.exploitability

    @property
    def iterations(self) -> int:
        return self._solver.iterations

    @cached_property
    def board(self) -> tuple[Card, ...]:
        cards = self._solver.dealings[self._level].cards[self._boards[-1]]
        start = parse_cards(self._solved.spot.board)
        return (*start, *(CARDS[self._real_cards[card]] for card in cards[len(start) :]))

    @property
    def pot(self) -> int:
        return self._solved.spot.pot + sum(self._branch.position.paid)

    @property
    def player(self) -> int | None:
        """Who is to act, if anyone is."""
        return self._branch.position.player if self._branch.children else None

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Those that can come now."""
        board = self.board
        is_due = self._branch.position.ending == "deal"
        return tuple(card for card in CARDS if is_due and card not in board)

    @cached_property
    def frequency(self) -> float:
        """How often the line is played, if its cards come."""
        if not (before := self._before):
            return 1.0
        if before.player is None:
            return before.frequency
        return (
            before.frequency * before.actions[before._branch.children.index(self._node)].frequency
        )

    @cached_property
    def players(self) -> list[SpotPlayer]:
        """`ev` is what a player takes from the pot, less what they put in from here."""
        return [
            SpotPlayer(text, float(own.chance @ own.ev), float(own.chance @ own.equity))
            for text, own in zip(self._solved.spot.ranges, self._holdings, strict=True)
        ]

    @cached_property
    def actions(self) -> list[SpotAction]:
        if self.player is None:
            return []
        frequencies = self._strategy @ self._holdings[self.player].chance
        return list(map(SpotAction, self._action_names, frequencies.tolist()))

    @cached_property
    def hands(self) -> list[SpotHand]:
        """Those of the player to act, the highest cards first."""
        if self.player is None:
            return []
        own = self._holdings[self.player]
        return [
            SpotHand(
                hand=spell(COMBINATIONS[number], ""),
                weight=float(own.weight[number]),
                ev=float(own.ev[number]),
                equity=float(own.equity[number]),
                frequencies=self._strategy[:, number].tolist(),
            )
            for number in sorted(self._listed, key=_highest_first)
        ]

    def after(self, *steps: str | Card) -> "Solution":
        """The point after these actions and cards, such as "check", "bet 50", "call", "5d"."""
        point = self
        for word in (word for step in steps for word in _STEP.findall(str(step).lower())):
            point = point._after_card(word) if point.cards else point._after_action(word)
        return point

    def save(self, path: str | os.PathLike[str]) -> None:
        """The whole solution, for `open_solution`."""
        write_solved(Path(path), self._solved)

    def _after_action(self, word: str) -> "Solution":
        names = self._action_names
        if not names:
            raise InputError(f"the hand is over{self._so_far}, so {quoted(word)} cannot follow")
        if not (found := [place for place in range(len(names)) if self._is_named(place, word)]):
            raise InputError(f"{quoted(word)} is not open{self._so_far}: only {listed(names)} are")
        if len(found) > 1:
            raise InputError(f"{quoted(word)} could be {listed((names[n] for n in found), 'or')}")
        return self._following(found[0])

    def _following(self, action: int) -> "Solution":
        line = (*self.line, self._action_names[action])
        return replace(self, line=line, _before=self, _node=self._branch.children[action])

    def _is_named(self, place: int, word: str) -> bool:
        branch = self._solver.branches[self._level][self._branch.children[place]]
        if word.startswith("all"):
            return bool(branch.total) and max(branch.position.paid) == self._solved.spot.stack
        total = re.fullmatch("(?:bet|raise)(?: to)? ?([0-9]{1,18})", word)
        return 0 < branch.total == int(total[1]) if total else branch.kind == word

    def _after_card(self, word: str) -> "Solution":
        try:
            card = Card.parse(word)
        except InputError:
            raise InputError(f"a card comes{self._so_far}, not {quoted(word)}") from None
        if card in self.board:
            raise InputError(f"{card} is on the board already")
        deal = self._solver.deal(self._level, self._boards[-1], self._real_cards.index(int(card)))
        return replace(
            self,
            line=(*self.line, str(card)),
            _before=self,
            _boards=(*self._boards, deal.board),
            _node=self._solver.trees[self._level].deals.tolist().index(self._node),
            _suits=tuple(self._suits[suit] for suit in RENAMED_CARDS[deal.renaming, :4].tolist()),
        )

    @property
    def _is_all_in(self) -> bool:
        return min(self._branch.position.paid) == self._solved.spot.stack

    @property
    def _so_far(self) -> str:
        return f" after {', '.join(self.line)}" if self.line else " at the start"

    @property
    def _solver(self) -> Solver:
        return self._solved.solver

    @property
    def _level(self) -> int:
        return len(self._boards) - 1

    @property
    def _branch(self) -> Branch:
        return self._solver.branches[self._level][self._node]

    @property
    def _action_names(self) -> list[str]:
        return [self._solver.branches[self._level][node].action for node in self._branch.children]

    @property
    def _real_cards(self) -> list[int]:
        return _renaming(self._suits)[0]

    @property
    def _real_hands(self) -> Shorts:
        return _renaming(self._suits)[1]

    @cached_property
    def _strategy(self) -> Floats:
        """By action and combination."""
        solved = self._solver.strategy(self._level, self._boards[-1], self._node)
        real = np.empty_like(solved)
        real[:, self._real_hands] = solved
        return real

    @cached_property
    def _weights(self) -> Floats:
        """By player and combination."""
        if not (before := self._before):
            return self._solver.weights
        if before.player is None:
            return np.where(MASKS & CARD_MASKS[int(self.board[-1])], 0, before._weights)
        weights = before._weights.copy()
        weights[before.player] *= before._strategy[before._branch.children.index(self._node)]
        return weights

    @cached_property
    def _holdings(self) -> list[HeldHands]:
        if self._boards not in self._known:
            self._known.clear()  # A walk stays on one board for a while.
            self._known[self._boards] = list(_figures(self._solver, self._boards))
        holdings = []
        for player, figures in enumerate(self._known[self._boards]):
            met, ev, equity = by_hand = np.zeros((3, COUNT))
            hands = self._real_hands[self._solver.hands(self._level, self._boards[-1], player)]
            by_hand[:, hands] = [each[self._node] for each in figures]
            chance = self._weights[player] * met
            ev += self._branch.position.paid[player]
            holdings.append(
                HeldHands(self._weights[player], chance / (chance.sum() or 1), ev, equity)
            )
        return holdings

    @property
    def _listed(self) -> list[int]:
        own = self._holdings[self._branch.position.player]
        is_held = (own.weight > _RARE * own.weight.max()) & (own.chance > 0)
        return [*np.flatnonzero(is_held).tolist()]


@cache
def _renaming(suits: tuple[int, ...]) -> tuple[list[int], Shorts]:
    """What each card and each combination becomes."""
    number = RENAMED_CARDS[:, :4].tolist().index(list(suits))
    return RENAMED_CARDS[number].tolist(), RENAMED[number]


def _highest_first(number: int) -> tuple[int, ...]:
    high, low = COMBINATIONS[number]
    return -high.rank, -low.rank, high.suit != low.suit, -high.suit, -low.suit


def _figures(solver: Solver, boards: Sequence[int]) -> Iterator[_Figures]:
    level, board = len(boards) - 1, boards[-1]
    hands = [solver.hands(level, board, player) for player in range(2)]
    meets = meetings(*hands)
    first_shares = shares(solver.dealings[level].cards[board], *hands)
    for player, (met_by, won_from) in enumerate(
        [(meets.T, first_shares.T), (meets, meets - first_shares)]
    ):
        visited = solver.visit(boards, Pass(player, FOLLOW))
        reach = visited.reach[visited.reach_at, : len(hands[1 - player])]
        met = reach @ met_by
        divisor = np.where(met > 0, met, 1).astype(float)
        values = visited.values[:, : len(hands[player])] / solver.scales[level]
        yield _Figures(met, values / divisor, reach @ won_from / divisor)
