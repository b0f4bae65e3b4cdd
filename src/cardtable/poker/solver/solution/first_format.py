"""Solutions of format 1, which have every strategy, but neither their values nor their tree.

The tree is built again, so a spot without the later settings must keep its order of branches.
"""

import zipfile

import msgspec
import numpy as np

from cardtable.errors import InputError
from cardtable.poker.solver.solution.attempt import solver_that_fits
from cardtable.poker.solver.solution.solved import SolvedSpot, solved_by
from cardtable.poker.solver.spots.reading import BEST_ACCURACY, check_saved
from cardtable.poker.solver.spots.spot import Spot
from cardtable.poker.solver.spots.terms import USUAL_ACCURACY


class _FirstHeading(msgspec.Struct):
    spot: Spot
    iterations: int
    exploitability: float


def read_first_format(archive: zipfile.ZipFile, text: bytes, workers: int | None) -> SolvedSpot:
    """Its floats lie by street, player, board, decision, action and then combination."""
    heading = msgspec.json.decode(text, type=_FirstHeading)
    try:
        check_saved(heading.spot)
    except InputError as error:
        raise ValueError(str(error)) from None
    solver = solver_that_fits(heading.spot, BEST_ACCURACY, workers)
    solver.iterations = heading.iterations
    with archive.open("strategy") as file:
        for branches, dealing in zip(solver.branches, solver.dealings, strict=True):
            for player in range(2):
                nodes = sorted(
                    (branch.children.start, len(branch.children), node)
                    for node, branch in enumerate(branches)
                    if branch.children and branch.position.player == player
                )
                for board in dealing.cards:
                    cards = board[len(solver.board) :]
                    order = solver.hands(cards, player).argsort().argsort()
                    for _, count, node in nodes:
                        sums = np.frombuffer(file.read(4 * count * len(order)), "<f4")
                        if len(sums) < count * len(order) or not ((sums >= 0) & (sums < 1e9)).all():
                            raise ValueError("its strategy is incomplete")
                        solver.adopt(cards, node, sums.reshape(count, len(order))[:, order])
        if file.read(1):
            raise ValueError("its strategy is too long")
    accuracy = min(max(heading.exploitability, BEST_ACCURACY), USUAL_ACCURACY)
    return solved_by(solver, heading.spot, accuracy, heading.exploitability)
