"""The log that PokerNow keeps of a game: a CSV file, with the newest entry first."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from cardtable.errors import InputError
from cardtable.histories.format import Parcel, Verdict, in_batches
from cardtable.histories.sites.lines import LONGEST_LINE, Line, SiteFormat, judged
from cardtable.histories.sites.notation import AMOUNT, hundredths
from cardtable.histories.sites.pokernow import PLAYER, POKERNOW, SEAT
from cardtable.histories.sites.transcript import Transcript
from cardtable.support.files.text import File, read_text

LOG_MEGABYTES = 50

_COLUMNS = re.compile(
    r"""^(?=.{0,60}\bentry\b)(?=.{0,60}\bat\b)[^,;\t|\n]{0,20}([,;\t|]).{0,80}$""", re.I | re.M
)
_IN_A_HAND = re.compile(
    r'Players? stacks: |".*" (?:posts|calls|checks|folds|bets|raises|collected)\b'
)
_SHOWN = re.compile(rf"({PLAYER}) shows an? (.*)\.")
_BIG_BLIND = re.compile(rf'".*" posts a big blind of ({AMOUNT})')
_OWN_HAND = "Your hand is "


class _Row(NamedTuple):
    line: int
    entry: str
    at: str
    order: str


@dataclass
class _Hand:
    """`number` is empty if the hand's start is not in the log."""

    number: str
    at: str
    lines: list[Line] = field(default_factory=list)
    seated: list[str] = field(default_factory=list)
    big_blind: int = 0
    names: dict[str, str] = field(default_factory=dict)


class PokerNowLogs(SiteFormat):
    def recognises(self, head: str) -> bool:
        return bool(_COLUMNS.search(head))

    def batches(self, file: File) -> Iterator[Parcel]:
        hands = []
        for rows in _logs(read_text(file, LOG_MEGABYTES)):
            hands += (own := _hands(_oldest_first(rows)))
            _name_the_players(own)
            _deal_to_the_hero(own)
        if not hands:
            raise InputError("there are no hands in this log: no entry says '-- starting hand'")
        return in_batches(hands, lambda hand: 100 * len(hand.lines), _judge_hands)


def _logs(text: str) -> list[list[_Row]]:
    """Logs that were joined end to end each have a heading. A stray quote spoils one row only."""
    logs: list[list[_Row]] = []
    separator, columns = ",", []
    for number, line in enumerate(text.split("\n"), 1):
        line = line.lstrip("\ufeff")[: 4 * LONGEST_LINE]
        if heading := len(line) < 100 and _COLUMNS.match(line):
            separator = heading[1]
            columns = [name.strip(" \"'").lower() for name in line.split(separator)]
            logs.append([])
        elif logs:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            row = dict(zip(columns, map(str.strip, cells), strict=False))
            if entry := row.get("entry"):
                logs[-1].append(_Row(number, entry, row.get("at", ""), row.get("order", "")))
    return logs


def _oldest_first(rows: list[_Row]) -> list[_Row]:
    """A spreadsheet rounds the long numbers of `order`, and then only the file's own is left."""
    if all(re.fullmatch("[0-9]{15}", row.order) for row in rows):
        ordered = {int(row.order): row for row in rows}
        if len(ordered) == len({row[1:] for row in rows}):
            return [ordered[order] for order in sorted(ordered)]
    starts = [
        row.entry.startswith("-- starting")
        for row in rows
        if row.entry.startswith(("-- starting", "Player stacks"))
    ]
    return rows if starts and starts[0] and not starts[-1] else rows[::-1]


def _hands(rows: list[_Row]) -> list[_Hand]:
    hands: list[_Hand] = []
    is_over, big_blind = True, 0
    for line, entry, at, _ in rows:
        if start := re.match(r"-- starting hand #([0-9]{1,9})", entry):
            hands.append(_Hand(start[1], at, big_blind=big_blind))
            is_over = False
        elif is_over and _IN_A_HAND.match(entry):
            hands.append(_Hand("", at))
            is_over = False
        elif not hands or (is_over and not entry.startswith('"')):
            continue  # After its end, cards may still be shown and bounties paid.
        hands[-1].lines.append((line, entry))
        is_over |= entry.startswith("-- ending hand")
        if entry.startswith("Player") and len(entry) <= LONGEST_LINE:
            hands[-1].seated += [name for _, name, _ in SEAT.findall(entry)]
        elif posted := _BIG_BLIND.fullmatch(entry):
            with suppress(InputError):  # Judging the hand will say so.
                big_blind = hundredths(posted[1])
    return hands


def _id_of(player: str) -> str:
    return player[1:-1].rpartition(" @ ")[2]


def _name_the_players(hands: list[_Hand]) -> None:
    """An id keeps the last name that it had. Two ids with one name are told apart."""
    names = {_id_of(p): p[1:-1].rpartition(" @ ")[0] for hand in hands for p in hand.seated}
    taken = Counter(names.values())
    names |= {each: f"{name} @ {each}" for each, name in names.items() if taken[name] > 1}
    for hand in hands:
        hand.names = {player: names[_id_of(player)] for player in hand.seated}


def _deal_to_the_hero(hands: list[_Hand]) -> None:
    """The log says "Your hand is", and only the cards that were shown tell whose."""
    dealt = [
        (hand, place, entry.removeprefix(_OWN_HAND))
        for hand in hands
        for place, (_, entry) in enumerate(hand.lines)
        if entry.startswith(_OWN_HAND) and hand.seated
    ]
    possible = {name for hand, _, _ in dealt[:1] for name in hand.names.values()}
    matches: Counter[str] = Counter()
    for hand, _, own in {id(each[0]): each for each in dealt}.values():
        possible &= {*hand.names.values()}
        for _, entry in hand.lines:
            if (shown := _SHOWN.fullmatch(entry)) and (name := hand.names.get(shown[1])):
                if {*shown[2].split(", ")} <= {*own.split(", ")}:
                    matches[name] += 1
                else:
                    possible.discard(name)
    heroes = {*matches} or (possible if len(possible) == 1 else set())
    for hand, place, own in dealt:
        if len(seated := [p for p, name in hand.names.items() if name in heroes]) == 1:
            hand.lines[place] = hand.lines[place][0], f"Dealt to {seated[0]}: {own}"


def _in_utc(at: str) -> str:
    """The site's own clock, so that a log saved again in another zone holds the same hands."""
    try:
        time = datetime.fromisoformat(at)
        return (time.astimezone(UTC) if time.tzinfo else time).isoformat()[:19]
    except (ValueError, OverflowError):
        return ""


def _judge_hands(hands: list[_Hand]) -> Iterator[Verdict]:
    for hand in hands:
        first = hand.lines[0][0]
        if not hand.number:
            yield Verdict("unreadable", "", "the start of this hand is not in the log", line=first)
            continue
        told = Transcript(POKERNOW.name, big_blind=hand.big_blind, names=hand.names)
        told.ids = {player: _id_of(player) for player in hand.seated}
        told.has_cents = bool(hand.big_blind % 100)
        told.time = _in_utc(hand.at)
        # Every game numbers its hands from 1.
        told.hand = f"{hand.number} at {told.time or hand.at[:40]}"
        yield judged(POKERNOW, told, f"hand {hand.number}", first, hand.lines)
