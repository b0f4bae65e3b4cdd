"""The teacher's routes."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from cardtable.arena.leagues.results import read_summary
from cardtable.arena.playing.pairings import HOUSE
from cardtable.course.keeping.backups import back_up
from cardtable.course.keeping.people import Member
from cardtable.course.keeping.sittings import FINAL, Sitting
from cardtable.course.marking.marks import write_plain_marks
from cardtable.course.projector import match_in, matches_of
from cardtable.course.running.rounds import stage_final
from cardtable.course.site.pages import Service, attachment, page, report, unknown_link
from cardtable.course.totals import CourseMarks
from cardtable.records.runs import FILE_NAME
from cardtable.support.files.text import read_text
from cardtable.web.limits import RefusedError
from cardtable.web.serving.app import json_response
from cardtable.web.watching.app import Showing, showing_of, watch_routes
from cardtable.web.watching.games import RunGames


def _check_link(service: Service, token: str) -> None:
    if not service.course.people.is_teachers(token):
        raise unknown_link()


def _sitting(service: Service, number: int) -> Sitting:
    for each in service.course.sittings.latest().values():
        if each.id == number and each.frozen.versions:
            return each
    raise RefusedError("There is no such league. It may have been played again.", 404)


routes = APIRouter(prefix="/t/{token}", dependencies=[Depends(_check_link)])
Named = Annotated[Sitting, Depends(_sitting)]


@routes.get("")
def overview(service: Service, token: str) -> Response:
    course, marks = service.course, CourseMarks(service.course)
    names, counting = _names(marks.members), course.versions.counting()
    by_round = {member.number: marks.by_round(member) for member in marks.members}
    final = course.sittings.final()
    return page(
        "teacher.html",
        home=f"/t/{token}",
        service=service,
        settings=course.settings,
        troubles=dict(service.troubles),
        playing=service.playing,
        members=marks.members,
        names=names,
        counting=counting,
        latest={each.entry: each for each in course.versions.everything()},
        experts={
            entry: use
            for entry, version in counting.items()
            if course.settings.expert == "flag" and (use := course.versions.verdict(version).expert)
        },
        uploads=course.versions.waiting(),
        challenges=course.bouts.challenges_to_play(),
        sittings=[each for each in course.sittings.latest().values() if each.round != FINAL],
        marks=by_round,
        totals={number: marks.total(own) for number, own in by_round.items()},
        standings=service.standings,
        final=final,
        bracket=final.summary().knockout if final and final.is_played else None,
    )


@routes.get("/likenesses")
def likenesses(service: Service, token: str) -> Response:
    course = service.course
    members = course.people.members()
    names, counting = _names(members), course.versions.counting()
    versions = {f"{names[m.entry]} ({m.alias})": counting.get(m.entry) for m in members}
    similar = service.unpacker.alike({name: each for name, each in versions.items() if each})
    return page("likenesses.html", home=f"/t/{token}", settings=course.settings, similar=similar)


@routes.post("/pause")
def pause(service: Service, paused: bool) -> Response:
    service.pause(paused)
    return json_response({})


@routes.get("/sittings/{number}")
def league_report(sitting: Named) -> Response:
    if sitting.round == FINAL or not sitting.is_played:
        raise RefusedError("It has no report yet.", 404)
    return report(read_text(sitting.results / "report.html", megabytes=200))


@routes.post("/sittings/{number}/rerun")
def rerun(service: Service, sitting: Named) -> Response:
    service.course.sittings.add(sitting.round, sitting.due, sitting.frozen)
    return json_response({})


@routes.post("/final")
def stage(service: Service) -> Response:
    stage_final(service.course, service.standings)
    return json_response({})


@routes.get("/marks.csv")
def marks_so_far(service: Service) -> Response:
    with service.unpacker.room() as room:
        write_plain_marks(
            file := Path(room, "marks"), CourseMarks(service.course).grades(None, None)
        )
        return attachment("marks.csv", file.read_bytes())


@routes.get("/everything.zip")
def everything(service: Service) -> Response:
    room = TemporaryDirectory(prefix="cardtable-")  # If sending fails, it goes when it is dropped.
    back_up(service.course.folder, file := Path(room.name, "course.zip"))
    return FileResponse(file, filename=file.name, background=BackgroundTask(room.cleanup))


def _match(service: Service, match: int) -> Showing:
    """They count back from the final, which is 0."""
    final = service.course.sittings.final()
    if not (final and final.is_played):
        raise RefusedError("No final has been played yet.", 404)
    return _projected(final.results, match)


def _final(service: Service) -> Showing:
    return _match(service, 0)


routes.include_router(watch_routes(_final), prefix="/final/games")
routes.include_router(watch_routes(_match), prefix="/final/before/{match}")


@lru_cache(maxsize=4)
def _projected(results: Path, number: int) -> Showing:
    games, bracket = RunGames(results / FILE_NAME), read_summary(results).knockout
    if not (bracket and 0 <= number < len(matches := matches_of(bracket))):
        raise RefusedError("There is no such match.", 404)
    played, scoreboard = match_in(bracket, matches[-1 - number], games)
    places = {game: each.place for each in played for game in each.numbers}
    return showing_of(games, places, scoreboard, lambda ns: [n.replace(HOUSE, "House") for n in ns])


def _names(members: Sequence[Member]) -> dict[int, str]:
    """By entry."""
    names = defaultdict(list)
    for member in members:
        names[member.entry].append(member.person.name)
    return {entry: " & ".join(own) for entry, own in names.items()}
