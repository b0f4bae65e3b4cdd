"""Solving push or fold by discounted CFR (Brown and Sandholm, 2019).

Regrets of either sign count by the square of their iteration. Dropping those below zero, as is
usual, would turn the noise of the samples into play.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from cardtable.errors import InputError, quoted, real_number
from cardtable.poker.ranges.starting_hands import CHART
from cardtable.poker.solver.preflop.classes import CLASSES, SIZES
from cardtable.poker.solver.preflop.reading import DEEPEST, chips_in, read_stacks
from cardtable.poker.solver.preflop.table import BLIND, positions_of
from cardtable.poker.solver.push_fold.gains import ExactGains, Gains, PushFoldTurn, SampledGains
from cardtable.poker.solver.push_fold.payoffs import PushFoldTable
from cardtable.support.kernels.arrays import Floats
from cardtable.support.progress import Progress
from cardtable.support.workers import worker_count

_EXACT_ITERATIONS, _ITERATIONS = 1000, 120
_DEALS = 2_000_000  # While learning, and as many again for the gains that are shown.
_LEFT_OVER = 0.02  # A smaller chance is what remains of the first iterations.


@dataclass(frozen=True)
class PushingHand:
    """How often a class goes all in, and what that makes beside folding."""

    hand: str
    frequency: float
    gain: float


@dataclass(frozen=True)
class PushFoldDecision:
    """`all_in` are the seats that already are. `frequency` is how often the seat joins them."""

    seat: int
    position: str
    all_in: list[int]
    reached: float  # The share of all hands that come to it.
    frequency: float
    hands: list[PushingHand]


@dataclass(frozen=True)
class PushFold:
    """`gains` are what each seat could win by changing, and `exploitability` is the most of them.

    They are in big blinds a hand, or in prize money.
    """

    exploitability: float
    gains: list[float]
    decisions: list[PushFoldDecision]


@dataclass(frozen=True)
class PushFoldHand:
    hand: str
    push: float
    call: float
    push_gain: float
    call_gain: float


@dataclass(frozen=True)
class HeadsUpPushFold(PushFold):
    """`push` and `call` are shares of all hands. `value` is the small blind's, in big blinds."""

    push: float
    call: float
    value: float
    hands: list[PushFoldHand]


def push_or_fold(
    stack: float | None,
    stacks: Sequence[float],
    ante: float,
    prizes: Sequence[float],
    bounties: Sequence[float],
    workers: int | None,
    progress: Progress,
) -> PushFold:
    table = _read(stack, stacks, ante, prizes, bounties)
    solved = _solved(table, worker_count(workers), progress)
    if stacks or prizes or bounties:
        return solved
    small, big = solved.decisions
    pairs = list(zip(small.hands, big.hands, strict=True))
    sizes = SIZES / SIZES.sum()
    return HeadsUpPushFold(
        **vars(solved),
        push=small.frequency,
        call=float(sizes @ [hand.frequency for hand in big.hands]),
        value=float(sizes @ [hand.frequency * hand.gain for hand in small.hands] - table.posted[0]),
        hands=[PushFoldHand(a.hand, a.frequency, b.frequency, a.gain, b.gain) for a, b in pairs],
    )


