"""A course in a few seconds, from `course new` to the gradebook, in a browser and by `submit`."""

import csv
import io
import os
import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from tests.course.hosting import ROSTER, change, moment, needs_sandbox, served
from tests.course.support import GOOD, HIGH, LOW, bot, notebook
from tests.support import until
from tests.web.conftest import browser, visit  # noqa: F401
from tests.web.pages import press

NAMES = "Ann", "Ben", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def fits(page, name):
    if folder := os.environ.get("CARDTABLE_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)
    return not page.evaluate(TOO_WIDE)


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Your bot").set_input_files(file)
    press(page, "Upload")


@needs_sandbox
@pytest.mark.skipif(not all(map(shutil.which, ["node", "javac"])), reason="needs Node and Java")
@pytest.mark.long
def test_a_whole_course(cli, write, tmp_path, visit):  # noqa: F811
    folder, roster = tmp_path / "course", write("roster.csv", ROSTER)
    made = cli("course", "new", folder, "--game", "tricks", "--roster", roster, "--json").json
    paths = {each["id"]: each["path"] for each in made["students"]}
    scheme = {"legal": 100, "late": "10%"}
    change(folder, games=2, scheme=scheme, baselines=["random"], limits={"block": 2})
    change(folder, final={"entrants": 3, "games": 4})
    visit.expected = ("400", "Failed to load")

    with served("course", "serve", folder, "--workers", 1) as site:
        teacher = visit(site.address + made["teacher"]["path"])
        press(teacher, "Pause")
        expect(teacher.locator("main")).to_contain_text("are paused")
        page = visit(site.address + paths["11"])
        upload(page, "bot.py", "")
        expect(page.locator("output").first).to_have_text("That file is empty.")
        upload(page, "bot.py", GOOD)
        expect(page.locator("#verdict")).to_contain_text("Version 1 builds and plays legally")
        upload(page, "bot (1).py", bot("max(view.hand)"))
        expect(page.locator("#verdict")).to_contain_text("Version 2 failed. Version 1 still counts")
        assert fits(page, "failed")
        page.get_by_text("See the failing move").click()
        expect(page.locator("#log")).to_contain_text(re.compile("not allowed: played.*referee"))
        assert fits(page, "fault")

        for student, language in ("13", "javascript"), ("14", "java"):
            kit = site.get(f"{paths[student]}/kits/{language}.zip").content
            zipfile.ZipFile(io.BytesIO(kit)).extractall(tmp_path / language)
        main = tmp_path / "javascript/bot/bot.js"
        main.write_text(main.read_text().replace("card.rank >", "card.rank <"))
        ran = cli("submit", main.parent, site.address + paths["13"], "--json")
        assert (ran.status, ran.json["accepted"], ran.json["faults"]) == (0, True, [])
        ran = cli("submit", write("broken.py", "def ("), site.address + paths["15"])
        assert ran.status == 1
        assert "SyntaxError" in ran.out
        java = (tmp_path / "java/bot/MyBot.java").read_text().replace(".max(", ".min(")
        assert site.post(f"{paths['14']}/versions?name=MyBot.java", content=java).status_code == 201
        site.process.kill()  # Before it can have been built.
        teacher.close()
        page.close()

    first = moment()
    with served("course", "serve", folder, "--workers", 1) as site:
        work = write("work.ipynb", notebook(HIGH))
        assert cli("submit", work, site.address + paths["15"], "--json").json["accepted"]
        added = cli(
            "course", "add", folder, "--roster", write("more.csv", f"{ROSTER}Gus,17,\n"), "--json"
        )
        (gus,) = added.json["students"]
        assert cli("submit", write("low.py", LOW), site.address + gus["path"]).status == 0
        until(lambda: site.get(f"{paths['14']}/versions/1").json()["accepted"])
        later = moment()
        rounds = [
            {"name": "One", "due": first, "late_until": later, "extensions": {"Gus": later}},
            {"name": "To come", "due": moment(9999), "weight": 3},
        ]
        change(folder, rounds=rounds)
        teacher = visit(site.address + made["teacher"]["path"])
        press(teacher, "Resume")
        until(lambda: len(site.get("/api/standings").json()["players"]) >= 6)
        press(teacher, "Stage the final")

        page = visit(site.address + paths["12"])  # Ann's teammate.
        page.get_by_label("Rival").select_option("random")
        press(page, "Challenge")
        row = page.locator("#bouts tr", has_text="(challenge)")
        expect(row).to_contain_text(re.compile(r"\d+ of \d+"))
        until(lambda: site.get(made["teacher"]["path"] + "/final/games").is_success)
        until(lambda: site.get(made["teacher"]["path"]).text.count(">Report<") == 2)
        site.post(made["teacher"]["path"] + "/pause?paused=true")
        page.reload()
        assert fits(page, "student")
        row.get_by_text("All", exact=True).click()
        expect(page.locator("#title")).to_contain_text("Against random")
        page.goto(f"{site.address}{paths['12']}/play")
        for held in 26, 25:
            expect(page.locator("#held .card")).to_have_count(held)
            assert fits(page, "play")
            page.locator("#held button:enabled").first.click()
        page.goto(f"{site.address}{paths['12']}/rounds/1")
        expect(page.frame_locator("iframe").locator("#title")).to_contain_text("One of your")

        teacher.reload()
        expect(teacher.locator("#missing")).to_have_text("Fay: nothing")
        expect(teacher.locator("#marks")).to_contain_text("<i>Di</i>")
        assert fits(teacher, "teacher")
        final = site.get(made["teacher"]["path"] + "/final/games/watched").json()["final"]
        games = len(final["scores"]) - 1
        teacher.goto(f"{site.address}{made['teacher']['path']}/final/games#{games}-end")
        teacher.reload()
        expect(teacher.locator("#score")).to_contain_text(f"Game {games} of {games}")
        expect(teacher.locator("#score b")).to_have_text([*map(str, final["scores"][-1])])
        expect(teacher.locator("#score h2")).to_contain_text(f"Champion: {final['champion']}")
        assert fits(teacher, "final")
        assert cli("course", "backup", folder, "--out", tmp_path / "backup.zip").status == 0

    zipfile.ZipFile(tmp_path / "backup.zip").extractall(tmp_path / "restored")
    assert not list((tmp_path / "restored").glob("links*"))
    rows = "".join(f"{name},{n},\n" for n, name in enumerate(NAMES, 11))
    book = write("gradebook.csv", f"Name,ID,Mark\n{rows}")
    ran = cli("grade", tmp_path / "restored", "--gradebook", book, "--out", tmp_path / "marks.csv")
    assert "without To come" in ran.err
    marks = [
        row["Mark"] for row in csv.DictReader((tmp_path / "marks.csv").read_text().splitlines())
    ]
    assert marks == ["100", "100", "100", "100", "90", "0", "100", ""]
