"""Everything that users may rely on, a line each, against the list in surface.txt.

A line that goes or changes breaks somebody's program. A new line is a promise for good: if it is
meant, `python -m tests.test_surface` adds it to the list.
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
from enum import Enum
from pathlib import Path

import msgspec

import cardtable
from cardtable.catalog.games import _entry_points, game_class
from cardtable.cli import cardtable as commands
from cardtable.cli import run
from cardtable.engine.record import Record
from cardtable.games import Event, State
from cardtable.isolation import protocol
from cardtable.web import messages
from cardtable.web.serving.app import make_app
from tests.support import CASES, EXAMPLES, ROOT

LIST = ROOT / "tests" / "surface.txt"
MODULES = [
    "",
    ".games",
    ".games.poker",
    ".games.ship",
    ".games.tricks",
    ".poker",
    ".rl",
    ".testing",
]
DOCS = " ".join(
    next((ROOT / "docs").rglob(f"{page}.md")).read_text("utf-8")
    for page in ("python", "writing", "looking-ahead", "new-game", "learning", "solving")
)
DOCUMENTED = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", DOCS))))
# The manual uses these words, but of other things.
PRIVATE = {
    "Batch.__init__",
    "Counter.chips",
    "Dealer.__init__",
    "Game.__init__",
    "Game.options",
    "Game.__post_init__",
    "Variant.__post_init__",
    "Scene.out",
    *(
        f"{base}Poker.{member}"
        for base in ("Flop", "Draw", "Stud")
        for member in ("options", "ante", "cap", "stack")
    ),
    *(
        f"{ranking}.{member}"
        for ranking in ("High", "ShortDeckHigh", "AceToFive", "DeuceToSeven", "Badugi")
        for member in ("category", "is_low", "size", "value")
    ),
}
# Keys whose own keys are data, such as names of players.
MAPS = {"against", "ended_at", "intervals", "lose_at", "lose_at_fraction", "grid", "endings"}
MAPS |= {"next_cards"}


def as_code(value):
    """A card's repr is only its text."""
    return re.sub(r"(?<=[( ])[2-9TJQKA][cdhs](?=[,)])", r"Card.parse('\g<0>')", repr(value))


def parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        default = "" if each.default is each.empty else f" = {as_code(each.default):.30}"
        yield f"{name}({each.name}{default}) {where}"


def python_names():
    for module in (importlib.import_module(f"cardtable{name}") for name in MODULES):
        for short in module.__all__:
            name, thing = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if not inspect.isclass(thing):
                yield from parameters(name, thing)
                continue
            if issubclass(thing, Enum):
                yield from (f"{name}.{each.name} = {each.value}" for each in thing)
            own = [kind for kind in thing.__mro__ if kind.__module__.startswith("cardtable")]
            members = {m for kind in own for m in (*vars(kind), *inspect.get_annotations(kind))}
            for member in members:
                if f"{short}.{member}" in PRIVATE:
                    continue
                if member.startswith("is_") or member in DOCUMENTED:
                    order = getattr(thing, "__match_args__", ())
                    yield f"{name}.{member}" + (
                        f" at {order.index(member)}" if member in order else ""
                    )
                    if inspect.isfunction(method := getattr(thing, member, None)):
                        yield from parameters(f"{name}.{member}", method)


def every_command():
    for name, command in commands.commands.items():
        yield name, command
        yield from ((f"{name} {n}", each) for n, each in getattr(command, "commands", {}).items())


def flags():
    for name, command in every_command():
        for each in command.params:
            default = each.default if isinstance(each.default, str | int | float) else ""
            choices = "|".join(getattr(each.type, "choices", ()))
            shown = each.opts if each.param_type_name == "option" else [each.human_readable_name]
            yield from (f"{name} {word} {choices or default or ''}".strip() for word in shown)


def fields(name, kind):
    """A structure's fields, and those of the structures inside it."""
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        for field in msgspec.structs.fields(kind):
            if field.name != "python":  # That is between the arena and our own host.
                yield f"{name}.{field.name}"
                yield from fields(f"{name}.{field.name}", field.type)
    for inner in typing.get_args(kind):
        yield from fields(name, inner)