def _read(
    stack: float | None,
    stacks: Sequence[float],
    ante: float,
    prizes: Sequence[float],
    bounties: Sequence[float],
) -> PushFoldTable:
    if real_number("the ante", ante) < 0:
        raise InputError(f"the ante cannot be below 0, as {ante:g} is")
    if stack is None and not stacks:
        raise InputError("give the stack for two players, or the stacks of the whole table")
    if stack is not None and not 1 + ante < real_number("the stack", stack) <= DEEPEST:
        raise InputError(
            f"the stack is in big blinds, more than the big blind and the ante and at most "
            f"{DEEPEST:,}: not {stack:g}"
        )
    seats = np.array(read_stacks(None if stacks else 2, stack, stacks), float)
    due = np.array([*[0] * (len(seats) - 2), BLIND // 2, BLIND]) + chips_in("the ante", ante)
    paid, heads = _amounts("prizes", prizes), _amounts("bounties", bounties)
    if any(first < second for first, second in pairwise(paid)):
        raise InputError("the prizes fall from first place down: write them like 50,30,20")
    if len(paid) and paid[0] == [*paid, *[0] * len(seats)][len(seats) - 1] and not heads.any():
        raise InputError("every place pays the same, so there is nothing to play for")
    if len(heads) not in (0, 1, len(seats)):
        raise InputError(f"give one bounty for all, or {len(seats)}: not {len(heads)}")
    heads = np.resize(heads, len(seats))
    return PushFoldTable(seats / BLIND, np.minimum(seats, due) / BLIND, paid[: len(seats)], heads)


def _amounts(name: str, given: Sequence[float]) -> Floats:
    if isinstance(given, str) or not isinstance(given, Sequence):
        raise InputError(f"the {name} are a list of numbers, not {quoted(given)}")
    amounts = np.array([real_number(f"each of the {name}", each) for each in given], float)
    if not ((amounts >= 0) & (amounts <= 1e12)).all():
        raise InputError(f"the {name} are amounts from 0 to a million million")
    return amounts


def _turns(table: PushFoldTable) -> list[PushFoldTurn]:
    """A seat has no decision if it has posted all that it has, or all that anyone can bet."""
    players, turns = len(table.stacks), []
    forced = sum(1 << seat for seat in range(players) if table.posted[seat] == table.stacks[seat])
    for seat in range(players):
        for all_in in range(1 << seat):
            rivals = [other for other in range(players) if other > seat or all_in >> other & 1]
            is_open = table.posted[seat] < min(
                table.stacks[seat], table.stacks[rivals].max(initial=0)
            )
            if is_open and not forced & ~all_in & (1 << seat) - 1:
                turns.append(PushFoldTurn(seat, all_in))
    return turns


def _solved(table: PushFoldTable, workers: int, progress: Progress) -> PushFold:
    players, turns = len(table.stacks), _turns(table)
    if not turns:
        raise InputError("nobody has a decision, since the blinds and antes put them all in")
    source = ExactGains(table, turns) if players == 2 else SampledGains(table, turns, workers)
    iterations = _EXACT_ITERATIONS if players == 2 else _ITERATIONS
    pushes, rows = np.ones(((1 << players) - 1, CLASSES)), [turn.row for turn in turns]
    regrets, mean = np.zeros((2, len(rows), CLASSES)), np.zeros((len(rows), CLASSES))
    pushes[rows] = 0.5
    for done in range(1, iterations + 1):
        own, gains = pushes[rows], source.of(pushes, 2 * _DEALS * done // iterations**2, done).gains
        mean += (own - mean) * (1 - (1 - 1 / done) ** 4)
        latest = np.array([-own * gains, (1 - own) * gains])
        regrets = regrets * (1 - 1 / done) ** 2 + latest
        wishes = np.maximum(regrets + latest * (players == 2), 0) + 1e-200
        pushes[rows] = wishes[1] / wishes.sum(axis=0)
        progress((done / iterations) ** 2 / 2)
    pushes[rows] = np.where(abs(mean - 0.5) > 0.5 - _LEFT_OVER, mean.round(), mean.round(4))
    return _result(table, turns, pushes[rows], source.of(pushes, _DEALS, 0))


def _result(
    table: PushFoldTable, turns: Sequence[PushFoldTurn], pushes: Floats, found: Gains
) -> PushFold:
    players, (gains, chances) = len(table.stacks), found
    missed = (chances * (np.maximum(gains, 0) - pushes * gains)).sum(axis=1)
    by_seat = np.bincount([turn.seat for turn in turns], missed, players)
    decisions = [
        PushFoldDecision(
            seat=seat,
            position=positions_of(players)[seat],
            all_in=[other for other in range(seat) if all_in >> other & 1],
            reached=float(chance.sum()),
            frequency=float(push @ chance / (chance.sum() or 1)),
            hands=[*map(PushingHand, CHART, push.tolist(), gain.tolist())],
        )
        for (seat, all_in), push, gain, chance in zip(turns, pushes, gains, chances, strict=True)
    ]
    return PushFold(float(by_seat.max()), by_seat.tolist(), decisions)
