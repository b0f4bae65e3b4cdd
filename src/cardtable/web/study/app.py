"""The study app's server. Only a page that holds its secret is told anything."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse

from cardtable.tracker.library import Library
from cardtable.web.files import PAGE
from cardtable.web.limits import RefusedError
from cardtable.web.messages import Refusal
from cardtable.web.serving.app import app_with_page, is_from_our_page, json_response, token_of
from cardtable.web.study.desk import Desk
from cardtable.web.study.routes.library import library_routes
from cardtable.web.study.routes.solving import chart_routes, spot_routes
from cardtable.web.study.routes.working import drill_routes, job_routes


def make_app(library: Library, secret: str) -> FastAPI:
    """The secret comes in a header. A cookie would go to every other port of this machine too."""
    desk = Desk(library)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        for job in desk.jobs.unfinished():
            job.stop()

    async def admit(request: Request) -> None:
        if not is_from_our_page(request):
            raise RefusedError("Only the app's own page may ask this.", 403)
        if not secrets.compare_digest(token_of(request).encode(), secret.encode()):
            raise RefusedError("Open the link that 'cardtable study' printed.", 401)

    app = app_with_page(lifespan)
    # Another site must not come in by pointing its own name at this machine.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    for routes in library_routes, spot_routes, chart_routes, drill_routes, job_routes:
        app.include_router(routes(desk), prefix="/api", dependencies=[Depends(admit)])

    @app.get("/")
    async def page() -> Response:
        # A page that opened this one must not steer it from view to view.
        apart = {"Cross-Origin-Opener-Policy": "same-origin"}
        return FileResponse(PAGE / "study" / "study.html", headers=apart)

    @app.exception_handler(RequestValidationError)
    async def misread(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        part = first["loc"][-1].replace("key", "hand number")
        reason = f"This address has a wrong {part}. {first['msg'].partition(', un')[0]}."
        return json_response(Refusal(reason), 400)

    return app
