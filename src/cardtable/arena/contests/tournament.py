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

from cardtable.arena.contests.pairings import HOUSE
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
        self.new_games = 0  # Those of the games that were not in the file already.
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

    def settings(self) -> dict[str, str]:
        stored = dict(self._database.execute("SELECT name, value FROM settings"))
        return {"pairing": "all"} | stored if stored else {}  # At first there was no other.

    def enter(
        self,
        game: Game,
        bots: Sequence[Bot],
        seed: int | None,
        settings: Mapping[str, object],
        update: bool = False,
    ) -> list[Bot]:
        """Admit the bots. A resumed run needs the same settings and, but to `update`, bots."""
        stored = self.settings()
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
        entered = {name: digest for name, (digest, _) in known.items()}
        if stored:
            changes = [*_changed_settings(_with_later_options(stored, game), texts)]
            can_update = not changes and settings["command"] == "league"
            self._refuse(
                [*changes, *([] if update else _changed_entries(entered, digests))], can_update
            )

        admitted = self.arena.admit(game, bots)
        if not self.games_so_far():  # Until then, nothing rests on who could start.
            with transaction(self._database):
                self._database.execute("DELETE FROM settings")
                self._database.execute("DELETE FROM tables")
                self._database.executemany("INSERT INTO settings VALUES (?, ?)", texts.items())
                self._store_entries(admitted, digests)
            return admitted
        if update:
            same = {name for name, digest in digests.items() if entered.get(name) == digest}
            same -= {bot.name for bot in bots if bot.problem}
            same -= {name for name, (_, problem) in known.items() if problem}
            _check_still_start([bot for bot in admitted if bot.name in same])
            with transaction(self._database):
                self._forget(known.keys() - same)
                self._store_entries(admitted, digests)
            return admitted
        _check_still_start([bot for bot in admitted if not known[bot.name][1]])
        for bot in admitted:
            if known[bot.name][1] and not bot.problem:
                logging.getLogger("cardtable").warning(
                    f"notice: {bot.name} can start now, but could not when this run began, so it "
                    "stays out. To let it play, give a new --out, or --update a league."
                )
        return [replace(bot, problem=known[bot.name][1]) for bot in admitted]

    def tables(self) -> dict[int, list[str]]:
        """A league's tables by number, played or not, with the names of those who sit at them."""
        rows = self._database.execute("SELECT id, CAST(entries AS BLOB) FROM tables ORDER BY id")
        try:
            tables = {number: msgspec.json.decode(row, type=list[str]) for number, row in rows}
        except ValueError:
            raise self._damaged("its tables cannot be read") from None
        entered = {name for (name,) in self._database.execute("SELECT name FROM entries")}
        if not all({*names} <= {*entered, HOUSE} for names in tables.values()):
            raise self._damaged("its tables seat somebody who is not entered")
        return {number: [n for n in names if n != HOUSE] for number, names in tables.items()}

    def add_tables(self, tables: Iterable[Sequence[str]]) -> None:
        with transaction(self._database):
            rows = [(json.dumps(names),) for names in tables]
            self._database.executemany("INSERT INTO tables (entries) VALUES (?)", rows)

    def play(self, blocks: Iterable[tuple[str, Block]]) -> Iterator[tuple[Block, PlayedBlock]]:
        """Each block's games, from the file if it has them. `blocks` come with a place to name."""
        named = ((place, _name(place, block), block) for place, block in blocks)
        ours, ahead = tee((place, name, block, self._has(name)) for place, name, block in named)
        with closing(self.arena.play(block for _, _, block, has in ahead if not has)) as finished:
            for place, name, block, has in ours:
                played = self._load(name) if has else self._store(name, next(finished))
                self._take_note(place, name, block, played)
                yield block, played

    def _store_entries(self, bots: Sequence[Bot], digests: Mapping[str, str]) -> None:
        self._database.execute("DELETE FROM entries")
        rows = [(bot.name, digests[bot.name], bot.problem) for bot in bots]
        self._database.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)

    def _forget(self, names: set[str]) -> None:
        """Drop these entries' tables, with the games that were played at them."""
        tables = [[number] for number, sat in self.tables().items() if names.intersection(sat)]
        blocks = [
            [block]
            for block, name in self._database.execute("SELECT id, name FROM blocks")
            if names.intersection(json.loads(name)[1])
        ]
        self._database.executemany("DELETE FROM games WHERE block = ?", blocks)
        self._database.executemany("DELETE FROM blocks WHERE id = ?", blocks)
        self._database.executemany("DELETE FROM tables WHERE id = ?", tables)

    def _take_note(self, place: str, name: str, block: Block, played: PlayedBlock) -> None:
        names = [bot.name for bot in block.seated]
        self.arena.keep_logs(names, played)
        query = "SELECT min(games.id) FROM games JOIN blocks ON block = blocks.id WHERE name = ?"
        (first,) = self._database.execute(query, [name]).fetchone()
        for number, outcome in enumerate(played.outcomes, first):
            self.games += 1
            for fault in outcome.faults:
                count = self.faults.setdefault(names[fault.seat], FaultCount())
                count.add(outcome, fault.seat, f"game {number} ({place})")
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
        self.new_games += len(played.outcomes)
        return played

    def _refuse(self, changes: Sequence[str], can_update: bool) -> None:
        if changes:
            more = f"; and {len(changes) - 8} more" if len(changes) > 8 else ""
            raise InputError(
                f"{self.folder} holds another run: {'; '.join(changes[:8])}{more}. "
                f"Undo that to resume it, {'add --update, ' * can_update}or give a new --out"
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


def _check_still_start(bots: Sequence[Bot]) -> None:
    for bot in bots:
        if bot.problem:
            raise InputError(f"{bot.name} could start when this run began, but now: {bot.problem}")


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
