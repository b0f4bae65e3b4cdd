"""Freezing the versions at each date, and playing their league or their final."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from cardtable.arena.leagues.final import play_final
from cardtable.arena.leagues.folders import LeaguePlan, hold_league
from cardtable.arena.leagues.results import SUMMARY, Summary
from cardtable.arena.leagues.run import Run
from cardtable.arena.leagues.run_file import open_run_file
from cardtable.arena.playing.arena import Arena
from cardtable.catalog.entries import find_entries
from cardtable.course.keeping.folder import Course
from cardtable.course.keeping.people import Directory, Member
from cardtable.course.keeping.sittings import FINAL, Frozen, Sitting
from cardtable.course.running.standings import LadderStandings
from cardtable.course.running.unpacking import Unpacker
from cardtable.course.settings import MarkedRound
from cardtable.course.students import Collected, write_collected
from cardtable.support.files.text import write_text
from cardtable.support.progress import Progress, counting
from cardtable.web.limits import RefusedError


def dates_in(each: MarkedRound, members: Sequence[Member]) -> dict[int, float]:
    """By student, when their work is due."""
    directory = Directory(members)
    later = {directory.find(who).number: due for who, due in each.extensions.items()}
    return {member.number: later.get(member.number, each.due) for member in members}


def freeze_what_is_due(course: Course, now: float) -> None:
    """What counted at the date is frozen, however much later this is called."""
    members, known = course.people.members(), course.sittings.latest()
    unchecked = min((each.time for each in course.versions.waiting()), default=float("inf"))
    for each in course.settings.rounds:
        dates = dates_in(each, members)
        for due in sorted({each.due, *dates.values(), each.late_until or each.due}):
            sitting = known.get((each.name, due))
            # An extension may be granted to a date that has been played already.
            extended = {n for n, date in dates.items() if date == due != each.due}
            is_done = sitting and extended.issubset(sitting.frozen.students)
            if due < min(now, unchecked) and not is_done:
                course.sittings.add(each.name, due, _frozen(course, each, due, members, dates))


def _frozen(
    course: Course,
    each: MarkedRound,
    due: float,
    members: Sequence[Member],
    dates: dict[int, float],
) -> Frozen:
    """Those who are marked at a later date meet the class as it stood at the round's own."""

    def working(at: float) -> dict[int, int]:
        return {e: v.id for e, v in course.versions.counting(at).items() if not v.is_kit}

    at = {date: working(date) for date in {each.due, due, *dates.values()}}
    marked = {m.entry for m in members if dates[m.number] == due}
    if due == each.late_until:
        late = (m for m in members if dates[m.number] < due and m.entry not in at[dates[m.number]])
        marked |= {member.entry for member in late}
    entries = {member.number: member.entry for member in members}
    own = {entry: version for entry, version in at[due].items() if entry in marked}
    others = {
        entry: version for entry, version in at[each.due].items() if entry in entries.values()
    }
    students = [number for number, date in dates.items() if date == due]
    return Frozen(entries, others | own if own else {}, students)


def stage_final(course: Course, standings: LadderStandings) -> None:
    best = [r.version for r in standings.rungs if r.version and r.rated and not r.version.is_kit]
    if len(best) < 2:
        raise RefusedError("A final needs two entries with a rating on the ladder.", 409)
    seeded = {each.entry: each.id for each in best[: course.settings.final.entrants]}
    course.sittings.add(FINAL, 0, Frozen({}, seeded))


def play_sitting(
    course: Course, sitting: Sitting, unpacker: Unpacker, arena: Arena, progress: Progress
) -> None:
    """It goes on from where it stopped. Its seed is drawn when it begins."""
    settings = course.settings
    with _entries(course, sitting, unpacker) as folder:
        if sitting.round == FINAL:
            _hold_final(course, sitting, folder, arena, progress)
        else:
            specs = course.baseline_specs
            plan = LeaguePlan(
                settings.games, None, specs, False, "auto", settings.expert, None, False
            )
            hold_league(course.game, folder, sitting.results, plan, arena, progress)


@contextmanager
def _entries(course: Course, sitting: Sitting, unpacker: Unpacker) -> Iterator[Path]:
    """A folder as `collect` would make it, in which entries go by their aliases."""
    aliases, collected = course.people.aliases(), Collected(1, [])
    with unpacker.room() as room:
        (folder := Path(room, "entries")).mkdir()
        for entry, version in sitting.frozen.versions.items():
            work = unpacker.unpack(course.versions.get(version), room)
            collected.set_aside += [f"{aliases[entry]}/{p}" for p in work.places(work.set_aside)]
            work.folder.rename(folder / aliases[entry])
        write_collected(folder, collected)
        yield folder


def _hold_final(
    course: Course, sitting: Sitting, folder: Path, arena: Arena, progress: Progress
) -> None:
    found, aliases = find_entries(folder, sitting.results).by_entrant, course.people.aliases()
    names = [aliases[entry] for entry in sitting.frozen.versions]
    games = course.settings.final.games
    with open_run_file(sitting.results) as file:
        run = Run(file, arena, course.game, None, {"command": "final", "games": games})
        bots = run.enter([replace(found[name][0], name=name) for name in names])
        run.progress = counting(progress, games * (len(bots) - 1))
        summary = Summary(title="The final", setup=[], knockout=play_final(run, bots, games))
        write_text(sitting.results / SUMMARY, msgspec.json.encode(summary).decode())
