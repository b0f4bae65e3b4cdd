"""In Chromium at 360 px, every game can be read, and axe finds no serious fault on any page."""

import pytest
from playwright.sync_api import expect

from cardtable.catalog.games import _entry_points, add_named_games
from cardtable.web.serving.menu import menu as games_on_offer
from tests.support import CASES, EXAMPLES
from tests.web.pages import (
    DESKTOP,
    button,
    faults,
    fill_in,
    menu,
    press,
    serious_faults,
)
from tests.web.support import catch_up, play_one, play_out, raise_the_most
from tests.web.test_watch import watching

pytestmark = pytest.mark.usefixtures("same_deals", "no_next_hand")
OPTIONS = {"ship": {"max_rounds": 2}, "oh-hell": {"rounds": 1}}


@pytest.fixture
def examples():
    for name in ("hearts", "oh_hell", "pineapple"):
        add_named_games(str(EXAMPLES / f"{name}.py"))


def any_move(client):
    selection = client.state["turn"]["selection"]
    return selection and " ".join([selection["verb"], *client.hand[: selection["least"] or 1]])


@pytest.mark.long
def test_every_game_at_its_fullest_table(site, visit, examples):
    """All play to the end, so that every hand is shown."""
    tables = {}
    for game in games_on_offer():
        options = {"stack": 12_500} if game["tournament"] else OPTIONS.get(game["name"], {})
        size = max(game["sizes"])
        tables[game["name"]] = site.gather(game["name"], size, options=options)
    assert set(_entry_points()) < set(tables)
    page, found = visit.seated(site, *(clients[0] for clients in tables.values())), {}
    for name, clients in tables.items():
        page.goto(f"{site.address}/t/{clients[0].table}")
        turns = []

        def look_then_move(client, name=name, host=clients[0], turns=turns):
            turns.append(client)
            if client is host and turns.count(host) == 2:
                expect(page.locator(".prompt")).to_be_visible()
                found[name, "in play"] = faults(page)
            return any_move(client)

        play_out(clients, look_then_move)
        expect(page.locator(".result")).to_be_visible()
        found[name, "at the end"] = faults(page)
        for client in clients:
            client.socket.close()
    assert {key: value for key, value in found.items() if value} == {}


def test_one_winner_of_four_pots_gets_one_sentence(site, visit):
    clients = site.gather("holdem", 5, options={"stack": "1500,100,200,300,400"})
    play_out(clients, raise_the_most)
    assert sum("Ann wins" in line for line in clients[0].log) == 4
    page = visit.seated(site, clients[0])
    expect(page.locator("#status")).to_contain_text("Ann wins 1,400 with")
    expect(page.get_by_role("group", name="Ann", exact=True)).to_contain_text("2,500")
    assert page.locator("#status").inner_text().count("wins") == 1
    assert not faults(page)


@pytest.mark.parametrize("size", [{"width": 360, "height": 560}, {"width": 740, "height": 340}])
def test_a_short_screen_has_ones_stack_clock_and_moves_in_sight(site, visit, size):
    clients = site.gather("holdem", 6, options={"stack": 1500})
    page = visit.seated(site, clients[2], size=size)
    own = page.get_by_role("group", name="Cat, to play").locator(".count")
    for part in (own, page.get_by_role("timer"), button(page, "Fold")):
        expect(part).to_be_in_viewport(ratio=1)
    assert not faults(page)


def test_hearts_shows_the_passes_the_whole_trick_and_one_score(site, visit, examples):
    ann, *_ = clients = site.gather("hearts", 4)
    page = visit.seated(site, ann)
    for _ in range(3):
        for client in clients:
            client.move()
    expect(
        page.locator("#aside").get_by_role("group", name="passed").locator(".card")
    ).to_have_count(3)
    expect(page.locator("#hand .received")).to_have_count(3)
    badge = """card => {
        const { top, height } = getComputedStyle(card, "::after");
        return [parseFloat(top), parseFloat(top) + parseFloat(height)];
    }"""
    top, bottom = page.locator("#hand .received").last.evaluate(badge)
    first, last = (page.locator("#hand .card").nth(n).bounding_box()["y"] for n in (0, 12))
    assert 0 <= top < bottom <= last - first  # On its own card, and clear of the next row.
    assert not faults(page)

    def points():
        counters = ann.state["picture"]["scene"]["counters"]
        return [str(counter["value"]) for counter in counters]

    catch_up(clients)
    while set(points()) == {"0"}:
        play_one(clients)
    expect(page.locator(".front .card")).to_have_count(4)
    expect(page.locator(".front .lit")).to_have_count(1)
    expect(page.locator("#ledger td:last-child")).to_have_text(points())
    assert sorted(page.locator(".count b").all_inner_texts()) == sorted(points())


def test_the_status_has_room_beside_six_cards_put_aside(site, visit):
    ann, *_ = clients = site.gather("tricks", 6)
    page = visit.seated(site, ann)
    for _ in range(7):
        play_one(clients)
    expect(page.locator("#aside .card").nth(5)).to_be_visible()
    status = page.locator("#status").bounding_box()
    assert (status["width"] >= 120, status["height"] < 40) == (True, True)
    assert not faults(page)


