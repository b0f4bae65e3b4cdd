"""What the commands that run people's bots have in common."""

import functools
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from cardtable.arena.playing.arena import Arena
from cardtable.cli.common import flags
from cardtable.cli.common.output import notice
from cardtable.cli.common.signals import closing_before_termination
from cardtable.isolation.limits import SANDBOXES, BotLimits
from cardtable.support.crashes import bot_traceback
from cardtable.support.words import counted

LOG_LINES = 30

_LIMIT_FLAGS = [
    click.option(
        "--move-time",
        type=flags.MEASURE,
        default=BotLimits.move_time,
        metavar="SECONDS",
        show_default=True,
        help="For each move.",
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
        help="Shut bots off from files and the network.",
    ),
    click.option(
        "--in-process",
        is_flag=True,
        help="Run Python bots without limits or a sandbox: for code that you trust.",
    ),
]
_SCHEDULER_FLAG = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")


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
                Arena(limits, self.workers, self.scheduler) as arena,
            ):
                yield arena
        except KeyboardInterrupt as stop:
            if limits.in_process and "File" in (place := bot_traceback(stop)):
                notice(f"A bot was here:\n{last_lines(place)}")
            raise
        finally:
            sys.stdin = keyboard


def hosting_flags(shares_out: bool = True) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The flags for limits and workers, which reach the command as one argument, `hosting`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(command)
        def gathered(workers: int | None = None, scheduler: str | None = None, **given: Any) -> Any:
            names = "move_time", "start_time", "memory", "sandbox", "in_process"
            limits = BotLimits(**{name: given.pop(name) for name in names})
            return command(hosting=Hosting(limits, workers, scheduler), **given)

        own = [flags.workers_flag, _SCHEDULER_FLAG, *_LIMIT_FLAGS] if shares_out else _LIMIT_FLAGS
        return functools.reduce(lambda inner, flag: flag(inner), reversed(own), gathered)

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
