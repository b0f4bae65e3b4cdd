"""A question about some hands and its answer, which are the same for files and for a library."""

import difflib
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

from cardtable.errors import InputError, printable, quoted
from cardtable.histories.summaries import TournamentSummary
from cardtable.records.findings import Findings
from cardtable.support.words import counted, listed
from cardtable.tracker.blocks import HandBlock
from cardtable.tracker.facts import NOT_POKER, UNFINISHED
from cardtable.tracker.figures import PlayerLeaks, Stats, player_figures
from cardtable.tracker.filters.sieve import Sieve
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.gathering import Tracker
from cardtable.tracker.listing import ListedHand, page_of
from cardtable.tracker.splits import Split
from cardtable.tracker.tournaments import tournament_figures

MOST_NAMESAKES = 40


class StatsQuery:
    """A report and a list each need more to be kept of every hand."""

    def __init__(
        self,
        wanted: HandFilter,
        splits: Iterable[str] = (),
        merged: Sequence[str] = (),
        *,
        for_report: bool = False,
        lists: bool = False,
    ) -> None:
        names: list[Any] = [*dict.fromkeys(split.replace("-", "_") for split in splits)]
        if unknown := [name for name in names if name not in get_args(Split)]:
            known = listed(get_args(Split), "or")
            raise InputError(f"hands are split by {known}, not {quoted(unknown[0])}")
        self.splits: list[Split] = names
        self.wanted, self.sieve, self.merged = wanted, Sieve(wanted), merged
        self.for_report, self.lists = for_report, lists


class HandCount:
    """`chosen` are the players who were asked for, or else those shown by default.

    `reasons` count the games that agree and are left out all the same.
    """

    def __init__(
        self,
        query: StatsQuery,
        tracker: Tracker,
        summaries: Sequence[TournamentSummary],
        *,
        findings: Findings | None = None,
        reasons: Counter[str] | None = None,
    ) -> None:
        self.tracker, self.chosen = tracker, tracker.chosen()
        self.tournaments = tournament_figures(
            filter(query.sieve.takes_summary, summaries),
            lists=query.for_report or "tournament" in query.splits,
        )
        self.findings = findings or Findings(0)
        self.listed: list[ListedHand] | None = None
        self.leaks: list[PlayerLeaks] | None = None  # For whoever has looked for them.
        if query.lists:
            self.listed = page_of([seats for each in self.chosen for seats in each.seats]).hands
        self._query, self._summaries, self._reasons = query, summaries, reasons or Counter()

    def check(self) -> None:
        """Refuse a question that has no answer, and say why."""
        tracker, findings, query = self.tracker, self.findings, self._query
        if not (tracker.seen or self._summaries):
            if findings.problems:
                raise findings.refusal()
            reason = ": " + findings.notices()[0] if findings.notices() else ""
            raise InputError(f"there is no finished hand of poker to count{reason}")
        entrants = [printable(each.player) for each in self._summaries]
        for name in query.sieve.players:
            if name not in tracker.found and name.casefold() not in map(str.casefold, entrants):
                raise _stranger(name, [*dict.fromkeys([*tracker.names(), *entrants])])
        if not (self.chosen or self.tournaments):
            there = counted(tracker.seen, "hand") if tracker.seen else "tournaments"
            raise query.wanted.leaves_none(there)
        for name in query.merged:
            if not tracker.named(name):
                raise _stranger(name, [each.own_name for each in self.chosen])

    def figures(self) -> Stats:
        players = [player_figures(player, self._query.splits) for player in self.chosen]
        problems = self.findings.problems_as_data()
        return Stats(
            self.tracker.hands, players, problems, self.tournaments, self.listed, self.leaks
        )

    def left_out(self) -> Iterator[str]:
        reasons = {
            "with a problem": self.findings.problem_count,
            "that we do not judge": self.findings.counts["skipped"],
            "without a known end": self._reasons[UNFINISHED],
        }
        for reason, count in reasons.items():
            if count:
                yield f"Left out: {counted(count, 'hand')} {reason}."
        if count := self._reasons[NOT_POKER]:
            yield f"Left out: {counted(count, 'game')} other than poker."
        for name in self.tracker.namesakes()[:MOST_NAMESAKES]:
            yield (
                f"Kept apart: the ids that are called {printable(name, 60)}. "
                f"If they are one person, give --merge {shlex.quote(printable(name, 60))}."
            )


def _stranger(name: str, known: list[str]) -> InputError:
    close = difflib.get_close_matches(name[:100], known, n=1)
    mend = f"; some who did are {listed(known[:5])}" if known else ""
    mend = f"; did you mean {close[0]}?" if close else mend
    return InputError(f"{quoted(name)} played none of these hands{mend}")


def gathered(query: StatsQuery, blocks: Iterable[HandBlock]) -> Tracker:
    tracker = Tracker(
        query.sieve,
        query.splits,
        query.merged,
        for_report=query.for_report,
        keeps_seats=query.lists,
    )
    for block in blocks:
        tracker.add(block)
    tracker.finish()
    return tracker
