"""Which sandbox a bot gets on this machine, and starting it there."""

import logging
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from cardtable.catalog.game_files import source_of
from cardtable.catalog.sources import Source
from cardtable.isolation.child import HOST_COMMAND, Program
from cardtable.isolation.errors import MachineError
from cardtable.isolation.hosted import HostedPlayer
from cardtable.isolation.limits import BotLimits, TimeBank
from cardtable.isolation.linux import sandbox as bubblewrap
from cardtable.isolation.logs import Log
from cardtable.isolation.portable import component
from cardtable.isolation.portable.needs import WAYS_OUT, needs_of
from cardtable.isolation.remote import Channel, ProgramPlayer, RemotePlayer
from cardtable.kit.game import Game
from cardtable.support.words import listed

_MOST_NAMED = 20


def in_sandboxes(bots: Mapping[Source, str], limits: BotLimits) -> dict[Source, Source]:
    """Give each named bot its sandbox. If one must have a sandbox and cannot, none may play."""
    if limits.sandbox == "off":
        return {bot: replace(bot, sandbox="off") for bot in bots}
    if limits.sandbox != "portable" and not bubblewrap.why_not():
        return {bot: replace(bot, sandbox="bubblewrap") for bot in bots}
    needs = {bot: "a network" if limits.network else needs_of(bot) for bot in bots}
    is_missing = bool(why := component.why_not())
    if not is_missing and (misfits := [f"{bots[b]} needs {n}" for b, n in needs.items() if n]):
        if len(misfits) > _MOST_NAMED:
            misfits[_MOST_NAMED:] = [f"{len(misfits) - _MOST_NAMED} more need the like"]
        why = f"{listed(misfits)}, which the portable sandbox lacks"
    if why and limits.sandbox != "portable":
        why = f"{bubblewrap.why_not()}, and {why}"
    if why and (limits.sandbox != "auto" or limits.are_strangers):
        raise MachineError(f"there is no sandbox to play in: {why}. {WAYS_OUT}")
    if why:
        logging.getLogger("cardtable").warning(
            f"notice: bots run without a sandbox, since {why}. "
            "They can read and change your files, and use the network."
        )
    return {
        bot: replace(bot, sandbox="off" if is_missing or needs[bot] else "portable") for bot in bots
    }


def launch(
    source: Source,
    name: str,
    game: Game,
    limits: BotLimits,
    bank: TimeBank,
    log: Log,
    *,
    practises: bool = False,
) -> RemotePlayer:
    """Set an installed bot going in its sandbox. It has yet to be greeted."""
    channel: Channel
    packages = _package_of(game)
    if source.sandbox == "portable":
        from cardtable.isolation.portable.instance import Instance  # It loads wasmtime.

        channel = Instance(name, source.folder, packages, limits, log)
    else:
        from cardtable.isolation.process import Process  # It loads psutil.

        command = HOST_COMMAND if source.is_python else source.commands()[1]
        is_sandboxed = source.sandbox == "bubblewrap"
        program = Program(
            command, source.folder, limits, is_sandboxed, packages=packages, practises=practises
        )
        channel = Process(program, log)
    if source.is_python:
        return HostedPlayer(source, channel, limits, bank, log)
    return ProgramPlayer(channel, limits, bank, log)


def _package_of(game: Game) -> list[Path]:
    """Where somebody else's game is installed, since a Python bot's process must import it."""
    top = sys.modules[type(game).__module__.partition(".")[0]]
    if top.__name__ in ("cardtable", "__main__") or source_of(game):
        return []
    return [
        Path(place).absolute() for place in getattr(top, "__path__", None) or [str(top.__file__)]
    ]
