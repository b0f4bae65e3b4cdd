"""`cardtable grade`"""

from functools import partial
from pathlib import Path

import click

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, print_json, progress_bar, table
from cardtable.errors import InputError, printable


@click.command()
@click.argument("results", type=flags.FILE)
@click.option("--out", type=flags.FILE, metavar="FILE", required=True, help="Where the marks go.")
@click.option(
    "--scheme",
    type=flags.FILE,
    metavar="FILE",
    help="What earns points, in TOML. By default legal play earns them all.",
)
@click.option(
    "--gradebook",
    type=flags.FILE,
    metavar="FILE",
    help="The site's gradebook, of which --out becomes a filled copy.",
)
@click.option("--column", metavar="NAME", help="The gradebook's column for the marks.")
@click.option("--replace", is_flag=True, help="Replace different marks that the gradebook has.")
@click.option(
    "--zero-missing", is_flag=True, help="Give 0 for missing work even while some is unmatched."
)
@click.option("--aliases", is_flag=True, help="Hide students' names from the class.")
@flags.json_flag
def grade(
    results: Path,
    out: Path,
    scheme: Path | None,
    gradebook: Path | None,
    column: str | None,
    replace: bool,
    zero_missing: bool,
    aliases: bool,
    as_json: bool,
) -> None:
    """Mark a league, a knockout or a course, and write each student's feedback.

    RESULTS is its --out folder, or the course's. The feedback and a board for the class go there.

    \b
    Example: cardtable grade results --gradebook gradebook.csv --out marks.csv
    """
    from cardtable.course.keeping.folder import is_course
    from cardtable.course.marking import marks
    from cardtable.course.totals import grade_course

    if scheme and is_course(results):
        raise InputError("a course is marked by the scheme in its course.toml: leave out --scheme")
    mark = partial(marks.grade, scheme=scheme, with_aliases=aliases, zero_missing=zero_missing)
    with progress_bar("Writing feedback") as progress:
        marked = (grade_course if is_course(results) else mark)(
            results, out, gradebook=gradebook, column=column, replace=replace, progress=progress
        )
    for line in marked.notices:
        notice(printable(line))
    places = f"Marks: {out}", f"Feedback: {marked.feedback}", f"Board: {marked.board}"
    if as_json:
        print_json({"grades": marked.as_json()})
        notice("\n".join(map(printable, places)))
    else:
        rows = [[printable(each.person.name, 40), *marks.cells(each)] for each in marked.grades]
        print(table([["Student", "Points", "Reasons"], *rows], "<><"))
        print("", *map(printable, places), sep="\n")
