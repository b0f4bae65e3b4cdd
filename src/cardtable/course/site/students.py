"""A student's routes. Each looks only among the things of the entry that its link belongs to."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from starlette.requests import ClientDisconnect

from cardtable.arena.leagues.results import LOG_IN_A_PAGE
from cardtable.arena.playing.pairings import HOUSE
from cardtable.course.handouts import LANGUAGE_NAMES, languages_here, zipped_kit
from cardtable.course.keeping.bouts import Bout, PastRating
from cardtable.course.keeping.people import Member
from cardtable.course.keeping.versions import Version
from cardtable.course.marking.faults import own_fault, own_game, story_of
from cardtable.course.marking.grades import Grade
from cardtable.course.running.service import CourseService
from cardtable.course.running.standings import on_the_ladder
from cardtable.course.site.chart import rating_chart
from cardtable.course.site.pages import Service, attachment, page, report, unknown_link
from cardtable.course.students import Student
from cardtable.course.submitting import Receipt, ReceiptFault
from cardtable.course.totals import CourseMarks
from cardtable.engine.options import option_text
from cardtable.engine.record import Record
from cardtable.support.files.text import MEGABYTE
from cardtable.web.files import PAGE
from cardtable.web.limits import RefusedError
from cardtable.web.serving.app import json_response
from cardtable.web.watching.app import Showing, watch_routes
from cardtable.web.watching.page import Listing

UPLOAD_MINUTES = 10

_AT_ONCE = 3  # Of one student's uploads, which are held in memory until they are whole.
_receiving: Counter[int] = Counter()

routes = APIRouter(prefix="/s/{token}")


def _member(service: Service, token: str) -> Member:
    if not (member := service.course.people.with_token(token)):
        raise unknown_link()
    return member


Own = Annotated[Member, Depends(_member)]


def _version(service: Service, member: Own, version: int) -> Version:
    for each in service.course.versions.of_entry(member.entry):
        if each.number == version:
            return each
    raise RefusedError("You have no such version.", 404)


def _bout(service: Service, member: Own, bout: int) -> Bout:
    for each in service.course.bouts.of_entry(member.entry):
        if each.id == bout and each.games:
            return each
    raise RefusedError("You have no such games. Old ones make room for new.", 404)


def _counting(service: Service, member: Own) -> Version:
    if not (version := service.course.versions.counting().get(member.entry)):
        raise RefusedError("Upload a bot that works first.", 409)
    return version


OwnVersion = Annotated[Version, Depends(_version)]
OwnBout = Annotated[Bout, Depends(_bout)]
Counting = Annotated[Version, Depends(_counting)]


@routes.get("")
def own_page(service: Service, member: Own, token: str) -> Response:
    course, standings, marks = service.course, service.standings, CourseMarks(service.course)
    versions, rung = course.versions.of_entry(member.entry), standings.of_entry(member.entry)
    past = course.bouts.past_ratings(member.entry)
    if rung and rung.rated and rung.version:
        past.append(PastRating(time.time(), rung.version.number, rung.rated[0], *rung.rated[1]))
    return page(
        "student.html",
        home=f"/s/{token}",
        course=course,
        settings=course.settings,
        is_paused=service.is_paused,
        member=member,
        teammates=course.people.teammates(member.entry),
        options={name: option_text(value) for name, value in course.game.options().items()},
        languages=languages_here(),
        versions=versions,
        counting=course.versions.counting().get(member.entry),
        receipt=_receipt(service, member, versions[-1]) if versions else None,
        standings=standings,
        rung=rung,
        past=past,
        chart=rating_chart(past),
        leads=standings.leads_of(rung.player) if rung else [],
        bouts=course.bouts.of_entry(member.entry),
        marks=(by_round := marks.by_round(member)),
        total=marks.total(by_round),
    )


@routes.get("/kits/{language}.zip")
def kit(service: Service, member: Own, language: str) -> Response:
    if language not in LANGUAGE_NAMES:
        raise RefusedError("There is no kit in that language.", 404)
    return attachment(f"{language}-kit.zip", zipped_kit(service.course, language))


@routes.get("/room")
def room(service: Service, member: Own, size: int) -> Response:
    """Asked first, since a refusal cannot be heard in the middle of sending a file."""
    service.course.versions.check_room(member.entry, size, service.course.settings.limits)
    return json_response({})


@routes.post("/versions")
async def upload(service: Service, member: Own, name: str, request: Request) -> Response:
    versions, limits = service.course.versions, service.course.settings.limits
    stated = int(request.headers.get("content-length", 0))
    await run_in_threadpool(versions.check_room, member.entry, stated, limits)
    if _receiving[member.number] >= _AT_ONCE:
        raise RefusedError("Your other uploads are still on their way. Wait for them.", 429)
    _receiving[member.number] += 1
    try:
        data = await _body(request, limits.upload_megabytes)
        version = await run_in_threadpool(versions.add, member, name, data, limits)
    finally:
        _receiving[member.number] -= 1
    return json_response(Receipt(version.number, member.alias, None, [], [], "", None), 201)


@routes.get("/versions/{version}")
def verdict(service: Service, member: Own, own: OwnVersion) -> Response:
    return json_response(_receipt(service, member, own))


@routes.get("/versions/{version}/file")
def uploaded_file(service: Service, own: OwnVersion) -> Response:
    return attachment(own.name, service.course.versions.path_of(own).read_bytes())


@routes.post("/versions/{version}/choose")
def choose(service: Service, own: OwnVersion) -> Response:
    service.course.versions.choose(own)
    return json_response({})


@routes.post("/challenges")
def challenge(service: Service, own: Counting, rival: str) -> Response:
    course = service.course
    for rung in on_the_ladder(course).values():
        if rung.alias == rival and rung.player != own.id:
            most = course.settings.limits.challenges_an_hour
            return json_response({"bout": course.bouts.challenge(own, rung.player, rival, most)})
    raise RefusedError("Choose a rival from the ladder.", 404)


@routes.get("/waiting")
def waiting(service: Service, member: Own) -> Response:
    """How many of the entry's uploads and challenges are in the queue."""
    entries = [each.entry for each in service.course.versions.waiting()]
    entries += [each.entry for each in service.course.bouts.challenges_to_play()]
    return json_response(entries.count(member.entry))


