"""The program inside the sandbox. It is run once, as the sandbox is built, and then kept as it is.

Python's own library is out of reach after that, so all of it is imported now.
"""

import gc
import importlib
import os
import pickle
import pkgutil
import sys
import time
import warnings
from contextlib import suppress
from typing import Any

import wit_world  # type: ignore[import-not-found]

from cardtable.isolation.portable import structs

sys.modules.update({"msgspec": structs, "msgspec.structs": structs})

_UNWANTED = {"__main__", "antigravity", "ensurepip", "idlelib", "test", "this", "turtledemo"}


def _import_with_parts(name: str) -> None:
    if _UNWANTED.isdisjoint(name.split(".")):
        with suppress(Exception):  # Some are for other systems.
            places = getattr(importlib.import_module(name), "__path__", [])
            for part in pkgutil.iter_modules(places):
                _import_with_parts(f"{name}.{part.name}")


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("msgspec"):  # Its way to make a struct from keywords.
            return lambda kind, fields: kind(**fields)
        return super().find_class(module, name)


def _sleep(seconds: float) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    wit_world.sleep(float(seconds))


time.sleep = _sleep  # type: ignore[assignment]
# All the time that passes here is the bot's own.
time.process_time = time.thread_time = time.monotonic
time.process_time_ns = time.thread_time_ns = time.monotonic_ns
with warnings.catch_warnings(action="ignore"):
    for _name in sorted(sys.stdlib_module_names):
        _import_with_parts(_name)
for _name in importlib.import_module("bot_side").MODULES:
    importlib.import_module(_name)
importlib.import_module("cardtable.poker.hands.categories").five_card_values()
_host = importlib.import_module("cardtable.isolation.host").Host(_Unpickler)
gc.collect()
gc.freeze()  # Or each instance would go through all those objects, and so copy their memory.


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def enter(self, variables: list[tuple[str, str]]) -> None:
        os.environ.update(variables)
        os.chdir("/bot")
        sys.path.append("/packages")
        sys.dont_write_bytecode = True
        importlib.invalidate_caches()
        importlib.import_module("random").seed()

    def answer(self, message: str) -> str:
        """Bytes come as the letters of Latin-1, which are quicker to pass than a list."""
        reply: str = _host.answer(message[4:].encode("latin-1"))
        return reply
