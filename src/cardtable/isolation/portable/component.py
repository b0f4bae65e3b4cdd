"""Building the sandbox: Python and the bot's side of cardtable, compiled once and kept."""

import hashlib
import logging
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cardtable.errors import printable
from cardtable.isolation.errors import MachineError, machines_fault
from cardtable.support.files.text import replacing
from cardtable.support.kernels.fingerprints import fingerprint
from cardtable.support.progress import Progress, no_progress

PACKAGE = Path(__file__).parents[2]
GUEST_PACKAGE = "/0/cardtable"  # Where componentize-py puts the first folder of the path.

_WORLD = """
package cardtable:bot;
world bot {
  import sleep: func(seconds: f64);
  export enter: func(variables: list<tuple<string, string>>);
  export answer: func(message: string) -> string;
}
"""
# What a bot may import. Other modules of ours are read when they are asked for, which is slow.
_BOT_SIDE = [
    f"cardtable.{name}"
    for name in [
        *(
            "isolation.host",
            "kit.describing",
            "poker",
            "search.mixed",
            "search.sampling",
            "search.tree",
        ),
        *(
            "games.poker.family",
            "games.ship.game",
            "games.small_poker.game",
            "games.spades.game",
            "games.tricks.game",
        ),
    ]
]
_BUILD = "import sys, componentize_py; sys.argv[0] = 'componentize-py'; componentize_py.script()"
_USUAL_SECONDS = 60
_KEPT = 3  # Builds, since several versions of cardtable may share the folder.
_one_at_a_time = threading.Lock()


def why_not() -> str:
    """Why there can be no portable sandbox on this machine, or nothing if there can."""
    if find_spec("wasmtime") and find_spec("componentize_py"):
        return ""
    return (
        'the portable sandbox is not installed (in cardtable\'s folder: pip install ".[portable]")'
    )


@cache
def engine() -> Any:
    import wasmtime

    config = wasmtime.Config()
    config.consume_fuel = config.epoch_interruption = True
    return wasmtime.Engine(config)


def load(progress: Progress = no_progress) -> Any:
    """The compiled component, which is built if this machine has not got it yet."""
    from filelock import FileLock
    from wasmtime import WasmtimeError

    path = _path()
    with _one_at_a_time, machines_fault(f"keep the portable sandbox in {path.parent}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(".lock")):
            # It may be damaged, or made for another machine's processor.
            with suppress(WasmtimeError):
                if path.exists():
                    return _read(path)
            logging.getLogger("cardtable").info(
                "Building the portable sandbox, which only the first run needs..."
            )
            _build_with_progress(path, progress)
            try:
                return _read(path)
            except WasmtimeError as error:
                reason = printable(" ".join(str(error).split()), 500)
                raise MachineError(f"cannot load the portable sandbox: {reason}") from None


def _read(path: Path) -> Any:
    from wasmtime.component import Component

    if sys.platform == "win32":  # Mapping the file would lock it there, and fails under Wine.
        return Component.deserialize(engine(), path.read_bytes())
    return Component.deserialize_file(engine(), str(path))


@cache
def _path() -> Path:
    from importlib.metadata import version

    from platformdirs import user_cache_path

    sources = [fingerprint(import_module(name).__name__) for name in _BOT_SIDE]
    sources += [Path(__file__).with_name(n).read_text("utf-8") for n in ("guest.py", "structs.py")]
    tools = version("wasmtime"), version("componentize-py"), platform.machine(), sys.platform
    key = hashlib.sha256(repr([sources, tools, _WORLD]).encode()).hexdigest()[:24]
    return user_cache_path("cardtable", appauthor=False) / f"sandbox-{key}.cwasm"


def _build_with_progress(path: Path, progress: Progress) -> None:
    """Neither tool tells how far it has come, so this goes by how long they usually take."""
    began, thread = time.monotonic(), ThreadPoolExecutor(1)
    building = thread.submit(_build, path)
    thread.shutdown(wait=False)
    while wait([building], 0.25).not_done:
        progress(1 - 0.2 ** ((time.monotonic() - began) / _USUAL_SECONDS))
    building.result()
    for old in sorted(path.parent.glob("sandbox-*"), key=os.path.getmtime)[:-_KEPT]:
        old.unlink(missing_ok=True)


def _build(path: Path) -> None:
    import lazy_loader
    from wasmtime.component import Component

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, code = Path(name), Path(name, "code")
        for package in PACKAGE, Path(lazy_loader.__file__).parent:
            shutil.copytree(package, code / package.name, ignore=shutil.ignore_patterns("__pyc*"))
        shutil.copy(Path(__file__).with_name("guest.py"), code)
        (code / "bot_side.py").write_text(f"MODULES = {_BOT_SIDE}")
        (folder / "bot.wit").write_text(_WORLD)
        # Given no environment, it would take in the user's, whose C extensions cannot load.
        (folder / "empty" / "lib" / "site-packages").mkdir(parents=True)
        command = [sys.executable, "-P", "-c", _BUILD, "-d", "bot.wit", "-w", "bot"]
        built = subprocess.run(
            [*command, "componentize", "-p", "code", "guest", "-o", "bot.wasm"],
            cwd=folder,
            env=os.environ | {"VIRTUAL_ENV": str(folder / "empty")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        if built.returncode:
            reason = printable(built.stderr.decode(errors="replace").strip()[-600:])
            raise MachineError(f"cannot build the portable sandbox: {reason}")
        compiled = Component(engine(), (folder / "bot.wasm").read_bytes())
    with replacing(path) as draft:
        draft.write_bytes(compiled.serialize())
