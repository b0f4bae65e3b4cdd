"""The summaries that poker sites write of a tournament. Each site's module reads one."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from cardtable.errors import InputError
from cardtable.histories.sites.notation import plain
from cardtable.histories.summaries import ggpoker, pokerstars, winamax
from cardtable.histories.summaries.summary import TournamentSummary

__all__ = ["TournamentSummary", "is_summary", "read_summaries"]

_SITES = (pokerstars, ggpoker, winamax)
_FIRST_LINE = re.compile(
    "^[ \t]{0,20}(?:" + "|".join(f"({site.FIRST_LINE})" for site in _SITES) + ")", re.MULTILINE
)


def is_summary(text: str) -> bool:
    """The first few thousand characters of a file are enough."""
    return bool(_FIRST_LINE.search(_tidy(text)))


def read_summaries(text: str, *, players: Collection[str] = ()) -> Iterator[TournamentSummary]:
    """One for each tournament in the text.

    `players` are the user's own names, for a PokerStars summary that only lists the finishers.
    If any cannot be read, an `InputError` that names its line comes after all those that can.
    """
    text = _tidy(text)
    starts = list(_FIRST_LINE.finditer(text))
    if not starts:
        raise InputError("this is no tournament summary from PokerStars, GGPoker or Winamax")
    asker = re.search(r"requested by (.+) \(", text[: starts[0].start()])
    names = [asker[1]] if asker else players
    readers = (partial(pokerstars.read, players=names), ggpoker.read, winamax.read)
    parts: dict[tuple[int, str], list[TournamentSummary]] = {}
    problems = []
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), None], strict=True):
        site = (start.lastindex or 0) - 1
        lines = "\n".join(line.strip() for line in text[start.start() : end].split("\n"))
        try:
            summary = readers[site](lines)
        except InputError as error:
            problems.append((start.start(), error))
        else:
            parts.setdefault((site, summary.id), []).append(summary)
    for (site, _), each in parts.items():
        yield winamax.joined(each) if _SITES[site] is winamax else each[-1]
    if problems:
        place, reason = problems[0]
        line = text.count("\n", 0, place) + 1
        others = f" ({len(problems) - 1} more cannot be read)" if problems[1:] else ""
        raise InputError(f"line {line}: {reason}{others}")


def _tidy(text: str) -> str:
    return re.sub(r"\r\n?", "\n", plain(text).replace("\ufeff", ""))
