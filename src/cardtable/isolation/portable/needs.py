"""What a bot needs that the portable sandbox lacks."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from cardtable.catalog.libraries import is_library
from cardtable.catalog.sources import Source, imports
from cardtable.catalog.uses import Use, first_use, uses

WAYS_OUT = (
    "No bot is to blame. You can play on Linux with bubblewrap, or take those entries out, "
    "or give --sandbox off if you trust them all."
)
# The standard modules that WebAssembly's Python has not got, or that can do nothing there.
LACKING = {"bz2", "ctypes", "curses", "fcntl", "grp", "lzma", "mmap", "multiprocessing", "pty"}
LACKING |= {"pwd", "readline", "resource", "ssl", "syslog", "tempfile", "termios", "tkinter", "tty"}
LACKING |= {"turtle"}
_COMPILED = re.compile(
    r"cardtable\.(rl|advise|simulate|solve_game|exploitability|match|league|stats)\b"
    r"|cardtable\.poker\.(equity|evaluate_many|solve_\w+|open_solution)\b|the bot "
    r"|threading\.(Thread|Timer)\b|concurrent\.futures\.\w+Executor|asyncio\.run\b"
)


def needs_of(bot: Source) -> str:
    """Such as "numpy (bot.py, line 1)", or nothing if the bot is portable."""
    if not bot.is_python:
        return f"the programs of its {bot.main}"
    own = {part.removesuffix(".py") for file in bot.files for part in Path(file).parts}

    def lacks(tree: ast.Module) -> Iterator[Use]:
        optional = _optional_lines(tree)
        for line, name in uses(tree):
            top = name.partition(".")[0]
            if line not in optional and top not in own:
                if _COMPILED.match(name):
                    yield line, name
                elif is_lacking(top):
                    yield line, top

    place, _, name = first_use(bot, _imported_files(bot), lacks).rpartition(": ")
    return name and f"{name} ({place})"


def is_lacking(module: str) -> bool:
    """Could a bot import it here, but not there?"""
    if module in sys.stdlib_module_names:
        return module in LACKING
    return module != "cardtable" and module.isidentifier() and is_library(module)


def _imported_files(bot: Source) -> list[str]:
    """Its folder may also hold the program that trained it."""
    files = [bot.main]
    for file in files:  # It grows as modules import others.
        names = imports(bot.folder / file)
        reached = (each for each in bot.files if names & set(Path(each).with_suffix("").parts))
        files += [each for each in reached if each.endswith(".py") and each not in files]
    return files


def _optional_lines(tree: ast.Module) -> set[int]:
    """Those that never run in a game, and those for whose failure the bot is ready."""
    lines: set[int] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Try(handlers=caught) if any("Import" in _text(h.type) for h in caught):
                lines.update(range(node.lineno, caught[0].lineno))
            case ast.If() if re.search("TYPE_CHECKING|__name__ == '__main__'", _text(node.test)):
                lines.update(range(node.lineno, (node.body[-1].end_lineno or 0) + 1))
    return lines


def _text(node: ast.expr | None) -> str:
    return ast.unparse(node).replace("ModuleNotFound", "Import") if node else ""
