"""Limits count the right visitor, however the server listens."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from fastapi import FastAPI, Request

from cardtable.web.addresses import household
from cardtable.web.journal import Journal
from cardtable.web.limits import RefusedError
from cardtable.web.serving.server import server_for
from cardtable.web.stored.occupants import checked_name


def visitor_seen(peer, forwarded):
    """The request is handed to the server's own stack, so no socket is opened."""
    app, seen = FastAPI(), []

    @app.get("/")
    async def note(request: Request):
        seen.append(household(request.client.host))

    async def nothing(*message):
        pass

    config = server_for(app).config
    config.load()
    scope = {"type": "http", "method": "GET", "path": "/", "query_string": b"", "client": (peer, 1)}
    scope["headers"] = [(b"x-forwarded-for", forwarded.encode())]
    asyncio.run(config.loaded_app(scope, nothing, nothing))
    return seen[0]


@pytest.mark.parametrize("proxy", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_a_proxy_on_this_machine_is_believed(proxy):
    assert visitor_seen(proxy, "192.0.2.7") == "192.0.2.7"


def test_nobody_else_is():
    assert visitor_seen("::ffff:192.0.2.7", "127.0.0.1") == "192.0.2.7"
    assert visitor_seen("2001:db8::1", "::1") == visitor_seen("2001:db8::2", "") == "2001:db8::/64"


def test_every_commit_waits_for_the_disk(tmp_path, monkeypatch):
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda *a, **k: opened.append(connect(*a, **k)) or opened[0]
    )
    with closing(Journal(tmp_path)):
        settings = [
            opened[0].execute(f"PRAGMA {p}").fetchone()[0] for p in ("synchronous", "fullfsync")
        ]
    assert settings == [2, 1]


@pytest.mark.parametrize("name", ["Mia 🩷", "علی\u200cرضا", "👩\u200d🚀", "Zoë ❤️"])
def test_names_as_people_spell_them(name):
    assert checked_name(name) == name


@pytest.mark.parametrize("name", ["\u200c", "a\x1b[2J", "a\u202eb", "\ud800"])
def test_a_name_must_show_and_do_no_more(name):
    with pytest.raises(RefusedError):
        checked_name(name)
