"""Where a contest is held: its limits, its copies of the bots, and who plays its blocks."""

import logging
import tempfile
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from cardtable.arena.blocks import Block, Played
from cardtable.arena.isolation.limits import LOG_BYTES, Limits
from cardtable.arena.logs import Log
from cardtable.arena.seating import Seat, is_isolated
from cardtable.catalog.bots import Bot, BotSpec, find_bots, told_apart
from cardtable.catalog.sources import Source
from cardtable.engine.game import Game
from cardtable.engine.player import check_written_for, name_of
from cardtable.engine.runner import BOT_ERRORS, as_fault
from cardtable.errors import FaultError, InputError, NoBotError
from cardtable.files import explained
from cardtable.processes import in_processes
from cardtable.workers import in_threads, worker_count

Contents = Mapping[str, tuple[bytes, bool]]


class Venue(ExitStack):
    """Bots play from copies, so that editing a file in the middle of a run changes nothing."""

    def __init__(self, limits: Limits, workers: int | None, scheduler: str | None = None) -> None:
        super().__init__()
        self.limits = limits
        self.logs: dict[str, Log] = {}
        self._workers = worker_count(workers)
        self._contents: dict[Path, Contents] = {}
        self._copies: Path | None = None
        self._is_portable = True
        self._cluster = None
        if scheduler:
            from cardtable.arena.cluster import Cluster

            self._cluster = self.enter_context(closing(Cluster(scheduler, self._contents)))

    def invite(self, game: Game, specs: Sequence[BotSpec]) -> list[Bot]:
        """The bots that a user has named. A file with no usable bot in it is the user's mistake."""
        found = find_bots(game, specs, self.limits.hidden)
        distinct = list(dict.fromkeys(found))
        admitted = dict(zip(distinct, self.admit(game, distinct, strict=True), strict=True))
        return told_apart([admitted[bot] for bot in found])

    def admit(self, game: Game, bots: Sequence[Bot], strict: bool = False) -> list[Bot]:
        """Copy, build and start each bot once. One that fails gets a `problem`."""
        self._is_portable &= all(bot.portable for bot in bots)
        if any(is_isolated(bot.source, self.limits) for bot in bots):
            self._prepare()
        jobs = (partial(self._admit, game, bot, strict) for bot in bots)
        return list(
            in_threads(
                jobs, 1 if self.limits.in_process or not self._is_portable else self._workers
            )
        )

    def play(self, blocks: Iterable[Block]) -> Generator[Played, None, None]:
        if self._cluster:
            return self._cluster.play(blocks)
        return in_processes(blocks, self._workers if self._is_portable else 1)

    def keep_logs(self, names: Iterable[str], played: Played) -> None:
        for name, text in zip(names, played.logs, strict=True):
            self.log_of(name).add(text.encode())

    def log_of(self, name: str) -> Log:
        return self.logs.setdefault(name, Log(8 * LOG_BYTES))

    def _prepare(self) -> None:
        from cardtable.arena.isolation.sandbox import why_not

        if self._copies:
            return
        if self.limits.sandbox != "off" and why_not():
            if self.limits.sandbox == "require":
                raise InputError(f"a sandbox is required, but {why_not()}")
            warn_of_no_sandbox(why_not())
        folder = tempfile.TemporaryDirectory(prefix="cardtable-", ignore_cleanup_errors=True)
        self._copies = Path(self.enter_context(folder))

    def _admit(self, game: Game, bot: Bot, strict: bool) -> Bot:
        if bot.problem or (bot.portable and not isinstance(bot.source, Source)):
            return bot
        if isinstance(bot.source, type) and not bot.source._names_itself():
            check_written_for(bot.source, game.name)
            return bot  # The caller's class is made only when it is to play.
        seat = Seat(bot, game, self.limits)
        try:
            with closing(seat):
                if isinstance(bot.source, Source):
                    bot = seat.bot = replace(bot, source=self._copied(bot.source, seat.log))
                name = name_of(seat.start(0), bot.name)
        except BOT_ERRORS as error:
            if strict and isinstance(error, NoBotError):
                raise InputError(f"{bot.spec}: {error}") from None
            seat.note(error)
            self.log_of(bot.name).add(seat.log.text().encode())
            return replace(bot, problem=as_fault(error)[1])
        return replace(bot, name=name) if strict else bot

    def _copied(self, source: Source, log: Log) -> Source:
        if is_isolated(source, self.limits):
            contents = source.contents()
            source = install(
                source, contents, Path(tempfile.mkdtemp(dir=self._copies)), self.limits, log
            )
            if self._cluster:
                self._contents[source.folder] = contents
        elif self._cluster:
            self._contents[source.folder] = {
                **self._contents.get(source.folder, {}),
                **source.contents(),
            }
        return source


def install(source: Source, contents: Contents, folder: Path, limits: Limits, log: Log) -> Source:
    """Write a bot's files into a folder, and build it there if it needs that."""
    with explained(folder, "write"):
        for name, (data, is_executable) in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
            (folder / name).chmod(0o755 if is_executable else 0o644)
    source = replace(source, folder=folder)
    if not source.is_python and (build := source.commands()[0]):
        from cardtable.arena.isolation.process import Process

        manifest = source.path.read_bytes()
        try:
            with closing(Process(build, folder, limits, log, builds=True)) as process:
                process.finish(limits.start_time)
        except FaultError as fault:
            lines = log.text().strip().splitlines()
            first = next((line for line in lines if "error" in line), lines[-1] if lines else "")
            raise NoBotError(f"its build {fault}{': ' * bool(first)}{first[:200]}") from None
        # We read the manifest outside the sandbox, so a build must not swap it for a link.
        if (
            source.path.is_symlink()
            or not source.path.is_file()
            or source.path.read_bytes() != manifest
        ):
            raise NoBotError(f"its build changed {source.main}")
    return source


def warn_of_no_sandbox(reason: str, where: str = "") -> None:
    logging.getLogger("cardtable").warning(
        f"notice: bots run without a sandbox{where}, since {reason}. "
        "They can read and change your files, and use the network."
    )
