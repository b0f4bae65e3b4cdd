"""The page that shows recorded games: from a server, or as one file with its games inside."""

import base64
import json
import re
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from cardtable.web import messages
from cardtable.web.files import PAGE
from cardtable.web.watching.steps import Watched

_IMPORT = re.compile(r'from "\./([\w.]+)"')


class Listing(Struct):
    """What there is to watch. Without `games`, the page asks the server for each."""

    title: str
    numbers: Sequence[int]
    plays: bool = False  # It starts without being asked, as for a projector.
    games: Sequence[Watched] = ()


def as_one_file(title: str, games: Sequence[Watched]) -> str:
    listing = messages.encode(Listing(title, [game.number for game in games], games=games))
    data = listing.decode().replace("<", "\\u003c")  # Or a name could end the script.
    script = f'<script type="application/json" id="listing">{data}</script>'
    return _with_its_files().replace("</body>", f"{script}</body>")


@cache
def _with_its_files() -> str:
    def text(name: str) -> str:
        return (PAGE / name).read_text("utf-8")

    modules = {}
    needed = ["watch.js"]
    for name in needed:  # It grows as modules import others.
        needed += sorted(set(_IMPORT.findall(text(name))) - set(needed))
        code = base64.b64encode(_IMPORT.sub(r'from "\1"', text(name)).encode()).decode()
        modules[name] = f"data:text/javascript;base64,{code}"
    scripts = f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
    scripts += '<script type="module">import "watch.js";</script>'
    page = re.sub(r'<link rel="icon".*>', "", text("watch.html"))
    page = re.sub(r'<link .*"/page/(.*)">', lambda css: f"<style>{text(css[1])}</style>", page)
    return re.sub(r"<script .*</script>", lambda _: scripts, page)
