"""What a Python bot calls on, as far as reading its code can tell."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator

from cardtable.catalog.sources import Source, is_test, source_text
from cardtable.errors import printable

Use = tuple[int, str]  # A line, and the full name that is used there.

_EXPERT = re.compile(
    r"cardtable(\.\w+)*\.(advise|advice|expert|\w*Expert|(?<=bots\.)solver)\b|the bot "
)


def use_of_expert(bot: Source) -> str:
    files = [file for file in bot.files if file == bot.main or not is_test(file)]
    return first_use(bot, files, lambda tree: (u for u in uses(tree) if _EXPERT.match(u[1])))


def first_use(
    bot: Source, files: Iterable[str], find: Callable[[ast.Module], Iterable[Use]]
) -> str:
    """Such as "bot.py, line 3: cardtable.advise", or nothing."""
    for file in files:
        if file.lower().endswith(".py"):
            try:
                tree = ast.parse(source_text(bot.folder / file))
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue  # It cannot run either.
            if use := min(find(tree), default=None):
                return printable(f"{file}, line {use[0]}: {use[1]}", 200)
    return ""


def uses(tree: ast.Module) -> Iterator[Use]:
    """All that is imported, and all that is reached through that."""
    nodes = list(ast.walk(tree))
    imported: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = ""
            if isinstance(node, ast.ImportFrom):
                origin = "." if node.level else f"{node.module}."
            for alias in node.names:
                name = origin + alias.name
                imported[alias.asname or alias.name] = name
                if name == "cardtable.*":
                    imported["advise"] = "cardtable.advise"
                yield node.lineno, name
    for node in nodes:
        match node:
            case ast.Name(id=name) if name in imported:
                yield node.lineno, imported[name]
            case ast.Attribute() if path := _path(node, imported):
                yield node.lineno, path
            case ast.Constant(value=str(text)) if re.fullmatch(r"cardtable\.[\w.:]+", text):
                yield node.lineno, text
            case (
                ast.Subscript(slice=ast.Constant(value="expert" | "solver" as name))
                | ast.Call(args=[ast.Constant(value="expert" | "solver" as name), *_])
            ):
                yield node.lineno, f'the bot "{name}"'


def _path(node: ast.expr, imported: dict[str, str]) -> str:
    names: list[str] = []
    while isinstance(node, ast.Attribute) and len(names) < 10:
        names.append(node.attr)
        node = node.value
    if not isinstance(node, ast.Name) or not (node.id in imported or node.id == "cardtable"):
        return ""
    return ".".join([imported.get(node.id, node.id), *reversed(names)])
