"""What a bot may use."""

import math
from dataclasses import dataclass
from pathlib import Path

from cardtable.errors import InputError, one_of, quoted, whole_number

SANDBOXES = ("auto", "require", "portable", "off")
MESSAGE_BYTES = 2**16
LOG_BYTES = 2**15  # Kept from one block.
SCRATCH_MEGABYTES = 128
PROCESSES = 64
MOVE_TIME = 1.0
LONGEST_BLOCK = 100_000


@dataclass(frozen=True)
class BotLimits:
    """Times are in seconds, and memory in megabytes. The sandbox covers up `hidden` paths."""

    move_time: float | None = None  # Usually `MOVE_TIME`, or with a `match_time` all that is left.
    start_time: float = 20.0
    memory: int = 1024
    sandbox: str = "auto"
    in_process: bool = False
    hidden: tuple[Path, ...] = ()
    match_time: float | None = None  # For all its moves in a block.
    block: int = 100  # The deals that a bot lives through.
    env: tuple[str, ...] = ()  # The names of variables to pass on.
    network: bool = False
    are_strangers: bool = False  # Then `auto` never goes without a sandbox.

    def __post_init__(self) -> None:
        times = {"move": self.move_time, "match": self.match_time, "start": self.start_time}
        for name, seconds in times.items():
            is_good = isinstance(seconds, int | float) and 0 < seconds < math.inf
            if not is_good and (seconds is not None or name == "start"):
                raise InputError(f"the {name} time must be seconds above 0, not {quoted(seconds)}")
        whole_number("memory, in megabytes,", self.memory, 64, 2**24)
        whole_number("block", self.block, 1, LONGEST_BLOCK)
        one_of("sandbox", self.sandbox, SANDBOXES)
        if self.in_process and self.sandbox in ("require", "portable"):
            raise InputError("a bot that runs in-process has no sandbox: ask for one or the other")
        if self.network and self.sandbox == "portable":
            raise InputError("the portable sandbox has no network: ask for one or the other")

    @property
    def longest_move(self) -> float:
        return self.move_time or self.match_time or MOVE_TIME


class TimeBank:
    """What is left of a bot's `match_time`. It outlasts the bot's restarts within a block."""

    def __init__(self, limits: BotLimits) -> None:
        self.left = limits.match_time or math.inf