@routes.get("/bouts/{bout}/log")
def log(service: Service, own: OwnBout) -> Response:
    text = service.course.bouts.log(own) or "Your bot printed nothing in these games."
    return Response(text, media_type="text/plain")


@routes.get("/rounds/{number}")
def feedback(service: Service, member: Own, number: int) -> Response:
    marks = CourseMarks(service.course)
    if not (mark := dict(enumerate(marks.by_round(member), 1)).get(number)):
        raise RefusedError("There is no such round.", 404)
    grade = Grade(Student(member.person, "entered"), mark.points, mark.reasons)
    return report(marks.page_of(mark, grade))


@routes.get("/play")
def table(own: Counting) -> Response:
    return FileResponse(PAGE / "course" / "play.html")


@routes.post("/play/new")
async def new_game(service: Service, member: Own, own: Counting) -> Response:
    return json_response(await asyncio.wrap_future(service.by_hand.begin(member.number, own)))


@routes.post("/play/move")
async def move(service: Service, member: Own, action: str, after: int) -> Response:
    made = service.by_hand.move(member.number, action[:200], after)
    return json_response(await asyncio.wrap_future(made))


def _failed_game(service: Service, member: Own, own: OwnVersion) -> Showing:
    record = service.course.versions.verdict(own).record
    return _showing(f"Version {own.number}", [record] if record else [], member.alias, False)


def _games(service: Service, member: Own, own: OwnBout, which: str) -> Showing:
    records = service.course.bouts.records(own)
    return _showing(f"Against {own.rival_name}", records, member.alias, which == "lost")


routes.include_router(watch_routes(_failed_game), prefix="/versions/{version}/fault")
routes.include_router(watch_routes(_games), prefix="/bouts/{bout}/games/{which}")


def _showing(title: str, records: Sequence[Record], alias: str, only_lost: bool) -> Showing:
    def caption(record: Record) -> str:
        winners = [record.players[seat] for seat in record.result.winners] if record.result else []
        fault = own_fault(record, alias)
        return f"a fault ({fault.kind})" if fault else "won" if alias in winners else "lost"

    captions = {number: caption(record) for number, record in enumerate(records, 1)}
    numbers = [number for number in captions if not (only_lost and captions[number] == "won")]
    if not numbers:
        raise RefusedError("There is no such game to show.", 404)
    return Showing(
        Listing(title, numbers),
        captions.__getitem__,
        lambda n: own_game(records[n - 1], n, captions[n], alias, {HOUSE: "House"}),
    )


def _receipt(service: CourseService, member: Member, version: Version) -> Receipt:
    versions = service.course.versions
    found, counting = versions.verdict(version), versions.counting().get(member.entry)
    notes = []
    if found.record and (fault := own_fault(found.record, member.alias)):
        notes = story_of(found.record, fault).sentences[1:]
    if found.is_kit:
        notes.append("It is the unchanged kit, which plays on the ladder but earns no marks.")
    if found.expert and service.course.settings.expert == "flag":
        notes.append(f"It calls on cardtable's expert ({found.expert}), and your teacher is told.")
    return Receipt(
        version.number,
        member.alias,
        None if version.status == "waiting" else version.status == "accepted",
        [ReceiptFault(each.kind, each.message, each.count) for each in found.faults],
        notes,
        found.log[-LOG_IN_A_PAGE:],
        counting.number if counting else None,
    )


async def _body(request: Request, megabytes: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(60 * UPLOAD_MINUTES):
            async for piece in request.stream():
                body += piece
                if len(body) > megabytes * MEGABYTE:
                    raise RefusedError(f"An upload may have at most {megabytes} MB.", 413)
    except (TimeoutError, ClientDisconnect):
        raise RefusedError("The upload did not arrive whole. Send it again.", 408) from None
    return bytes(body)