def games():
    for game in map(game_class, _entry_points()):
        yield from (f"{game.name} option {f.name} = {f.default}" for f in dataclasses.fields(game))
        yield from (f"{game.name} bot {bot}" for bot in game.bots())
        state = type(game().start(None))
        assert issubclass(state, State)
        view = typing.get_type_hints(state.view)["return"]
        yield from fields(f"{game.name} view", view)
        for kind in [
            *vars(sys.modules[view.__module__]).values(),
            *vars(sys.modules[Event.__module__]).values(),
        ]:
            if inspect.isclass(kind) and issubclass(kind, Event) and kind is not Event:
                if kind.__module__ == Event.__module__:
                    yield from fields(f"event {kind.__struct_config__.tag}", kind)
                else:
                    yield from fields(f"{game.name} event {kind.__struct_config__.tag}", kind)


def messages_and_routes():
    yield from fields("record", Record)
    for kind in (protocol.Hello, protocol.TurnMessage, protocol.Reply):
        yield from (
            line
            for line in fields(f"bot {kind.__name__.lower()}", kind)
            if line != "bot reply.kind"
        )
    for name, kind in inspect.getmembers(messages, inspect.isclass):
        tag = getattr(getattr(kind, "__struct_config__", None), "tag", None)
        if label := tag or {"NewTable": "NewTable", "Snapshot": "Step"}.get(name):
            yield f"web {label}"
            yield from fields(f"web {label}", kind)
    for route in make_app(None, None).routes:
        yield f"route {' '.join(sorted(getattr(route, 'methods', ['-'])))} {route.path}"


def keys(name, value):
    if isinstance(value, list):
        for item in value:
            yield from keys(name, item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{name}.{key}"
            yield from () if key in MAPS else keys(f"{name}.{key}", item)


def json_keys(folder):
    bad, entries = EXAMPLES / "class" / "crasher.py", folder / "entries"
    entries.mkdir()
    for name, source in [("a", "counting_bot.py"), ("b", "counting_bot.py"), ("c", bad)]:
        (entries / f"{name}.py").write_bytes((EXAMPLES / source).read_bytes())
    (entries / "d.py").write_text("from cardtable import advise")
    hands = (CASES / "sites" / "winamax.txt").read_text("utf-8")
    (folder / "stops.txt").write_text(hands.partition("Ann raises")[0], "utf-8")
    here = ["--in-process", "--workers", 1, "--seed", 1]
    lines = {
        "games": [],
        "match": ["tricks", bad, "random", "--games", 2, "--record", folder / "a.jsonl", *here],
        "replay": [
            folder / "a.jsonl",
            CASES / "holdem" / "illegal" / "out-of-turn.phh",
            "--review",
            0,
        ],
        "hand": ["AhKhQhJh9h"],
        "equity": ["AA", "KK", "--board", "2c3d4h", "--grid"],
        "equity --outs": ["AhKh", "QsQc", "--board", "Qh7h2c9d"],
        "range": ["AA"],
        "range --board Qh7h2c": ["AA"],
        "icm": [2, 1, "--prizes", 1],
        "stats": [
            CASES / "sites" / "winamax.txt",
            CASES / "holdem" / "illegal" / "out-of-turn.phh",
            *("--by", "position", "--by", "stake", "--by", "hand"),
            *("--csv", folder / "stats.csv"),
        ],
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
        yield from keys(f"json {name} ", json.loads(out.getvalue()))
    for file in ("marks.csv", "stats.csv", "c/collected.csv"):
        header = (folder / file).read_text("utf-8-sig").splitlines()[0]
        yield f"{file.removeprefix('c/')} {header}"
    for out in "lk":
        yield f"results.csv {(folder / out / 'results.csv').read_text().splitlines()[0]}"


def surface(folder):
    return {*python_names(), *flags(), *games(), *messages_and_routes(), *json_keys(folder)}


def test_nothing_has_gone_or_changed_and_nothing_is_public_by_accident(tmp_path):
    promised, present = set(LIST.read_text("utf-8").splitlines()), surface(tmp_path)
    widened = {line for line in promised if any(new.startswith(f"{line}|") for new in present)}
    assert sorted(promised - present - widened) == [], "these have gone or changed"
    assert sorted(present - promised) == [], "these are new"


def test_the_references_name_it_all():
    lines = LIST.read_text("utf-8")
    reference = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    for word in re.findall(r"^\S+ (?:[a-z-]+ )?(--[\w-]+)", lines, re.MULTILINE) + list(
        commands.commands
    ):
        assert f"`{word}" in reference
    for module in MODULES:
        assert set(importlib.import_module(cardtable.__name__ + module).__all__) <= DOCUMENTED


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        every = surface(Path(scratch)) | set(LIST.read_text("utf-8").splitlines())
    LIST.write_text("".join(f"{line}\n" for line in sorted(every)), "utf-8")
