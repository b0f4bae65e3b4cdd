"""Windows has no signal to send to a process, so a named event takes its place."""

import os
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import TYPE_CHECKING

if sys.platform == "win32" or TYPE_CHECKING:
    import win32event


def on_interrupt(handle: Callable[[FrameType | None], None]) -> None:
    """When this process is interrupted, show the frame that the calling thread is in."""
    event, caller = _event(os.getpid()), threading.get_ident()

    def listen() -> None:
        win32event.WaitForSingleObject(event, win32event.INFINITE)
        handle(sys._current_frames().get(caller))

    threading.Thread(target=listen, daemon=True).start()


def interrupt(pid: int) -> None:
    win32event.SetEvent(_event(pid))


def _event(pid: int) -> object:
    """Whoever asks first creates it."""
    return win32event.CreateEvent(None, False, False, f"cardtable-interrupt-{pid}")
