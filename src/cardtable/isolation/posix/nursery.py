"""On Linux, starts Python bots in a fifth of the time, by forking a loaded interpreter.

It runs as a program of its own, which never sees a bot's code, a seed or a deal. For each bot it
forks a supervisor. That has bubblewrap make a new sandbox round `cat`, steps inside, gives up every
privilege, and forks the bot's process there. So no two starts share anything but what was loaded.

Its own view of the files is read-only, since a bot can reach its interpreter as /proc/self/exe.
"""

import ctypes
import gc
import json
import os
import select
import signal
import socket
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from cardtable.isolation import host_process
from cardtable.isolation.posix import supervisor

_GAMES = "poker.family", "ship.game", "small_poker.game", "spades.game", "tricks.game"
_NAMESPACES = {
    "user": 0x10000000,
    "mnt": 0x20000,
    "pid": 0x20000000,
    "net": 0x40000000,
    "ipc": 0x8000000,
    "uts": 0x4000000,
    "cgroup": 0x2000000,
}
_PR_CAPBSET_DROP, _PR_SET_NO_NEW_PRIVS, _PR_SET_DUMPABLE = 24, 38, 4
_CAPABILITIES_VERSION = 0x20080522
_libc = ctypes.CDLL(None, use_errno=True)


def main() -> None:
    """Each request comes with a bot's three pipes, and a line to the arena."""
    for game in _GAMES:
        import_module(f"cardtable.games.{game}")
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Nobody waits for the supervisors.
    gc.freeze()  # Or each bot would go through all those objects, and so copy their memory.
    requests = socket.socket(fileno=0)
    while (request := socket.recv_fds(requests, 2**20, 4))[0]:
        if not os.fork():
            requests.detach()
            _supervise(request[1][:3], request[1][3], **json.loads(request[0]))
        for descriptor in request[1]:
            os.close(descriptor)


def _supervise(pipes: list[int], line: int, wrapping: list[str], sizes: list[int]) -> NoReturn:
    """The arena is told our process's number, and at the end the bot's exit status."""
    status = 1
    try:
        for target, pipe in enumerate(pipes):
            os.dup2(pipe, target)
            os.close(pipe)
        os.set_inheritable(line, False)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.write(line, b"%d\n" % os.getpid())
        supervisor.set_limits(*sizes)
        bubblewrap = _enter_new_sandbox(wrapping)
        if not (bot := os.fork()):
            _run_bot()
        os.close(0)
        os.close(1)
        select.select([line, os.pidfd_open(bot)], [], [])
        supervisor.kill(bot)
        status = supervisor.exit_status(os.waitpid(bot, 0)[1])
        supervisor.kill(bubblewrap)  # The whole sandbox goes with it.
        os.waitpid(bubblewrap, 0)
    except BaseException as error:
        print(error, file=sys.stderr)
    finally:
        try:
            os.write(line, b"%d\n" % status)
        finally:
            os._exit(0)


def _enter_new_sandbox(wrapping: list[str]) -> int:
    """Returns the number of bubblewrap's process."""
    (far_in, to_cat), (from_cat, far_out), (info, far_info) = os.pipe(), os.pipe(), os.pipe()
    os.set_inheritable(far_info, True)
    command = [wrapping[0], "--info-fd", str(far_info), *wrapping[1:], "/bin/cat"]
    pipes = [(os.POSIX_SPAWN_DUP2, far_in, 0), (os.POSIX_SPAWN_DUP2, far_out, 1)]
    bubblewrap = os.posix_spawn(command[0], command, {}, file_actions=pipes)
    for end in far_in, far_out, far_info:
        os.close(end)
    os.write(to_cat, b".")
    if not os.read(from_cat, 1):  # Once `cat` echoes, its sandbox is whole.
        sys.exit("bubblewrap made no sandbox")
    with os.fdopen(info, "rb") as told:
        inside = json.load(told)["child-pid"]

    def is_own(name: str) -> bool:
        return not Path(f"/proc/{inside}/ns/{name}").samefile(f"/proc/self/ns/{name}")

    _check(_libc.setns(os.pidfd_open(inside), sum(f for n, f in _NAMESPACES.items() if is_own(n))))
    capability = 0
    while _libc.prctl(_PR_CAPBSET_DROP, capability, 0, 0, 0) == 0:
        capability += 1
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
    _check(_libc.capset(header, none))
    _check(_libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
    _check(_libc.prctl(_PR_SET_DUMPABLE, 1, 0, 0, 0))  # So that the arena can watch the bot.
    return bubblewrap


def _run_bot() -> NoReturn:
    try:
        os.closerange(3, 2**16)
        os.setsid()
        os.chdir("/bot")
        host_process.main()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _check(result: int) -> None:
    if result:
        raise OSError(
            ctypes.get_errno(), f"cannot enter the sandbox: {os.strerror(ctypes.get_errno())}"
        )


if __name__ == "__main__":
    main()
