"""Filtering games as they are judged, for those who want the games themselves."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from cardtable.engine.record import Record
from cardtable.histories.format import Verdict
from cardtable.records.judging import Judged, record_of
from cardtable.tracker.blocks import ReadBlock
from cardtable.tracker.facts import HandFacts, facts_of
from cardtable.tracker.filters.sieve import Sieve
from cardtable.tracker.filters.terms import HandFilter

_BATCH = 500


def record_and_facts(verdict: Verdict) -> tuple[Record | None, HandFacts | str]:
    return record_of(verdict), facts_of(verdict)


class Picker:
    """Judge with `digest`, and call this on the results."""

    digest = staticmethod(record_and_facts)

    def __init__(self, wanted: HandFilter) -> None:
        self._sieve = Sieve(wanted)

    def __call__(self, results: Iterable[Judged]) -> Iterator[Judged]:
        """Without the games that do not pass. Each digest is then the record. Problems stay."""
        results = iter(results)
        while batch := [*islice(results, _BATCH)]:
            passes = iter(self._passes([each.digest for each in batch if each.digest]))
            for judged in batch:
                if not judged.digest:
                    yield judged
                elif next(passes):
                    yield judged._replace(digest=judged.digest[0])

    def takes(self, verdict: Verdict) -> bool:
        return self._passes([record_and_facts(verdict)])[0]

    def _passes(self, games: Sequence[tuple[Record | None, HandFacts | str]]) -> list[bool]:
        hands = [facts for _, facts in games if isinstance(facts, HandFacts)]
        block = ReadBlock(hands, others=self._sieve.needs_others, luck=False) if hands else None
        chosen = iter(self._sieve.hands_in(block).tolist() if block else ())
        return [
            next(chosen)
            if isinstance(facts, HandFacts)
            else bool(record and self._sieve.takes_record(record))
            for record, facts in games
        ]
