"""A job object: it holds a process and its descendants, and kills them when its handle closes.

Only the arena has the handle, so that happens however the arena ends.
"""

import sys
from typing import TYPE_CHECKING

from cardtable.isolation.limits import PROCESSES

if sys.platform == "win32" or TYPE_CHECKING:
    import pywintypes
    import win32api
    import win32con
    import win32job


class Job:
    def __init__(self, memory_bytes: int) -> None:
        self._handle = win32job.CreateJobObject(None, "")
        kind = win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(self._handle, kind)
        limits["JobMemoryLimit"] = memory_bytes
        # One too many, so that the arena sees the excess and can name it.
        limits["BasicLimitInformation"]["ActiveProcessLimit"] = PROCESSES + 1
        limits["BasicLimitInformation"]["LimitFlags"] = (
            win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION  # With no dialog to click.
            | win32job.JOB_OBJECT_LIMIT_JOB_MEMORY
            | win32job.JOB_OBJECT_LIMIT_ACTIVE_PROCESS
        )
        win32job.SetInformationJobObject(self._handle, kind, limits)

    def add(self, pid: int) -> None:
        rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
        try:
            process = win32api.OpenProcess(rights, False, pid)
            win32job.AssignProcessToJobObject(self._handle, process)
        except pywintypes.error as error:
            raise OSError(None, error.strerror) from None

    def pids(self) -> tuple[int, ...]:
        kind = win32job.JobObjectBasicProcessIdList
        return tuple(win32job.QueryInformationJobObject(self._handle, kind))

    def kill(self) -> None:
        win32job.TerminateJobObject(self._handle, 1)

    def close(self) -> None:
        self._handle.Close()
