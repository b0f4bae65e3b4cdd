"""A whole two-player game, listed by sequences: the moves that one seat has made so far.

From von Stengel, "Efficient Computation of Behavior Strategies", Games and Economic Behavior 14,
1996. What the seats score is then a sparse matrix, and a strategy is a vector.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from cardtable.engine.choices import Choices
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.generics import View
from cardtable.engine.rules import Rules, State
from cardtable.errors import InputError, quoted
from cardtable.search.sampling import chance_outcomes, information_set
from cardtable.support.kernels.arrays import Floats, Ints

MOST_POSITIONS = 2_000_000
LONGEST_GAME = 1000  # Steps.

_A_FAIR_SAMPLE = 10_000  # Positions, from which the size of the whole can be guessed.

_Pair = tuple[int, int]  # Each seat's sequence. The empty one is 0.


@dataclass(frozen=True)
class Decision:
    """One view of one seat. Its choices end the sequences from `first` on."""

    view: View
    choices: Choices
    parent: int
    first: int


class _Level(NamedTuple):
    """The decisions that a seat comes to after the same number of moves."""

    sequences: Ints  # Theirs, end to end.
    starts: Ints  # By decision, in `sequences`.
    parents: Ints  # By decision.
    owners: Ints  # By place in `sequences`: its decision.


class Sequences:
    """One seat's. A strategy gives each sequence the chance of its last move."""

    def __init__(self, decisions: dict[str, Decision]) -> None:
        self.decisions = decisions
        self.count = 1 + sum(len(each.choices) for each in decisions.values())
        depths, by_depth = [0], defaultdict(list)
        for decision in decisions.values():
            by_depth[depths[decision.parent]].append(decision)
            depths += [depths[decision.parent] + 1] * len(decision.choices)
        self._levels = [_level(by_depth[depth]) for depth in sorted(by_depth)]

    def in_proportion(self, weights: Floats) -> Floats:
        """The strategy that shares each decision by these weights, or else evenly."""
        strategy = np.ones(self.count)
        for level in self._levels:
            own = weights[level.sequences] + 1e-200
            strategy[level.sequences] = own / np.add.reduceat(own, level.starts)[level.owners]
        return strategy

    def reach(self, strategy: Floats) -> Floats:
        """The chance of making all the moves of each sequence."""
        reach = strategy.copy()
        for level in self._levels:
            reach[level.sequences] *= reach[level.parents][level.owners]
        return reach

    def regrets(self, strategy: Floats, scores: Floats) -> Floats:
        """How much more each move gets than its decision does. `scores` are those at its ends."""
        values, regrets = scores.copy(), np.zeros(self.count)
        for level in reversed(self._levels):
            own = values[level.sequences]
            means = np.add.reduceat(own * strategy[level.sequences], level.starts)
            regrets[level.sequences] = own - means[level.owners]
            values += np.bincount(level.parents, means, self.count)
        return regrets

    def best_response(self, scores: Floats) -> Floats:
        values, is_best = scores.copy(), np.zeros(self.count)
        for level in reversed(self._levels):
            own = values[level.sequences]
            best = np.maximum.reduceat(own, level.starts)
            is_best[level.sequences] = own == best[level.owners]
            values += np.bincount(level.parents, best, self.count)
        return self.in_proportion(is_best)


def _level(decisions: list[Decision]) -> _Level:
    sizes = np.array([len(each.choices) for each in decisions])
    return _Level(
        sequences=np.array(
            [each.first + n for each in decisions for n in range(len(each.choices))]
        ),
        starts=sizes.cumsum() - sizes,
        parents=np.array([each.parent for each in decisions]),
        owners=np.repeat(np.arange(len(sizes)), sizes),
    )


