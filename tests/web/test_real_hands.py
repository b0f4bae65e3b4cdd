"""A site's hands in Chromium: from `watch`, and in the page that `stats` writes."""

from playwright.sync_api import expect

from tests.histories.support import OWN, own_text
from tests.tracker.planted import folds_aces
from tests.web.pages import faults, press, serious_faults
from tests.web.test_watch import watching

FITS = "document.documentElement.scrollWidth <= innerWidth"


def test_a_site_s_hand_is_watched_from_the_hero_s_chair_in_its_money(visit):
    with watching(OWN / "ggpoker.txt", "--only", "1") as address:
        page = visit(address)
        expect(page.locator("#log")).to_contain_text("The house puts $1.00 in the pot.")
        tops = {
            name: page.get_by_role("group", name=name).first.bounding_box()["y"]
            for name in ("Hero", "a1", "b2")
        }
        assert max(tops, key=tops.get) == "Hero"
        assert not faults(page)
        page.keyboard.press("End")
        expect(page.locator("#log")).to_contain_text("Outside the pot, Hero receives $8.50.")


def test_a_report_on_a_phone(cli, visit, tmp_path):
    cli("stats", OWN / "ggpoker.txt", "--until", "2025-04-01", "--report", tmp_path / "a.html")
    page = visit((tmp_path / "a.html").as_uri())
    expect(page.locator(".plot polyline")).to_have_count(4)
    assert page.evaluate(FITS)
    assert not serious_faults(page)
    key = page.locator(".legend").first
    for words in ("Net +$8.11", "At showdown +$7.60", "Without showdown +$0.51", "All-in adj"):
        expect(key).to_contain_text(words)
    expect(page.locator(".grid").first.locator("b")).to_have_count(169)
    page.get_by_role("group", name="The biggest pots").get_by_role("link", name="+$4.10").click()
    press(page, "Step on")
    expect(page.locator(".told")).to_contain_text("a1 folds.")
    page.go_back()
    expect(page.locator(".plot")).to_be_visible()


def test_a_report_holds_the_leaks(cli, visit, write, tmp_path):
    cli("stats", write("a.txt", folds_aces(8, 30)), "--leaks", "--report", tmp_path / "a.html")
    page = visit((tmp_path / "a.html").as_uri())
    page.get_by_role("link", name="The sample").click()
    expect(page.get_by_role("main")).to_contain_text("A chart fits 30 of your 30 decisions")
    expect(page.locator(".leaks")).to_contain_text("8 mistakes in 30 decisions")


def test_a_home_game_s_report(cli, visit, write, tmp_path):
    without_hero = own_text("pokernow.csv").replace("Your hand is", "Undealt cards:")
    cli("stats", write("a.csv", without_hero), "--report", tmp_path / "a.html")
    page = visit((tmp_path / "a.html").as_uri())
    expect(page.get_by_role("group", name="Payments").locator("td")).to_have_text(
        ["Bob, the @ best", "<i>=Cy", "2.75", "Bob, the @ best", "Ann", "1.75"]
    )
    expect(page.get_by_role("group", name="The biggest pots").locator("tbody tr")).to_have_count(2)
    page.get_by_role("group", name="The home game").get_by_role("link", name="Ann").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann")
    assert page.evaluate(FITS)
    assert not serious_faults(page)
