"""What a pass does at one decision, for all hands. A lane is a hand.

Regrets are those of DCFR+ (Xu and others, "Minimizing Weighted Counterfactual Regret with
Optimistic Online Mirror Descent", 2024): none is kept below zero. One thing is added. A decision
hands up a value between those of its old mix and its new one, so that the decisions before it
answer what is about to be played.
"""

from typing import NamedTuple

from cardtable.poker.solver.traversal.layout import LockArrays
from cardtable.support.kernels.arrays import Singles
from cardtable.support.kernels.compiled import inlined
from cardtable.support.kernels.lanes import (
    LEAST,
    Lanes,
    Stored,
    at_hand,
    fetch_ahead,
    get,
    in_every_lane,
    is_less,
    is_packed,
    larger,
    load,
    put,
    store,
)

LEARN, FOLLOW, EXPLOIT = range(3)  # The player's regrets, its average strategy, or a best response.

_FAINTEST = 1e-15  # No reach is less, since processors are slow with the very smallest floats.
_SLIP = 1e-7  # So that the other player learns a reply even to what a lock never does.
_AHEAD = 48  # Blocks of lanes to ask memory for before they are needed.


class Pass(NamedTuple):
    """All but the first two are for learning."""

    player: int
    mode: int
    keep_regrets: float = 1.0
    keep_sums: float = 1.0
    foresight: float = 0.0  # The new mix's part in the value that a decision hands up.
    least_reach: float = 0.0  # In the sums, so that a hand has a strategy where it never comes.
    rounding: int = 0


class Fork(NamedTuple):
    """A decision on one board."""

    row: int  # Its own, in the array of reach or of values.
    first: int  # The row of its first action.
    actions: int
    chunks: int  # Blocks of hands.
    at: int  # Where its regrets and sums begin.


@inlined
def split_reach(
    fork: Fork, count: int, weights: Stored, sums: Stored, reach: Singles, how: Pass
) -> None:
    """Share the reach among the actions. With a constant `count`, the loops are unrolled."""
    held, at = at_hand(), fork.at
    keep, least = in_every_lane(how.keep_sums), in_every_lane(how.least_reach)
    for chunk in range(fork.chunks):
        share = _matched(weights, at, count, held)
        here = load(reach, (fork.row, chunk))
        onward = here * share
        for action in range(count):
            fetch_ahead(weights, at + action + _AHEAD)
            taken = larger(load(held, action) * onward, in_every_lane(_FAINTEST))
            store(reach, (fork.first + action, chunk), taken)
        if how.mode == LEARN:
            noted = (here + least) * share
            for action in range(count):
                fetch_ahead(sums, at + action + _AHEAD)
                total = get(sums, at + action) * keep + load(held, action) * noted
                put(sums, at + action, total, how.rounding)
        at += count


@inlined
def learn(fork: Fork, count: int, regrets: Stored, values: Singles, how: Pass) -> None:
    held, worth = at_hand(), at_hand()
    keep, foresight = in_every_lane(how.keep_regrets), in_every_lane(how.foresight)
    for chunk in range(fork.chunks - 1, -1, -1):
        at = fork.at + chunk * count
        total = mean = in_every_lane(-0.0)  # Adding this takes no instruction.
        for action in range(count):
            fetch_ahead(regrets, at + action - _AHEAD)
            regret, value = get(regrets, at + action), load(values, (fork.first + action, chunk))
            store(held, action, regret)
            store(worth, action, value)
            total, mean = total + regret, mean + regret * value
        mean = mean / total
        total = gain = in_every_lane(-0.0)
        for action in range(count):
            lead = load(worth, action) - mean
            regret = load(held, action) * keep + lead
            weight = larger(regret, in_every_lane(LEAST))
            # Whole floats keep their sign, for a caller that adds up regrets of its own.
            put(regrets, at + action, weight if is_packed(regrets) else regret, how.rounding)
            total, gain = total + weight, gain + weight * lead
        store(values, (fork.row, chunk), mean + foresight * gain / total)


