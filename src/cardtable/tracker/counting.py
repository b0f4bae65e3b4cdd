"""From files of poker hands to players' statistics."""

import difflib
import logging
import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, get_args

from cardtable.catalog.games import named_game
from cardtable.errors import InputError, printable, quoted
from cardtable.records.finding import files_to_judge
from cardtable.records.findings import Findings
from cardtable.records.judging import judge
from cardtable.support.progress import Progress
from cardtable.support.words import counted, listed
from cardtable.support.workers import worker_count
from cardtable.tracker.facts import NOT_POKER, UNFINISHED, HandFilter
from cardtable.tracker.figures import Stats, player_figures
from cardtable.tracker.players import PlayerStats, Split, Tracker

MOST_PROBLEMS = 20  # Listed for one file.
MOST_NAMESAKES = 40

Location = str | os.PathLike[str]


def stats(
    paths: Location | Iterable[Location],
    *,
    player: str | Iterable[str] = (),
    by: Split | Iterable[Split] = (),
    merge: str | Iterable[str] = (),
    game: str | Iterable[str] = (),
    since: date | str | None = None,
    until: date | str | None = None,
    workers: int | None = None,
) -> Stats:
    """Poker players' results and habits, from any files that `cardtable replay` reads.

    A hand that fails its check is left out, and is among the `problems`.
    """
    files = files_to_judge([*map(Path, _each("paths", paths, str, os.PathLike))])
    query = StatsQuery(
        _each("player", player, str),
        _each("by", by, str),
        _each("merge", merge, str),
        _each("game", game, str),
        since,
        until,
    )
    count = count_hands(files, query, workers)
    for text in count.left_out():
        logging.getLogger("cardtable").warning("%s", text)
    return count.figures()


@dataclass(frozen=True)
class StatsQuery:
    """A report needs more to be kept of each hand."""

    names: Sequence[str]
    splits: Sequence[Split]
    merged: Sequence[str]
    games: Sequence[str]
    since: date | str | None
    until: date | str | None
    for_report: bool = False

    def hand_filter(self) -> HandFilter:
        since, until = _day(self.since), _day(self.until)
        if since and until and since > until:
            raise InputError("--since is later than --until")
        names = frozenset(name.casefold() for name in self.names)
        games = frozenset(named_game(game).name for game in self.games)
        return HandFilter(names, games, since, until, self.for_report)


@dataclass(frozen=True)
class HandCount:
    """`chosen` are the players who were asked for, or else those shown by default."""

    tracker: Tracker
    chosen: list[PlayerStats]
    splits: list[Split]
    findings: Findings

    def figures(self) -> Stats:
        players = [player_figures(player, self.splits) for player in self.chosen]
        return Stats(self.tracker.hands, players, self.findings.problems_as_data())

    def left_out(self) -> Iterator[str]:
        reasons = {
            "with a problem": self.findings.problem_count,
            "that we do not judge": self.findings.counts["skipped"],
            "without a known end": self.tracker.left_out[UNFINISHED],
        }
        for reason, count in reasons.items():
            if count:
                yield f"Left out: {counted(count, 'hand')} {reason}."
        if count := self.tracker.left_out[NOT_POKER]:
            yield f"Left out: {counted(count, 'game')} other than poker."
        for name in self.tracker.namesakes()[:MOST_NAMESAKES]:
            yield (
                f"Kept apart: the ids that are called {printable(name, 60)}. "
                f"If they are one person, give --merge {shlex.quote(printable(name, 60))}."
            )


def count_hands(
    files: Sequence[Path], query: StatsQuery, workers: int | None, progress: Progress | None = None
) -> HandCount:
    splits, wanted = [*dict.fromkeys(query.splits)], query.hand_filter()
    for split in splits:
        if split not in get_args(Split):
            raise InputError(
                f"hands are split by {listed(get_args(Split), 'or')}, not {quoted(split)}"
            )
    findings, tracker = Findings(MOST_PROBLEMS), Tracker(wanted, splits, query.merged)
    results = judge(files, wanted.facts_of, workers=worker_count(workers), progress=progress)
    for judged in findings.note(results):
        if judged.digest:
            tracker.add(judged.digest, judged.location if query.for_report else "")
    return HandCount(
        tracker, _chosen(tracker, query.names, query.merged, findings), splits, findings
    )


def _chosen(
    players: Tracker, names: Sequence[str], merged: Sequence[str], findings: Findings
) -> list[PlayerStats]:
    if not players.hands:
        if players.filtered:
            hands = counted(players.filtered, "hand")
            raise InputError(f"--game, --since and --until leave none of the {hands}")
        if findings.problems:
            raise findings.refusal()
        reason = ": " + findings.notices()[0] if findings.notices() else ""
        raise InputError(f"there is no finished hand of poker to count{reason}")
    for name in *names, *merged:
        if not players.named(name):
            mend = _mend(name, players.names())
            raise InputError(f"{quoted(name)} played none of these hands; {mend}")
    return [
        *dict.fromkeys(p for name in names for p in players.named(name))
    ] or players.by_default()


def _mend(name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(name[:100], known, n=1)
    return f"did you mean {close[0]}?" if close else f"some who did are {listed(known[:5])}"


def _each(name: str, given: object, *kinds: type) -> list[Any]:
    """One value stands for a list of one."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(item, kinds) for item in items):
        raise InputError(f"{name} takes a text or a list of texts, not {quoted(given)}")
    return items


def _day(day: date | str | None) -> str:
    if day is None:
        return ""
    try:
        return (day if isinstance(day, date) else date.fromisoformat(day)).isoformat()[:10]
    except (TypeError, ValueError):
        raise InputError(f"{quoted(day)} is no day: write it as 2025-08-31") from None
