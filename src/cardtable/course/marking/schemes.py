"""A marking scheme, and the points that it gives an entry."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import rtoml
from msgspec import Meta, Struct

from cardtable.arena.leagues.knockout import Placed
from cardtable.arena.leagues.league import Rated
from cardtable.arena.leagues.results import Summary
from cardtable.errors import InputError, printable, quoted
from cardtable.support.files.text import read_text
from cardtable.support.words import counted, listed, ordinal, suggestion

Points = Annotated[float, Meta(ge=0, le=1_000_000)]
RankedBot = Rated | Placed

_PERCENT = re.compile(r"(100|\d\d?(\.\d+)?) ?%")


class Scheme(Struct):
    """`late` is points, or a percentage of what was earned.

    `out_of` is the gradebook's maximum, if the points are meant to add up to more or less.
    """

    legal: Points = 0
    allowed_faults: Annotated[int, Meta(ge=0)] = 0
    baselines: dict[str, Points] = {}
    rank: Points = 0
    late: Points | str = 0
    out_of: Points = 0

    @property
    def total(self) -> float:
        return self.legal + sum(self.baselines.values()) + self.rank

    def mark(self, entry: RankedBot, summary: Summary, is_late: bool) -> tuple[float, list[str]]:
        """The points, and the reasons, whose own points add up to them."""
        earned, reasons = 0.0, []
        for points, most, reason in self._parts(entry, summary):
            earned += round(points, 2)
            reasons.append(f"{figure(points)} of {figure(most)}: {reason}")
        if is_late:
            late = self.late
            cost = earned * float(late.rstrip(" %")) / 100 if isinstance(late, str) else late
            cost = round(min(cost, earned), 2)
            earned -= cost
            reasons.append(f"{figure(cost)} taken off: it was late" if cost else "it was late")
        return round(earned, 2), reasons

    def _parts(self, entry: RankedBot, summary: Summary) -> Iterator[tuple[float, float, str]]:
        if not has_played(entry):
            yield 0, self.total, f"it did not play ({entry.faults[-1].message})"
            return
        if self.legal:
            faults = sum(each.count for each in entry.faults)
            kinds = ", ".join(f"{each.count:,} {each.kind}" for each in entry.faults)
            reason = f"it had a fault in {counted(faults, 'game')} ({kinds})"
            if self.allowed_faults:
                reason += f", and {self.allowed_faults:,} are allowed"
            points = self.legal if faults <= self.allowed_faults else 0
            yield points, self.legal, reason if faults else "it played every game legally"
        for baseline, most in self.baselines.items():
            assert isinstance(entry, Rated)  # A knockout has no baselines.
            verb = "clearly beat" if baseline in entry.beats else "did not clearly beat"
            lead, unit = entry.against.get(baseline, 0), summary.league and summary.league.unit
            how = f"{lead:.0%} of the points" if unit == "Elo" else f"{lead:.0f} {unit}"
            yield most if baseline in entry.beats else 0, most, f"it {verb} {baseline}, with {how}"
        if self.rank:
            rivals = [each for each in entries_of(summary) if has_played(each)]
            ahead = sum(each.rank < entry.rank for each in rivals)
            share = 1 - ahead / max(len(rivals) - 1, 1)
            yield self.rank * share, self.rank, f"it came {ordinal(ahead + 1)} of {len(rivals):,}"


def check_scheme(written: object) -> Scheme:
    """From its table in a TOML file. Any `ValueError` says what is amiss."""
    scheme = msgspec.convert(written, Scheme)
    assert isinstance(written, dict)
    for key in written.keys() - set(Scheme.__struct_fields__):
        mend = suggestion(key, Scheme.__struct_fields__)
        raise InputError(f"a scheme has no {quoted(key)}; {mend}")
    if isinstance(scheme.late, str) and not _PERCENT.fullmatch(scheme.late):
        raise InputError('write late as points or as a percentage, like 5 or "10%"')
    if not scheme.total:
        raise InputError("it gives no points: set legal, rank or [baselines]")
    return scheme


def read_scheme(path: Path, summary: Summary) -> Scheme:
    """From a file of its own, or from a course's settings."""
    try:
        written = rtoml.loads(read_text(path, megabytes=1))
        scheme = check_scheme(written.get("scheme", written))
    except (ValueError, RecursionError) as error:
        reason = printable(" ".join(str(error).replace("`$.", "`").split()), 300)
        raise InputError(f"cannot use the scheme {path}: {reason}") from None
    played = (
        [each.name for each in summary.league.players if each.baseline] if summary.league else []
    )
    for name in (name for name in scheme.baselines if name not in played):
        raise InputError(
            f"{path} gives points for beating {quoted(name)}, but the baselines were "
            f"{listed(played or ['none'])}: add it to the league with --baseline and --update"
        )
    return scheme


def entries_of(summary: Summary) -> list[RankedBot]:
    """Without the baselines."""
    names = {name for own in summary.entrants.values() for name in own}
    return [each for each in summary.results.players if each.name in names]


def has_played(entry: RankedBot) -> bool:
    return (entry.rating if isinstance(entry, Rated) else entry.qualifying) is not None


def figure(points: float) -> str:
    return f"{round(points, 2):.10g}"
