"""Tournament chips as prize money, by the model of Malmuth and Harville.

A player wins with the chance of their share of the chips. Each lower place goes the same way
among those who are left.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.errors import InputError
from cardtable.support.seeds import derive, seed_or_secret
from cardtable.support.workers import runs

MOST_EXACT = 16
MOST_PLAYERS = 10_000

_PLACES_SAMPLED = 20_000_000  # In all trials together, which takes about a second.
_PLACES_AT_ONCE = 500_000


@dataclass(frozen=True)
class PrizeEquity:
    stack: float
    equity: float
    stderr: float


@dataclass(frozen=True)
class Icm:
    exact: bool
    trials: int | None
    seed: int | None
    players: list[PrizeEquity]


def icm(stacks: Sequence[float], prizes: Sequence[float], *, seed: int | None = None) -> Icm:
    """Players without chips share the last places."""
    if not 2 <= len(stacks) <= MOST_PLAYERS:
        raise InputError(f"give the stacks of 2 to {MOST_PLAYERS:,} players, not {len(stacks):,}")
    if not (live := [stack for stack in stacks if stack]):
        raise InputError("nobody has any chips")
    paid, last = prizes[: len(live)], prizes[len(live) : len(stacks)]
    if len(live) <= MOST_EXACT:
        trials, seed = None, None
        worth = {
            stack: (equity, 0.0) for stack, equity in zip(live, _exact(live, paid), strict=True)
        }
    else:
        trials, seed = _PLACES_SAMPLED // len(live), seed_or_secret(seed)
        worth = _sampled(live, paid, trials, seed)
    if len(live) < len(stacks):
        worth[0] = sum(last) / (len(stacks) - len(live)), 0.0
    return Icm(not trials, trials, seed, [PrizeEquity(stack, *worth[stack]) for stack in stacks])


def _exact(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """The order of those above does not matter to the next place, so only their set is kept."""
    equities = [0.0] * len(stacks)
    chances = {0: 1.0}  # That just these players, a bit for each, have taken the places so far.
    for prize in prizes:
        following: dict[int, float] = defaultdict(float)
        for placed, chance in chances.items():
            left = [player for player in range(len(stacks)) if not placed >> player & 1]
            per_chip = chance / sum([stacks[player] for player in left])
            for player in left:
                following[placed | 1 << player] += per_chip * stacks[player]
                equities[player] += per_chip * stacks[player] * prize
        chances = following
    return equities


def _sampled(
    stacks: Sequence[float], prizes: Sequence[float], trials: int, seed: int
) -> dict[float, tuple[float, float]]:
    """By stack, the equity and its standard error. Players with equal stacks are worth the same.

    Each player waits an exponential time at the rate of their stack. The order in which the
    waits end has just the chances of the model.
    """
    import numpy as np

    rng = np.random.default_rng(derive(seed, "icm"))
    sizes, kinds, counts = np.unique(stacks, return_inverse=True, return_counts=True)
    totals, squares = np.zeros(len(sizes)), np.zeros(len(sizes))
    for batch in runs(trials, _PLACES_AT_ONCE // len(stacks)):
        waits = rng.standard_exponential((len(batch), len(stacks))) / np.array(stacks)
        paid = kinds[waits.argsort(axis=1)[:, : len(prizes)]]
        cells = paid + len(sizes) * np.arange(len(batch))[:, None]
        won = np.bincount(cells.ravel(), np.tile(prizes, len(batch)), len(batch) * len(sizes))
        each = won.reshape(len(batch), -1) / counts
        totals += each.sum(axis=0)
        squares += np.square(each).sum(axis=0)
    means = totals / trials
    errors = np.sqrt(np.maximum(squares / trials - means**2, 0) / (trials - 1))
    return dict(zip(sizes.tolist(), zip(means.tolist(), errors.tolist(), strict=True), strict=True))
