"""A run of a league or knockout. A block is stored whole or not at all, so a run can resume."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import tee
from pathlib import Path
from tempfile import TemporaryFile

import msgspec

from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.blocks import Block, PlayedBlock
from cardtable.arena.statistics.standings import FaultCount
from cardtable.catalog.bots import Bot
from cardtable.catalog.sources import Source
from cardtable.engine.options import configure, option_text
from cardtable.errors import InputError
from cardtable.histories.tournaments import FILE_NAME, SCHEMA, disagreements
from cardtable.kit.game import Game
from cardtable.support.files import explained
from cardtable.support.seeds import seed_or_secret
from cardtable.support.store import database_errors, transaction


class Tournament(ExitStack):
    """In a `with`: `open` it, `enter` the bots once, then `play`."""

    def __init__(self, folder: Path, arena: Arena) -> None:
        super().__init__()
        self.folder = folder
        self.arena = arena
        self.progress: Callable[[int], None] = lambda games: None
        self.faults: dict[str, FaultCount] = {}
        self.games = 0
        self.seed = 0

    def open(self) -> None:
        path = self.folder / FILE_NAME
        with explained(self.folder, "write"):
            self.folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self.folder).close()  # The system gives a reason, and SQLite none.
            self._lock()
        self.enter_context(database_errors(path))
        self._database = self.enter_context(closing(SCHEMA.open(path)))
        for place, reason in disagreements(self._database):
            raise self._damaged(f"{place}: {reason}")

    def games_so_far(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM games").fetchone()[0])

    def enter(
        self, game: Game, bots: Sequence[Bot], seed: int | None, settings: Mapping[str, object]
    ) -> list[Bot]:
        """Admit the bots. A run that is resumed must have the same bots and the same settings."""
        stored = dict(self._database.execute("SELECT name, value FROM settings"))
        if stored and seed is None:
            try:
                seed = int(stored["seed"])
            except (KeyError, ValueError):
                raise self._damaged("its seed cannot be read") from None
        self.seed = seed_or_secret(seed)
        limits = self.arena.limits
        wanted = {"game": game.name, "rules": game.rules_version, **settings, "seed": self.seed}
        wanted |= _option_settings(game)
        for name in ("move_time", "start_time", "memory", "sandbox", "in_process"):
            wanted[name.replace("_", "-")] = getattr(limits, name)
        texts = {name: option_text(value) for name, value in wanted.items()}
        digests = {bot.name: _digest(bot) for bot in bots}
        known = {row[0]: row[1:] for row in self._database.execute("SELECT * FROM entries")}
        if stored:
            entered = {name: digest for name, (digest, _) in known.items()}
            was = _with_later_options(stored, game)
            self._refuse([*_changed_settings(was, texts), *_changed_entries(entered, digests)])

        admitted = self.arena.admit(game, bots)
        if not self.games_so_far():  # Until then, nothing rests on who could start.
            with transaction(self._database):
                self._database.execute("DELETE FROM settings")
                self._database.execute("DELETE FROM entries")
                self._database.executemany("INSERT INTO settings VALUES (?, ?)", texts.items())
                rows = [(bot.name, digests[bot.name], bot.problem) for bot in admitted]
                self._database.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
            return admitted
        for bot in admitted:
            if bot.problem and not known[bot.name][1]:
                raise InputError(
                    f"{bot.name} could start when this run began, but now: {bot.problem}"
                )
            if known[bot.name][1] and not bot.problem:
                logging.getLogger("cardtable").warning(
                    f"notice: {bot.name} can start now, but could not when this run began, so it "
                    "stays out. To let it play, give a new --out."
                )
        return [replace(bot, problem=known[bot.name][1]) for bot in admitted]

    def play(self, blocks: Iterable[tuple[str, Block]]) -> Iterator[tuple[Block, PlayedBlock]]:
        """Each block's games, from the file if it has them. `blocks` come with a place to name."""
        named = ((place, _name(place, block), block) for place, block in blocks)
        ours, ahead = tee((place, name, block, self._has(name)) for place, name, block in named)
        with closing(self.arena.play(block for _, _, block, has in ahead if not has)) as finished:
            for place, name, block, has in ours:
                played = self._load(name) if has else self._store(name, next(finished))
                self._take_note(place, block, played)
                yield block, played

    def _take_note(self, place: str, block: Block, played: PlayedBlock) -> None:
        names = [bot.name for bot in block.seated]
        self.arena.keep_logs(names, played)
        for outcome in played.outcomes:
            self.games += 1
            for fault in outcome.faults:
                count = self.faults.setdefault(names[fault.seat], FaultCount())
                count.add(outcome, fault.seat, f"game {self.games} ({place})")
        self.progress(len(played.outcomes))

    def _has(self, name: str) -> bool:
        return bool(
            self._database.execute("SELECT 1 FROM blocks WHERE name = ?", [name]).fetchone()
        )

    def _load(self, name: str) -> PlayedBlock:
        row = self._database.execute("SELECT played FROM blocks WHERE name = ?", [name]).fetchone()
        return msgspec.json.decode(row[0], type=PlayedBlock)

    def _store(self, name: str, played: PlayedBlock) -> PlayedBlock:
        summary = msgspec.json.encode(PlayedBlock(played.outcomes, [], played.logs)).decode()
        with transaction(self._database):
            add = "INSERT INTO blocks (name, played) VALUES (?, ?)"
            block = self._database.execute(add, [name, summary]).lastrowid
            rows = [(block, record) for record in played.records]
            self._database.executemany("INSERT INTO games (block, record) VALUES (?, ?)", rows)
        return played

    def _refuse(self, changes: Sequence[str]) -> None:
        if changes:
            more = f"; and {len(changes) - 8} more" if len(changes) > 8 else ""
            raise InputError(
                f"{self.folder} holds another run: {'; '.join(changes[:8])}{more}. "
                "Undo that to resume it, or give a new --out"
            )

    def _lock(self) -> None:
        """A second database that is never written: its lock goes when we do, however we go."""
        try:
            lock = self.enter_context(closing(sqlite3.connect(self.folder / ".lock", timeout=2)))
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            is_busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            reason = "another run is using it" if is_busy else str(error)
            raise InputError(f"cannot write {self.folder}: {reason}") from None

    def _damaged(self, how: str) -> InputError:
        return InputError(
            f"{self.folder / FILE_NAME} is damaged ({how}): restore it from a copy, "
            "or give a new --out"
        )


def _option_settings(game: Game) -> dict[str, str]:
    return {f"option {name}": option_text(value) for name, value in game.options().items()}


def _with_later_options(stored: Mapping[str, str], game: Game) -> Mapping[str, str]:
    """An option that a game has gained since the run began had its default all along."""
    options = {n.removeprefix("option "): v for n, v in stored.items() if n.startswith("option ")}
    try:
        return _option_settings(configure(type(game), options)) | dict(stored)
    except InputError:  # They are another game's, which the comparison will say.
        return stored


def _changed_settings(was: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    for name, value in now.items():
        if was.get(name) != value:
            yield f"{name} was {was.get(name, 'not set')} and is now {value}"


def _changed_entries(was: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    yield from (f"the entry {name} is new" for name in now if name not in was)
    for name, digest in was.items():
        if now.get(name) != digest:
            yield f"the entry {name} {'has changed' if name in now else 'is gone'}"


def _name(place: str, block: Block) -> str:
    return json.dumps(
        [place, [bot.name for bot in block.seated], block.rotation, block.deals.start]
    )


def _digest(bot: Bot) -> str:
    try:
        return bot.source.digest() if isinstance(bot.source, Source) else bot.problem or bot.spec
    except InputError as error:
        return str(error)