class GameTree:
    """Each seat plays for its lead: half of its own score less the other's."""

    def __init__(self, game: Rules, progress: Callable[[float], None] = lambda done: None) -> None:
        if not isinstance(game, Rules):
            raise InputError(f"solving needs a game from load_game, not {quoted(game)}")
        if game.players != 2:
            raise InputError(f"only a game of 2 players can be solved, not {game.players}")
        listing = _Listing(game, progress)
        self.seats = [Sequences(decisions) for decisions in listing.decisions]
        self.is_constant_sum = len(listing.totals) == 1
        self._ends = np.array(list(listing.scores)).T
        self._scores = np.array(list(listing.scores.values())).T
        self._leads = (self._scores - self._scores[::-1]) / 2

    def leads(self, seat: int, other_reach: Floats) -> Floats:
        """By the seat's sequence: the lead that it gets from the games that end with it."""
        weights = self._leads[seat] * other_reach[self._ends[1 - seat]]
        return np.asarray(np.bincount(self._ends[seat], weights, self.seats[seat].count), float)

    def best_response(self, seat: int, other_reach: Floats) -> Floats:
        """Its reach."""
        own = self.seats[seat]
        return own.reach(own.best_response(self.leads(seat, other_reach)))

    def exploitability(self, reaches: list[Floats], known: list[Floats] | None = None) -> float:
        """The mean lead of the two best responses to `known`, which by default is the truth."""
        responses = [self.best_response(s, (known or reaches)[1 - s]) for s in range(2)]
        leads = [float(responses[s] @ self.leads(s, reaches[1 - s])) for s in range(2)]
        return max(0.0, sum(leads) / 2)

    def value(self, reaches: list[Floats]) -> float:
        """Seat 0's mean score."""
        return float(self._scores[0] @ (reaches[0][self._ends[0]] * reaches[1][self._ends[1]]))


class _Position(NamedTuple):
    state: State
    sequences: _Pair
    chance: float  # Of the dealer's part in getting here.
    part: float  # Of the whole tree that lies below, if all branches are alike.


class _Listing:
    def __init__(self, game: Rules, progress: Callable[[float], None]) -> None:
        self.decisions: list[dict[str, Decision]] = [{}, {}]
        self.scores: defaultdict[_Pair, list[float]] = defaultdict(lambda: [0.0, 0.0])
        self.totals: set[int] = set()
        self._counts = [1, 1]
        root = _Position(game.start(SeededDealer(0)), (0, 0), 1.0, 1.0)
        path, positions, done = [self._after(root)], 0, 0.0
        while path:
            if not (position := next(path[-1], None)):
                path.pop()
                continue
            if result := position.state.result():
                self._end(position, result.scores)
                done += position.part
            else:
                path.append(self._after(position))
            positions += 1
            if positions % _A_FAIR_SAMPLE == 0:
                progress(done)
            is_hopeless = positions >= _A_FAIR_SAMPLE and positions > 20 * MOST_POSITIONS * done
            if is_hopeless or positions > MOST_POSITIONS or len(path) > LONGEST_GAME:
                raise InputError(
                    f"{game.name} is too large to solve: the limit is {MOST_POSITIONS:,} "
                    f"positions, counting every deal, and {LONGEST_GAME:,} steps in a game"
                )

    def _end(self, position: _Position, scores: tuple[int, ...]) -> None:
        self.totals.add(sum(scores))
        sums = self.scores[position.sequences]
        sums[0] += position.chance * scores[0]
        sums[1] += position.chance * scores[1]

    def _after(self, position: _Position) -> Iterator[_Position]:
        state, asks = position.state, position.state.asks()
        moves = [self._moves(position, seat, choices) for seat, choices in asks.items()]
        part = position.part / prod(map(len, moves))
        for chosen in product(*moves):
            answers, sequences = {}, list(position.sequences)
            for seat, (action, sequence) in zip(asks, chosen, strict=True):
                answers[seat], sequences[seat] = action, sequence
            for chance, after in chance_outcomes(state, answers):
                pair = sequences[0], sequences[1]
                yield _Position(after, pair, position.chance * chance, part * chance)

    def _moves(self, position: _Position, seat: int, choices: Choices) -> list[tuple[object, int]]:
        """Each choice, with the sequence that it makes."""
        parent = position.sequences[seat]
        if len(choices) == 1:
            return [(choices[0], parent)]
        view = position.state.view(seat)
        decision = self.decisions[seat].get(key := information_set(view))
        if not decision:
            decision = self.decisions[seat][key] = Decision(
                view, choices, parent, self._counts[seat]
            )
            self._counts[seat] += len(choices)
        if decision.parent != parent or decision.choices != choices:
            raise InputError(
                f"seat {seat} has one view in two positions that it could tell apart: to be "
                "solved, a view must hold the seat's own earlier moves, and all that it has seen"
            )
        return list(zip(choices, range(decision.first, self._counts[seat]), strict=False))
