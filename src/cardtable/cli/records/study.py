"""`cardtable study`"""

import logging
import secrets
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice
from cardtable.cli.common.signals import closing_before_termination
from cardtable.cli.records.filters import library_flag
from cardtable.errors import printable


@click.command()
@library_flag
@click.option("--port", type=flags.PORT, default=0, metavar="N", help="By default any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
def study(library: Path | None, port: int, no_browser: bool) -> None:
    """Study your poker in the browser: results, leaks, the solver and drills.

    Drop your site's hand histories on the page, or add them with 'import'. Only this machine can
    connect, and only with the link that is printed.
    """
    from cardtable.tracker.library import Library
    from cardtable.web.serving import server
    from cardtable.web.study.app import make_app

    store, secret = Library(library, create=True), secrets.token_urlsafe(24)
    logging.getLogger("cardtable").setLevel(logging.WARNING)  # The page tells the progress.
    with closing_before_termination(), server.listen("127.0.0.1", port) as listener:
        link = f"http://127.0.0.1:{listener.getsockname()[1]}/#key={secret}"
        print(f"Study {printable(str(store.path))} at {link}", flush=True)
        notice("Press Ctrl+C to stop.")
        with nullcontext() if no_browser else _in_a_browser(link):
            server.server_for(make_app(store, secret)).run([listener])


@contextmanager
def _in_a_browser(link: str) -> Iterator[None]:
    """By way of a private file, since other users can read a program's arguments."""
    with tempfile.TemporaryDirectory(prefix="cardtable-") as folder:
        page = Path(folder, "study.html")
        page.write_text(f'<meta http-equiv="refresh" content="0; url={link}">', "utf-8")
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield
