"""Bots, and the ways in which students hand them in."""

import io
import json
import zipfile

from tests.support import EXAMPLES, ROOT


def bot(move, imports=""):
    return (
        f"{imports}\nfrom cardtable import Player\n\n"
        f"class Bot(Player):\n    def choose(self, view, choices):\n        return {move}\n"
    )


LOW, HIGH, FIRST = bot("min(choices)"), bot("max(choices)"), bot("choices[0]")
LAST, CRASH = bot("choices[-1]"), bot("choices[1]")
GOOD = (EXAMPLES / "counting_bot.py").read_text()
STARTER = (ROOT / "src/cardtable/games/tricks/starters/starter.py.txt").read_text()
QUICK = ["--in-process", "--workers", 1, "--seed", 1, "--json"]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My bot"}, *code]})


def lay_out(place, files):
    """As a zip if that is what `place` is called, and otherwise as a folder."""
    if place.suffix == ".zip":
        place.write_bytes(zipped(files))
        return place
    for name, content in files.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return place


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
