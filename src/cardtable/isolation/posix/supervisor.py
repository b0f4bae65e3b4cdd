"""Starts a command under limits, and sees that nothing it starts outlives it or the arena.

Run as a script: supervisor.py LIFELINE MEMORY_BYTES FILE_BYTES COMMAND... The lifeline is a pipe
that the arena holds open, so it closes however the arena ends. It imports little, to start quickly.
"""

import _thread
import os
import resource
import sys

SIGKILL, PR_SET_CHILD_SUBREAPER = 9, 36


def adopt_orphans() -> None:
    import ctypes

    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def kill(pid: int) -> None:
    try:  # noqa: SIM105
        os.kill(pid, SIGKILL)
    except OSError:
        pass


def kill_orphans() -> None:
    """Each death hands us that process's children, so go on until there are none."""
    while True:
        try:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
        except ChildProcessError:
            return
        for name in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
            try:
                with open(f"/proc/{name}/stat", "rb") as stat:  # noqa: PTH123
                    if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                        kill(int(name))
            except (OSError, IndexError):
                continue


def limit(kind: int, size: int, name: str, lowers: bool = True) -> None:
    """A bot that got less than it is promised would fail through no fault of its own."""
    most = resource.getrlimit(kind)[1]
    if most != resource.RLIM_INFINITY and most < size:
        sys.exit(f"{name} allows {most >> 20} MB, and a bot needs {size >> 20} MB")
    resource.setrlimit(kind, (size, size) if lowers else (most, most))


def set_limits(memory: int, file_size: int) -> None:
    if sys.platform == "linux":
        limit(resource.RLIMIT_DATA, memory, "ulimit -d")
        limit(resource.RLIMIT_AS, memory, "ulimit -v", lowers=False)
    limit(resource.RLIMIT_FSIZE, file_size, "ulimit -f")
    if resource.getrlimit(resource.RLIMIT_CPU)[1] != resource.RLIM_INFINITY:
        sys.exit("ulimit -t would end a bot that is within its time")
    resource.setrlimit(resource.RLIMIT_CPU, (resource.RLIM_INFINITY,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def exit_status(ending: int) -> int:
    """As a shell gives it."""
    status = os.waitstatus_to_exitcode(ending)
    return status if status >= 0 else 128 - status


def main(lifeline: int, memory: int, file_size: int, command: list[str]) -> int:
    os.set_inheritable(lifeline, False)
    if sys.platform == "linux":
        adopt_orphans()
    set_limits(memory, file_size)
    try:
        child = os.posix_spawnp(command[0], command, os.environ, setpgroup=0)
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr)
        return 127
    os.close(0)
    os.close(1)

    def watch() -> None:
        os.read(lifeline, 1)
        kill(-child)
        kill(child)

    _thread.start_new_thread(watch, ())
    while (ended := os.wait())[0] != child:
        pass
    kill(-child)
    if sys.platform == "linux":
        kill_orphans()
    return exit_status(ended[1])


if __name__ == "__main__":
    os._exit(main(int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:]))
