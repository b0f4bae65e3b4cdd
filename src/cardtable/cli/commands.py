"""Where each command is. Only the one that is run is imported, so that it starts sooner."""

from collections import UserDict
from importlib import import_module
from typing import Any

_HOMES = {
    "games": "games:games",
    "play": "play:play",
    "match": "match:match",
    "replay": "replay:replay",
    "stats": "stats:stats",
    "new-bot": "authoring:new_bot",
    "check": "authoring:check",
    "compare": "match:compare",
    "collect": "collect:collect",
    "league": "tournaments:league",
    "knockout": "tournaments:knockout",
    "grade": "grade:grade",
    "watch": "watch:watch",
    "hand": "hand:hand",
    "equity": "equity:equity",
    "range": "ranges:range_",
    "icm": "icm:icm",
    "simulate": "simulate:simulate",
    "odds": "simulate:odds",
    "solve": "solving:solve",
    "serve": "serve:serve",
}


class Commands(UserDict[str, Any]):
    def __init__(self) -> None:
        super().__init__(_HOMES)

    def __getitem__(self, name: str) -> Any:
        module, _, command = self.data[name].partition(":")
        return getattr(import_module(f"cardtable.cli.{module}"), command)
