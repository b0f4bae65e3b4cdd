"""A Jupyter notebook as a module."""

import ast
import re
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from cardtable.errors import InputError
from cardtable.support.files.text import MEGABYTE, read_text

MEGABYTES = 50
CODE_MEGABYTES = 1
MOST_CELLS = 10_000

_MOST_PARSED = 100_000  # A longer cell is data, and its tree may take 900 times its size.
_MAGIC = re.compile(r"^([ \t]*)(?:[%!][A-Za-z%].*|[\w.]+\?\??)$", re.MULTILINE)
_DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
_TRIAL = re.compile(r"(?!re\.)(\w+\.)?(match|play|simulate)|display|input|get_ipython|plt\.\w+")


class _Cell(Struct):
    cell_type: str
    source: Raw = Raw(b'""')


class _Notebook(Struct):
    cells: list[_Cell]


def modules_in(notebook: Path) -> dict[str, str]:
    """Its code by file name: its own module, and any that it writes with `%%writefile`."""
    files, code = {}, []
    for text in _code_cells(notebook):
        text = text.encode(errors="replace").decode()
        if written := re.match(r"\s*%%(?:write)?file +(\w{1,100}\.\w{1,10}) *\n", text):
            files[written[1]] = text[written.end() :]
        elif not re.match(r"\s*%%(?!time|capture)", text):  # Those are in other languages.
            code.append(text)
    return {f"{notebook.stem}.py": "\n\n".join(_without_trials(code)) + "\n"} | files


def _code_cells(notebook: Path) -> list[str]:
    """Only their text is decoded, since output and pictures may be most of the file."""
    text = read_text(notebook, MEGABYTES) if notebook.stat().st_size <= MEGABYTES * MEGABYTE else ""
    if text.count('"cell_type"') > MOST_CELLS:
        raise InputError(f"it passes the limit of {MOST_CELLS:,} cells")
    try:
        cells = msgspec.json.decode(text, type=_Notebook).cells
        code = [cell.source for cell in cells if cell.cell_type == "code"]
        if sum(map(len, code)) <= CODE_MEGABYTES * MEGABYTE:
            return ["".join(msgspec.json.decode(each, type=str | list[str])) for each in code]
    except (ValueError, RecursionError):
        raise InputError(f"it is not a Jupyter notebook of at most {MEGABYTES} MB") from None
    raise InputError(f"its code passes the limit of {CODE_MEGABYTES} MB: put data in a file")


def _without_trials(cells: list[str]) -> list[str]:
    """The bot is imported for every block of games, so the student's own trial runs must go."""
    kept = []
    results: set[str] = set()
    for cell in cells:
        if len(cell) > _MOST_PARSED:
            kept.append(_MAGIC.sub(r"\1pass", cell))
            continue
        statements = _parsed(cell)
        if statements is None:
            statements = _parsed(cell := _MAGIC.sub(r"\1pass", cell))
        if statements is None:  # If the bot is in it, the student should hear of the mistake.
            if re.search(r"^(class|def) ", cell, re.MULTILINE):
                kept.append(cell)
            continue
        trials: set[int] = set()
        for statement in statements:
            if not isinstance(statement, _DEFINITIONS) and _is_trial(statement, results):
                names = (n for n in ast.walk(statement) if isinstance(n, ast.Name))
                results |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
                trials.update(range(statement.lineno - 1, statement.end_lineno or 0))
        lines = enumerate(cell.split("\n"))
        kept.append("\n".join(f"# {line}" if n in trials else line for n, line in lines))
    return kept


def _parsed(code: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # The parser's stack is full.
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
