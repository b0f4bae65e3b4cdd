"""The course's server."""

import logging
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from cardtable.course.keeping.folder import Course
from cardtable.course.running.service import CourseService
from cardtable.course.site import students, teacher
from cardtable.course.site.pages import page
from cardtable.errors import CardtableError, InputError, printable
from cardtable.web.addresses import is_loopback, shared_host, web_address
from cardtable.web.limits import RefusedError
from cardtable.web.serving import server
from cardtable.web.serving.app import app_with_page, json_response

CONNECTIONS = 2000

_FAILED = (
    "The server could not do that, and has kept nothing of it. Try again, or tell the teacher."
)
_DISK_FULL = "The server's disk is full, so nothing of that was kept. Tell the teacher."


def course_app(service: CourseService) -> FastAPI:
    app = app_with_page()
    app.state.service = service
    app.include_router(students.routes)
    app.include_router(teacher.routes)

    @app.get("/")
    def standings_page() -> Response:
        return page("ladder.html", settings=service.course.settings, standings=service.standings)

    @app.get("/api/standings")
    def standings() -> Response:
        return json_response(service.standings.as_json())

    async def refuse(request: Request, error: Exception) -> Response:
        """Only a refusal's words are for a visitor. Other errors may name files or classmates."""
        message, status = _FAILED, 503
        if isinstance(error, RefusedError):
            message, status = str(error), error.status
        elif isinstance(error, RequestValidationError):
            message, status = "That address has a part missing, or one that is wrong.", 400
        else:
            logging.getLogger("cardtable").warning(f"A request failed: {printable(str(error))}")
            if service.course.is_disk_full():
                message = _DISK_FULL
        if "text/html" in request.headers.get("accept", ""):
            return page("refusal.html", status, message=message)
        return json_response({"message": message}, status)

    for kind in CardtableError, OSError, RequestValidationError:
        app.add_exception_handler(kind, refuse)
    return app


def serve_course(
    folder: Path,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    cert: Path | None = None,
    key: Path | None = None,
    behind_proxy: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    ready: Callable[[str], None] = lambda address: None,
) -> None:
    """Until it is interrupted. `ready` is told its address."""
    certificate = server.certificate_in(cert, key)
    if not (is_loopback(host) or certificate or behind_proxy):
        raise InputError(
            "links and code would cross the network unencrypted: give --cert and --key, "
            "or --behind-proxy if a proxy adds HTTPS"
        )
    with (
        closing(Course(folder)) as course,
        server.listen(host, port) as listener,
        CourseService(course, workers, scheduler) as service,
    ):
        site = server.server_for(course_app(service), CONNECTIONS, certificate)
        server.tune_process(CONNECTIONS)
        service.start()
        shown = shared_host(host) or ("127.0.0.1" if host in ("0.0.0.0", "::") else host)
        ready(web_address(shown, listener.getsockname()[1], bool(certificate)))
        site.run([listener])
