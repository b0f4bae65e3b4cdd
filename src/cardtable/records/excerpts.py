"""One hand's own lines, out of the file that it came in."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from cardtable.engine.record import Record
from cardtable.histories.format import Format
from cardtable.histories.phh import Phh
from cardtable.histories.phh.document import hand_texts
from cardtable.histories.sites.logs import PokerNowLogs
from cardtable.records.finding import format_of
from cardtable.records.lines import Records
from cardtable.support.files.text import File, open_text

_HEADING = 300  # Characters, among which a site gives the hand's number.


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
            lines = [
                _by_its_number(text, kind, (record.origin and record.origin.hand) or number, record)
            ]
    return "".join(lines).lstrip("\ufeff").strip() + "\n"


def _between_marks(lines: list[str], number: str) -> list[str]:
    """A log has its newest line first, unless somebody has sorted it."""
    mark = re.compile(rf"-- (?:starting|ending) hand #{number}\b")
    marks = [n for n, line in enumerate(lines) if mark.search(line)][:2]
    return lines[marks[0] : marks[-1] + 1] if marks[1:] else lines


def _by_its_number(text: Iterable[str], kind: Format, number: str, record: Record) -> str:
    """A number may be used again, and then the names tell the hands apart."""
    own = re.compile(rf"(?<![0-9]){re.escape(number)}(?![0-9])")
    found = ""
    for hand in _hands(text, kind):
        if own.search(hand, 0, _HEADING):
            if all(name in hand for name in record.players):
                return hand
            found = found or hand
    return found


def _hands(text: Iterable[str], kind: Format) -> Iterator[str]:
    """Each goes as far as a line with which another could begin. A heading may have two such."""
    lines: list[str] = []
    for line in text:
        for part in re.split(r"(?=<game\s)|(?<=</game>)", line) if "<" in line else [line]:
            is_start = not part.lstrip().startswith("Seat ") and kind.recognises(part)
            if is_start and (len(lines) != 1 or part.startswith("<")):
                yield "".join(lines)
                lines = []
            if lines or is_start:
                lines.append(part)
            if part.endswith("</game>"):
                yield "".join(lines)
                lines = []
    yield "".join(lines)
