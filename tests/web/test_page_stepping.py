"""On a phone: stepping through games, at a table and in `watch`."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from cardtable import load_game, play, read_records
from cardtable.errors import InputError
from cardtable.web.stored import review
from cardtable.web.watching.page import as_one_file
from cardtable.web.watching.steps import watched
from tests.support import CASES
from tests.web.pages import button, faults, menu, press, serious_faults
from tests.web.support import play_out, raise_the_most
from tests.web.test_watch import watching

LONG = ["Wolfeschlegelstein", "Featherstonehaugh", "Cholmondeley", "Marjoribanks", "Ann", "Bob"]


@pytest.mark.usefixtures("same_deals", "no_next_hand")
def test_jumps_keys_and_a_list_lead_past_a_bad_game(site, visit, monkeypatch):
    visit.expected = ["400 (Bad Request)"]
    ann, _ = clients = site.gather("holdem", 2)
    for number in (2, 3):
        play_out(clients)
        ann.send("start", game=number)
        ann.sees(lambda state, number=number: state["game"] == number)
    play_out(clients, raise_the_most)
    steps = review.steps

    def all_but_the_second(deal, *rest):
        if deal.number == 2:
            raise InputError("it is damaged")
        return steps(deal, *rest)

    monkeypatch.setattr(review, "steps", all_but_the_second)
    page = visit.seated(site, ann)
    menu(page, "Past games")
    where = page.locator(".where")
    expect(where).to_contain_text("Game 3 ▾step 1 of")
    press(page, "Showdown")
    expect(page.locator(".told")).to_contain_text("Bob shows")
    assert not faults(page)
    press(page, "To the start")
    expect(where).to_contain_text("step 1 of")
    press(page, "Menu")
    press(page, "Close")
    page.keyboard.press("ArrowRight")
    expect(where).to_contain_text("step 2 of")
    press(page, "To the end")
    expect(page.locator(".result")).to_be_visible()
    page.keyboard.press("Home")
    expect(where).to_contain_text("step 1 of")

    press(page, "Earlier game")
    expect(page.locator(".told")).to_have_text("it is damaged")
    assert not faults(page)
    press(page, "Earlier game")
    expect(where).to_contain_text("Game 1 ▾step 1 of")
    where.click()
    expect(page.locator(".games button")).to_contain_text(["Game 1 Won by", "Game 2", "You: "])
    assert not faults(page) + serious_faults(page)
    page.locator(".games button").last.click()
    expect(where).to_contain_text("Game 3")


def test_watch_lists_many_games_and_its_keys_outlast_its_controls(visit, tmp_path):
    game = load_game("holdem", players=2)
    records = [play(game, ["random", "heuristic"], seed=seed) for seed in range(60)]
    (path := tmp_path / "games.jsonl").write_text("".join(f"{r.to_json()}\n" for r in records))
    with watching(path) as address:
        page = visit(address)
        where = page.locator(".where")
        where.click()
        expect(page.locator(".games button").first).to_contain_text("games.jsonl: random, heur")
        assert not faults(page)
        press(page, "Later games")
        expect(page.locator(".games button").last).to_contain_text("Game 60")
        page.get_by_role("textbox", name="Go to game").fill("7")
        press(page, "Go to game")
        expect(where).to_contain_text("Game 7 ▾step 1")
        page.get_by_label("Pace").select_option(label="Slow")
        page.get_by_label("Pace").press("End")
        score = records[6].result.scores[1]
        expect(page.locator("#ledger td").first).to_have_text(f"{score:+}" if score else "0")
        press(page, "To the start")
        press(page, "Step on")
        page.keyboard.press("Space")
        expect(button(page, "Pause")).to_be_visible()
        expect(page.get_by_label("Pace")).to_have_value("1800")


def test_one_file_has_card_backs_money_and_room_for_a_long_result(visit, tmp_path):
    real = next(iter(read_records(CASES / "sites" / "pokerstars.txt")))
    game = load_game("omaha-hi-lo", stack=(2, 4, 6, 8, 10, 12), ante=12, runs=2)
    long = replace(play(game, ["random"] * 6, seed=2), unit="0.25", currency="USD")
    games = [watched(real, 1, "", real.players), watched(long, 2, "", LONG)]
    (path := tmp_path / "games.html").write_text(as_one_file("", games), "utf-8")
    page = visit(path.as_uri())
    unknown = len(real.players) - len(
        {z.seat for z in games[0].steps[0].picture.scene.zones} - {None}
    )
    assert unknown > 1
    expect(page.locator(".backs .card")).to_have_count(2 * unknown)
    assert not faults(page)

    button(page, "Later game").press("Enter")  # A driver's click may scroll the page first.
    expect(page.locator(".where")).to_contain_text("Game 2")
    page.keyboard.press("End")
    nets = dict(sorted(zip(LONG, long.result.scores, strict=True)))
    written = [f"{chips / 4:+.2f}" if chips else "0.00" for chips in nets.values()]
    expect(page.locator("#ledger td")).to_have_text(written)
    expect(page.locator("#ledger thead")).to_contain_text("USD")
    expect(page.locator("#awards li").last).to_contain_text("wins $")
    for part in (button(page, "Step back"), button(page, "Play"), page.locator("#awards")):
        expect(part).to_be_in_viewport(ratio=1)
    assert not faults(page) + serious_faults(page)
