"""The diagrams in the design page name only what exists, and leave no domain class out."""

import importlib
import inspect
import pkgutil
import re
from enum import Enum

import pytest

import cardtable
from cardtable.engine.events import Event
from cardtable.games import Choices, Game, State
from tests.support import ROOT

PAGE = (ROOT / "docs" / "internals" / "design.md").read_text("utf-8")
DOMAIN = [
    r"cards",
    r"poker\.hands\.(hand|categories|rankings|variants)",
    r"poker\.(ranges\.range|odds\.results)",
    r"games\.\w+\.rules(\.(betting|pots|stakes|actions))?",
    r"engine\.(dealer|rules|referee|player|record)",
    r"display\.scene",
    r"tables\.table",
    r"search\.(advice|advisor)",
]


@pytest.fixture(scope="module")
def things():
    """Our classes and modules by short name, in lists since modules share names."""
    found = {}
    for module in pkgutil.walk_packages(cardtable.__path__, "cardtable."):
        if not re.search(r"\.(__main__|rl|windows|guest)\b", module.name):  # Need more to load.
            module = importlib.import_module(module.name)
            found.setdefault(module.__name__.rpartition(".")[2], []).append(module)
            for name, kind in inspect.getmembers(module, inspect.isclass):
                if kind.__module__ == module.__name__:
                    found.setdefault(name, []).append(kind)
    return found


def has(thing, member):
    if member in dir(thing) or member in getattr(thing, "__dataclass_fields__", ()):
        return True
    kinds = [kind for kind in getattr(thing, "__mro__", ()) if "cardtable" in kind.__module__]
    return any(member in vars(kind).get("__annotations__", ()) for kind in kinds) or any(
        re.search(rf"self\.{member}\b[^\n(]* = ", inspect.getsource(kind)) for kind in kinds
    )


def mentions(page):
    """Each class in a diagram, alone and with each of its members."""
    for diagram in re.findall(r"```mermaid\n(.*?)```", page, re.DOTALL):
        for name, body in re.findall(r"class (\w+) \{(.*?)\}", diagram, re.DOTALL):
            yield from ((name, member) for member in re.findall(r"^ +-?(\w+)", body, re.MULTILINE))
        for ends in re.findall(
            r'^ +(\w+) (?:"\S+" )?(?:<\|--|<\|\.\.|[*o]--|-->|\.\.>) (?:"\S+" )?(\w+)',
            diagram,
            re.MULTILINE,
        ):
            yield from ((name, None) for name in ends)
        yield from ((name, None) for name in re.findall(r"participant (\w+)", diagram))
        yield from re.findall(r"\w->>(\w+): (\w+)", diagram)


def missing(page, things):
    return [
        (name, member)
        for name, member in mentions(page)
        if not any(not member or has(thing, member) for thing in things.get(name, ()))
    ]


def test_the_diagrams_name_only_what_exists(things):
    assert missing(PAGE, things) == []
    for name, parent in re.findall(r"(\w+) <\|-- (\w+)", PAGE):
        assert any(issubclass(child, tuple(things[name])) for child in things[parent])
    for name, member in re.findall(r"`([A-Z]\w+)(?:\.(\w+))?`", PAGE):
        assert any(not member or has(thing, member) for thing in things[name]), name
    for folder in re.findall(r"`([\w/]+/)`", PAGE):
        assert any(each.is_dir() for each in (ROOT / "src" / "cardtable").rglob(folder[:-1]))
    assert "`Solution`" in PAGE


@pytest.mark.parametrize(
    "change",
    [
        ("close_round", "end_round"),
        ("Stakes", "Wagers"),
        ("close_round", "close"),
        ("Stakes", "Stake"),
        ("give(seat, chips)\n    end", "pay()\n    end"),
    ],
)
def test_a_wrong_name_is_caught(things, change):
    assert missing(PAGE.replace(*change), things)


def test_every_domain_class_is_drawn_and_enumerations_have_their_values(things):
    drawn = set(mentions(PAGE))
    modules = [
        each.__name__ for kinds in things.values() for each in filter(inspect.ismodule, kinds)
    ]
    for pattern in DOMAIN:  # Or a module that moved would take its classes out of this test.
        assert any(re.fullmatch(rf"cardtable\.({pattern})", module) for module in modules), pattern
    for name, kinds in things.items():
        for kind in filter(inspect.isclass, kinds):
            is_domain = re.fullmatch(rf"cardtable\.({'|'.join(DOMAIN)})", kind.__module__)
            is_domain = is_domain or issubclass(kind, Event | State | Game | Choices)
            if is_domain and not name.startswith("_") and not issubclass(kind, Exception):
                assert name in {each for each, _ in drawn}
                assert not issubclass(kind, Enum) or {(name, value.name) for value in kind} <= drawn
