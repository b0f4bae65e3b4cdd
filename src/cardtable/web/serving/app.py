"""The routes."""

import asyncio
import io
import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import segno
from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.requests import HTTPConnection
from fastapi.responses import FileResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Lifespan

from cardtable.errors import CardtableError
from cardtable.tables.payments import fewest_payments
from cardtable.web import messages
from cardtable.web.addresses import household, is_loopback
from cardtable.web.files import PAGE
from cardtable.web.limits import MESSAGE_BYTES, RefusedError
from cardtable.web.live import bulletins as news
from cardtable.web.live.lobby import Lobby
from cardtable.web.live.threads import DOWNLOAD_THREADS, run_on
from cardtable.web.live.visitor import REFUSED
from cardtable.web.serving.connection import attend
from cardtable.web.serving.menu import menu
from cardtable.web.stored import review
from cardtable.web.stored.occupants import key_of
from cardtable.web.stored.table import StoredTable

# Python takes these from the Windows registry, where programs often make .js plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PRIVATE = {"Vary": "Authorization"}


def app_with_page(lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """It serves the page's files, and answers our errors with their reasons."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.mount("/page", StaticFiles(directory=PAGE))

    @app.exception_handler(CardtableError)
    async def refuse(request: Request, error: CardtableError) -> Response:
        if isinstance(error, RefusedError):
            refusal = messages.Refusal(str(error), error.field, error.spellings)
            return json_response(refusal, error.status)
        return json_response(messages.Refusal(str(error)), 400)

    @app.exception_handler(HTTPException)
    async def lost(request: Request, error: HTTPException) -> Response:
        is_for_a_person = "text/html" in request.headers.get("accept", "")
        if is_for_a_person or not request.url.path.startswith("/api/"):
            return FileResponse(PAGE / "common" / "lost.html", error.status_code, error.headers)
        return json_response(messages.Refusal(f"{error.detail}."), error.status_code)

    return app


def make_app(lobby: Lobby, shared_address: str | None) -> FastAPI:
    """`shared_address` goes into invitations that are made on the server's own machine."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        tidying = asyncio.create_task(lobby.keep_tidy())
        yield
        tidying.cancel()

    app = app_with_page(lifespan)

    def link(request: HTTPConnection, table: str) -> str:
        url = request.url
        if shared_address and is_loopback(url.hostname or ""):
            return f"{shared_address}/t/{table}"
        return f"{'https' if url.is_secure else 'http'}://{url.netloc}/t/{table}"

    @app.get("/")
    async def first_page() -> Response:
        return FileResponse(PAGE / "home" / "home.html")

    @app.get("/t/{table}")
    async def table_page(table: str) -> Response:
        return FileResponse(PAGE / "table" / "table.html")

    @app.get("/api/games")
    async def games() -> Response:
        return json_response(menu())

    @app.post("/api/tables")
    async def open_table(request: Request) -> Response:
        if not is_from_our_page(request):
            raise RefusedError("Tables can be opened only from this server's own page.", 403)
        order = messages.decode(await body_of(request, MESSAGE_BYTES), messages.NewTable)
        address = household(request.client.host if request.client else "")
        table, token = lobby.open_table(order, address)
        return json_response({"table": table, "token": token}, 201)

    @app.websocket("/api/tables/{table}/socket")
    async def table_socket(socket: WebSocket, table: str) -> None:
        if is_from_our_page(socket):
            await attend(socket, lobby, table, link(socket, table))
        else:
            await socket.close(REFUSED)

    @app.get("/api/tables/{table}")
    async def summary(request: Request, table: str) -> Response:
        live = await lobby.find(table)
        return json_response(news.summary(live.stored, _key(request), live.online()))

    @app.get("/api/tables/{table}/qr.svg")
    async def qr_code(request: Request, table: str) -> Response:
        stored = (await lobby.find(table)).stored
        seat = f"#seat={token_of(request)}" if _key(request) in stored.seating.known else ""
        image = await run_on(DOWNLOAD_THREADS, _qr, link(request, table) + seat)
        return Response(image, media_type="image/svg+xml", headers=_PRIVATE)

    @app.get("/api/tables/{table}/payments")
    async def payments(table: str) -> Response:
        results = (await lobby.find(table)).stored.seating.results()
        found = await run_on(DOWNLOAD_THREADS, fewest_payments, results)
        return json_response(
            [messages.Settlement(a.name, b.name, amount) for a, b, amount in found]
        )

    @app.get("/api/tables/{table}/games")
    async def finished_games(request: Request, table: str) -> Response:
        return json_response((await lobby.find(table)).stored.games_for(_key(request)))

    @app.get("/api/tables/{table}/history")
    async def history(request: Request, table: str) -> Response:
        stored, key = (await lobby.find(table)).stored, _key(request)
        lineups = [stored.seating.lineups[number - 1] for number in stored.games_for(key)]
        has_choice = stored.setup.dealers_choice
        return json_response([review.past_game(e, key, stored.game, has_choice) for e in lineups])

    @app.get("/api/tables/{table}/games.jsonl")
    async def own_games(request: Request, table: str) -> Response:
        stored, key = (await lobby.find(table)).stored, _key(request)
        if not (numbers := stored.games_of(key)):
            raise RefusedError("You have not finished a game at this table.", 404)
        lines = _records(stored, numbers, key)
        return StreamingResponse(lines, media_type="text/plain", headers=_PRIVATE)

    @app.get("/api/tables/{table}/games/{number:int}")
    async def steps(request: Request, table: str, number: int) -> Response:
        game = (await lobby.find(table)).stored.finished_game(number)
        return json_response(await run_on(DOWNLOAD_THREADS, review.steps, *game, _key(request)))

    @app.get("/api/tables/{table}/games/{number:int}.{suffix}")
    async def download(request: Request, table: str, number: int, suffix: str) -> Response:
        game = (await lobby.find(table)).stored.finished_game(number)
        text = await run_on(DOWNLOAD_THREADS, review.download, *game, _key(request), f".{suffix}")
        return Response(text, media_type="text/plain", headers=_PRIVATE)

    return app


def json_response(value: object, status: int = 200) -> Response:
    return Response(messages.encode(value), status, _PRIVATE, "application/json")


async def _records(stored: StoredTable, numbers: Sequence[int], key: str) -> AsyncIterator[str]:
    for number in numbers:
        yield await run_on(DOWNLOAD_THREADS, review.record_line, *stored.finished_game(number), key)


def token_of(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _key(request: Request) -> str:
    return key_of(token_of(request))


def is_from_our_page(request: HTTPConnection) -> bool:
    """Browsers always name the origin. Other programs need not, and carry nobody else's token."""
    origin = request.headers.get("origin")
    host = request.headers.get("host", "").lower()
    return origin is None or origin.lower() in (f"http://{host}", f"https://{host}")


async def body_of(request: Request, most: int) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > most:
            raise RefusedError(f"A request may hold at most {most:,} bytes.", 413)
    return bytes(body)


def _qr(link: str) -> bytes:
    image = io.BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", light="white", omitsize=True)
    return image.getvalue()
