"""The names that the manual shows, as surface.txt lists them, are all still there.

Each line of the list is a thing and its parts. `python -m tests.test_surface` adds what is new.
"""

import contextlib
import dataclasses
import importlib
import inspect
import io
import json
import re
import sys
import tempfile
import typing
from pathlib import Path

import msgspec

from cardtable.catalog.games import _entry_points, game_class
from cardtable.cli import cardtable as commands
from cardtable.cli import run
from cardtable.engine.record import Record
from cardtable.games import Event
from cardtable.isolation import protocol
from cardtable.poker import Category
from cardtable.web import messages
from cardtable.web.serving.app import make_app
from tests.support import CASES, EXAMPLES, ROOT

LIST = ROOT / "tests" / "surface.txt"
PACKAGES = ["games", "games.poker", "games.ship", "games.tricks", "poker", "rl", "testing"]
MODULES = [*map(importlib.import_module, ["cardtable", *(f"cardtable.{p}" for p in PACKAGES)])]
PAGES = [page for page in (ROOT / "docs").rglob("*.md") if page.parent.name != "internals"]
CODE = re.findall(r"`([^`\n]+)`", " ".join(page.read_text("utf-8") for page in PAGES))
SHOWN = set(re.findall(r"\w+", " ".join(CODE)))
SHOWN |= {each.name.lower() for each in Category}  # As "high_card to royal_flush".
# Keys whose own keys are data, such as names of players.
MAPS = {"against", "ended_at", "intervals", "lose_at", "lose_at_fraction", "grid", "endings"}
MAPS |= {"next_cards", "frequencies"}


def python_names():
    for module in MODULES:
        yield module.__name__, module.__all__
        for name in module.__all__:
            if inspect.isclass(thing := getattr(module, name)):
                yield (
                    name,
                    [m for m in (*vars(thing), *inspect.get_annotations(thing)) if m[0] != "_"],
                )
            elif callable(thing):
                parameters = enumerate(inspect.signature(thing).parameters.values())
                yield (
                    name,
                    [
                        p.name if p.kind >= p.KEYWORD_ONLY else f"{n}.{p.name}"
                        for n, p in parameters
                    ],
                )


def flags():
    for name, command in commands.commands.items():
        for inner, each in [("", command), *getattr(command, "commands", {}).items()]:
            words = [word for flag in each.params for word in flag.opts if word[0] == "-"]
            yield f"cardtable {name} {inner}".strip(), words


def fields(kind):
    """A structure's fields, and those of the structures inside it."""
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        for field in msgspec.structs.fields(kind):
            if field.name != "python":  # That is between the arena and our own host.
                yield field.name
                yield from (f"{field.name}.{inner}" for inner in fields(field.type))
    for inner in typing.get_args(kind):
        yield from fields(inner)


def games():
    for game in map(game_class, _entry_points()):
        yield f"{game.name} options", [field.name for field in dataclasses.fields(game)]
        yield f"{game.name} bots", game.bots()
        view = typing.get_type_hints(game().start(None).view)["return"]
        yield view.__name__, fields(view)
        for kind in vars(sys.modules[view.__module__]).values():
            if inspect.isclass(kind) and issubclass(kind, Event) and kind is not Event:
                yield f"{view.__name__} event {kind.__struct_config__.tag}", fields(kind)


def messages_and_routes():
    for kind in Record, protocol.Hello, protocol.TurnMessage, protocol.Reply, messages.NewTable:
        yield f"message {kind.__name__}", fields(kind)
    for _, kind in inspect.getmembers(messages, inspect.isclass):
        if tag := getattr(getattr(kind, "__struct_config__", None), "tag", None):
            yield f"web {tag}", fields(kind)
    yield "routes", [route.path for route in make_app(None, None).routes]


