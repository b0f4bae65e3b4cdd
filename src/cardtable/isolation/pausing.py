"""Keeping a bot from computing on its opponents' time."""

import threading
import time
from contextlib import suppress

import psutil

from cardtable.isolation.limits import PROCESSES
from cardtable.isolation.usage import Family


class Pauser:
    """Suspends a bot's processes once it has waited `patience` seconds for its next turn.

    Suspending them after every move would take longer than a quick move does.
    """

    def __init__(self, family: Family, patience: float) -> None:
        self._family = family
        self._patience = max(patience, 0.002)
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._idle_since: float | None = None
        self._paused: list[psutil.Process] = []
        threading.Thread(target=self._watch, daemon=True).start()

    def begin_turn(self) -> None:
        with self._lock:
            self._idle_since = None
            while self._paused:
                with suppress(psutil.Error):
                    self._paused.pop().resume()

    def end_turn(self) -> None:
        self._idle_since = time.monotonic()

    def close(self) -> None:
        self._closed.set()
        self.begin_turn()

    def _watch(self) -> None:
        while not self._closed.wait(self._patience):
            with self._lock:
                if self._idle_since and time.monotonic() - self._idle_since >= self._patience:
                    self._idle_since = None
                    self._pause()

    def _pause(self) -> None:
        running = self._family.members()
        while running and len(self._paused) <= PROCESSES:
            for member in running:
                with suppress(psutil.Error):
                    member.suspend()
            self._paused += running
            # One of them may have started another meanwhile.
            running = [each for each in self._family.members(age=0) if each not in self._paused]
