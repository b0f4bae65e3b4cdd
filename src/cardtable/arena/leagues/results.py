"""The files that a teacher gets. Names and logs are students' text, and must stay text."""

import re
import shutil
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import jinja2
import msgspec
from msgspec import Struct

from cardtable.arena.leagues.knockout import TO_QUALIFY, Bracket
from cardtable.arena.leagues.league import MOST_FOR_ALL_PAIRS, LeagueTable
from cardtable.arena.leagues.run_file import LOCK
from cardtable.arena.statistics.standings import LESSONS
from cardtable.catalog.entries import COLLECTED, Entries
from cardtable.catalog.sources import Source
from cardtable.display.pages import page_templates
from cardtable.errors import InputError, printable
from cardtable.records.runs import FILE_NAME
from cardtable.support.files.text import explained, read_json, write_csv, write_text

SUMMARY = "for-marking.json"
LOG_IN_A_PAGE = 6000


class Flagged(Struct):
    """An entry that calls on our own expert, and where it does."""

    name: str
    use: str


class Summary(Struct, kw_only=True):
    """A finished league or knockout, as `grade` reads it. `setup` tells of it in sentences."""

    format: Literal[1] = 1
    title: str
    setup: list[str]
    league: LeagueTable | None = None
    knockout: Bracket | None = None
    warnings: list[str] = []
    flagged: list[Flagged] = []
    entrants: dict[str, list[str]] = {}  # The names of each one's entries.

    def __post_init__(self) -> None:
        if not (self.league or self.knockout):
            raise ValueError("it has no results")

    @property
    def results(self) -> LeagueTable | Bracket:
        results = self.league or self.knockout
        assert results
        return results

    def log_files(self) -> dict[str, str]:
        stems = file_stems([player.name for player in self.results.players])
        return {name: f"logs/{stem}.log" for name, stem in stems.items()}


def check_results_folder(out: Path, entries: Path) -> None:
    if entries.resolve() == out.resolve():
        raise InputError("--out must be a folder of its own, not the folder of entries")
    if (out / FILE_NAME).exists():
        return
    ours = ["results.csv", SUMMARY, "report.html", "logs", COLLECTED]
    # Among the entries, any other folder is somebody's entry.
    for pattern in ["*"] if entries.resolve() in out.resolve().parents else ours:
        for path in out.glob(pattern):
            if path.name != LOCK:
                raise InputError(
                    f"{path} is there already, and from no run of ours: give a new --out"
                )


def withdraw_results(folder: Path) -> None:
    """Nobody is to be marked on an unfinished run."""
    with explained(folder, "write"):
        (folder / SUMMARY).unlink(missing_ok=True)


def write_results(
    folder: Path, summary: Summary, logs: Mapping[str, str], entries: Entries, source: Path
) -> None:
    """`source` is the folder of the entries, whose list of students goes with the results."""
    with explained(folder / COLLECTED, "write"):
        (folder / COLLECTED).unlink(missing_ok=True)
        if (source / COLLECTED).exists():
            shutil.copyfile(source / COLLECTED, folder / COLLECTED)
    files = summary.log_files()
    with explained(folder / "logs", "write"):
        (folder / "logs").mkdir(exist_ok=True)
    for name, file in files.items():
        write_text(folder / file, logs.get(name, ""))
    write_csv(folder / "results.csv", _rows(summary.results))
    ends = {name: logs.get(name, "")[-LOG_IN_A_PAGE:] for name in files}
    mains = {b.name: printable(b.source.main) for b in entries.bots if isinstance(b.source, Source)}
    private = {"mains": mains, "logs": ends, "log_files": files, "ignored": entries.ignored}
    write_text(folder / "report.html", standings_page(summary, private))
    write_text(folder / SUMMARY, msgspec.json.encode(summary).decode())


def read_summary(folder: Path) -> Summary:
    with explained(folder, "read"):
        folder.stat()
    if not (folder / SUMMARY).exists():
        raise InputError(
            f"{folder} holds no finished league or knockout: give the --out folder of one, "
            "or give its command again, which plays only what is left"
        )
    return read_json(folder / SUMMARY, Summary)


def standings_page(summary: Summary, private: Mapping[str, object] | None = None) -> str:
    """Without what is `private` it is fit for the class: no seed, file, flag or log shows."""
    page = templates().get_template("league.html" if summary.league else "knockout.html")
    known = {"to_qualify": TO_QUALIFY, "most_in_cross_table": MOST_FOR_ALL_PAIRS}
    return page.render(summary=summary, results=summary.results, private=private, **known)


def templates(*others: Path) -> jinja2.Environment:
    pages = page_templates(Path(__file__).with_name("templates"), *others)
    pages.globals["lessons"] = LESSONS
    return pages


def file_stems(names: Sequence[str]) -> dict[str, str]:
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
        files[name] = stem
    return files


def _rows(results: LeagueTable | Bracket) -> list[list[Any]]:
    own: list[list[Any]]
    players: Sequence[Any] = results.players
    if isinstance(results, LeagueTable):
        own = [["rating", "low", "high", "games", "wins"]]
        own += [[p.rating, *(p.interval or [None] * 2), p.games, p.wins] for p in results.players]
    else:
        own = [["result", "qualifying"], *([p.result, p.qualifying] for p in results.players)]
    rows = [["rank", "name", *own[0], "faults", "first_fault"]]
    for player, row in zip(players, own[1:], strict=True):
        first = "; ".join(f"{faults.kind}: {faults.message}" for faults in player.faults)
        rows.append([player.rank, player.name, *row, sum(f.count for f in player.faults), first])
    return rows
