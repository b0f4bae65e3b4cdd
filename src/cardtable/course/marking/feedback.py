"""A page for each student, which tells of nobody else's marks, faults or logs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import jinja2

from cardtable.arena.leagues.results import LOG_IN_A_PAGE, Summary, file_stems, templates
from cardtable.arena.statistics.standings import Faults
from cardtable.course.marking.faults import FaultStory, own_fault, own_game, story_of
from cardtable.course.marking.grades import Grade
from cardtable.course.marking.schemes import RankedBot, figure
from cardtable.engine.record import Record
from cardtable.records.runs import FILE_NAME
from cardtable.support.files.text import read_text
from cardtable.web.limits import MOST_CHAIRS
from cardtable.web.watching.games import PlayedGames, RunGames
from cardtable.web.watching.page import as_one_file

FOLDER = "feedback"


@dataclass(frozen=True)
class FirstFault:
    """The game of a bot's first fault of a kind."""

    number: int
    story: FaultStory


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

    def page(self, grade: Grade, total: float) -> str:
        bots = [self._report(entry) for entry in grade.entries]
        return feedback_page(grade, total, self.summary, self.aliases, bots)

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
        chosen = {p.number: f"Your first fault ({f.kind})" for f, p in faults if p}
        for number, caption in self._samples(entry.name):
            chosen.setdefault(number, caption)
        games = [
            own_game(self._games.record(number), number, caption, entry.name, self.aliases)
            for number, caption in chosen.items()
        ]
        log = read_text(self.results / self._log_files[entry.name], megabytes=20)
        return BotReport(
            entry, faults, log[-LOG_IN_A_PAGE:], as_one_file("", games) if games else ""
        )

    def _position(self, name: str, faults: Faults) -> FirstFault | None:
        if faults.kind == "start" or not (found := re.match(r"game (\d+)", faults.message)):
            return None
        record = self._games.record(number := int(found[1]))
        if len(record.players) > MOST_CHAIRS or not (fault := own_fault(record, name)):
            return None
        return FirstFault(number, story_of(record, fault))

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

        # What the referee played for a bot says nothing of how well the bot plays.
        games = [g for g in self._games.records(played.numbers) if not own_fault(g[1], name)]
        if games:
            yield min(games, key=merit)[0], "One of your worse games"
            yield max(games, key=merit)[0], "One of your better games"


def feedback_page(
    grade: Grade,
    total: float,
    summary: Summary | None = None,
    aliases: Mapping[str, str] | None = None,
    bots: Sequence[BotReport] = (),
) -> str:
    mark = "" if grade.points is None else f"{figure(grade.points)} of {figure(total)}"
    return _template().render(
        grade=grade, mark=mark, summary=summary, aliases=aliases or {}, bots=bots
    )


@cache
def _template() -> jinja2.Template:
    return templates(Path(__file__).with_name("templates")).get_template("feedback.html")


def pages_for(grades: Sequence[Grade], results: Path) -> list[Path]:
    labels = [f"{each.person.name} {each.person.id}".strip() for each in grades]
    counts = Counter(labels)  # Namesakes without ids must not share a page.
    labels = [f"{label} {n}" if counts[label] > 1 else label for n, label in enumerate(labels)]
    stems = file_stems(labels)
    return [results / FOLDER / f"{stems[label]}.html" for label in labels]
