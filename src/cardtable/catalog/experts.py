"""Whether a bot calls on cardtable's own expert, as far as reading its code can tell."""

import ast
import re
from collections.abc import Iterator

from cardtable.catalog.sources import Source, is_test
from cardtable.catalog.workspace import source_text
from cardtable.errors import printable

_OURS = re.compile(r"cardtable(\.\w+)*\.(advise|advice|expert|\w*Expert|(?<=bots\.)solver)\b")


def use_of_expert(bot: Source) -> str:
    """Where it first does, such as "bot.py, line 3: cardtable.advise", or nothing."""
    for file in bot.files:
        if file.lower().endswith(".py") and (file == bot.main or not is_test(file)):
            try:
                tree = ast.parse(source_text(bot.folder / file))
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue  # It cannot run either.
            if use := min(_uses(tree), default=None):
                return printable(f"{file}, line {use[0]}: {use[1]}", 200)
    return ""


def _uses(tree: ast.Module) -> Iterator[tuple[int, str]]:
    nodes = list(ast.walk(tree))
    imported: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                imported[alias.asname or alias.name] = origin + alias.name
                if origin + alias.name == "cardtable.*":
                    imported["advise"] = "cardtable.advise"
                if _OURS.match(origin + alias.name):
                    yield node.lineno, origin + alias.name
    for node in nodes:
        match node:
            case ast.Name(id=name) if _OURS.match(imported.get(name, "")):
                yield node.lineno, imported[name]
            case ast.Attribute() if _OURS.match(path := _path(node, imported)):
                yield node.lineno, path
            case ast.Constant(value=str(text)) if _OURS.match(text):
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
    start = imported.get(node.id, node.id) if isinstance(node, ast.Name) else ""
    return ".".join([start, *reversed(names)])
