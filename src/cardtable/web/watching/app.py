"""The routes of `watch`."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence

from fastapi import FastAPI, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse

from cardtable.errors import printable
from cardtable.web.files import PAGE
from cardtable.web.limits import RefusedError
from cardtable.web.serving.app import app_with_page, json_response
from cardtable.web.watching.games import Games
from cardtable.web.watching.page import Listing
from cardtable.web.watching.steps import watched

_MOST_CAPTIONS = 100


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
    numbers, played = list(places), games.played

    def caption(number: int) -> str:
        block = played[bisect_right(played, number, key=lambda each: each.numbers.start) - 1]
        names = [printable(name, 60) for name in shown(block.players)]
        return f"{places[number]}: {', '.join(names)}"

    @app.get("/")
    def page() -> Response:
        return FileResponse(PAGE / "watch" / "watch.html")

    @app.get("/watched")
    def listing() -> Response:
        return json_response(Listing("The final" if is_final else "", numbers, is_final))

    @app.get("/watched/captions/{start:int}/{stop:int}")
    def captions(start: int, stop: int) -> Response:
        """Of these places in the listing. A league has too many games to send them all."""
        wanted = numbers[start:stop][:_MOST_CAPTIONS]
        return json_response([caption(number) for number in wanted])

    @app.get("/watched/{number:int}")
    def game(number: int) -> Response:
        if number not in places:
            raise RefusedError(f"There is no game {number}.", 404)
        record = games.record(number)
        return json_response(watched(record, number, places[number], shown(record.players)))

    return app
