"""A WebSocket's life: hello, requests, goodbye."""

import asyncio
import logging
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from cardtable.web import messages
from cardtable.web.addresses import household
from cardtable.web.limits import FAILED, Allowance, RefusedError
from cardtable.web.live.lobby import Lobby
from cardtable.web.live.requests import handle
from cardtable.web.live.visitor import REFUSED, TRY_AGAIN, Visitor
from cardtable.web.stored.occupants import is_drawn_here, key_of, new_token

_GOODBYE_SECONDS = 5


async def attend(socket: WebSocket, lobby: Lobby, table: str, link: str) -> None:
    await socket.accept()
    visitor = Visitor(socket, lobby.limits.unsent_messages)
    delivery = asyncio.create_task(_deliver(visitor))
    try:
        with lobby.connection(household(socket.client.host if socket.client else "")):
            await _converse(socket, visitor, lobby, table, link)
    except RefusedError as error:
        visitor.dismiss(str(error), TRY_AGAIN if error.status == 503 else REFUSED)
    except WebSocketDisconnect:
        pass
    except Exception:  # A game's own code may be anybody's.
        logging.getLogger("cardtable").exception("A table has failed")
        visitor.dismiss(FAILED)
    finally:
        if visitor.is_dismissed:
            await asyncio.wait([delivery], timeout=_GOODBYE_SECONDS)
        delivery.cancel()


async def _converse(
    socket: WebSocket, visitor: Visitor, lobby: Lobby, table: str, link: str
) -> None:
    limits = lobby.limits
    try:
        async with asyncio.timeout(limits.hello_seconds):
            hello = messages.decode(await _receive(socket), messages.Request)
    except TimeoutError:
        raise RefusedError("No hello came in time.", 503) from None
    if not isinstance(hello, messages.PageHello):
        raise RefusedError("The first message must be hello.")
    live = await lobby.find(table)
    # Only a token that was drawn here can ever hold a seat. Those of format 1 have no signature.
    token, seed = hello.token or "", live.stored.seed
    if not (is_drawn_here(token, seed) or key_of(token) in live.stored.seating.known):
        token = new_token(seed)
    visitor.key = key_of(token)
    allowance = Allowance(limits.messages_a_second, limits.message_burst)
    try:
        live.admit(visitor, token, link)
        while True:
            text = await _receive(socket)
            if visitor.is_dismissed:
                return
            if not allowance.take():
                raise RefusedError("Too many messages: slow down.", 503)
            try:
                handle(live, visitor, messages.decode(text, messages.Request))
            except RefusedError as error:
                visitor.send(messages.Refusal(str(error)))
    finally:
        live.release(visitor)


async def _receive(socket: WebSocket) -> str | bytes:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return frame.get("text") or frame.get("bytes") or ""


async def _deliver(visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The reader finds out that it has gone.
        await visitor.deliver()
