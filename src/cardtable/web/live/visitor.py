"""One open WebSocket. It has a queue of its own, so that nobody waits for a slow one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from fastapi import WebSocket
from msgspec import Struct

from cardtable.web import messages
from cardtable.web.limits import RefusedError

REFUSED, TRY_AGAIN = 1008, 1013  # Close codes. A page comes back by itself only after the second.


class Visitor:
    def __init__(self, socket: WebSocket, most_unsent: int) -> None:
        self.key = ""
        self.watching: int | None = None  # A table of a tournament.
        self.has_log = False
        self._socket = socket
        self._most_unsent = most_unsent
        self._unsent: asyncio.Queue[str | int] = asyncio.Queue()
        self._hinting: asyncio.Task[None] | None = None
        self.is_dismissed = False

    def send(self, message: Struct) -> None:
        if self._unsent.qsize() >= self._most_unsent:
            self.dismiss("Your connection has fallen too far behind.", TRY_AGAIN)
        elif not self.is_dismissed:
            self._unsent.put_nowait(messages.encode(message).decode())

    def dismiss(self, reason: str, code: int = REFUSED) -> None:
        """Say why, and close the connection."""
        if not self.is_dismissed:
            self.is_dismissed = True
            self._unsent.put_nowait(messages.encode(messages.Refusal(reason)).decode())
            self._unsent.put_nowait(code)

    async def deliver(self) -> None:
        """Send what is queued, until the connection is to close."""
        while isinstance(item := await self._unsent.get(), str):
            await self._socket.send_text(item)
        await self._socket.close(item)

    def await_hint(self, think: Callable[[], Awaitable[Struct]]) -> None:
        """One hint at a time, while the visitor stays free to move."""
        if self._hinting and not self._hinting.done():
            raise RefusedError("The last hint is still being worked out.")
        self._hinting = asyncio.create_task(self._send_hint(think))

    async def _send_hint(self, think: Callable[[], Awaitable[Struct]]) -> None:
        try:
            self.send(await think())
        except Exception:
            logging.getLogger("cardtable").exception("The expert failed to give a hint")
            self.send(messages.Refusal("The expert has no hint for this."))
