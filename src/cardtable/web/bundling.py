"""A page as one file that needs no network, with its styles, its modules and its data inside."""

import base64
import json
import posixpath
import re
from functools import cache

from cardtable.web import messages
from cardtable.web.files import PAGE

_IMPORT = re.compile(r'from "(\.[\w./-]+)"')
_ENTRY = re.compile(r'<script type="module" src="/page/(.*)"></script>')
_CHARSET = '<meta charset="utf-8">'
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:"


def bundled(page: str, name: str, data: object) -> str:
    """The page's scripts find the `data` as JSON, in the element whose id is `name`."""
    text = messages.encode(data).decode().replace("<", "\\u003c")  # Or a name could end the script.
    script = f'<script type="application/json" id="{name}">{text}</script>'
    return _with_its_files(page).replace("</body>", f"{script}</body>")


@cache
def _with_its_files(name: str) -> str:
    page = re.sub(r'<link rel="icon".*>|<img .*>', "", _text(name))
    modules, needed = {}, _ENTRY.findall(page)
    for module in needed:  # It grows as modules import others.
        code, imported = _module(module)
        needed += sorted(imported - set(needed))
        modules[module] = f"data:text/javascript;base64,{base64.b64encode(code.encode()).decode()}"
    scripts = f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
    scripts += f'<script type="module">import "{needed[0]}";</script>'
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    page = _ENTRY.sub(lambda _: scripts, page.replace(_CHARSET, _CHARSET + policy))
    return re.sub(r'<link .*"/page/(.*)">', lambda css: f"<style>{_text(css[1])}</style>", page)


def _module(name: str) -> tuple[str, set[str]]:
    """Its code and what it imports, by whole names, since a data: address has no folder."""

    def whole(path: str) -> str:
        return posixpath.normpath(f"{name}/../{path}")

    code = _text(name)
    imported = set(map(whole, _IMPORT.findall(code)))
    return _IMPORT.sub(lambda found: f'from "{whole(found[1])}"', code), imported


def _text(name: str) -> str:
    return (PAGE / name).read_text("utf-8")
