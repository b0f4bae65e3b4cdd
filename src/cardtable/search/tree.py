"""Information-set Monte Carlo tree search, with a single observer.

From Cowling, Powley and Whitehouse, "Information Set Monte Carlo Tree Search", IEEE Transactions
on Computational Intelligence and AI in Games 4(2), 2012. Each playout starts from a newly sampled
state, and all of them share one tree.
"""

import math
import statistics
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardtable.engine.choices import Choices
from cardtable.engine.generics import ChoicesT, ViewT
from cardtable.engine.rules import State
from cardtable.engine.teams import team_scores
from cardtable.search.advisor import Advice, Advisor
from cardtable.search.sampling import information_set, sample_state
from cardtable.support.words import counted

_STEPS_A_SAMPLE = 25  # Sampling a state takes about as long as this many steps.
_MORE_FOR_ADVICE = 5  # A person can wait longer than a bot is allowed to.
_LONGEST_PLAYOUT = 100_000


@dataclass(slots=True)
class _Node:
    """A move of `seat`, and how the playouts through it came out for that seat."""

    seat: int
    visits: int = 0
    offers: int = 0  # How often the move was legal, which differs from sample to sample.
    total: float = 0.0
    children: dict[Hashable, "_Node"] = field(default_factory=dict)

    @property
    def mean(self) -> float:
        return self.total / self.visits


