"""The routes of `watch`."""

from collections.abc import Callable, Mapping, Sequence

from fastapi import FastAPI, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse

from cardtable.web.files import PAGE
from cardtable.web.limits import RefusedError
from cardtable.web.serving.app import app_with_page, json_response
from cardtable.web.watching.games import Games
from cardtable.web.watching.page import Listing
from cardtable.web.watching.steps import watched


def make_app(
    games: Games,
    places: Mapping[int, str],
    is_final: bool,
    shown: Callable[[Sequence[str]], Sequence[str]],
) -> FastAPI:
    """`places` has the games to offer, by number. Players' names are `shown` so."""
    app = app_with_page()
    # Another site's page must not read a class's games by pointing its own name at this machine.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])

    @app.get("/")
    def page() -> Response:
        return FileResponse(PAGE / "watch" / "watch.html")

    @app.get("/watched")
    def listing() -> Response:
        return json_response(Listing("The final" if is_final else "", list(places), is_final))

    @app.get("/watched/{number:int}")
    def game(number: int) -> Response:
        if number not in places:
            raise RefusedError(f"There is no game {number}.", 404)
        record = games.record(number)
        return json_response(watched(record, number, places[number], shown(record.players)))

    return app
