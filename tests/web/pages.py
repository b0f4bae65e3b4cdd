"""People in Chromium."""

import json
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import until
from tests.web.support import PATIENCE

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
expect.set_options(timeout=PATIENCE * 1000)

_FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8")
_AT_ONCE = """addEventListener("readystatechange", () =>
    document.documentElement.style.setProperty("--settling", "0ms"), true)"""


class Visits:
    """Controls work as soon as they appear, unless a page `is_stopped`.

    Then it keeps its guard, and its timers run only with `page.clock.run_for`.
    """

    def __init__(self, browser, downloads):
        self.errors = []
        self.expected = ()  # Texts of complaints that are no surprise.
        self._browser = browser
        self._downloads = downloads
        self._contexts = []

    def __call__(self, address, size=PHONE, motion="reduce", is_stopped=False, **settings):
        context = self._browser.new_context(viewport=size, reduced_motion=motion, **settings)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: self._note(str(error.error)))
        context.on("console", self._hear)
        if is_stopped:
            context.clock.install(time=0)
            context.clock.pause_at(1000)
        else:
            context.add_init_script(_AT_ONCE)
        page = context.new_page()
        page.goto(address)
        return page

    def seated(self, site, client, *others, **settings):
        """At a client's table, in a browser that remembers its seat, and later those of others."""
        storage = [
            {
                "name": f"cardtable.table.{each.table}",
                "value": json.dumps({"token": each.token, "title": "A table", "time": time}),
            }
            for time, each in enumerate((client, *others))
        ]
        state = {"origins": [{"origin": site.address, "localStorage": storage}]}
        page = self(f"{site.address}/t/{client.table}", storage_state=state, **settings)
        page.locator(".seat").first.wait_for()
        return page

    def downloaded(self, path):
        """Move the file that a page has saved there. Firefox's driver does not announce one."""

        def whole():
            files = list(self._downloads.iterdir())
            is_busy = any(file.suffix in (".part", ".crdownload") for file in files)
            return [file for file in files if not is_busy and file.stat().st_size]

        until(whole)
        (file,) = whole()
        return file.rename(path)

    def close(self):
        for context in self._contexts:
            context.close()

    def _hear(self, line):
        if line.type in ("error", "warning"):
            self._note(line.text)

    def _note(self, complaint):
        if not any(each in complaint for each in self.expected):
            self.errors.append(complaint)


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def tap(page, x, y):
    """Firefox's driver has no finger, so there the mouse stands in."""
    is_firefox = page.context.browser.browser_type.name == "firefox"
    (page.mouse.click if is_firefox else page.touchscreen.tap)(x, y)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settle(page):
    """Wait until the controls that have just appeared can be pressed."""
    page.locator(".settling").first.wait_for(state="detached")


def press(page, name):
    control = button(page, name).filter(visible=True)
    control.wait_for()
    settle(page)
    control.click()


def menu(page, item):
    press(page, "Menu")
    page.get_by_role("dialog").get_by_role("button", name=item).click()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Take a seat")


def fill_in(page, title, **choices):
    page.get_by_role("listitem", name=title).get_by_role("button").last.click()
    for label, value in ({"Pace": "No pauses"} | choices).items():
        control = page.locator("dialog label").filter(has=page.get_by_text(label, exact=True))
        if not control.is_visible():
            page.get_by_text("More options").click()
        if control.locator("select").count():
            control.locator("select").select_option(label=value)
        else:
            control.locator("input").fill(value)
    press(page, "Open the table")


def set_up(page, title, **choices):
    fill_in(page, title, **choices)
    expect(page.locator(".seat").first).to_be_visible()


def start_with_bots(page):
    press(page, "Close")
    press(page, "Start with bots")


def hand(page):
    return page.locator("#hand .card").evaluate_all("cards => cards.map((c) => c.ariaLabel)")


def play_cards(page, play):
    """Play at each turn, and return how many there were."""
    turns = 0
    while True:
        page.wait_for_selector("#place:not(.settling) #hand button:enabled, .result")
        if page.locator(".result").count():
            return turns
        card = page.locator("#hand button:enabled").first.element_handle()
        play(card)
        page.wait_for_function("card => !card.isConnected", arg=card)
        turns += 1


def faults(page):
    """What covers something else on the table, is cut off, or is too small to read."""
    return page.evaluate(_FAULTS)


def serious_faults(page):
    settle(page)
    options = {"resultTypes": ["violations"], "iframes": False}  # A frame has no axe to answer.
    violations = Axe().run(page, options=options).response["violations"]
    return [
        (each["id"], [node["html"] for node in each["nodes"]])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
