"""The app on uvicorn."""

import errno
import gc
import os
import socket
import ssl
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import uvicorn
from fastapi import FastAPI
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardtable.errors import InputError, printable
from cardtable.support.files.text import explained
from cardtable.web.limits import MESSAGE_BYTES
from cardtable.web.live.lobby import Lobby
from cardtable.web.serving.app import make_app

_POLICY = (
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
PING_SECONDS = 5  # A connection that has not answered a ping in twice this time is closed.
# A proxy's headers are believed from here. Listening on ::, we see IPv4 in the last form.
_THIS_MACHINE = "127.0.0.0/8,::1,::ffff:127.0.0.0/104"
_YOUNG_SECONDS = 0.1
_HEADERS = [
    ("Content-Security-Policy", _POLICY),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),  # A table's address is its invitation.
    ("Cache-Control", "no-cache"),
]


class Certificate(NamedTuple):
    cert: Path
    key: Path


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        why = str(getattr(error, "strerror", None) or error).partition(" (while")[0].lower()
        place = f"{printable(host, 60)} port {port}"
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        flags = "--port" if is_taken else "--host or --port"
        raise InputError(f"cannot listen on {place}: {why}; try another {flags}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Connections inherit this.
    return listener


def certificate_in(cert: Path | None, key: Path | None) -> Certificate | None:
    """It is tried here, so that a mistake is named before anything listens."""
    if not (cert or key):
        return None
    if not (cert and key):
        raise InputError("HTTPS needs both --cert and --key")
    for file in cert, key:
        with explained(file, "read"):
            file.open("rb").close()
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password=lambda: "")
    except OSError:
        raise InputError(
            f"{cert} and {key} are not a certificate and its key, as PEM without a password"
        ) from None
    return Certificate(cert, key)


def make_server(
    lobby: Lobby, shared_address: str | None, certificate: Certificate | None = None
) -> uvicorn.Server:
    return server_for(make_app(lobby, shared_address), 2 * lobby.limits.connections, certificate)


def _with_headers(app: ASGIApp) -> ASGIApp:
    """Each response gets those of our headers that it has not set for itself."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS:
                    headers.setdefault(name, value)
            await send(message)

        await app(scope, receive, sending)

    return wrapped


def server_for(
    app: FastAPI, connections: int | None = None, certificate: Certificate | None = None
) -> uvicorn.Server:
    config = uvicorn.Config(
        _with_headers(app),
        ssl_certfile=certificate.cert if certificate else None,
        ssl_keyfile=certificate.key if certificate else None,
        ws="websockets-sansio",
        ws_max_size=MESSAGE_BYTES,
        ws_per_message_deflate=False,  # It would take more memory than all the rest of a table.
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=2 * PING_SECONDS,
        limit_concurrency=connections,
        forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", _THIS_MACHINE),
        server_header=False,
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def tune_process(connections: int) -> None:
    """Room for every connection, and no long pauses."""
    allow_open_files(2 * connections + 100)
    sys.setswitchinterval(0.001)  # How long a bot that thinks in Python can hold up the loop.
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 2**31 - 1)
    threading.Thread(target=_collect_garbage, name="garbage", daemon=True).start()


def _collect_garbage() -> None:
    """Young objects little and often, and all of them once their number has doubled.

    Python collects when allocations outrun deletions. Under a steady load they seldom do, so the
    young pile up until looking at them holds up every table for a tenth of a second.
    """
    kept = sys.getallocatedblocks()
    while True:
        time.sleep(_YOUNG_SECONDS)
        gc.collect(1)
        if sys.getallocatedblocks() > 2 * kept:
            gc.collect()
            kept = sys.getallocatedblocks()


def allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        count = count if most == resource.RLIM_INFINITY else min(count, most)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, count), most))