class SearchPlayer(Advisor[ViewT, ChoicesT]):
    """Plays any game that can sample a state, for the highest score that its team can expect.

    A subclass may set `effort` and `exploration`, and override `choose_in_playout` and `estimate`.
    """

    effort = 12_000  # Steps to simulate for a move. It is not a time, so a seed repeats the play.
    exploration = 0.7  # The weight of trying other moves, for scores that span 0 to 1.
    # With good playouts, a tree's random tries only add noise. Then moves meet on the same samples.
    _trusts_playouts = False

    def choose(self, view: ViewT, choices: ChoicesT) -> object:
        if len(choices) == 1:
            return choices[0]
        return self._search(view, choices, self.effort)[0][0]

    def advise(self, view: ViewT, choices: ChoicesT) -> list[Advice]:
        return [
            self._advice(action, node.mean, node.visits)
            for action, node in self._search(view, choices, _MORE_FOR_ADVICE * self.effort)
        ]

    def assess(self, view: ViewT, choices: ChoicesT, action: object) -> list[Advice]:
        """The tree spends little on a move that looks bad, so the two are tried afresh."""
        best, self._doubt = self.advise(view, choices)[0], 0.0
        if best.action == action:
            return [best]
        scores: tuple[list[float], list[float]] = [], []
        self._steps = 0
        while self._steps < _MORE_FOR_ADVICE * self.effort or len(scores[0]) < 10:
            state = self._sample(view)
            for first, own in zip((best.action, action), scores, strict=True):
                own.append(self._score_after(state.copy(), view.seat or 0, first))
        leads = [one - other for one, other in zip(*scores, strict=True)]
        self._doubt = 3 * statistics.stdev(leads) / math.sqrt(len(leads))
        pairs = zip((best.action, action), scores, strict=True)
        return [self._advice(first, statistics.fmean(own), len(own)) for first, own in pairs]

    def doubt(self, view: ViewT, action: object) -> float:
        return self._doubt

    def in_words(self, estimate: float) -> str:
        return f"{estimate:z,.1f} {self.game.score_unit}"

    def choose_in_playout(self, state: State, seat: int, choices: Choices) -> object:
        """The move of any seat, once a playout has left the tree."""
        return choices[int(self.rng.random() * len(choices))]

    def estimate(self, state: State) -> Sequence[float] | None:
        """Each seat's score, or `None` to play on. Override this to end playouts early."""
        result = state.result()
        return result.scores if result else None

    def _advice(self, action: object, mean: float, playouts: int) -> Advice:
        tried = counted(playouts, "playout")
        return Advice(action, mean, f"expect {self.in_words(mean)}, going by {tried}")

    def _search(self, view: ViewT, choices: ChoicesT, effort: int) -> list[tuple[Any, _Node]]:
        """The moves and their nodes, the most visited first."""
        if self._trusts_playouts:
            return self._halve(view, choices, effort)
        seat, root = view.seat or 0, _Node(0)
        self._steps, self._lowest, self._highest = 0, math.inf, -math.inf
        while self._steps < effort or root.visits < len(choices):
            state, path = self._sample(view), [root]
            self._descend(state, seat, path)
            scores = self._play_out(state)
            self._lowest, self._highest = min(self._lowest, *scores), max(self._highest, *scores)
            for node in path:
                node.visits += 1
                node.total += scores[node.seat]
        moves = [(action, root.children[seat, str(action)]) for action in choices]
        return sorted(moves, key=lambda move: (move[1].visits, move[1].mean), reverse=True)

    def _halve(self, view: ViewT, choices: ChoicesT, effort: int) -> list[tuple[Any, _Node]]:
        """Sequential halving (Karnin, Koren and Somekh, 2013): each round drops the worse half."""
        seat, self._steps = view.seat or 0, 0
        moves = [(action, _Node(seat)) for action in choices]
        rounds = max(1, (len(moves) - 1).bit_length())
        for done in range(rounds):
            left = moves[: 2 ** (rounds - done)]
            while self._steps < effort * (done + 1) / rounds or not left[0][1].visits:
                state = self._sample(view)
                for action, node in left:
                    node.visits += 1
                    node.total += self._score_after(state.copy(), seat, action)
            moves[: len(left)] = sorted(left, key=lambda move: move[1].mean, reverse=True)
        return moves

    def _descend(self, state: State, observer: int, path: list[_Node]) -> None:
        """Play down the tree until a node has been added, or the game is over."""
        while not state.result():
            asks = state.asks()
            answers: dict[int, object] = {}
            for seat in sorted(asks, key=lambda seat: seat != observer):
                # Seats that choose together must not answer each other, so only one is in the tree.
                if answers:
                    answers[seat] = self.choose_in_playout(state, seat, asks[seat])
                else:
                    answers[seat] = self._select(seat, asks[seat], path)
            state.step(answers)
            self._steps += 3
            if not asks:  # What the observer saw the dealer do.
                seen = information_set(state.view(observer))
                path.append(path[-1].children.setdefault(seen, _Node(observer)))
            if not path[-1].visits:
                return

    def _select(self, seat: int, choices: Choices, path: list[_Node]) -> object:
        """An untried move if there is one, or else the one with the highest upper bound."""
        children = path[-1].children
        keys = [(seat, str(action)) for action in choices]
        nodes = [children.get(key) for key in keys]
        for node in filter(None, nodes):
            node.offers += 1
        if untried := [place for place, node in enumerate(nodes) if not node]:
            place = self.rng.choice(untried)
            children[keys[place]] = _Node(seat, offers=1)
        else:
            weight = self.exploration * (self._highest - self._lowest or 1)
            bounds = [
                node.total / node.visits + weight * math.sqrt(math.log(node.offers) / node.visits)
                for node in filter(None, nodes)
            ]
            place = bounds.index(max(bounds))
        path.append(children[keys[place]])
        return choices[place]

    def _play_out(self, state: State) -> Sequence[float]:
        choose, estimate = self.choose_in_playout, self.estimate
        for _ in range(_LONGEST_PLAYOUT):
            if (scores := estimate(state)) is not None:
                return [*map(float, team_scores(self.game, scores))] if self.game.teams else scores
            answers = {}
            for seat, choices in state.asks().items():
                answers[seat] = choose(state, seat, choices)
            state.step(answers)
            self._steps += len(answers) or 1
        raise RuntimeError(f"a playout has not ended after {_LONGEST_PLAYOUT:,} steps")

    def _score_after(self, state: State, seat: int, action: object) -> float:
        asks = state.asks().items()
        state.step({s: self.choose_in_playout(state, s, each) for s, each in asks} | {seat: action})
        return self._play_out(state)[seat]

    def _sample(self, view: ViewT) -> State:
        self._steps += _STEPS_A_SAMPLE
        return sample_state(self.game, view, self.rng)
