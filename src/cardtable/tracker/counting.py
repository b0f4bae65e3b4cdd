"""From files of poker hands, or from the library, to players' statistics."""

import logging
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from cardtable.catalog.games import named_game
from cardtable.errors import InputError, quoted
from cardtable.histories.format import Verdict
from cardtable.histories.summaries import TournamentSummary
from cardtable.records.finding import files_to_judge
from cardtable.records.findings import Findings
from cardtable.records.judging import Judged, judge
from cardtable.records.summaries import SummaryText
from cardtable.support.progress import Progress
from cardtable.support.workers import worker_count
from cardtable.tracker.blocks import ReadBlock
from cardtable.tracker.facts import HandFacts, facts_of, heroes_of
from cardtable.tracker.figures import PlayerLeaks, Stats
from cardtable.tracker.filters.terms import HandFilter, Value
from cardtable.tracker.leaks.finding import find_leaks
from cardtable.tracker.library import Library
from cardtable.tracker.queries import HandCount, StatsQuery, gathered
from cardtable.tracker.splits import Split
from cardtable.tracker.tournaments import key_of, outdates, summaries_in

MOST_PROBLEMS = 20  # Listed for one file.

_BLOCK_HANDS = 2048  # Fewer than a library's, since memory counts for more here than speed.

Location = str | os.PathLike[str]


def stats(
    paths: Location | Iterable[Location] | None = None,
    *,
    library: Location | None = None,
    player: str | Iterable[str] = (),
    by: Split | Iterable[Split] = (),
    merge: str | Iterable[str] = (),
    game: str | Iterable[str] = (),
    since: date | str | None = None,
    until: date | str | None = None,
    listed: bool = False,
    leaks: bool = False,
    workers: int | None = None,
    **filters: Value,
) -> Stats:
    """Poker players' results and habits, from any files that `cardtable replay` reads, or with no
    `paths` from the library. `filters` are named as the command's flags, as in `pot_type`.

    A hand that fails its check is left out, and is among the `problems`.
    """
    wanted = HandFilter(player=player, game=game, since=since, until=until, **filters)
    wanted = with_games_loaded(wanted)
    query = StatsQuery(wanted, _each("by", by, str), _each("merge", merge, str), lists=listed)
    if paths is None:
        source: Library | list[Path] = Library(library)
    elif library is not None:
        raise InputError("give paths or a library, not both")
    else:
        source = files_to_judge([*map(Path, _each("paths", paths, str, os.PathLike))])
    count = (
        source.count(query) if isinstance(source, Library) else count_hands(source, query, workers)
    )
    count.check()
    count.leaks = leaks_in(source, query, workers) if leaks else None
    for text in count.left_out():
        logging.getLogger("cardtable").warning("%s", text)
    return count.figures()


def with_games_loaded(wanted: HandFilter) -> HandFilter:
    """A filter knows a game only by its name, and a user may give one as `path.py:Class`."""
    return wanted.replace(game=[named_game(name).name for name in wanted.get("game", ())])


def count_hands(
    files: Sequence[Path], query: StatsQuery, workers: int | None, progress: Progress | None = None
) -> HandCount:
    reading = _Reading(query)
    results = judge(files, facts_of, workers=worker_count(workers), progress=progress)
    tracker = gathered(query, reading.blocks(results))
    summaries = reading.summaries()
    return HandCount(query, tracker, summaries, findings=reading.findings, reasons=reading.reasons)


def leaks_in(
    source: Library | Sequence[Path],
    query: StatsQuery,
    workers: int | None,
    progress: Progress | None = None,
) -> list[PlayerLeaks]:
    """Files go through a library of their own, and so have no reviews."""
    if isinstance(source, Library):
        return [each.figures for each in find_leaks(source, query.wanted, query.merged)]
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder, "hands.sqlite"), create=True)
        library.add(source, workers=workers, progress=progress)
        return leaks_in(library, query, workers)


class _Reading:
    def __init__(self, query: StatsQuery) -> None:
        self.findings = Findings(MOST_PROBLEMS)
        self.reasons: Counter[str] = Counter()
        self._query = query
        self._summaries: list[tuple[str, str]] = []  # Files and their texts.
        self._heroes = {("", name) for name in query.sieve.players}

    def blocks(self, results: Iterable[Judged]) -> Iterator[ReadBlock]:
        hands = filter(self._has_facts, self.findings.note(filter(self._is_game, results)))
        for_report, others = self._query.for_report, self._query.sieve.needs_others
        # A verdict holds all of its game, so only its facts are kept.
        kept = ((judged.digest, judged.location if for_report else "") for judged in hands)
        while batch := [*islice(kept, _BLOCK_HANDS)]:
            facts, places = zip(*batch, strict=True)
            self._heroes |= heroes_of(facts)
            yield ReadBlock(facts, places if for_report else (), others=others)

    def summaries(self) -> list[TournamentSummary]:
        """They are read last, since only the hands may tell which of the finishers is the user."""
        latest: dict[tuple[str, str, str], TournamentSummary] = {}
        for file, text in self._summaries:
            for each in summaries_in(text, self._heroes):
                if isinstance(each, str):
                    next(self.findings.note([Judged(file, Verdict("unreadable", message=each))]))
                elif outdates(each, latest.setdefault(key_of(each), each)):
                    latest[key_of(each)] = each
        return [*latest.values()]

    def _is_game(self, judged: Judged) -> bool:
        if isinstance(judged.verdict, SummaryText):
            self._summaries.append((judged.file, judged.verdict.text))
        return not isinstance(judged.verdict, SummaryText)

    def _has_facts(self, judged: Judged) -> bool:
        if isinstance(judged.digest, str):
            self.reasons[judged.digest] += 1
        return isinstance(judged.digest, HandFacts)


def _each(name: str, given: object, *kinds: type) -> list[Any]:
    """One value stands for a list of one."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(item, kinds) for item in items):
        raise InputError(f"{name} takes a text or a list of texts, not {quoted(given)}")
    return items
