"""Being told to stop by `kill`, a service manager or a closed terminal."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_STOPS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def closing_before_termination() -> Iterator[None]:
    """Such a signal unwinds the block as Ctrl-C does, and only then ends the process."""
    received: list[int] = []

    def unwind(number: int, frame: FrameType | None) -> None:
        received.append(number)
        interrupt = signal.getsignal(signal.SIGINT)  # It may be holding Ctrl-C back for a moment.
        (interrupt if callable(interrupt) else signal.default_int_handler)(number, frame)

    is_main = threading.current_thread() is threading.main_thread()
    # A signal that is ignored, as under nohup, stays so.
    stops = [each for each in _STOPS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for each in stops:
        signal.signal(each, unwind)
    try:
        yield
    finally:
        for each in stops:
            signal.signal(each, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
