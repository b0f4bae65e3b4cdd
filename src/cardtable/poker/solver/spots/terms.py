"""All that a user says of a spot besides its ranges and its board, as they gave it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardtable.poker.ranges.range import Range
from cardtable.poker.solver.tree.sizes import SizesText

USUAL_ACCURACY = 0.005

Chips = int | float | str
LockRules = Mapping[str, Range | str | float]  # By action.
Locks = Mapping[str, LockRules] | Sequence[str] | str  # By line, or as the command takes them.


@dataclass(frozen=True)
class SpotTerms:
    pot: Chips | None = None
    stack: Chips | None = None
    bets: SizesText | None = None
    raises: SizesText | None = None
    leads: SizesText | None = None
    raise_cap: int | None = None
    all_in_under: float = 0.0
    merge: float = 0.0
    rake: float = 0.0
    rake_cap: Chips | None = None
    stacks: Sequence[Chips] = ()
    prizes: Sequence[float] = ()
    locks: Locks = ()
    preflop: str = ""
