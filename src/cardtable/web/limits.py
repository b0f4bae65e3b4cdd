"""How much one server takes on, and how it says no."""

import time
from dataclasses import dataclass

from cardtable.errors import CardtableError

MOST_CHAIRS = 10
LONGEST_NAME = 20
LONGEST_CHAT = 200
CHAT_KEPT = 100
MESSAGE_BYTES = 4096

FAILED = "The server failed at this table. Its terminal says why."


class RefusedError(CardtableError):
    """A request that is turned down, with a reason for the visitor and an HTTP status.

    `field` names the part of a form that is at fault, and `spellings` are texts to offer for it.
    """

    def __init__(
        self,
        message: str,
        status: int = 400,
        field: str | None = None,
        spellings: tuple[str, ...] = (),
    ) -> None:
        super().__init__(message)
        self.status = status
        self.field = field
        self.spellings = spellings


@dataclass(frozen=True)
class ServerLimits:
    """Those for an address do not hold for this machine's own, which may be a proxy."""

    stored_tables: int = 10_000
    open_tables: int = 1000
    tables_an_hour: int = 60  # From one address.
    connections: int = 2000
    connections_an_address: int = 100
    connections_a_seat: int = 5
    spectators: int = 30  # At one table.
    messages_a_second: float = 20
    message_burst: int = 100
    chats_a_second: float = 0.5  # From one person.
    chat_burst: int = 5
    unsent_messages: int = 200
    entries: int = 100_000  # In one table's journal.
    hello_seconds: float = 10
    idle_seconds: float = 60
    keep_days: float = 30


class Allowance:
    """A token bucket: `burst` at once, and `rate` a second in the long run."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate = rate
        self._burst = burst
        self._left = float(burst)
        self._counted_at = time.monotonic()

    def take(self) -> bool:
        self._refill()
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def is_full(self) -> bool:
        self._refill()
        return self._left == self._burst

    def _refill(self) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