@inlined
def add_up(fork: Fork, count: int, values: Singles) -> None:
    """The other player's decision, whose mix is in the values already."""
    for chunk in range(fork.chunks):
        total = load(values, (fork.first, chunk))
        for action in range(1, count):
            total = total + load(values, (fork.first + action, chunk))
        store(values, (fork.row, chunk), total)


@inlined
def take_best(fork: Fork, values: Singles) -> None:
    for chunk in range(fork.chunks):
        best = load(values, (fork.first, chunk))
        for action in range(1, fork.actions):
            best = larger(best, load(values, (fork.first + action, chunk)))
        store(values, (fork.row, chunk), best)


@inlined
def follow(fork: Fork, sums: Stored, values: Singles) -> None:
    held = at_hand()
    for chunk in range(fork.chunks):
        share = _matched(sums, fork.at + chunk * fork.actions, fork.actions, held)
        store(values, (fork.row, chunk), _weighted(fork, chunk, held, values) * share)


@inlined
def split_locked(
    fork: Fork,
    locks: LockArrays,
    lock: int,
    weights: Stored,
    sums: Stored,
    reach: Singles,
    how: Pass,
) -> None:
    """The sums keep only the free part of the mix."""
    held, least = at_hand(), in_every_lane(_SLIP if how.mode == LEARN else 0.0)
    for chunk in range(fork.chunks):
        at, rule = fork.at + chunk * fork.actions, lock + chunk * fork.actions
        share = _matched_if_free(weights, at, fork.actions, locks.left, rule, held)
        here = load(reach, (fork.row, chunk))
        for action in range(fork.actions):
            free = load(held, action) * share
            chance = load(locks.fixed, rule + action) + load(locks.left, rule + action) * free
            store(reach, (fork.first + action, chunk), here * larger(chance, least))
            if how.mode == LEARN:
                kept = get(sums, at + action) * in_every_lane(how.keep_sums)
                noted = (here + in_every_lane(how.least_reach)) * free
                put(sums, at + action, kept + noted, how.rounding)


@inlined
def value_locked(
    fork: Fork, locks: LockArrays, lock: int, weights: Stored, values: Singles, how: Pass
) -> None:
    """Learning and best responses move only what the lock leaves free."""
    held, zero = at_hand(), in_every_lane(0)
    for chunk in range(fork.chunks):
        at, rule = fork.at + chunk * fork.actions, lock + chunk * fork.actions
        share = _matched_if_free(weights, at, fork.actions, locks.left, rule, held)
        mean = _weighted(fork, chunk, held, values) * share
        fixed = left = gain = zero
        for action in range(fork.actions):
            value, own = load(values, (fork.first + action, chunk)), load(locks.left, rule + action)
            lead = (value - mean) * is_less(zero, own)
            fixed = fixed + load(locks.fixed, rule + action) * value
            left, gain = larger(left, own), larger(gain, lead)
            if how.mode == LEARN:
                kept = get(weights, at + action) * in_every_lane(how.keep_regrets)
                put(weights, at + action, larger(kept + lead, zero), how.rounding)
        free = mean + gain if how.mode == EXPLOIT else mean
        store(values, (fork.row, chunk), fixed + left * free)


@inlined
def _matched(weights: Stored, at: int, count: int, held: Singles) -> Lanes:
    """An action's chance is what this puts in `held`, times what it returns."""
    total = in_every_lane(-0.0)
    for action in range(count):
        weight = get(weights, at + action)
        store(held, action, weight)
        total = total + weight
    return in_every_lane(1) / total


@inlined
def _matched_if_free(
    weights: Stored, at: int, count: int, left: Singles, rule: int, held: Singles
) -> Lanes:
    """Likewise, among the free actions."""
    zero = total = in_every_lane(0)
    for action in range(count):
        weight = get(weights, at + action) * is_less(zero, load(left, rule + action))
        store(held, action, weight)
        total = total + weight
    return in_every_lane(1) / larger(total, in_every_lane(LEAST))


@inlined
def _weighted(fork: Fork, chunk: int, held: Singles, values: Singles) -> Lanes:
    total = in_every_lane(0)
    for action in range(fork.actions):
        total = total + load(held, action) * load(values, (fork.first + action, chunk))
    return total
