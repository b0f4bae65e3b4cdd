"""The examples in the README and the docs run, and print what they are shown to print.

A `python` block is run, unless it opens with a file's name as a comment: then it is saved. In a
`console` block, each command's output is checked, with `...` for anything.
"""

import doctest
import re
import shlex
import shutil

import pytest

from cardtable import load_game
from tests.support import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if {"python", "console"} & dict(blocks(page)).keys()],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_the_examples(page, cli, write, tmp_path, monkeypatch, capsys):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in blocks(page):
        if file := re.match(r"# ([\w/]+\.\w+)\n", text):
            write(file[1], text)
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
            capsys.readouterr()
        elif language == "console":
            for command, shown in re.findall(
                r"^\$ cardtable (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE
            ):
                ran = cli(*shlex.split(command))
                assert ran.status == 0, ran.err
                assert doctest.OutputChecker().check_output(shown, ran.out, doctest.ELLIPSIS), (
                    ran.out
                )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_links(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("name", ["tricks", "ship", "kuhn", "leduc"])
def test_the_manual_quotes_the_rules_that_players_are_shown(name):
    assert load_game(name).rules().strip() in (ROOT / "docs/players/rules.md").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_no_example_hides_its_figures(page):
    """Every block shows a figure, and so does every line that `...` cuts short."""
    for language, text in blocks(page):
        if language == "console":
            shown = [line for line in text.splitlines() if not line.startswith("$ ")]
            assert [line for line in shown if re.fullmatch(r"\D+\.\.\.\D*", line)] == []
            assert any(re.search(r"\d", line) for line in shown), text
