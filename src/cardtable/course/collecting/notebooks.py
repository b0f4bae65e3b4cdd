"""A Jupyter notebook as a module."""

import ast
import re
from pathlib import Path

import msgspec
from msgspec import Struct

from cardtable.errors import InputError
from cardtable.support.files import read_text

MEGABYTES = 50

_MAGIC = re.compile(r"^([ \t]*)(?:[%!][A-Za-z%].*|[\w.]+\?\??)$", re.MULTILINE)
_DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
_TRIAL = re.compile(r"(?!re\.)(\w+\.)?(match|play|simulate)|display|input|get_ipython|plt\.\w+")


class _Cell(Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(Struct):
    cells: list[_Cell]


def modules_in(notebook: Path) -> dict[str, str]:
    """Its code by file name: its own module, and any that it writes with `%%writefile`."""
    try:
        cells = msgspec.json.decode(read_text(notebook, MEGABYTES), type=_Notebook).cells
    except (ValueError, RecursionError):
        raise InputError(f"it is not a Jupyter notebook of at most {MEGABYTES} MB") from None
    files, code = {}, []
    for text in ("".join(cell.source) for cell in cells if cell.cell_type == "code"):
        text = text.encode(errors="replace").decode()
        if written := re.match(r"\s*%%(?:write)?file +(\w{1,100}\.\w{1,10}) *\n", text):
            files[written[1]] = text[written.end() :]
        elif not re.match(r"\s*%%(?!time|capture)", text):  # Those are in other languages.
            code.append(text)
    return {f"{notebook.stem}.py": "\n\n".join(_without_trials(code)) + "\n"} | files


def _without_trials(cells: list[str]) -> list[str]:
    """The bot is imported for every block of games, so the student's own trial runs must go."""
    kept = []
    results: set[str] = set()
    for cell in cells:
        statements = _parsed(cell)
        if statements is None:
            statements = _parsed(cell := _MAGIC.sub(r"\1pass", cell))
        if statements is None:  # If the bot is in it, the student should hear of the mistake.
            kept += [cell] * bool(re.search(r"^(class|def) ", cell, re.MULTILINE))
            continue
        lines = cell.split("\n")
        for statement in statements:
            if not isinstance(statement, _DEFINITIONS) and _is_trial(statement, results):
                names = (n for n in ast.walk(statement) if isinstance(n, ast.Name))
                results |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
                for line in range(statement.lineno - 1, statement.end_lineno or 0):
                    lines[line] = f"# {lines[line]}"
        kept.append("\n".join(lines))
    return kept


def _parsed(code: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _is_trial(statement: ast.stmt, results: set[str]) -> bool:
    """It plays games or draws, or uses the `results` of a statement that did."""
    return any(
        (isinstance(node, ast.Name) and node.id in results)
        or (isinstance(node, ast.Call) and _TRIAL.fullmatch(_dotted(node.func)))
        for node in ast.walk(statement)
    )


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""
