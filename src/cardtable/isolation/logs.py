"""What a bot printed, within bounds."""

import re
from collections.abc import Sequence

from cardtable.engine.referee import Referee
from cardtable.errors import printable


class Log:
    """Keeps the beginning and the end, which is where a crash is."""

    def __init__(self, limit: int) -> None:
        self._half = limit // 2
        self._head = self._tail = b""
        self._size = 0
        self._following: tuple[Referee, int] | None = None
        self._heading = b""

    def follow(self, referee: Referee, game: int) -> None:
        """Head what comes next with its move, and with the game's place in its block, from 0."""
        self._following = referee, game

    def add(self, data: bytes) -> None:
        if self._following and data:
            referee, game = self._following
            heading = b"[game #%d, move %d]\n" % (game, len(referee.actions) + 1)
            if heading != self._heading:
                is_mid_line = (self._tail or self._head or b"\n")[-1:] != b"\n"
                self._heading, data = heading, (b"\n" if is_mid_line else b"") + heading + data
        self._size += len(data)
        room = self._half - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-self._half :]

    def text(self) -> str:
        """Safe to show in a terminal."""
        left_out = self._size - len(self._head) - len(self._tail)
        gap = f"\n[{left_out:,} bytes left out]\n".encode() if left_out else b""
        text = (self._head + gap + self._tail).decode(errors="replace").replace("\r\n", "\n")
        return "\n".join(printable(line.expandtabs()) for line in text.split("\n"))


def numbered(log: str, games: Sequence[int]) -> str:
    """A block's log, with the numbers that its games have in the whole run."""
    numbers = {str(place): number for place, number in enumerate(games)}
    return re.sub(r"(?m)^\[game #(\d+),", lambda found: f"[game {numbers.get(found[1], '?')},", log)
