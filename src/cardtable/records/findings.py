"""What was found in judging files: counts, problems and notices."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from cardtable.errors import InputError
from cardtable.histories.format import Verdict
from cardtable.records.judging import Judged, in_a_line, location_of
from cardtable.support.words import counted

MOST_NOTICES = 10


class Problem(Struct, frozen=True):
    """`action` counts from 1, and is `None` if no one action is at fault."""

    file: str
    place: str
    action: int | None
    message: str

    def __str__(self) -> str:
        return in_a_line(self.file, location_of(self.file, self.place, self.action), self.message)


def problem_of(judged: Judged) -> Problem:
    return Problem(judged.file, judged.place, judged.verdict.action, judged.verdict.message)


class Findings:
    """Of each file's problems the first `most` are kept, and the rest are counted."""

    def __init__(self, most: int) -> None:
        self.counts: Counter[str] = Counter()
        self.problems: list[Judged] = []
        self._most = most
        self._notices: dict[str, tuple[str, int]] = {}  # Where each was first due, and how often.

    def note(self, results: Iterable[Judged]) -> Iterator[Judged]:
        for file, own in groupby(results, attrgetter("file")):
            problems = 0
            for judged in own:
                status, message = judged.verdict.status, judged.verdict.message
                self.counts[status] += 1
                if status in ("broken", "unreadable"):
                    problems += 1
                    if problems <= self._most:
                        self.problems.append(judged)
                elif message in self._notices:
                    where, count = self._notices[message]
                    self._notices[message] = where, count + 1
                elif message and len(self._notices) < MOST_NOTICES:
                    self._notices[message] = judged.location, 1
                yield judged
            if problems > self._most:
                rest = f"{counted(problems - self._most, 'more problem')}, not listed"
                self.problems.append(Judged(file, Verdict("broken", message=rest)))

    @property
    def problem_count(self) -> int:
        return self.counts["broken"] + self.counts["unreadable"]

    def notices(self) -> list[str]:
        return [
            f"{where}{f' and {count - 1:,} more' if count > 1 else ''}: {message}"
            for message, (where, count) in self._notices.items()
        ]

    def refusal(self) -> InputError:
        """For when there are problems and nothing else."""
        others = self.problem_count - 1
        more = f" (and {counted(others, 'more problem')})" if others else ""
        return InputError(f"{self.problems[0]}{more}")

    def problems_as_data(self) -> list[Problem]:
        return [*map(problem_of, self.problems)]
