"""Noticing which files of a site's folder have changed."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardtable.errors import InputError
from cardtable.records.finding import likely_files, may_hold_games

QUIET_SECONDS = 30  # After these, a hand that is still cut short is a problem.


class Changes:
    """Sizes and times are polled, since events are lost on network drives and under Wine."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._seen: dict[Path, tuple[int, int]] = {}
        self._unsettled: dict[Path, float] = {}  # Since when.

    def changed(self) -> list[Path]:
        changed: list[Path] = []
        for path in self._paths:
            with suppress(InputError):  # The site may be moving its folders.
                changed += filter(self._has_changed, likely_files(path))
        return [file for file in changed if file in self._paths or may_hold_games(file)]

    def hold_back(self, files: Sequence[Path], unsettled: Sequence[str]) -> None:
        """Of these files, those named may be in the middle of a hand."""
        for file in files:
            self._unsettled.pop(file, None)
            if any(Path(name).is_relative_to(file) for name in unsettled):
                age = max(0, time.time() - self._seen[file][1] / 1e9)
                self._unsettled[file] = time.monotonic() - age

    def settled(self) -> list[Path]:
        now = time.monotonic()
        quiet = [file for file, since in self._unsettled.items() if now - since >= QUIET_SECONDS]
        for file in quiet:
            del self._unsettled[file]
        return [file for file in quiet if file.exists()]

    def _has_changed(self, file: Path) -> bool:
        try:
            status = file.stat()
        except OSError:
            return False
        before, self._seen[file] = self._seen.get(file), (status.st_size, status.st_mtime_ns)
        return before != self._seen[file] and status.st_size > 0
