"""What the commands that run people's bots have in common."""

import functools
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import click

from cardtable.arena.playing.arena import Arena
from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, progress_bar
from cardtable.cli.common.signals import closing_before_termination
from cardtable.isolation.limits import MOVE_TIME, SANDBOXES, BotLimits
from cardtable.support.crashes import bot_traceback
from cardtable.support.words import counted

LOG_LINES = 30

_LIMIT_FLAGS = [
    click.option(
        "--move-time",
        type=flags.MEASURE,
        metavar="SECONDS",
        help=f"For each move; by default {MOVE_TIME:g}, unless there is a --match-time.",
    ),
    click.option(
        "--match-time",
        type=flags.MEASURE,
        metavar="SECONDS",
        help="For all of a bot's moves in a block.",
    ),
    click.option(
        "--start-time",
        type=flags.MEASURE,
        default=BotLimits.start_time,
        metavar="SECONDS",
        show_default=True,
        help="For a bot to start, and for its build.",
    ),
    click.option(
        "--memory",
        type=flags.WHOLE,
        default=BotLimits.memory,
        metavar="MB",
        show_default=True,
        help="For each bot.",
    ),
    click.option(
        "--sandbox",
        type=click.Choice(SANDBOXES),
        default=BotLimits.sandbox,
        show_default=True,
        help="Shut bots off from files and the network. auto takes bubblewrap, or else portable.",
    ),
    click.option(
        "--in-process",
        is_flag=True,
        help="Run Python bots without limits or a sandbox: for code that you trust.",
    ),
]
SHARING_OUT = [
    flags.workers_flag,
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
]
BLOCK = [
    click.option(
        "--block",
        type=flags.COUNT,
        default=BotLimits.block,
        show_default=True,
        help="The deals that a bot lives through.",
    )
]
OWN_BOTS = [
    click.option("--env", multiple=True, metavar="NAME", help="Pass this variable on to bots."),
    click.option("--network", is_flag=True, help="Let bots make connections."),
]


@dataclass(frozen=True)
class Hosting:
    limits: BotLimits
    workers: int | None
    scheduler: str | None

    @contextmanager
    def arena(self, *hidden: Path | None) -> Iterator[Arena]:
        """Meanwhile, what a bot in this process prints goes to standard error."""
        limits = replace(self.limits, hidden=tuple(path.absolute() for path in hidden if path))
        keyboard = sys.stdin
        if not (limits.in_process and keyboard.isatty()):  # There, its author may want a debugger.
            sys.stdin = io.StringIO()
        try:
            with (
                closing_before_termination(),
                redirect_stdout(sys.stderr),
                Arena(limits, self.workers, self.scheduler, progress_bar) as arena,
            ):
                yield arena
        except KeyboardInterrupt as stop:
            if limits.in_process and "File" in (place := bot_traceback(stop)):
                notice(f"A bot was here:\n{last_lines(place)}")
            raise
        finally:
            sys.stdin = keyboard


def hosting_flags(*more: Callable[..., Any]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The flags for limits, and `more`. They reach the command as one argument, `hosting`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def gathered(workers: int | None = None, scheduler: str | None = None, **given: Any) -> Any:
            limits = {f.name: given.pop(f.name) for f in fields(BotLimits) if f.name in given}
            return command(hosting=Hosting(BotLimits(**limits), workers, scheduler), **given)

        for flag in reversed([*more, *_LIMIT_FLAGS]):
            gathered = flag(gathered)
        return gathered

    return decorate


def print_faults(players: Iterable[Any]) -> None:
    for player in players:
        for faults in player.faults:
            print(f"\n{player.name}: {faults.kind} in {counted(faults.count, 'game')}, first in")
            print(f"  {faults.message}")


def show_logs(logs: Iterable[tuple[str, str]]) -> None:
    for name, text in logs:
        if text.strip():
            notice(f"\nThe log of {name}:\n{last_lines(text)}")


def last_lines(log: str) -> str:
    lines: Sequence[str] = log.rstrip().splitlines()
    earlier = ["..."] if len(lines) > LOG_LINES else []
    return "\n".join(f"  | {line[:300]}" for line in [*earlier, *lines[-LOG_LINES:]])
