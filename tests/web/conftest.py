import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from cardtable.catalog import games
from cardtable.web.live.agenda import Due
from tests.tracker.planted import LITTLE_EFFORT
from tests.web.pages import Visits
from tests.web.studying import studying
from tests.web.support import serving
from tests.web.swap import Swap

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
QUIET_FIREFOX = {
    "app.update.enabled": False,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # The tests' servers are at 127.0.0.1.
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}
BROWSERS = {  # With their programs, the quickest first.
    "chromium": (["chromium-headless-shell", "chromium", "chromium-browser"], {"args": QUIET}),
    "firefox": (
        ["firefox-esr", "firefox"],
        {"channel": "moz-firefox", "firefox_user_prefs": QUIET_FIREFOX},
    ),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables")) as site:
        yield site


@pytest.fixture
def study(tmp_path, monkeypatch):
    """The study app on an empty library."""
    monkeypatch.setattr("cardtable.records.holdem_review.TO_REVIEW", LITTLE_EFFORT)
    with studying(tmp_path / "library.sqlite") as study:
        yield study


@pytest.fixture
def swap(monkeypatch):
    """Somebody else's game, added while the server runs."""
    monkeypatch.setitem(games._added, Swap.name, Swap)
    return Swap


@pytest.fixture
def same_deals(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)


@pytest.fixture
def no_next_hand(monkeypatch):
    """A hand that has ended stays on the table, until the host deals the next."""
    monkeypatch.setattr("cardtable.web.live.agenda._next_game", lambda *_: Due("next game", 3600))


def downloads(tmp_path_factory):
    (folder := tmp_path_factory.getbasetemp() / "downloads").mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Chromium, or with CARDTABLE_BROWSER=firefox the machine's own Firefox, by WebDriver BiDi."""
    kind = os.environ.get("CARDTABLE_BROWSER", "chromium")
    names, settings = BROWSERS[kind]
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        stop = pytest.fail if os.environ.get("CARDTABLE_REQUIRE_BROWSER") else pytest.skip
        stop(f"there is no {kind} on the PATH")
    with sync_playwright() as playwright:
        launch = getattr(playwright, kind).launch
        yield launch(
            executable_path=program, downloads_path=downloads(tmp_path_factory), **settings
        )


@pytest.fixture
def visit(browser, tmp_path_factory):
    """Opens an address as a new person. An error or a warning in the console fails the test."""
    visits = Visits(browser, downloads(tmp_path_factory))
    yield visits
    visits.close()
    assert not visits.errors
