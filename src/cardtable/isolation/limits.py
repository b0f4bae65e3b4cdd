"""What a bot's process may use."""

import math
from dataclasses import dataclass
from pathlib import Path

from cardtable.errors import InputError, quoted, whole_number

SANDBOXES = ("auto", "require", "off")
MESSAGE_BYTES = 2**16
LOG_BYTES = 2**15  # Kept from one block.
SCRATCH_MEGABYTES = 128
PROCESSES = 64


@dataclass(frozen=True)
class BotLimits:
    """Times are in seconds, and memory in megabytes. The sandbox covers up `hidden` paths."""

    move_time: float = 1.0
    start_time: float = 20.0
    memory: int = 1024
    sandbox: str = "auto"
    in_process: bool = False
    hidden: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        for name, seconds in [("move time", self.move_time), ("start time", self.start_time)]:
            if not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
                raise InputError(f"the {name} must be seconds above 0, not {quoted(seconds)}")
        whole_number("memory, in megabytes,", self.memory, 64, 2**24)
        if self.sandbox not in SANDBOXES:
            raise InputError(f"sandbox must be auto, require or off, not {quoted(self.sandbox)}")
        if self.in_process and self.sandbox == "require":
            raise InputError("a bot that runs in-process has no sandbox: ask for one or the other")
