"""The error for which no bot may be blamed."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardtable.errors import CardtableError


class MachineError(CardtableError):
    """This machine cannot run a bot properly. The run stops, and stores nothing of the block."""


class MissingProgramError(MachineError):
    """A bot's manifest needs a `program` that its sandbox does not have."""

    def __init__(self, message: str, program: str = "") -> None:
        super().__init__(message)
        self.program = program


@contextmanager
def machines_fault(doing: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # The second is for a thread that cannot start.
        reason = (getattr(error, "strerror", None) or str(error)).lower()
        raise MachineError(f"cannot {doing}: {reason}") from None
