"""Saved solutions. The manual describes the format, which holds no code."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from cardtable.cards import CARDS
from cardtable.errors import InputError, printable
from cardtable.poker.odds.combos import COUNT, MASKS, RENAMED_CARDS
from cardtable.poker.odds.question import mask_of
from cardtable.poker.solver.solution.first_format import read_first_format
from cardtable.poker.solver.solution.solved import BoardFigures, SolvedBoard, SolvedSpot
from cardtable.poker.solver.spots.reading import check_saved, read_accuracy
from cardtable.poker.solver.spots.spot import Spot
from cardtable.poker.solver.traversal.cfr import BoardCards
from cardtable.poker.solver.tree.betting import BetState, Branch, next_starts
from cardtable.support.files.text import MEGABYTE, explained, replacing

FORMAT = 2

_HEADING, _TREE, _UNLOCKED = "solution.json", "tree.json", "unlocked/"
_SMALL = 20 * MEGABYTE
_BYTES_A_FIGURE = 6  # A value, and half as many chances.
_MOST_TEXT = 64 * MEGABYTE


class _Version(msgspec.Struct):
    format: int


class _Findings(msgspec.Struct):
    """Of one solving. `suits` are the renamings under which a board stands for others."""

    accuracy: float
    iterations: int
    exploitability: float
    streets: int
    suits: list[tuple[int, int, int, int]]


class _SavedHeading(_Version):
    spot: Spot
    solved: _Findings
    unlocked: _Findings | None = None


class _SavedNode(msgspec.Struct, array_like=True):
    kind: str
    total: int
    first: int
    count: int
    position: BetState


def write_solved(path: Path, solved: SolvedSpot, whole: bool) -> None:
    is_small = sum(map(solved.figures_on, range(solved.streets))) * _BYTES_A_FIGURE <= _SMALL
    found = _findings(solved, solved.streets if whole or is_small else solved.before_the_river)
    free = solved.unlocked
    unlocked = _findings(free, free.before_the_river) if free else None
    tree = [
        [_SavedNode(b.kind, b.total, b.children.start, len(b.children), b.position) for b in street]
        for street in solved.branches
    ]
    with (
        replacing(path) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        heading = _SavedHeading(FORMAT, solved.spot, found, unlocked)
        archive.writestr(_HEADING, msgspec.json.encode(heading))
        archive.writestr(_TREE, msgspec.json.encode(tree))
        _write_boards(archive, "", solved, found.streets)
        if free and unlocked:
            _write_boards(archive, _UNLOCKED, free, unlocked.streets)


def read_solved(path: Path, workers: int | None) -> SolvedSpot:
    """Only the heading and the tree. A board is read when it is asked for."""
    with _opened(path) as archive:
        text = _member(archive, _HEADING, _MOST_TEXT)
        version = msgspec.json.decode(text, type=_Version).format
        if version == 1:
            return read_first_format(archive, text, workers)
        if version != FORMAT:
            raise InputError(f"{path} has format {version}, which needs a newer cardtable")
        heading = msgspec.json.decode(text, type=_SavedHeading)
        with _as_damage():
            check_saved(heading.spot)
        branches = _read_tree(_member(archive, _TREE, _MOST_TEXT), heading.spot)
        file = _SavedFile(path.absolute(), archive.getinfo(_HEADING).CRC, branches)
        free = msgspec.structs.replace(heading.spot, locks=())
        unlocked = file.solved(_UNLOCKED, free, heading.unlocked) if heading.unlocked else None
        return file.solved("", heading.spot, heading.solved, unlocked)


@dataclass(frozen=True)
class _SavedFile:
    """It is opened for each board, so that nothing is left open."""

    path: Path
    checksum: int  # Of the heading, which tells if another solution has taken its place.
    branches: Sequence[Sequence[Branch]]

    def solved(
        self, folder: str, spot: Spot, found: _Findings, unlocked: SolvedSpot | None = None
    ) -> SolvedSpot:
        symmetries = [RENAMED_CARDS[:, :4].tolist().index(list(suits)) for suits in found.suits]
        if 0 not in symmetries or not 1 <= found.streets <= len(self.branches):
            raise ValueError("its boards are not those of its tree")
        with _as_damage():
            accuracy = read_accuracy(found.accuracy)
        return SolvedSpot(
            spot=spot,
            branches=self.branches,
            symmetries=symmetries,
            accuracy=accuracy,
            iterations=found.iterations,
            exploitability=found.exploitability,
            streets=found.streets,
            board=lambda cards: self._board(folder, spot, cards),
            unlocked=unlocked,
        )

    def _board(self, folder: str, spot: Spot, cards: BoardCards) -> SolvedBoard:
        nodes = len(self.branches[len(cards)])
        gone = mask_of([*spot.cards, *(CARDS[card] for card in cards)])
        with _opened(self.path) as archive:
            if self.checksum != archive.getinfo(_HEADING).CRC:
                raise InputError(f"{self.path} has changed since it was opened: open it again")
            most = 4 * nodes + COUNT * (2 + 8 * nodes)
            first, second = (
                _read_figures(_member(archive, _name(folder, cards, player), most), nodes)
                for player in range(2)
            )
            if any((MASKS[own.hands] & gone).any() for own in (first, second)):
                raise ValueError("a hand has a card of the board")
        return first, second


def _findings(solved: SolvedSpot, streets: int) -> _Findings:
    suits = [tuple(each) for each in RENAMED_CARDS[list(solved.symmetries), :4].tolist()]
    return _Findings(solved.accuracy, solved.iterations, solved.exploitability, streets, suits)


def _name(folder: str, cards: BoardCards, player: int) -> str:
    return "/".join([f"{folder}boards", *(str(CARDS[card]) for card in cards), str(player)])


def _write_boards(archive: zipfile.ZipFile, folder: str, solved: SolvedSpot, streets: int) -> None:
    for cards in solved.boards(streets):
        for player, own in enumerate(solved.board(cards)):
            floats = (each.astype("<f4").tobytes() for each in (own.gains, own.mixes, own.values))
            data = b"".join([*floats, own.hands.astype("<u2").tobytes()])
            archive.writestr(_name(folder, cards, player), data)


def _read_figures(data: bytes, nodes: int) -> BoardFigures:
    size, over = divmod(len(data) - 4 * nodes, 2 + 8 * nodes)
    if over or size < 0:
        raise ValueError("a board is incomplete")
    floats = np.frombuffer(data, "<f4", nodes * (1 + 2 * size))
    gains, (mixes, values) = floats[:nodes], floats[nodes:].reshape(2, nodes, size)
    hands = np.frombuffer(data[floats.nbytes :], "<u2")
    if not ((mixes >= 0) & (mixes < 1.001)).all() or not np.isfinite(gains).all():
        raise ValueError("a board has no strategy")
    return BoardFigures(hands, mixes, values, gains)


def _read_tree(text: bytes, spot: Spot) -> list[list[Branch]]:
    streets = [
        [Branch(n.position, n.kind, n.total, range(n.first, n.first + n.count)) for n in street]
        for street in msgspec.json.decode(text, type=list[list[_SavedNode]])
    ]
    starts = 1
    for street in streets:
        in_order = sorted(child for branch in street for child in branch.children)
        is_sound = all(
            branch.position.player in (0, 1)
            and min(branch.position.paid) >= 0
            and (branch.children.start > node if branch.children else branch.position.ending)
            for node, branch in enumerate(street)
        )
        if not is_sound or len(street) < starts or in_order != [*range(starts, len(street))]:
            raise ValueError("its tree does not hold together")
        starts = len(next_starts(street))
    if starts or len(streets) > 6 - len(spot.cards):
        raise ValueError("its tree does not end with the river")
    return streets


def _member(archive: zipfile.ZipFile, name: str, most: int) -> bytes:
    with archive.open(name) as file:
        if len(data := file.read(most + 1)) > most:
            raise ValueError(f"its {name} is too long")
    return data


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise ValueError(str(error)) from None


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with explained(path, "read"), zipfile.ZipFile(path) as archive:
            yield archive
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        ValueError,
        EOFError,
        RuntimeError,
    ) as error:
        reason = printable(str(error), 200)
        raise InputError(f"{path} is no saved solution, or is damaged: {reason}") from None
