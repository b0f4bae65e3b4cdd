"""Games that wait for a review. The biggest pots come first, and they wait on disk."""

import tempfile
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from cardtable.catalog.games import game_of
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.events import PotWon


class Queued(NamedTuple):
    number: int  # In the order of arriving.
    file: str
    place: str
    record: Record


class ReviewQueue:
    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(2**24)  # noqa: SIM115
        self._waiting: list[tuple[float, int]] = []

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, file: str, place: str, record: Record) -> None:
        self._waiting.append((-_pot_of(record), self._file.tell()))
        name = file.encode(errors="surrogateescape")
        self._file.write(msgspec.json.encode((len(self) - 1, name, place, record)) + b"\n")

    def __iter__(self) -> Iterator[Queued]:
        with self._file:
            for _, start in sorted(self._waiting):
                self._file.seek(start)
                line, kind = self._file.readline(), tuple[int, bytes, str, Record]
                number, name, place, record = msgspec.json.decode(line, type=kind)
                yield Queued(number, name.decode(errors="surrogateescape"), place, record)


def _pot_of(record: Record) -> float:
    """In big blinds."""
    if not isinstance(game := game_of(record), Poker):
        return 0.0
    replay = Replay(game, record)
    for _ in replay:
        pass
    won = sum(sum(event.shares) for event in replay.events if isinstance(event, PotWon))
    return won / (game.stakes.big_blind or game.stakes.min_bet)
