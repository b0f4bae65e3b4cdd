"""A temporary folder that goes even if this process is killed."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

# Its input closes however we end. It tries again, since programs in the folder take time to die.
_SWEEP = """
import os, sys
sys.stdin.buffer.read()
for _ in range(100):
    if not os.path.exists(sys.argv[1]):
        break
    import shutil, time
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    time.sleep(0.1)
"""


@contextmanager
def temporary_folder() -> Iterator[Path]:
    folder = tempfile.TemporaryDirectory(prefix="cardtable-", ignore_cleanup_errors=True)
    with ExitStack() as afterwards, folder:
        sweeper = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _SWEEP, folder.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Away from our terminal, whose closing would end it too.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        afterwards.enter_context(sweeper)
        yield Path(folder.name).absolute()
