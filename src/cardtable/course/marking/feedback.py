"""A page for each student, which tells of nobody else's marks, faults or logs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import jinja2

from cardtable.arena.leagues.results import LOG_IN_A_PAGE, Summary, file_stems, templates
from cardtable.arena.statistics.standings import Faults
from cardtable.cards import spell
from cardtable.catalog.games import game_of
from cardtable.course.marking.grades import Grade
from cardtable.course.marking.schemes import RankedBot, figure
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay
from cardtable.errors import printable
from cardtable.records.runs import FILE_NAME
from cardtable.support.files.text import read_text, write_text
from cardtable.web.limits import MOST_CHAIRS
from cardtable.web.watching.games import PlayedGames, RunGames
from cardtable.web.watching.page import as_one_file
from cardtable.web.watching.steps import Watched, watched

FOLDER = "feedback"
_MOST_CHOICES = 30


@dataclass(frozen=True)
class FirstFault:
    """Where a bot stood at its first fault of a kind."""

    number: int
    action: int
    hand: str
    choices: str


@dataclass(frozen=True)
class BotReport:
    entry: RankedBot
    faults: list[tuple[Faults, FirstFault | None]]
    log: str
    table: str  # A page of its own, with games to step through.


@dataclass
class Feedback:
    results: Path
    summary: Summary
    aliases: Mapping[str, str]

    def write(self, page: Path, grade: Grade, total: float) -> None:
        text = self._page.render(
            grade=grade,
            mark="" if grade.points is None else f"{figure(grade.points)} of {figure(total)}",
            summary=self.summary,
            aliases=self.aliases,
            bots=[self._report(entry) for entry in grade.entries],
        )
        write_text(page, text)

    @cached_property
    def _page(self) -> jinja2.Template:
        return templates(Path(__file__).with_name("templates")).get_template("feedback.html")

    @cached_property
    def _log_files(self) -> dict[str, str]:
        return self.summary.log_files()

    @cached_property
    def _games(self) -> RunGames:
        return RunGames(self.results / FILE_NAME)

    @cached_property
    def _played(self) -> dict[str, list[PlayedGames]]:
        """By each player's name, those games that fit on the table."""
        played = defaultdict(list)
        for each in self._games.played:
            for name in each.players if len(each.players) <= MOST_CHAIRS else ():
                played[name].append(each)
        return played

    def _report(self, entry: RankedBot) -> BotReport:
        faults = [(each, self._position(entry.name, each)) for each in entry.faults]
        chosen = {p.number: (f"Your first fault ({f.kind})", p.action) for f, p in faults if p}
        for number, caption in self._samples(entry.name):
            chosen.setdefault(number, (caption, 0))
        games = [self._watched(entry.name, number, *how) for number, how in chosen.items()]
        log = read_text(self.results / self._log_files[entry.name], megabytes=20)
        return BotReport(
            entry, faults, log[-LOG_IN_A_PAGE:], as_one_file("", games) if games else ""
        )

    def _position(self, name: str, faults: Faults) -> FirstFault | None:
        if faults.kind == "start" or not (found := re.match(r"game (\d+)", faults.message)):
            return None
        record = self._games.record(number := int(found[1]))
        seat = record.players.index(name)
        since = next(fault.action for fault in record.faults if fault.seat == seat) or 1
        if len(record.players) > MOST_CHAIRS:
            return None
        replay = Replay(game_of(record), record)
        for turn in replay.turns():
            if turn.number >= since and turn.move.seat == seat:
                choices = replay.referee.waiting[seat]
                shown = [str(choices[n]) for n in range(min(len(choices), _MOST_CHOICES))]
                legal = ", ".join(shown) + (", ..." if len(choices) > len(shown) else "")
                hand = spell(replay.referee.view(seat).hand)
                return FirstFault(number, turn.number, hand, printable(legal))
        return None

    def _samples(self, name: str) -> Iterator[tuple[int, str]]:
        """Its best and its worst game against the rival that ranks highest."""
        ranks = {each.name: each.rank for each in self.summary.results.players if each.name != name}
        if not self._played[name]:
            return
        played = min(
            self._played[name],
            key=lambda each: min(ranks.get(rival, len(ranks) + 2) for rival in each.players),
        )
        seat = played.players.index(name)

        def merit(game: tuple[int, Record]) -> tuple[bool, int]:
            result = game[1].result
            return (seat in result.winners, result.scores[seat]) if result else (False, 0)

        games = list(self._games.records(played.numbers))
        yield min(games, key=merit)[0], "One of your worse games"
        yield max(games, key=merit)[0], "One of your better games"

    def _watched(self, name: str, number: int, caption: str, at_action: int) -> Watched:
        record = self._games.record(number)
        names = ["Your bot" if n == name else self.aliases.get(n, n) for n in record.players]
        return watched(record, number, caption, names, at_action)


def pages_for(grades: Sequence[Grade], results: Path) -> list[Path]:
    labels = [f"{each.person.name} {each.person.id}".strip() for each in grades]
    counts = Counter(labels)  # Namesakes without ids must not share a page.
    labels = [f"{label} {n}" if counts[label] > 1 else label for n, label in enumerate(labels)]
    stems = file_stems(labels)
    return [results / FOLDER / f"{stems[label]}.html" for label in labels]
