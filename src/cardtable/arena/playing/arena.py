"""Where a contest is held: its limits, its copies of the bots, and who plays its blocks."""

import os
import shutil
import threading
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from cardtable.arena.playing.blocks import Block, PlayedBlock
from cardtable.arena.playing.practice import practise
from cardtable.arena.playing.seating import Seat, is_isolated
from cardtable.catalog.bots import Bot, BotSpec, find_bots, told_apart
from cardtable.catalog.sources import Source
from cardtable.engine.player import check_written_for, name_of, names_itself
from cardtable.engine.runner import as_fault
from cardtable.errors import InputError, NoBotError, quoted
from cardtable.isolation.errors import machines_fault
from cardtable.isolation.install import Contents, install
from cardtable.isolation.limits import LOG_BYTES, BotLimits
from cardtable.isolation.logs import Log, numbered
from cardtable.isolation.machine import check_programs
from cardtable.isolation.portable import component
from cardtable.isolation.sandboxes import in_sandboxes
from cardtable.kit.game import Game
from cardtable.support.crashes import BOT_ERRORS
from cardtable.support.files.temporary import temporary_folder
from cardtable.support.processes import in_processes
from cardtable.support.progress import Waiting, unseen
from cardtable.support.workers import in_threads, worker_count


class Arena(ExitStack):
    """Bots play from copies, so that editing a file in the middle of a run changes nothing."""

    def __init__(
        self,
        limits: BotLimits,
        workers: int | None,
        scheduler: str | None = None,
        waiting: Waiting = unseen,
    ) -> None:
        super().__init__()
        self._waiting = waiting
        for name in limits.env:
            if name not in os.environ:
                raise InputError(f"there is no variable {quoted(name)} to pass on: set it first")
        self.limits = limits
        self.logs: dict[str, Log] = {}
        self._workers = worker_count(workers)
        self._contents: dict[Path, Contents] = {}
        self._copies: Path | None = None
        self._making_copies = threading.Lock()
        self._can_travel = True
        self._cluster = None
        if scheduler:
            from cardtable.arena.playing.cluster import Cluster

            if limits.env:
                raise InputError("--env passes a variable of this machine, and not to a cluster")
            self._cluster = self.enter_context(closing(Cluster(scheduler, self._contents)))

    def invite(self, game: Game, specs: Sequence[BotSpec]) -> list[Bot]:
        """The bots that a user has named. A file with no usable bot in it is the user's mistake."""
        found = find_bots(game, specs, self.limits.hidden)
        distinct = list(dict.fromkeys(found))
        admitted = dict(zip(distinct, self.admit(game, distinct, strict=True), strict=True))
        return told_apart([admitted[bot] for bot in found])

    def admit(self, game: Game, bots: Sequence[Bot], strict: bool = False) -> list[Bot]:
        """Copy, build and start each bot once. One that fails gets a `problem`."""
        self._can_travel &= all(bot.can_travel for bot in bots)
        jobs = [partial(self._admit, game, bot, strict) for bot in self._given_sandboxes(bots)]
        return list(
            in_threads(jobs, 1 if self.limits.in_process or not self._can_travel else self._workers)
        )

    def dismiss(self, bot: Bot) -> None:
        """Give up all that is kept of a bot that will not play again."""
        self.logs.pop(bot.name, None)
        if isinstance(bot.source, Source) and bot.source.folder.parent == self._copies:
            shutil.rmtree(bot.source.folder, ignore_errors=True)
            self._contents.pop(bot.source.folder, None)
            if self._cluster:
                self._cluster.forget(bot.source.folder)

    def play(self, blocks: Iterable[Block]) -> Generator[PlayedBlock, None, None]:
        if self._cluster:
            return self._cluster.play(blocks)
        return in_processes(blocks, self._workers if self._can_travel else 1)

    def keep_logs(self, block: Block, played: PlayedBlock, numbers: Sequence[int]) -> None:
        """`numbers` are those of its games in the whole run."""
        for bot, text in zip(block.seated, played.logs, strict=True):
            self.log_of(bot.name).add(numbered(text, numbers).encode())

    def log_of(self, name: str) -> Log:
        return self.logs.setdefault(name, Log(8 * LOG_BYTES))

    def _given_sandboxes(self, bots: Sequence[Bot]) -> list[Bot]:
        apart = {
            bot.source: bot.name
            for bot in bots
            if is_isolated(bot.source, self.limits) and not bot.problem
        }
        if not apart:
            return list(bots)
        placed = in_sandboxes(apart, self.limits)
        if any(source.sandbox == "portable" for source in placed.values()):
            with self._waiting("Building") as progress:
                component.load(progress)
        with self._making_copies, machines_fault("make a temporary folder for the bots' copies"):
            if not self._copies:
                self._copies = self.enter_context(temporary_folder())
        return [
            replace(bot, source=placed.get(bot.source, bot.source))
            if isinstance(bot.source, Source)
            else bot
            for bot in bots
        ]

    def _admit(self, game: Game, bot: Bot, strict: bool) -> Bot:
        if bot.problem or (bot.can_travel and not isinstance(bot.source, Source)):
            return bot
        if isinstance(bot.source, type) and not names_itself(bot.source):
            check_written_for(bot.source, game.name)
            return bot  # The caller's class is made only when it is to play.
        seat = Seat(bot, game, self.limits)
        try:
            with closing(seat):
                if isinstance(bot.source, Source):
                    bot = seat.bot = replace(bot, source=self._copied(bot.source, game, seat.log))
                name = name_of(seat.start(0), bot.name)
        except BOT_ERRORS as error:
            if strict and isinstance(error, NoBotError):
                raise InputError(f"{bot.spec}: {error}") from None
            seat.note(error)
            if isinstance(bot.source, Source) and not bot.source.is_python:
                check_programs(bot.source, bot.name, f"{seat.log.text()}\n{error}")
            self.log_of(bot.name).add(seat.log.text().encode())
            return replace(bot, problem=as_fault(error)[1])
        return replace(bot, name=name) if strict else bot

    def _copied(self, source: Source, game: Game, log: Log) -> Source:
        if is_isolated(source, self.limits):
            contents = source.contents()
            assert self._copies
            source = install(source, contents, self._copies, self.limits, log)
            practise(source, game, self.limits)
            if self._cluster:
                self._contents[source.folder] = contents
        elif self._cluster:
            self._contents[source.folder] = {
                **self._contents.get(source.folder, {}),
                **source.contents(),
            }
        return source
