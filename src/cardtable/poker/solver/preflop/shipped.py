"""The solutions that come with cardtable, which `scripts/preflop_solutions.py` makes.

The file has only the lines that are often played. For each table it has their list as JSON, the
chances in halves of a percent, and each class's values in steps that grow with the pot.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from cardtable.poker.ranges.starting_hands import DATA
from cardtable.poker.solver.narrowing import RARE
from cardtable.poker.solver.preflop.betting import PreflopState
from cardtable.poker.solver.preflop.charts import Charts, Plays
from cardtable.poker.solver.preflop.classes import CLASSES, chances_of
from cardtable.poker.solver.preflop.table import BLIND, PreflopTable
from cardtable.support.kernels.arrays import Floats, Ints

FILE = DATA / "preflop-solutions.npz"
SEATS, STACKS, KINDS = (2, 6, 9), (10, 15, 20, 30, 50, 100, 200), ("plain", "ante", "rake")
ANTE, RAKE, RAKE_CAP = BLIND // 8, 0.05, 3 * BLIND

_MOST_LINES = 450


class _Index(msgspec.Struct):
    gains: list[float]
    lines: list[tuple[Plays, Plays, int]]  # Each with the plays after it, and the pot.


@cache
def shipped_tables() -> dict[str, PreflopTable]:
    """By name."""
    tables = {}
    for players, stack, kind in product(SEATS, STACKS, KINDS):
        table = PreflopTable.usual([stack * BLIND] * players, ANTE * (kind == "ante"))
        raked = msgspec.structs.replace(table, rake=RAKE, rake_cap=RAKE_CAP)
        tables[f"{players} {stack} {kind}"] = raked if kind == "rake" else table
    return tables


@cache
def shipped(name: str) -> Charts:
    with np.load(FILE) as file:
        index = msgspec.json.decode(file[f"{name} lines"].tobytes(), type=_Index)
        mixes, (high, low) = file[f"{name} mixes"], file[f"{name} evs"]
    rows, pots = {}, list[int]()
    for line, plays, pot in index.lines:
        rows[line] = plays, len(pots)
        pots += [pot] * len(plays)
    steps = (high.astype(np.int32) * 256 + low).cumsum(axis=1)
    evs = steps * _step(np.array(pots)[:, None])
    return Charts(index.gains, rows, mixes / np.float32(200), evs.astype(np.float32))


def packed(name: str, charts: Charts) -> Mapping[str, NDArray[Any]]:
    """What the file holds of one table."""
    root = PreflopState.at_start(shipped_tables()[name])
    every = _lines(charts, root, (), 1.0, np.ones((root.table.players, CLASSES)))
    kept = sorted(every, key=lambda each: (-each[0], len(each[1])))[:_MOST_LINES]
    lines, mixes, evs = [], [], []
    for _, line, pot in kept:
        chart = charts.at(line)
        assert chart
        lines.append((line, chart.plays, pot))
        mixes.append(np.rint(200 * chart.mix).astype(np.uint8))
        evs.append(np.rint(chart.evs / _step(np.array(pot))).astype(np.int32))
    index = msgspec.json.encode(_Index([round(gain, 5) for gain in charts.gains], lines))
    # Neighbours in a chart are alike, so their differences take less room.
    high, low = np.divmod(np.diff(np.vstack(evs), prepend=0) + 128, 256)
    return {
        f"{name} lines": np.frombuffer(index, np.uint8),
        f"{name} mixes": np.vstack(mixes),
        f"{name} evs": np.array([high, low - 128], np.int8),
    }


def _step(pots: Ints) -> Floats:
    """In big blinds: under 0.01 at the first decision, and under 0.1 against 100 all in."""
    return np.asarray(np.sqrt(pots / BLIND) / 130)


def _lines(
    charts: Charts, state: PreflopState, line: Plays, often: float, ranges: Floats
) -> Iterator[tuple[float, Plays, int]]:
    """Each with how often it is played, and its pot."""
    if chart := charts.at(line):
        yield often, line, state.pot
        chances = chances_of(ranges, state.player)
        for play, mix in zip(chart.plays, chart.mix, strict=True):
            if (share := mix @ chances) >= RARE:
                after = ranges.copy()
                after[state.player] *= mix
                yield from _lines(charts, state.after(play), (*line, play), often * share, after)
