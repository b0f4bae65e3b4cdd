"""Saved solutions. `docs/poker/solving.md` describes the format, which holds no code."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from cardtable.cards import parse_cards
from cardtable.errors import InputError, printable
from cardtable.poker.odds.combos import COUNT, MASKS
from cardtable.poker.odds.question import mask_of
from cardtable.poker.solver.cfr import Solver
from cardtable.poker.solver.spot import SolvedSpot, Spot, solver_that_fits
from cardtable.support.files.text import MEGABYTE, explained, replacing
from cardtable.support.kernels.arrays import Ints, Singles
from cardtable.support.kernels.lanes import LANES, blocks_for

FORMAT = 1

_HEADING, _STRATEGY = "solution.json", "strategy"


class _Version(msgspec.Struct):
    format: int


class _Heading(_Version):
    spot: Spot
    iterations: int
    exploitability: float


def write_solved(path: Path, solved: SolvedSpot) -> None:
    heading = _Heading(FORMAT, solved.spot, solved.solver.iterations, solved.exploitability)
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(_HEADING, msgspec.json.encode(heading), zipfile.ZIP_DEFLATED)
        with archive.open(_STRATEGY, "w", force_zip64=True) as file:
            for sums, order in _in_order(solved.solver):
                file.write(sums[order].astype("<f4").tobytes())


def read_solved(path: Path, workers: int | None) -> SolvedSpot:
    try:
        with explained(path, "read"), zipfile.ZipFile(path) as archive:
            with archive.open(_HEADING) as file:
                heading = _read_heading(file.read(4 * MEGABYTE), path)
            solver = solver_that_fits(heading.spot, workers)
            solver.iterations = heading.iterations
            with archive.open(_STRATEGY) as file:
                for sums, order in _in_order(solver):
                    read = np.frombuffer(file.read(4 * len(order)), "<f4")
                    if len(read) < len(order) or not ((read >= 0) & (read < 1e9)).all():
                        raise zipfile.BadZipFile("its strategy is incomplete")
                    sums[order] = read
                if file.read(1):
                    raise zipfile.BadZipFile("its strategy is too long")
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError) as error:
        reason = printable(str(error), 200)
        raise InputError(f"{path} is no saved solution, or is damaged: {reason}") from None
    return SolvedSpot(heading.spot, solver, heading.exploitability)


def _read_heading(text: bytes, path: Path) -> _Heading:
    if (version := msgspec.json.decode(text, type=_Version).format) != FORMAT:
        raise InputError(f"{path} has format {version}, which needs a newer cardtable")
    heading = msgspec.json.decode(text, type=_Heading)
    weights, blocked = (
        np.array(heading.spot.weights),
        MASKS & mask_of(parse_cards(heading.spot.board)),
    )
    if weights.shape != (2, COUNT) or not ((weights >= 0) & (weights <= (blocked == 0))).all():
        raise ValueError("its weights are no ranges")
    heading.spot.check()
    return heading


def _in_order(solver: Solver) -> Iterator[tuple[Singles, Ints]]:
    """The sums of each board and player, with their order in a file: by action, then by hand."""
    for street in solver.streets:
        sums = street.sums.reshape(-1)
        for player in range(2):
            own = street.tree.decisions[street.tree.decisions["player"] == player]
            first, count = (np.repeat(own[key], own["count"])[:, None] for key in ("row", "count"))
            action = np.arange(len(first))[:, None] - first
            for board, size in enumerate(street.boards.sizes[:, player].tolist()):
                places = np.argsort(street.boards.combinations[board, player, :size])
                blocks = first * np.int64(blocks_for(size)) + places // LANES * count + action
                order = (street.start[board, player] + blocks) * LANES + places % LANES
                yield sums, order.reshape(-1)
