"""The routes of the page that steps through games, wherever it is served."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse

from cardtable.engine.record import Origin, Record
from cardtable.errors import printable
from cardtable.web.files import PAGE
from cardtable.web.limits import RefusedError
from cardtable.web.serving.app import app_with_page, json_response
from cardtable.web.watching.games import Games
from cardtable.web.watching.page import Listing, Scoreboard
from cardtable.web.watching.steps import Watched, watched

_MOST_CAPTIONS = 100


@dataclass(frozen=True)
class Showing:
    """Some games on offer. Both functions take a game's number."""

    listing: Listing
    caption: Callable[[int], str]
    game: Callable[[int], Watched]


def showing_of(
    games: Games,
    places: Mapping[int, str],
    final: Scoreboard | None,
    shown: Callable[[Sequence[str]], Sequence[str]],
) -> Showing:
    """`places` has the games to offer, by number. Players' names are `shown` so."""
    played = games.played

    def caption(number: int) -> str:
        block = played[bisect_right(played, number, key=lambda each: each.numbers.start) - 1]
        names = [printable(name, 60) for name in shown(block.players)]
        return f"{places[number]}: {', '.join(names)}"

    def game(number: int) -> Watched:
        record = games.record(number)
        return watched(record, number, places[number], shown(record.players))

    listing = Listing("The final" if final else "", list(places), bool(final), final=final)
    return Showing(listing, caption, game)


def showing_of_hands(
    keys: Sequence[int],
    record_of: Callable[[int], Record],
    shown: Callable[[Sequence[str]], Sequence[str]],
) -> Showing:
    """Hands of a library, numbered from 1 as they are given."""

    def place(record: Record) -> str:
        origin = record.origin or Origin()
        return printable(f"{origin.site} {origin.hand}".strip(), 80) or record.game

    def caption(number: int) -> str:
        record = record_of(keys[number - 1])
        return f"{place(record)}: {', '.join(printable(n, 60) for n in shown(record.players))}"

    def game(number: int) -> Watched:
        record = record_of(keys[number - 1])
        return watched(record, number, place(record), shown(record.players))

    return Showing(Listing("", [*range(1, len(keys) + 1)]), caption, game)


def watch_routes(find: Callable[..., Showing], page: str = "") -> APIRouter:
    """`find` is a dependency, which may read the address and refuse."""
    routes, found = APIRouter(), Depends(find)

    @routes.get(page, dependencies=[found])
    def table() -> Response:
        return FileResponse(PAGE / "watch" / "watch.html")

    @routes.get("/watched")
    def listing(showing: Annotated[Showing, found]) -> Response:
        return json_response(showing.listing)

    @routes.get("/watched/captions/{start:int}/{stop:int}")
    def captions(showing: Annotated[Showing, found], start: int, stop: int) -> Response:
        """Of these places in the listing. A league has too many games to send them all."""
        wanted = showing.listing.numbers[start:stop][:_MOST_CAPTIONS]
        return json_response([showing.caption(number) for number in wanted])

    @routes.get("/watched/{number:int}")
    def game(showing: Annotated[Showing, found], number: int) -> Response:
        if number not in showing.listing.numbers:
            raise RefusedError(f"There is no game {number}.", 404)
        return json_response(showing.game(number))

    return routes


def make_app(showing: Showing) -> FastAPI:
    app = app_with_page()
    # Another site's page must not read a class's games by pointing its own name at this machine.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    app.include_router(watch_routes(lambda: showing, "/"))
    return app
