"""`cardtable import`"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, print_json, progress_bar
from cardtable.cli.common.signals import closing_before_termination
from cardtable.cli.records.filters import library_flag
from cardtable.errors import InputError, printable
from cardtable.records.finding import files_to_judge
from cardtable.records.findings import Problem, problem_of
from cardtable.support.files.text import explained
from cardtable.support.words import counted

if TYPE_CHECKING:
    from cardtable.tracker.library import Added, Library


@click.command("import")
@click.argument("paths", metavar="[PATH]...", type=flags.FILE, nargs=-1)
@library_flag
@click.option("--follow", is_flag=True, help="Go on adding hands as the site writes them.")
@click.option("--again", is_flag=True, help="Read all the library's files again, with no PATH.")
@click.option("--refused", is_flag=True, help="List all that the library refused, with no PATH.")
@flags.workers_flag
@flags.json_flag
def import_(
    paths: Sequence[Path],
    library: Path | None,
    follow: bool,
    again: bool,
    refused: bool,
    workers: int | None,
    as_json: bool,
) -> bool:
    """Add poker hands and tournament summaries to your library.

    A PATH is a file, a folder or a zip. What the library knows is skipped. A hand that fails its
    check is kept and named once, and the exit status is then 1. With no PATH of their own,
    'stats', 'replay' and 'watch' read the library.

    \b
    Example: cardtable import ~/PokerStars/HandHistory --follow
    """
    from cardtable.tracker.library import Library

    if bool(paths) + again + refused != 1 or (follow and not paths):
        raise click.UsageError("give a PATH to add, or else --again or --refused alone.")
    if refused:
        _list_refused(Library(library), as_json)
        return True
    for path in paths:
        with explained(path, "read"):
            path.stat()
    files = [] if follow else files_to_judge(paths)
    store = Library(library, create=not again)
    if follow:
        added = _follow(store, paths, workers)
    else:
        with progress_bar("Reading") as progress:
            if again:
                added = store.read_again(workers=workers, progress=progress)
            else:
                added = store.add(files, workers=workers, progress=progress)
        _check(added)
        _tell(added, with_problems=not as_json)
    if as_json:
        print_json({key: getattr(added, key) for key in _KEYS})
    else:
        known, problems = f"{added.known:,} known", counted(len(added.problems), "problem")
        print(f"{'Read' if again else 'Added'} {_in_words(added)}: {known}, {problems}.")
        notice(f"Library: {printable(str(store.path))}")
    return not added.problems


_KEYS = "added", "known", "tournaments", "problems"


def _follow(library: Library, paths: Sequence[Path], workers: int | None) -> Added:
    """Ctrl-C is the usual way to end it. A file that grows is read anew, and counts once."""
    total = None
    with closing_before_termination(), suppress(KeyboardInterrupt):
        for added in library.follow(paths, threading.Event(), workers=workers):
            if total is None:  # Counted before it is told, since Ctrl-C may follow at once.
                total = added
            else:
                total.added += added.added
                total.tournaments += added.tournaments
                total.problems += added.problems
            _tell(added, with_problems=True)
            if added.added:
                notice(f"Added {_in_words(added)}.")
            if total is added:
                notice("Waiting for hands. Press Ctrl+C to stop.")
    if total is None:
        raise KeyboardInterrupt
    return total


def _check(added: Added) -> None:
    """Files of no known kind, and nothing else, are unusable input."""
    problems = added.problems
    if problems and not (added.added or added.known or any(each.place for each in problems)):
        more = f" (and {counted(len(problems) - 1, 'more problem')})" if problems[1:] else ""
        raise InputError(f"{problems[0]}{more}")


def _tell(added: Added, with_problems: bool) -> None:
    for text in added.notices:
        notice(f"notice: {text}")
    for problem in added.problems if with_problems else ():
        notice(str(problem))


def _in_words(added: Added) -> str:
    hands = counted(added.added - added.tournaments, "hand")
    return f"{hands} and {counted(added.tournaments, 'tournament')}" if added.tournaments else hands


def _list_refused(library: Library, as_json: bool) -> None:
    problems: list[Problem] = [*map(problem_of, library.refused())]
    if as_json:
        print_json({"problems": problems})
    else:
        print("\n".join(map(str, problems)) or "Nothing was refused.")
