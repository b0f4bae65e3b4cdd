"""Judging sources, and adding what they hold to a library."""

import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain

from msgspec import Struct

from cardtable.errors import InputError
from cardtable.histories.format import Verdict
from cardtable.histories.summaries import TournamentSummary
from cardtable.records.finding import format_of
from cardtable.records.findings import Findings, Problem
from cardtable.records.judging import Judged, bare, judge
from cardtable.records.runs import RunFiles
from cardtable.records.summaries import Summaries, text_of
from cardtable.support.files.store import transaction
from cardtable.support.files.text import MEGABYTE
from cardtable.support.progress import Progress
from cardtable.tracker.columns import BLOCK_HANDS
from cardtable.tracker.facts import HandFacts, facts_of
from cardtable.tracker.library.intake import Intake, store_summary
from cardtable.tracker.library.shelf import Shelf
from cardtable.tracker.library.sources import SourceFile, refusal
from cardtable.tracker.library.storing import Arrival, store_hands
from cardtable.tracker.tournaments import summaries_in

MOST_PROBLEMS = 100  # Listed for one file. The library keeps them all.
MOST_KEYS = 100

_MOST_WAITING = 32 * MEGABYTE  # Of sources that are yet to be written.


class Added(Struct):
    """`added` and `known` count hands and summaries, and `tournaments` the added summaries alone.

    `problems` and `notices` are only those that the library had not met before. `keys` are of the
    first hands that were given, new or not. `unsettled` files may be in the middle of a hand.
    """

    added: int = 0
    known: int = 0
    tournaments: int = 0
    problems: list[Problem] = []
    notices: list[str] = []
    keys: list[int] = []
    unsettled: list[str] = []


