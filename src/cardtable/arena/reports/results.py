"""The files that a teacher gets. Names and logs are students' text, and must stay text."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from cardtable.arena.contests.knockout import TO_QUALIFY, Bracket
from cardtable.arena.contests.league import LeagueTable
from cardtable.arena.statistics.standings import LESSONS
from cardtable.catalog.entries import Entries
from cardtable.catalog.sources import Source
from cardtable.errors import printable
from cardtable.support.files import explained, replacing

_LOG_IN_THE_PAGE = 6000


def write_results(
    folder: Path,
    title: str,
    results: LeagueTable | Bracket,
    logs: Mapping[str, str],
    entries: Entries,
    warnings: Sequence[str],
) -> None:
    files = _log_files([player.name for player in results.players])
    with explained(folder / "logs", "write"):
        (folder / "logs").mkdir(exist_ok=True)
    for name, file in files.items():
        _write(folder / "logs" / file, logs.get(name, ""))
    _write(folder / "results.csv", _csv(results))

    loader = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    pages = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    page = pages.get_template(
        "league.html" if isinstance(results, LeagueTable) else "knockout.html"
    )
    ends = {name: logs.get(name, "")[-_LOG_IN_THE_PAGE:] for name in files}
    mains = {b.name: printable(b.source.main) for b in entries.bots if isinstance(b.source, Source)}
    given = {
        "warnings": warnings,
        "mains": mains,
        "logs": ends,
        "log_files": files,
        "lessons": LESSONS,
        "to_qualify": TO_QUALIFY,
    }
    _write(
        folder / "report.html",
        page.render(title=title, results=results, ignored=entries.ignored, **given),
    )


def _write(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def _log_files(names: Sequence[str]) -> dict[str, str]:
    """Names that are safe, and differ, on any system."""
    files: dict[str, str] = {}
    taken = {
        "con",
        "prn",
        "aux",
        "nul",
        *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
    }
    for name in sorted(names):
        stem = plain = re.sub(r"[^\w-]+", "_", name)[:50].strip("-") or "_"
        for copy in range(2, len(names) + 3):
            if unicodedata.normalize("NFKC", stem).casefold() not in taken:
                break
            stem = f"{plain}-{copy}"
        taken.add(unicodedata.normalize("NFKC", stem).casefold())
        files[name] = f"{stem}.log"
    return files


def _csv(results: LeagueTable | Bracket) -> str:
    rows: list[list[Any]]
    players: Sequence[Any] = results.players
    if isinstance(results, LeagueTable):
        rows = [["rating", "low", "high", "games", "wins"]]
        rows += [[p.rating, *(p.interval or [None] * 2), p.games, p.wins] for p in results.players]
    else:
        rows = [["result", "qualifying"], *([p.result, p.qualifying] for p in results.players)]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "name", *rows[0], "faults", "first_fault"])
    for player, row in zip(players, rows[1:], strict=True):
        first = "; ".join(f"{faults.kind}: {faults.message}" for faults in player.faults)
        count = sum(faults.count for faults in player.faults)
        writer.writerow(map(_no_formula, [player.rank, player.name, *row, count, first]))
    # Excel reads UTF-8 rightly only after a byte-order mark.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def _no_formula(cell: object) -> object:
    """A spreadsheet would run text that opens with one of these signs, even after a semicolon."""
    return re.sub(r"(^|;)(?=\s*[-=+@])", r"\1'", cell) if isinstance(cell, str) else cell
