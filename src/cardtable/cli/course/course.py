"""`cardtable course`"""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from cardtable.cli.commands import Group
from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, print_json
from cardtable.cli.common.signals import closing_before_termination
from cardtable.cli.play.serve import cert_flag, key_flag, port_flag
from cardtable.errors import InputError, printable
from cardtable.support.words import counted

folder_argument = click.argument("folder", type=flags.FILE)
roster_flag = click.option(
    "--roster", type=flags.FILE, metavar="FILE", required=True, help="The class: CSV or XLSX."
)


@click.command()
@folder_argument
@click.option("--game", required=True, metavar="GAME", help="See 'cardtable games'.")
@roster_flag
@click.option("--address", metavar="URL", help="Where students will reach it, for their links.")
@flags.options_flag
@flags.json_flag
def new(
    folder: Path,
    game: str,
    roster: Path,
    address: str | None,
    options: Sequence[str],
    as_json: bool,
) -> None:
    """Start a course, with its settings and a private link for each student.

    \b
    Example: cardtable course new bots --game tricks --roster gradebook.csv
    """
    from cardtable.course.keeping.founding import new_course
    from cardtable.course.keeping.links import LINKS
    from cardtable.course.settings import SETTINGS

    made = new_course(folder, game, roster, options=flags.option_values(options), address=address)
    if as_json:
        print_json(made)
        return
    print(f"A course for {counted(len(made.students), 'student')}.")
    print(f"Settings: {printable(str(folder / SETTINGS))}")
    print(f"Links to send: {printable(str(folder / LINKS))}")
    print(f"Your own page: {printable(made.teacher.link)}")
    notice("Keep that link, which is stored nowhere. Set the dates, then: cardtable course serve")


@click.command()
@folder_argument
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen. Any but this machine's own needs HTTPS or --behind-proxy.",
)
@port_flag
@cert_flag
@key_flag
@click.option("--behind-proxy", is_flag=True, help="A proxy in front of it adds HTTPS.")
@flags.workers_flag
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
def serve(
    folder: Path,
    host: str,
    port: int,
    cert: Path | None,
    key: Path | None,
    behind_proxy: bool,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Run a course: its pages, its ladder and its rounds."""
    from cardtable.course.site.app import serve_course

    def ready(address: str) -> None:
        print(f"The course is at {address}", flush=True)
        notice("Press Ctrl+C to stop. It goes on where it was when it starts again.")

    with closing_before_termination():
        serve_course(
            folder,
            host=host.strip("[]") or "127.0.0.1",
            port=port,
            cert=cert,
            key=key,
            behind_proxy=behind_proxy,
            workers=workers,
            scheduler=scheduler,
            ready=ready,
        )


@click.command()
@folder_argument
@roster_flag
@flags.json_flag
def add(folder: Path, roster: Path, as_json: bool) -> None:
    """Add the students of a roster who are not in the course yet."""
    from cardtable.course.keeping.links import add_students

    added = add_students(folder, roster)
    for line in added.notices:
        notice(printable(line))
    if as_json:
        print_json({"students": [asdict(each) for each in added.students]})
    else:
        where = f" Links to send: {printable(str(added.file))}" if added.file else ""
        print(f"Added {counted(len(added.students), 'student')}.{where}")


@click.command()
@folder_argument
@click.argument("student", required=False)
@click.option("--teacher", is_flag=True, help="Your own link, in place of a student's.")
@click.option("--withdraw", is_flag=True, help="Make no new one.")
def link(folder: Path, student: str | None, teacher: bool, withdraw: bool) -> None:
    """Withdraw a private link, and print a new one.

    STUDENT is an id, an email or a name.
    """
    from cardtable.course.keeping.links import replace_link

    if teacher == (student is not None):
        raise InputError("name a student, or give --teacher")
    print(printable(replace_link(folder, student, withdraw=withdraw)) or "The link is withdrawn.")


@click.command()
@folder_argument
@click.option("--out", type=flags.FILE, metavar="FILE", required=True, help="The zip to write.")
def backup(folder: Path, out: Path) -> None:
    """Copy a whole course into a zip, even while it runs."""
    from cardtable.course.keeping.backups import back_up

    print(f"Wrote {printable(str(out))}, with {counted(back_up(folder, out), 'upload')}.")


@click.group(cls=Group, commands=[new, serve, add, link, backup], invoke_without_command=True)
@click.pass_context
def course(context: click.Context) -> None:
    """Host a class's competition, with uploads, a ladder and marks."""
    if not context.invoked_subcommand:
        print(context.get_help())
