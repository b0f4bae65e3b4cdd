"""Results, leaks and hands."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from cardtable.tracker.library.notes import HandNotes, notes_on, write_notes
from cardtable.tracker.library.pasting import paste
from cardtable.tracker.listing import Order
from cardtable.web.serving.app import body_of, json_response
from cardtable.web.study import desk as desks
from cardtable.web.study.lists import hand_list, leak_list
from cardtable.web.study.routes.reading import Wanted, sent


def library_routes(desk: desks.Desk) -> APIRouter:
    routes, library = APIRouter(), desk.library

    @routes.get("/library")
    def facts() -> Response:
        return json_response(desk.facts())

    @routes.post("/files")
    async def add_file(request: Request, name: str) -> Response:
        data = await body_of(request, desks.UPLOAD_BYTES)
        return json_response(await run_in_threadpool(desk.add_file, name, data))

    @routes.post("/pasted")
    def add_text(text: Annotated[str, sent(str)]) -> Response:
        return json_response(paste(library, text))

    @routes.get("/results")
    def results(wanted: Wanted) -> Response:
        return json_response(desk.results(wanted))

    @routes.get("/leaks")
    def leaks(wanted: Wanted) -> Response:
        return json_response([each.figures for each in desk.leaks(wanted)])

    @routes.post("/reviews")
    def review_many(wanted: Wanted) -> Response:
        return json_response(desk.review_many(wanted))

    @routes.get("/hands")
    def hands(
        wanted: Wanted,
        order: Order = "time",
        ascending: bool = False,
        offset: int = 0,
        leak: str = "",
        tag: str | None = None,
    ) -> Response:
        if leak:
            return json_response(leak_list(library, wanted, desk.leaks(wanted), leak, offset))
        return json_response(hand_list(library, wanted, tag, order, not ascending, offset))

    @routes.get("/hands/{key}")
    def hand(key: int, seat: int | None = None) -> Response:
        return json_response(desk.hand(key, seat))

    @routes.get("/hands/{key}/text")
    def text(key: int) -> Response:
        return json_response(library.source_text(key))

    @routes.get("/hands/{key}/notes")
    def notes(key: int) -> Response:
        return json_response(notes_on(library, library.hand(key).key))

    @routes.post("/hands/{key}/notes")
    def keep_notes(key: int, notes: Annotated[HandNotes, sent(HandNotes)]) -> Response:
        return json_response(write_notes(library, key, notes))

    @routes.post("/hands/{key}/review")
    def review(key: int, seat: int) -> Response:
        return json_response(desk.review_hand(key, seat))

    @routes.post("/hands/{key}/spot")
    def spot(key: int, seat: int, action: int, cards: str = "") -> Response:
        return json_response(desk.spot_in_hand(key, seat, action, cards))

    return routes
