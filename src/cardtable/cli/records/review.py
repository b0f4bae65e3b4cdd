"""`cardtable replay --review`"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from msgspec import to_builtins

from cardtable.arena.statistics.ranking import ranking_unit
from cardtable.cli.common.output import notice, paint, progress_bar, table
from cardtable.cli.records.review_output import ToldReview
from cardtable.engine.record import Record
from cardtable.errors import InputError, printable, quoted
from cardtable.poker.ranges.range import Range
from cardtable.records.review import Review, review
from cardtable.records.review_data import review_data
from cardtable.records.review_queue import Queued, ReviewQueue
from cardtable.support.words import counted

MOST_LISTED = 5

Keeper = Callable[[int, Record, Review], object]  # It is given the game's place among those taken.

_STREETS = "preflop", "flop", "turn", "river"


class Reviewer:
    """Reviews one player, or else the hero: in words as it goes, or else into `entries`.

    Of several games, those that leave nothing to say are only counted.
    """

    def __init__(
        self, player: str, as_json: bool, ranges: Sequence[str] = (), workers: int | None = None
    ) -> None:
        self._player, self._as_json, self._workers = player.strip(), as_json, workers
        self._ranges = dict(map(_named_range, ranges))
        self._queue, self._entries = ReviewQueue(), dict[int, dict[str, Any]]()
        self._reviewed = self._refused = self._decisions = self._with_mistakes = 0
        self._first_refusal = ""
        self._costliest: list[tuple[float, str]] = []
        self._counts = Counter[tuple[str, str]]()  # By street and kind of decision.
        self._losses = defaultdict[tuple[str, str], float](float)
        self._quiet_first: ToldReview | None = None
        self.keep: Keeper | None = None

    @property
    def entries(self) -> list[dict[str, Any]]:
        """In the order of the files."""
        return [self._entries[number] for number in sorted(self._entries)]

    @property
    def losses(self) -> list[dict[str, Any]]:
        """By street and kind of decision, in big blinds."""
        streets = [*_STREETS, *(street for street, _ in self._counts)]
        keys = sorted(self._counts, key=lambda key: (streets.index(key[0]), -self._losses[key]))
        return [
            {
                "street": key[0],
                "kind": key[1],
                "decisions": self._counts[key],
                "loss": self._losses[key],
            }
            for key in keys
        ]

    def take(self, file: str, place: str, record: Record) -> None:
        self._queue.add(file, place, record)

    def finish(self) -> None:
        """Games that cannot be reviewed are passed over, unless there is no other.

        Ctrl-C still sums up what was done.
        """
        games = len(self._queue)
        try:
            with progress_bar("Reviewing", hidden=not self._as_json) as progress:
                for done, queued in enumerate(self._queue):
                    progress(done / games)
                    self._review(queued)
        except KeyboardInterrupt:
            notice(f"Stopped after {self._reviewed:,} of {counted(games, 'game')}.")
            if self._reviewed:
                self._close()
            raise
        self._close()

    def _review(self, queued: Queued) -> None:
        number, file, place, record = queued
        where = printable(", ".join(filter(None, [file, place])))
        try:
            found = review(record, self._player, ranges=self._ranges, workers=self._workers)
        except InputError as error:
            self._refused += 1
            self._first_refusal = self._first_refusal or f"{where}: {error}"
            return
        if self.keep:
            self.keep(number, record, found)
        told = ToldReview(where, record, found)
        if self._as_json:
            self._entries[number] = {"file": file, "place": place} | to_builtins(
                review_data(record, found)
            )
        elif found.mistakes or found.to_decide or any(f.seat == found.seat for f in record.faults):
            told.print()
        elif not self._reviewed:
            self._quiet_first = told
        self._count(told, found)

    def _count(self, told: ToldReview, found: Review) -> None:
        self._reviewed += 1
        self._decisions += len(found.decisions)
        self._with_mistakes += bool(found.mistakes)
        for decision in found.decisions if found.loss is not None else ():
            self._counts[decision.street, decision.kind] += 1
            self._losses[decision.street, decision.kind] += found.loss_by(decision)
        for mistake in found.mistakes[:1]:
            # In big blinds, so that a change of stakes does not hide the rest.
            size = mistake.cost / (ranking_unit(found.game) or (1,))[0]
            self._costliest.append((size, f"  {told.in_brief(mistake)}"))
        self._costliest = heapq.nlargest(MOST_LISTED, self._costliest, key=itemgetter(0))

    def _close(self) -> None:
        if self._refused and not self._reviewed:
            raise InputError(f"cannot review {self._first_refusal}")
        if self._refused:
            games = counted(self._refused, "game")
            notice(f"notice: {games} not reviewed, first {self._first_refusal}")
        if self._reviewed == 1 and self._quiet_first:
            self._quiet_first.print()
        elif self._reviewed > 1 and not self._as_json:
            self._sum_up()

    def _sum_up(self) -> None:
        reviewed = f"{counted(self._decisions, 'decision')} in {counted(self._reviewed, 'game')}"
        if self._with_mistakes:
            clear = f"with a clear mistake in {self._with_mistakes:,}"
            print(f"Reviewed {reviewed}, {clear}. The costliest:")
            print(*(paint(line) for _, line in self._costliest), "", sep="\n")
        else:
            print(f"No clear mistake in {reviewed}.\n")
        if self._counts:
            totals = {"street": "All", "kind": "", "decisions": self._counts.total()}
            rows = [*self.losses, totals | {"loss": sum(self._losses.values())}]
            cells = [
                [
                    row["street"].capitalize(),
                    row["kind"],
                    f"{row['decisions']:,}",
                    f"{row['loss']:,.2f}",
                ]
                for row in rows
            ]
            print(
                table([["Street", "Chose", "Times", "Big blinds lost"], *cells], "<<>>"), end="\n\n"
            )


def _named_range(text: str) -> tuple[str, Range]:
    """A name may have an equals sign in it, and so may a line."""
    for place in (place for place, char in enumerate(text) if char == "=" and place):
        try:
            return text[:place].strip(), Range(text[place + 1 :])
        except InputError:
            if "=" not in text[place + 1 :]:
                raise
    raise InputError(f"write --range as PLAYER=RANGE, like Ann=QQ+,AK: not {quoted(text)}")
