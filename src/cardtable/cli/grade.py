"""`cardtable grade`"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardtable.cli import shared
from cardtable.cli.output import notice, print_json, progress_bar, table
from cardtable.errors import InputError, printable, quoted
from cardtable.support.files import replacing, write_csv, write_text
from cardtable.support.words import counted

if TYPE_CHECKING:
    from cardtable.course.marking.grades import Grade
    from cardtable.course.rosters import Roster

BOARD = "board.html"
FULL_MARKS = 100


@click.command()
@click.argument("results", type=shared.FILE)
@click.option("--out", type=shared.FILE, metavar="FILE", required=True, help="Where the marks go.")
@click.option(
    "--scheme",
    "scheme_file",
    type=shared.FILE,
    metavar="FILE",
    help="What earns points, in TOML. By default legal play earns them all.",
)
@click.option(
    "--gradebook",
    type=shared.FILE,
    metavar="FILE",
    help="The site's gradebook, of which --out becomes a filled copy.",
)
@click.option("--column", "wanted", metavar="NAME", help="The gradebook's column for the marks.")
@click.option("--aliases", "has_aliases", is_flag=True, help="Hide students' names from the class.")
@shared.json_flag
def grade(
    results: Path,
    out: Path,
    scheme_file: Path | None,
    gradebook: Path | None,
    wanted: str | None,
    has_aliases: bool,
    as_json: bool,
) -> None:
    """Mark a league or a knockout, and write each student's feedback.

    RESULTS is its --out folder, where the feedback pages and a board for the class are put.

    \b
    Example: cardtable grade results --gradebook gradebook.csv --out marks.csv
    """
    from cardtable.arena.reports.results import read_summary
    from cardtable.course.marking.board import aliases, board
    from cardtable.course.marking.feedback import FOLDER, Feedback
    from cardtable.course.marking.grades import grade_class, in_gradebook
    from cardtable.course.marking.schemes import Scheme, figure, read_scheme
    from cardtable.course.rosters import Roster

    if wanted and not gradebook:
        raise InputError("--column needs a --gradebook")
    summary, book = read_summary(results), Roster(gradebook) if gradebook else None
    column = book.column_for_marks(wanted) if book else None
    filled = book if column is not None else None
    _check_out(out, results, [scheme_file, gradebook], filled)
    maximum = filled.maximum(column or 0) if filled else ""
    most = float(maximum.replace(",", ".") or 0)
    if filled and filled.site in ("Canvas", "Moodle") and not (most or scheme_file):
        raise InputError(f"{gradebook} does not say what the marks are out of: give a --scheme")
    scheme = read_scheme(scheme_file, summary) if scheme_file else Scheme(legal=most or FULL_MARKS)
    if most and round(scheme.total, 2) != most:
        notice(
            f"The scheme is out of {figure(scheme.total)}, but the gradebook is out of {maximum}."
        )
    grades = grade_class(results, summary, scheme)
    grades = in_gradebook(grades, book, column) if book else grades

    names = aliases(summary) if has_aliases else {}
    with progress_bar(len(grades), "Writing feedback") as progress:
        pages = Feedback(results, summary, names).write(grades, scheme.total, progress)
    write_text(results / BOARD, board(summary, names))
    if filled and column is not None:
        _fill(filled, column, grades, out, decimal_comma="," in maximum)
    else:
        rows = [[g.person.name, g.person.id, *_mark_cells(g)] for g in grades]
        write_csv(out, [["name", "id", "points", "reasons"], *rows])

    places = f"Marks: {out}", f"Feedback: {results / FOLDER}", f"Board: {results / BOARD}"
    for warning in summary.warnings if scheme.rank or scheme.baselines else ():
        notice(warning)
    if as_json:
        print_json({"grades": list(map(_as_json, grades, pages))})
        notice("\n".join(map(printable, places)))
    else:
        lines = [[printable(g.person.name, 40), *_mark_cells(g)] for g in grades]
        print(table([["Student", "Points", "Reasons"], *lines], "<><"))
        print("", *map(printable, places), sep="\n")


def _check_out(
    out: Path, results: Path, inputs: Sequence[Path | None], filled: "Roster | None"
) -> None:
    if out.resolve() in [path.resolve() for path in (*inputs, results / "results.csv") if path]:
        raise InputError(f"--out would write over {out}: give another name")
    suffix = filled.sheet.suffix if filled else ".csv"
    if out.suffix.lower() not in (suffix, filled and filled.path.suffix.lower()):
        raise InputError(f"the marks are written as {suffix}: end the name of --out with that")


def _fill(
    book: "Roster", column: int, grades: Sequence["Grade"], out: Path, decimal_comma: bool
) -> None:
    marks = {g.row: g.points for g in grades if g.row is not None and g.points is not None}
    with replacing(out) as draft:
        draft.write_bytes(book.sheet.filled(column, marks, decimal_comma))
    notice(f"Put {counted(len(marks), 'mark')} in the column {quoted(book.header[column])}.")
    for each in grades:
        if each.row is None:
            notice(f"{each.person.name} has no sure row in the gradebook: enter that mark by hand.")


def _mark_cells(grade: "Grade") -> list[str]:
    from cardtable.course.marking.schemes import figure

    return [
        "" if grade.points is None else figure(grade.points),
        printable("; ".join(grade.reasons)),
    ]


def _as_json(grade: "Grade", page: Path) -> dict[str, object]:
    marked = {"points": grade.points, "reasons": grade.reasons, "feedback": str(page)}
    return {"name": grade.person.name, "id": grade.person.id, **marked}
