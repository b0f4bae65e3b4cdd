"""One hand's own lines, out of the file that it came in."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from cardtable.engine.record import Record
from cardtable.histories.format import Format
from cardtable.histories.phh import Phh
from cardtable.histories.phh.document import hand_texts
from cardtable.histories.sites import ipoker_files
from cardtable.histories.sites.logs import PokerNowLogs
from cardtable.histories.sites.texts import HAND_KILOBYTES
from cardtable.records.finding import format_of
from cardtable.records.lines import Records
from cardtable.support.files.text import File, open_text

_START = 8192  # Characters, which tell an iPoker session. Its hands need its heading.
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
        elif ipoker_files.is_session(head := text.read(_START)):
            hands = ipoker_files.hands_in(chain([head], text), HAND_KILOBYTES * 1000)
            own = [hand for _, hand in islice(hands, int(number) - 1, int(number))]
            lines = ['<session sessioncode="0">\n', *own, "\n</session>"]
        else:
            whole = chain((head + text.readline()).splitlines(keepends=True), text)
            lines = [
                _by_its_number(
                    whole, kind, (record.origin and record.origin.hand) or number, record
                )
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
        is_start = not line.lstrip().startswith("Seat ") and kind.recognises(line)
        if is_start and len(lines) != 1:
            yield "".join(lines)
            lines = []
        if lines or is_start:
            lines.append(line)
    yield "".join(lines)
