"""The page that shows recorded games: from a server, or as one file with its games inside."""

import base64
import json
import posixpath
import re
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from cardtable.web import messages
from cardtable.web.files import PAGE
from cardtable.web.watching.steps import Watched

_IMPORT = re.compile(r'from "(\.[\w./-]+)"')
_ENTRY = "watch/watch.js"


class Scoreboard(Struct):
    """A final's `scores` before each game and after the last. `how` says what broke a tie."""

    names: tuple[str, str]
    scores: Sequence[tuple[int, int]]
    unit: str
    champion: str
    how: str


class Listing(Struct):
    """What there is to watch. Without `games`, the page asks the server for each."""

    title: str
    numbers: Sequence[int]
    plays: bool = False  # It starts without being asked, as for a projector.
    games: Sequence[Watched] = ()
    final: Scoreboard | None = None


def as_one_file(title: str, games: Sequence[Watched]) -> str:
    listing = messages.encode(Listing(title, [game.number for game in games], games=games))
    data = listing.decode().replace("<", "\\u003c")  # Or a name could end the script.
    script = f'<script type="application/json" id="listing">{data}</script>'
    return _with_its_files().replace("</body>", f"{script}</body>")


@cache
def _with_its_files() -> str:
    modules = {}
    needed = [_ENTRY]
    for name in needed:  # It grows as modules import others.
        code, imported = _module(name)
        needed += sorted(imported - set(needed))
        modules[name] = f"data:text/javascript;base64,{base64.b64encode(code.encode()).decode()}"
    scripts = f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
    scripts += f'<script type="module">import "{_ENTRY}";</script>'
    page = re.sub(r'<link rel="icon".*>', "", _text("watch/watch.html"))
    page = re.sub(r'<link .*"/page/(.*)">', lambda css: f"<style>{_text(css[1])}</style>", page)
    return re.sub(r"<script .*</script>", lambda _: scripts, page)


def _module(name: str) -> tuple[str, set[str]]:
    """Its code and what it imports, by whole names, since a data: address has no folder."""

    def whole(path: str) -> str:
        return posixpath.normpath(f"{name}/../{path}")

    code = _text(name)
    imported = set(map(whole, _IMPORT.findall(code)))
    return _IMPORT.sub(lambda found: f'from "{whole(found[1])}"', code), imported


def _text(name: str) -> str:
    return (PAGE / name).read_text("utf-8")
