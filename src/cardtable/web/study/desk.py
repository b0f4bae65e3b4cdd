"""One person's study: their library, the work under way, and the solver's bench."""

from functools import lru_cache
from urllib.parse import urlencode

from msgspec import Struct, structs

from cardtable.display.sentences import distinct
from cardtable.errors import printable
from cardtable.poker.ranges.holdings import DRAWS
from cardtable.records.findings import Problem, problem_of
from cardtable.support.files.text import MEGABYTE
from cardtable.tracker.captions import positions_in
from cardtable.tracker.filters.cards import MADE
from cardtable.tracker.filters.terms import TERMS, HandFilter, Term
from cardtable.tracker.filters.values import spelled
from cardtable.tracker.habits import PLACES
from cardtable.tracker.leaks.finding import LeakSearch, find_leaks
from cardtable.tracker.leaks.reviewing import review_in_turn
from cardtable.tracker.library import Library
from cardtable.tracker.library.notes import tags_in_use
from cardtable.tracker.library.reviews import review_once, stored_review
from cardtable.tracker.queries import StatsQuery
from cardtable.web.study.bench import Bench
from cardtable.web.study.hands import HandView, decision_numbered, hand_view, seat_in
from cardtable.web.study.jobs import JobNews, Jobs, StudyJob
from cardtable.web.study.questions import question_at
from cardtable.web.study.results import ResultsView, results_view

UPLOAD_BYTES = 200 * MEGABYTE  # Of one file.

_MOST_REFUSED, _MOST_UNFINISHED = 200, 20
_OFFERED = {
    term: [*map(spelled, names)]
    for term, names in [
        ("made", MADE),
        ("draw", DRAWS),
        *((term, PLACES) for term in ("chance", "did", "declined")),
    ]
}


class LibraryFacts(Struct):
    """`unfinished` are the pasted hands that stop at a decision: each one's key and first line.

    `offered` are the values that a filter's menu has.
    """

    path: str
    upload_bytes: int
    terms: dict[str, Term]
    offered: dict[str, list[str]]
    tags: list[str]
    refused: int
    first_refused: list[str]
    unfinished: list[tuple[int, str]]


class Desk:
    def __init__(self, library: Library) -> None:
        self.library, self.jobs = library, Jobs()
        self.bench = Bench(library, self.jobs)
        self._leaks = lru_cache(maxsize=4)(self._find_leaks)

    def facts(self) -> LibraryFacts:
        refused: list[Problem] = [*map(problem_of, self.library.refused())]
        with self.library.reading() as database:
            query = "SELECT id, substr(text, 1, 200) FROM unfinished ORDER BY id LIMIT ?"
            texts = database.execute(query, [_MOST_UNFINISHED]).fetchall()
        return LibraryFacts(
            path=printable(str(self.library.path)),
            upload_bytes=UPLOAD_BYTES,
            terms=TERMS,
            offered=_OFFERED,
            tags=tags_in_use(self.library),
            refused=len(refused),
            first_refused=[*map(str, refused[:_MOST_REFUSED])],
            unfinished=[(key, text.strip().partition("\n")[0]) for key, text in texts],
        )

    def results(self, wanted: HandFilter) -> ResultsView:
        return results_view(self.library.count(StatsQuery(wanted, for_report=True)), wanted)[0]

    def leaks(self, wanted: HandFilter) -> list[LeakSearch]:
        return self._leaks(tuple(wanted.to_query()), self.library.state())

    def add_file(self, name: str, data: bytes) -> JobNews:
        def work(job: StudyJob) -> object:
            added = self.library.add_bytes(name, data, progress=job.progress)
            return structs.asdict(added) | {"problems": [*map(str, added.problems)]}

        return self.jobs.start("import", object(), f"Reading {printable(name, 60)}", "/add", work)

    def hand(self, key: int, seat: int | None) -> HandView:
        seat = seat_in(record := self.library.hand(key).record, seat)
        return hand_view(record, seat, stored_review(self.library, key, seat))

    def review_hand(self, key: int, seat: int) -> JobNews:
        """Those that still wait are dropped, since the user has gone on from them."""
        seat_in(self.library.hand(key).record, seat)
        for job in self.jobs.unfinished():
            if (job.lane, job.news.state) == ("hand", "waiting") and job.key != (key, seat):
                job.stop()

        def work(job: StudyJob) -> None:
            review_once(self.library, key, seat)

        address = f"/hand/{key}?seat={seat}"
        return self.jobs.start("hand", (key, seat), "Reviewing a hand", address, work)

    def review_many(self, wanted: HandFilter) -> JobNews:
        def work(job: StudyJob) -> None:
            review_in_turn(self.library, self.leaks(wanted), job.progress)

        query = urlencode(wanted.to_query())
        return self.jobs.start("reviews", query, "Reviewing hands", f"/leaks?{query}", work)

    def spot_in_hand(self, key: int, seat: int, number: int, cards: str) -> tuple[int, str]:
        """The spot's number, and the line to the decision, at which the seat held these cards."""
        decision = decision_numbered(stored_review(self.library, key, seat), number)
        record = self.library.hand(key).record
        origin, address = record.origin, f"/hand/{key}?seat={seat}"
        name = printable(origin.hand, 40) if origin and origin.hand else "a hand"
        question, line = question_at(decision, distinct(positions_in(record)))
        title = f"The {decision.street} of {name}"
        question = structs.replace(question, title=title, address=address, cards=cards[:4])
        return self.bench.add(question), line

    def _find_leaks(
        self, query: tuple[tuple[str, str], ...], state: tuple[int, ...]
    ) -> list[LeakSearch]:
        return find_leaks(self.library, HandFilter.from_query(query))
