"""What /proc tells of a process."""

import shutil
from pathlib import Path

SCRATCH_FOLDERS = ("/tmp", "/dev/shm")


def is_ready(pid: int) -> bool:
    """Is one of its threads running, or waiting for a processor or a disk?"""
    threads = Path(f"/proc/{pid}/task").glob("*/stat")
    return any(stat.read_bytes().rpartition(b") ")[2][:1] in (b"R", b"D") for stat in threads)


def scratch_bytes(pid: int) -> int:
    """What the fuller of a sandboxed process's own temporary folders holds."""
    theirs = {Path(f"/proc/{pid}/root{folder}"): Path(folder) for folder in SCRATCH_FOLDERS}
    own = [seen for seen, ours in theirs.items() if seen.stat().st_dev != ours.stat().st_dev]
    return max((shutil.disk_usage(folder).used for folder in own), default=0)