def keys(value):
    if isinstance(value, list):
        for item in value:
            yield from keys(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield key
            yield from () if key in MAPS else (f"{key}.{inner}" for inner in keys(item))


def json_keys(folder):
    bad, entries = EXAMPLES / "class" / "crasher.py", folder / "entries"
    entries.mkdir()
    for name, source in [("a", "counting_bot.py"), ("b", "counting_bot.py"), ("c", bad)]:
        (entries / f"{name}.py").write_bytes((EXAMPLES / source).read_bytes())
    (entries / "d.py").write_text("from cardtable import advise")
    winamax, illegal = CASES / "sites/winamax.txt", CASES / "holdem/illegal/out-of-turn.phh"
    hands = winamax.read_text("utf-8")
    (folder / "stops.txt").write_text(hands.partition("Ann raises")[0], "utf-8")
    here = ["--in-process", "--workers", 1, "--seed", 1]
    lines = {
        "games": [],
        "match": ["tricks", bad, "random", "--games", 2, "--record", folder / "a.jsonl", *here],
        "replay": [folder / "a.jsonl", illegal, "--review", 0],
        "hand": ["AhKhQhJh9h"],
        "equity": ["AA", "KK", "--board", "2c3d4h", "--grid"],
        "equity --outs": ["AhKh", "QsQc", "--board", "Qh7h2c9d"],
        "range": ["AA"],
        "range --board Qh7h2c": ["AA"],
        "icm": [2, 1, "--prizes", 1],
        "stats": [winamax, illegal, "--by", "position", "--csv", folder / "stats.csv"],
        "import": [winamax, illegal, "--library", folder / "library.sqlite"],
        "stats --list": ["--library", folder / "library.sqlite", "--by", "session"],
        "replay --review": [folder / "stops.txt"],
        "hand --variant stud-hi-lo": ["Ah2h3d4c8s"],
        "equity --variant omaha-hi-lo": ["As2s3dKd", "AhAdQcJc", "--board", "4h5cKc"],
        "simulate tricks": ["--games", 5],
        "simulate two-match": ["--games", 5],
        "odds": ["two-match"],
        "solve spot": ["AA,33", "QQ", "--board", "Kd8s7h2c2d", "--pot", 9, "--stack", 9],
        "solve push-fold": ["--stack", 10],
        "solve game": ["kuhn"],
        "solve game --bot random": ["kuhn"],
        "check": ["tricks", bad, *here],
        "compare": ["tricks", bad, "random", "--games", 2, *here],
        "collect": [entries, "--out", folder / "c", "--starter", bad],
        "league": ["tricks", entries, "--out", folder / "l", "--games", 2, *here],
        "grade": [folder / "l", "--out", folder / "marks.csv"],
        "knockout": [entries, "--out", folder / "k", "--house", "random", *here],
    }
    for name, arguments in lines.items():
        with contextlib.redirect_stdout(io.StringIO()) as out:
            run([*name.split(), *map(str, arguments), "--json"])
        yield f"json {name}", keys(json.loads(out.getvalue()))
    for file in "marks.csv", "stats.csv", "c/collected.csv", "l/results.csv":
        yield Path(file).name, (folder / file).read_text("utf-8-sig").splitlines()[0].split(",")


def surface(folder):
    found = {}
    for source in python_names(), flags(), games(), messages_and_routes(), json_keys(folder):
        for thing, parts in source:
            found.setdefault(thing, set()).update(parts)
    return found


def promised():
    lines = (line.partition(":") for line in LIST.read_text("utf-8").splitlines())
    return {thing: set(parts.split()) for thing, _, parts in lines}


def test_nothing_has_gone(tmp_path):
    present, listed = surface(tmp_path), promised()
    assert listed.keys() - present.keys() == set()
    assert {thing: gone for thing in listed if (gone := listed[thing] - present[thing])} == {}


def test_the_manual_names_every_command_flag_and_export():
    reference = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    words = {*commands.commands, *(word for _, own in flags() for word in own)}
    assert {word for word in words if not re.search(rf"`{word}(?![\w-])", reference)} == set()
    assert {name for module in MODULES for name in module.__all__} - SHOWN == set()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        every, listed = surface(Path(scratch)), promised()
    for thing, parts in every.items():
        shown = {part for part in parts if part[0] in "-/" or part.split(".")[-1] in SHOWN}
        listed[thing] = listed.get(thing, set()) | shown
    lines = (" ".join([f"{thing}:", *sorted(listed[thing])]) for thing in sorted(listed))
    LIST.write_text("".join(f"{line}\n" for line in lines), "utf-8")