class Importer:
    """Hands are judged with no lock held, and written a block at a time in one transaction.

    If files `may_be_unfinished`, a problem at the end of one is held back, and so is not told.
    """

    def __init__(self, database: sqlite3.Connection, may_be_unfinished: bool = False) -> None:
        self._database, self._may_be_unfinished = database, may_be_unfinished
        self._result, self._findings = Added(), Findings(MOST_PROBLEMS)
        self._coming: deque[Intake] = deque()  # Given to the judge, which reads ahead.
        self._intakes: list[Intake] = []
        self._judged: list[tuple[Intake, Judged]] = []
        self._waiting_bytes = 0
        self._summaries: dict[bytes, tuple[SourceFile, str]] = {}  # With their texts, by digest.

    def add(
        self,
        sources: Iterable[SourceFile | Judged],
        size: int,
        workers: int = 1,
        progress: Progress | None = None,
    ) -> Added:
        """`size` is that of all the sources."""
        digest = partial(facts_of, with_decisions=True)
        unknown = self._unknown(sources)
        for judged in judge(unknown, digest, workers=workers, progress=progress, size=size):
            bare(judged.verdict)
            if judged.is_first:
                self._end_intake()
            if len(self._judged) >= BLOCK_HANDS or self._waiting_bytes > _MOST_WAITING:
                self._write()
            if judged.is_first:
                self._intakes.append(self._coming.popleft())
                self._waiting_bytes += self._intakes[-1].source.size
            self._judged.append((self._intakes[-1], judged))
        self._end_intake()
        self._write()
        self._read_summaries()
        self._result.problems = self._findings.problems_as_data()
        self._result.notices = self._findings.notices()
        return self._result

    def _unknown(self, sources: Iterable[SourceFile | Judged]) -> Iterator[SourceFile]:
        """A file that is of no known kind is not kept."""
        for source in sources:
            if isinstance(source, Judged):
                self._pass_over(source)
            elif not self._is_known(source):
                try:
                    if isinstance(kind := format_of(source), RunFiles):
                        raise InputError("it is a database: export its games with replay first")
                    if isinstance(kind, Summaries):
                        self._summaries[source.digest] = source, text_of(source)
                        continue
                except InputError as error:
                    self._pass_over(refusal(source.name, str(error)))
                else:
                    self._coming.append(Intake(source))
                    yield source

    def _is_known(self, source: SourceFile) -> bool:
        query = "SELECT id, games FROM sources WHERE digest = ? AND games IS NOT NULL"
        if row := self._database.execute(query, [source.digest]).fetchone():
            self._result.known += row[1]
            query = "SELECT id FROM hands WHERE source = ? AND page IS NOT NULL LIMIT ?"
            room = MOST_KEYS - len(self._result.keys)
            self._result.keys += chain.from_iterable(self._database.execute(query, [row[0], room]))
        return bool(row)

    def _pass_over(self, problem: Judged) -> None:
        if self._may_be_unfinished:
            self._result.unsettled.append(problem.file)
        else:
            self._tell([problem])

    def _end_intake(self) -> None:
        if self._intakes:
            intake, last = self._judged[-1]
            intake.is_read = True
            is_sound = isinstance(last.digest, HandFacts) or last.verdict.status == "repeated"
            if self._may_be_unfinished and not is_sound:
                intake.is_held_back = True
                self._result.unsettled.append(self._judged.pop()[1].file)

    def _write(self) -> None:
        database, result, news = self._database, self._result, []
        hands = [(e, j) for e, j in self._judged if isinstance(j.digest, HandFacts)]
        with self._transaction() if self._intakes else nullcontext():
            arrivals = [
                Arrival(
                    judged.digest, intake.stored(database), judged.verdict.place, intake.earlier
                )
                for intake, judged in hands
            ]
            for (intake, _), stored in zip(hands, store_hands(database, arrivals), strict=True):
                intake.has_taken_over |= stored.is_taken_over
                result.added += stored.is_new
                result.known += not stored.is_new
                if len(result.keys) < MOST_KEYS:
                    result.keys.append(stored.key)
            for intake, judged in self._judged:
                verdict = judged.verdict
                if isinstance(judged.digest, HandFacts) or verdict.status == "repeated":
                    intake.games += 1
                    result.known += verdict.status == "repeated"
                else:
                    if judged.digest:  # It agrees, and this is why it is left out.
                        verdict = Verdict("skipped", verdict.place, judged.digest)
                    news += [Judged(judged.file, verdict)] * intake.refuse(database, verdict)
            for intake in self._intakes:
                if intake.is_read:
                    intake.close(database)
        self._tell(news)
        self._intakes = [intake for intake in self._intakes if not intake.is_read]
        self._judged, self._waiting_bytes = [], 0

    def _read_summaries(self) -> None:
        """They come last, since only the hands may tell which of the finishers is the user.

        One with a problem is tried again each time, for that reason.
        """
        database, result, news = self._database, self._result, []
        query = "SELECT id FROM sources WHERE games IS NULL AND is_summary"
        if not (self._summaries or database.execute(query).fetchone()):
            return
        with self._transaction():
            heroes = database.execute("SELECT site, name FROM heroes").fetchall()
            unread = [Shelf(database).source(n) for (n,) in database.execute(query).fetchall()]
            texts = {each.digest: (each, text_of(each)) for each in unread} | self._summaries
            for digest, (source, text) in texts.items():
                intake, was_given = Intake(source, is_summary=True), digest in self._summaries
                for each in summaries_in(text, heroes):
                    if isinstance(each, TournamentSummary):
                        intake.games += 1
                        is_new = store_summary(database, each)
                        result.added += is_new
                        result.tournaments += is_new
                        result.known += was_given and not is_new
                        continue
                    intake.is_held_back, problem = True, refusal(source.name, each)
                    if not self._may_be_unfinished or intake.has_told(database, problem.verdict):
                        news += [problem] * intake.refuse(database, problem.verdict)
                    elif was_given:
                        result.unsettled.append(source.name)
                intake.close(database)
        self._tell(news)

    def _tell(self, problems: list[Judged]) -> None:
        deque(self._findings.note(problems), 0)

    def _transaction(self) -> AbstractContextManager[None]:
        """Reading all the sources again is one transaction already."""
        return nullcontext() if self._database.in_transaction else transaction(self._database)
