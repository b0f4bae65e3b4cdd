"""What the routes share: templates, the headers of a page, and downloads."""

from functools import cache
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import jinja2
from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse

from cardtable.arena.leagues.results import templates
from cardtable.course.marking.schemes import figure
from cardtable.course.running.service import CourseService
from cardtable.course.totals import when
from cardtable.support.words import counted, ordinal
from cardtable.web.limits import RefusedError

# A report states the rest of its policy itself, since it is also read from a file.
_HEADERS = {"Content-Security-Policy": "frame-ancestors 'none'", "Cache-Control": "no-store"}


async def _service(request: Request) -> CourseService:
    service: CourseService = request.app.state.service
    return service


Service = Annotated[CourseService, Depends(_service)]


def page(template: str, status: int = 200, **values: object) -> Response:
    return report(_templates().get_template(template).render(values), status)


def report(text: str, status: int = 200) -> Response:
    return HTMLResponse(text, status, _HEADERS)


def attachment(name: str, data: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return Response(data, headers=headers, media_type="application/octet-stream")


def unknown_link() -> RefusedError:
    return RefusedError(
        "This link is not known. Check that you have all of it, or ask for a new one.", 404
    )


@cache
def _templates() -> jinja2.Environment:
    pages = templates(Path(__file__).with_name("templates"))
    pages.auto_reload = False
    pages.filters.update(when=when, figure=figure, counted=counted, ordinal=ordinal)
    return pages
