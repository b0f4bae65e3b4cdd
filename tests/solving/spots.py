"""Spots to test with, and their values found the slow and plain way."""

import json
from functools import cache

import numpy as np

from cardtable.poker import Range, evaluate, solve_spot
from cardtable.poker.ranges.starting_hands import COMBINATIONS
from tests.support import CASES

CASES = json.loads((CASES / "spots.json").read_text())
KNOWN = {case["name"]: case for case in CASES["spots"]}
# Spades and clubs are alike here, until one of them comes.
SMALL = {
    "ranges": ["AA,JTs:0.5,54s", "KK:0.7,AQs,98s"],
    "board": "Qh9d3h3d",
    "pot": 30,
    "stack": 70,
    "bets": "50%; river: 100%",
    "raises": "all-in",
}


def arguments(name):
    return {key: KNOWN[name][key] for key in SMALL}


def known(name, **changes):
    return solve_spot(**arguments(name) | {"workers": 1} | changes)


def solve_small(**changes):
    return solve_spot(**SMALL | {"accuracy": 0.01, "workers": 1} | changes)


small = cache(solve_small)


def names(point):
    return [each.action for each in point.actions]


def frequencies(point):
    return {each.action: each.frequency for each in point.actions}


class Plainly:
    """Values by going through every pair of hands and every real card.

    `pay` takes a player, what each has put in and the player's share of the pot. `is_locked` takes
    a line, and says whether a best response must play there as the solution does.
    """

    def __init__(self, solution, pay, is_locked=lambda line: False):
        self.root, self.pay, self.is_locked = solution.cursor, cache(pay), is_locked
        board = set(solution.board)
        self.ranges = [
            {hand: w for hand, w in Range(each.range).items() if not board & {*hand}}
            for each in solution.players
        ]
        self.meets = np.array([[not {*a} & {*b} for b in self.ranges[1]] for a in self.ranges[0]])
        self.numbers = [[*map(COMBINATIONS.index, hands)] for hands in self.ranges]
        self.weights = [np.array([*each.values()]) for each in self.ranges]
        self.play, self.deal = cache(type(self.root).play), cache(type(self.root).deal)

    def value(self, player, best):
        values = self.values(self.root, player, self.weights[1 - player], best)
        return self.weights[player] @ values / (self.weights[0] @ self.meets @ self.weights[1])

    def values(self, point, player, reach, best):
        if point.position.ending == "deal":
            total, cards = 0, list(point.cards_alike)
            for card in cards:
                own, other = ([card not in h for h in self.ranges[p]] for p in (player, 1 - player))
                total += own * self.values(self.deal(point, card), player, reach * other, best)
            return total / (len(cards) - 4)
        if point.player is None:
            return self.payoffs(point, player) @ reach
        mixes = point.mix[:, self.numbers[point.player]]
        values = [
            self.values(self.play(point, n), player, reach * (point.player == player or mix), best)
            for n, mix in enumerate(mixes)
        ]
        if point.player != player:
            return sum(values)
        if best and not self.is_locked(point.line):
            return np.max(values, axis=0)
        return (mixes * values).sum(axis=0)

    def payoffs(self, point, player):
        paid = point.position.paid
        if paid[0] != paid[1]:
            halves = np.full(self.meets.shape, 2 * (paid[0] > paid[1]))
        else:
            first, second = (strengths(point.board, tuple(hands)) for hands in self.ranges)
            halves = np.sign(first[:, None] - second) + 1
        amounts = np.array([self.pay(player, min(paid), share) for share in (0, 0.5, 1)])
        won = self.meets * amounts[2 - halves if player else halves]
        return won.T if player else won


@cache
def strengths(board, hands):
    return np.array([0 if {*h} & {*board} else evaluate([*board, *h]) for h in hands])
