"""When the work in a clone was last changed. Git is not run, since a clone can tell it what to."""

import os
from datetime import UTC, datetime
from pathlib import Path

from cardtable.catalog.sources import children
from cardtable.errors import InputError, printable


def last_change(clone: Path) -> datetime | None:
    """A change to a README does not count, nor one by Classroom's own robot."""
    from dulwich.repo import Repo  # It takes a while to load.

    if not (clone / ".git").is_dir():
        return None
    work = [os.fsencode(path.name) for path in children(clone) if path.suffix.lower() != ".md"]
    try:
        with Repo(clone) as repository:
            for each in repository.get_walker(paths=work):
                if b"[bot]" not in each.commit.author:
                    return datetime.fromtimestamp(each.commit.commit_time, UTC)
    except Exception as error:  # A damaged clone gives errors of many kinds.
        raise InputError(f"its commits cannot be read ({printable(str(error), 100)})") from None
    return None