def test_ship_marks_the_card_received_and_its_review_is_whole(site, visit):
    host = site.open("ship", ["heuristic"] * 6, options={"max_rounds": 2})
    page = visit.seated(site, host)
    kept = set(host.hand) - {host.move()}
    host.sees(lambda state: state["step"] == 2)
    (received,) = set(host.hand) - kept
    expect(page.locator("#hand .received")).to_have_attribute("data-card", received)

    press(page, "Hint")
    advised = page.locator("#hand .advised")
    expect(advised).to_have_count(1)
    page.keyboard.press("ArrowRight")
    page.locator("#hand button:not(.advised)").first.focus()
    outline = "card => getComputedStyle(card).outlineStyle"
    assert (page.locator(":focus").evaluate(outline), advised.evaluate(outline)) == (
        "dashed",
        "none",
    )

    play_out([host])
    press(page, "Step through")
    press(page, "Step on")
    expect(page.locator(".told")).to_contain_text("Felix passes")
    assert not faults(page)
    assert not serious_faults(page)


def test_saving_and_hints_are_offered_only_where_they_work(site, visit, swap):
    host = site.open("swap", ["random"], options={"tricks": 1})
    page = visit.seated(site, host)
    expect(page.locator(".prompt")).to_be_visible()
    expect(button(page, "Hint")).to_have_count(0)
    play_out([host])
    assert site.past(host, "1.jsonl").status_code == 403
    press(page, "Step through")
    expect(page.locator(".steps")).to_be_visible()
    expect(page.get_by_role("button", name="Save")).to_have_text("Save .txt")
    offered = {game["name"]: game["hints"] for game in site.http.get("/api/games").json()}
    assert [offered[name] for name in ("swap", "two-match", "ship")] == [False, False, True]


def test_a_set_up_error_is_in_plain_words_in_sight_and_marks_its_field(site, visit):
    visit.expected = ["400 (Bad Request)"]
    page = visit(site.address)
    assert not serious_faults(page)
    fill_in(page, "Texas Hold'em", **{"Big blind": "0"})
    trouble = page.get_by_role("dialog").get_by_role("alert")
    expect(trouble).to_contain_text("Big blind must be")
    page.locator("[name=big_blind]").fill("2")
    page.get_by_text("More options").click()
    page.locator("[name=min_bet]").fill("lots")
    page.get_by_text("More options").click()
    page.locator("[name=stack]").focus()
    press(page, "Open the table")
    expect(trouble).to_contain_text("Min bet must be")
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", "min_bet")
    for part in (trouble, page.locator("[aria-invalid]")):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator("[name=button] option:enabled").all_inner_texts()[1::5] == [
        "Seat 1",
        "Seat 6",
    ]
    assert not serious_faults(page)

    page.locator("[name=min_bet]").fill("")
    by_seat = page.get_by_text("seat by seat").filter(visible=True)
    expect(by_seat.first).to_be_visible()
    page.locator("dialog select").first.select_option("tournament")
    expect(by_seat).to_have_count(0)
    page.locator("[name=rebuys]").fill("2")
    press(page, "Open the table")
    press(page, "Close")
    page.locator("#level").click()
    expect(page.get_by_role("dialog")).to_contain_text("Late entry and 2 rebuys")
    assert not serious_faults(page)


def test_a_guest_reads_the_terms_and_is_told_truly_of_copying(site, visit):
    host = site.open("holdem", [None], clock=20, bank=60, options={"stack": 1500, "big_blind": 20})
    page = visit(
        f"{site.address}/t/{host.table}", permissions=["clipboard-read", "clipboard-write"]
    )
    terms = "Blinds 10/20. Stacks of 1,500. 20 seconds a turn, and a time bank of 1 minute."
    expect(page.locator("#words")).to_contain_text(terms)
    assert not serious_faults(page)
    menu(page, "Invite")
    press(page, "Copy")
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.evaluate(
        "() => { delete Navigator.prototype.clipboard; document.execCommand = () => false }"
    )
    press(page, "Copied")
    expect(page.get_by_role("dialog")).to_contain_text("would not copy it")
    expect(button(page, "Copy")).to_be_visible()
    assert not serious_faults(page)


@pytest.mark.long
def test_axe_at_a_table_and_in_its_dialogs(site, visit):
    ann, bob = clients = site.gather("holdem", 2, ["heuristic"] * 4)
    play_out(clients)
    bob.send("say", text="Hello")
    ann.send("start", game=2)
    page = visit.seated(site, ann)
    expect(page.locator(".prompt, [aria-pressed]").first).to_be_visible()
    press(page, "Chat 1")
    found = serious_faults(page)
    page.set_viewport_size(DESKTOP)
    for opener in ("Seats", "Menu", "Rules", "Use another device", "Settle up"):
        press(page, opener) if opener in ("Seats", "Menu") else menu(page, opener)
        expect(page.get_by_role("dialog").locator("li, .menu, .qr, table").first).to_be_visible()
        found += serious_faults(page)
        press(page, "Close")
    found += serious_faults(page)
    for path, sign in [("/", "#recent .news:not(:empty)"), ("/t/nowhere", ".closed")]:
        page.goto(site.address + path)
        expect(page.locator(sign)).to_be_visible()
        found += serious_faults(page)
    assert found == []


def test_axe_on_a_watched_game_and_a_solved_spot(visit, cli, tmp_path):
    with watching(CASES / "holdem" / "legal" / "walk.phh") as address:
        page = visit(address)
        page.locator(".seat").first.wait_for()
        assert not serious_faults(page)
    spot = ["AA,33", "QQ", "--board", "Kd8s7h2c2d", "--pot", 9, "--stack", 9]
    assert cli("solve", "spot", *spot, "--report", tmp_path / "spot.html").status == 0
    page.goto((tmp_path / "spot.html").as_uri())
    page.locator(".grid").wait_for()
    assert not serious_faults(page)
