"""Blocks on a Dask cluster. Bots travel as their files, and each worker installs them once."""

import atexit
import hashlib
import logging
import pickle
import threading
from collections import deque
from collections.abc import Generator, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardtable.arena.playing.blocks import Block, PlayedBlock
from cardtable.arena.playing.practice import practise
from cardtable.catalog.bots import Bot
from cardtable.catalog.sources import Source
from cardtable.errors import InputError
from cardtable.isolation.errors import machines_fault
from cardtable.isolation.install import Contents, install
from cardtable.isolation.limits import LOG_BYTES
from cardtable.isolation.linux import sandbox as bubblewrap
from cardtable.isolation.logs import Log
from cardtable.isolation.machine import missing_file
from cardtable.isolation.portable import component
from cardtable.support.cluster import connect, result_of
from cardtable.support.files.temporary import temporary_folder


class Cluster:
    def __init__(self, address: str, contents: Mapping[Path, Contents]) -> None:
        self._client = connect(address)
        self._contents = contents
        self._shipped: dict[Path, Any] = {}

    def play(self, blocks: Iterable[Block]) -> Generator[PlayedBlock, None, None]:
        ahead: deque[Any] = deque()
        threads = sum(self._client.nthreads().values())
        if not threads:
            logging.getLogger("cardtable").info("Waiting for a Dask worker to join...")
        try:
            for block in blocks:
                parcels = [self._parcel(bot) for bot in block.bots]
                ahead.append(self._client.submit(_play, pickle.dumps(block), parcels, pure=False))
                if len(ahead) >= 4 * max(threads, 4):
                    yield result_of(ahead.popleft(), "play a block")
                    threads = sum(self._client.nthreads().values())
            while ahead:
                yield result_of(ahead.popleft(), "play a block")
        finally:
            ahead.clear()  # Dask drops the work that nobody is waiting for.

    def forget(self, folder: Path) -> None:
        self._shipped.pop(folder, None)

    def close(self) -> None:
        self._client.close()

    def _parcel(self, bot: Bot) -> Any:
        """A task and not scattered data, so that the scheduler can make up for a lost worker."""
        if not isinstance(bot.source, Source) or bot.problem:
            return None
        folder = bot.source.folder
        if folder not in self._shipped:
            self._shipped[folder] = self._client.submit(bytes, pickle.dumps(self._contents[folder]))
        return self._shipped[folder]


_installed: dict[tuple[bytes, str, str], Source] = {}
_folders: list[Path] = []
_installing = threading.Lock()


def _play(packed: bytes, parcels: list[bytes | None]) -> PlayedBlock:
    block: Block = pickle.loads(packed)
    bots = [_unpacked(bot, parcel, block) for bot, parcel in zip(block.bots, parcels, strict=True)]
    return replace(block, bots=bots)()


def _unpacked(bot: Bot, parcel: bytes | None, block: Block) -> Bot:
    if parcel is None or not isinstance(bot.source, Source):
        return bot
    # A bot gets the same sandbox on every machine, and so the same clock.
    lacking = {"bubblewrap": bubblewrap.why_not, "portable": component.why_not}
    if bot.source.sandbox != "off" and (why := lacking[bot.source.sandbox]()):
        raise InputError(f"on a worker {why}: mend that, or give another --sandbox")
    key = hashlib.sha256(parcel).digest(), bot.source.main, bot.source.sandbox
    with _installing:
        # A worker outlives runs, and meanwhile the system may tidy its temporary folder.
        if key not in _installed or missing_file(_installed[key]):
            contents, log = pickle.loads(parcel), Log(LOG_BYTES)
            try:
                _installed[key] = install(bot.source, contents, _copies(), block.limits, log)
            except InputError as error:  # It was built where the run began: no fault of the bot.
                raise InputError(f"on a worker, {bot.name} cannot be installed: {error}") from None
            practise(_installed[key], block.game, block.limits)
        copy = _installed[key]
    return replace(bot, source=replace(copy, class_name=bot.source.class_name))


def _copies() -> Path:
    """A worker keeps one folder for as long as it lives."""
    if not (_folders and _folders[-1].is_dir()):
        stay = ExitStack()
        atexit.register(stay.close)
        with machines_fault("make a temporary folder on a worker"):
            _folders.append(stay.enter_context(temporary_folder()))
    return _folders[-1]
