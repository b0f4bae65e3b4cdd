"""Text files of hands, from any of the sites that write them, or from several."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain, repeat
from operator import itemgetter
from typing import NamedTuple

from cardtable.histories.format import Parcel, Verdict, in_batches
from cardtable.histories.sites import ipoker, ipoker_files
from cardtable.histories.sites.bovada import BOVADA
from cardtable.histories.sites.ggpoker import GGPOKER
from cardtable.histories.sites.lines import SiteFormat, judged, verdict_on
from cardtable.histories.sites.notation import plain
from cardtable.histories.sites.partypoker import PARTYPOKER
from cardtable.histories.sites.poker888 import POKER888
from cardtable.histories.sites.pokerstars import POKERSTARS
from cardtable.histories.sites.transcript import Transcript
from cardtable.histories.sites.winamax import WINAMAX
from cardtable.histories.sites.winning import OLDER_WINNING, WINNING
from cardtable.support.files.text import File, open_text

HAND_KILOBYTES = 100

_SITES = (POKERSTARS, GGPOKER, WINAMAX, PARTYPOKER, POKER888, WINNING, OLDER_WINNING, BOVADA)
_IPOKER = len(_SITES)
_LONGEST = HAND_KILOBYTES * 1000
_MARGIN = " \t\ufeff"  # Files that were joined end to end have byte-order marks inside.
_SEAT = re.compile(r"^[ \t]{0,20}Seat [0-9]+: .*\(", re.MULTILINE)
_HEADLESS = "a hand's first line is missing or damaged, or it is from a site that we do not read"


class _Text(NamedTuple):
    """A hand, or with no `site` what comes before the first. If it is too long, only its start."""

    number: int
    site: int | None
    line: int
    text: str


class SiteTexts(SiteFormat):
    def recognises(self, head: str) -> bool:
        has_a_hand = _first_lines().search(plain("\n" + head)) or _SEAT.search(head)
        return bool(has_a_hand) or ipoker_files.is_session(head)

    def batches(self, file: File) -> Iterator[Parcel]:
        return in_batches(_texts(file), lambda hand: len(hand.text), _judge_texts)


@cache
def _first_lines(has_marks: bool = True) -> re.Pattern[str]:
    """A search for one character is much quicker than for either of two."""
    start = "[\n\ufeff]" if has_marks else "\n"
    any_site = "|".join(site.first_line for site in _SITES)  # With no groups it fails sooner.
    sites = "|".join(f"({site.first_line})" for site in _SITES)
    return re.compile(f"{start}[{_MARGIN}]{{0,20}}+(?={any_site})(?:{sites})")


def _texts(file: File) -> Iterator[_Text]:
    """A piece at a time, so that a file of any length takes little memory."""
    number, site, line, lines, hand = 0, None, 0, 0, ""
    with open_text(file) as text:
        pieces = iter(partial(text.read, _LONGEST), "")
        head = next(pieces, "")
        if ipoker_files.is_session(head):
            hands = enumerate(ipoker_files.hands_in(chain([head], pieces), _LONGEST), 1)
            yield from (_Text(number, _IPOKER, *hand) for number, hand in hands)
            return
        for piece in chain([head], pieces):
            piece = plain("\n" + piece + text.readline(_LONGEST))
            start = 1
            for found in _first_lines("\ufeff" in piece).finditer(piece):
                rest = piece[start : found.start() + 1]
                yield _Text(number, site, line + 1, hand + rest)
                line += lines + rest.count("\n")
                number, site, lines, hand = number + 1, (found.lastindex or 0) - 1, 0, ""
                start = found.start() + 1
            lines += piece.count("\n", start)
            hand = (hand + piece[start:])[: _LONGEST + 1]
    yield _Text(number, site, line + 1, hand)


def _judge_texts(texts: list[_Text]) -> Iterator[Verdict]:
    for number, site, first, text in texts:
        place = f"hand {number}"
        if site is None:
            if found := _SEAT.search(text):
                line = first + text.count("\n", 0, found.start())
                yield Verdict("unreadable", "", _HEADLESS, line=line)
            continue
        if len(text) > _LONGEST:
            reason = f"the hand is longer than the limit of {HAND_KILOBYTES} kB"
            yield Verdict("unreadable", place, reason, line=first)
            continue
        if site == _IPOKER:
            told = Transcript(ipoker.NAME, first)
            yield verdict_on(told, place, first, partial(ipoker.read, told, text))
            continue
        tidy = _SITES[site].tidy
        stripped = map(str.strip, (tidy(text) if tidy else text).split("\n"), repeat(_MARGIN))
        lines = [*filter(itemgetter(1), enumerate(stripped, first))]
        end = _next_hand(lines) if text.count("\nTable") > 1 else None
        yield judged(_SITES[site], Transcript(_SITES[site].name), place, first, lines[:end])
        if end:
            yield Verdict("unreadable", "", _HEADLESS, line=lines[end][0])


def _next_hand(lines: list[tuple[int, str]]) -> int | None:
    """Where the table is named a second time, just before its seats, another hand has begun."""
    tables = [
        place
        for place, (_, line) in enumerate(lines[:-1])
        if line.startswith("Table") and lines[place + 1][1].startswith("Seat ")
    ]
    if len(tables) < 2:
        return None
    heading = range(tables[1], max(tables[1] - 4, tables[0]), -1)
    return next(
        (place for place in heading if lines[place][0] > lines[place - 1][0] + 1), tables[1]
    )
