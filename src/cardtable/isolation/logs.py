"""What a bot printed, within bounds."""

from cardtable.errors import printable


class Log:
    """Keeps the beginning and the end, which is where a crash is."""

    def __init__(self, limit: int) -> None:
        self._half = limit // 2
        self._head = self._tail = b""
        self._size = 0

    def add(self, data: bytes) -> None:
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
