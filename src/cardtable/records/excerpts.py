"""One hand's own lines, out of the file that it came in."""

import re
from collections.abc import Iterable
from itertools import islice

from cardtable.engine.record import Record
from cardtable.histories.format import Format
from cardtable.histories.phh import Phh
from cardtable.histories.phh.document import hand_texts
from cardtable.histories.sites.logs import PokerNowLogs
from cardtable.records.finding import format_of
from cardtable.records.lines import Records
from cardtable.support.files.text import File, open_text


def excerpt(file: File, place: str, record: Record) -> str:
    """`place` is as in the hand's verdict."""
    kind, number = format_of(file), place.rpartition(" ")[2]
    with open_text(file) as text:
        if isinstance(kind, Records):
            lines = [*islice(text, int(number) - 1, int(number))]
        elif isinstance(kind, Phh):
            lines = [own for name, _, own in hand_texts(text.read()) if name == place][:1]
        elif isinstance(kind, PokerNowLogs):
            lines = _between_marks([*text], number)
        else:
            lines = _from_its_number(text, (record.origin and record.origin.hand) or number, kind)
    return "".join(lines).lstrip("\ufeff").strip() + "\n"


def _between_marks(lines: list[str], number: str) -> list[str]:
    """A log has its newest line first, unless somebody has sorted it."""
    mark = re.compile(rf"-- (?:starting|ending) hand #{number}\b")
    marks = [n for n, line in enumerate(lines) if mark.search(line)][:2]
    return lines[marks[0] : marks[-1] + 1] if marks[1:] else lines


def _from_its_number(text: Iterable[str], number: str, kind: Format) -> list[str]:
    """As far as a line with which another hand could begin."""
    own = re.compile(rf"(?<![0-9]){re.escape(number)}(?![0-9])")
    lines: list[str] = []
    for line in text:
        if not (lines or own.search(line)):
            continue
        is_start = not line.lstrip().startswith("Seat ") and kind.recognises(line)
        if lines and is_start and not own.search(line):
            break
        if lines or is_start or line.lstrip().startswith("<"):
            lines.append(line)
        if lines and "</game>" in line:
            break
    return lines
