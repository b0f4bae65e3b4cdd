"""`cardtable collect`"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, print_json, table
from cardtable.errors import printable
from cardtable.support.words import counted, listed

if TYPE_CHECKING:
    from cardtable.course.collecting.collection import Collection


@click.command()
@click.argument("export", type=flags.FILE)
@click.option(
    "--out",
    type=flags.FILE,
    metavar="DIR",
    required=True,
    help="The folder for the entries. Giving the same one again brings it up to date.",
)
@click.option(
    "--roster", type=flags.FILE, metavar="FILE", help="The class or its gradebook: CSV or XLSX."
)
@click.option(
    "--starter",
    "starters",
    type=flags.FILE,
    multiple=True,
    metavar="PATH",
    help="A file or folder that you gave the class, whose bots are set aside.",
)
@click.option("--due", metavar="TIME", help="Work is late after this, as in '2026-03-01 17:00'.")
@flags.json_flag
def collect(
    export: Path,
    out: Path,
    roster: Path | None,
    starters: Sequence[Path],
    due: str | None,
    as_json: bool,
) -> None:
    """Turn a course site's download into a folder of entries.

    EXPORT is a zip or a folder from Canvas, Moodle, Gradescope or GitHub Classroom, or a plain
    folder. It is never changed, and nothing in it is run.

    \b
    Example: cardtable collect submissions.zip --roster gradebook.csv --out entries
    """
    from cardtable.course.collecting import collection

    found = collection.collect(export, out, roster=roster, starters=starters, due=due)
    for line in found.notices:
        notice(line)
    if as_json:
        print_json(found.as_json())
    else:
        _print(found)


def _print(found: "Collection") -> None:
    rows = [["Student", "ID", "Status", "Bots"]]
    for each in found.students:
        status = f"{each.status}, late" if each.late else each.status
        bots = printable(", ".join(each.bots), 60)
        rows.append([printable(each.person.name, 40), printable(each.person.id, 30), status, bots])
    counts = Counter(each.status for each in found.students)
    totals = ", ".join(f"{count:,} {status}" for status, count in sorted(counts.items()))
    print(f"{counted(len(found.students), 'student')} from {found.site or 'a folder'}: {totals}")
    print(f"\n{table(rows, '<<<<')}")
    if found.problems:
        print("\nProblems:", *(f"  {p.file}: {p.message}" for p in found.problems), sep="\n")
    if found.similar:
        print("\nAlike, for you to look at:")
    for alike in found.similar:
        how = "identical" if alike.identical else f"{alike.share:.0%} the same"
        print(f"  {listed(alike.entries)}: {how}")
    print(f"\nEntries: {printable(str(found.folder))}")
