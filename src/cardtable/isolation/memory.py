"""Was it the machine that had too little memory, and not the bot that took too much?"""

from cardtable.isolation.errors import MachineError
from cardtable.isolation.limits import BotLimits
from cardtable.support import memory
from cardtable.support.files.text import MEGABYTE


def check_not_killed(kills_before: int) -> None:
    """For a bot that has ended, and that started when so many kills had been counted."""
    if memory.kills_for_memory() > kills_before:
        raise MachineError(
            "this machine or its container ran out of memory, and a bot was killed: "
            "close other programs, or give fewer --workers"
        )


def check_had_memory(limits: BotLimits) -> None:
    """For a bot that was refused some."""
    free = memory.free_memory() if limits.in_process else memory.machines_free_memory()
    if free < limits.memory * MEGABYTE:
        raise MachineError(
            f"a bot ran out of memory while this machine had {free // MEGABYTE} MB for it, and not "
            f"the {limits.memory} MB that --memory promises"
        )
