"""A course to test with, and its server."""

import subprocess
import time
from contextlib import contextmanager
from datetime import datetime

import httpx
import pytest
import rtoml

from cardtable.course.keeping.founding import new_course
from cardtable.isolation.linux import sandbox
from tests.support import COMMAND

ROSTER = "Name,ID,Group\nAnn,11,Larks\nBen,12,Larks\nCy,13,\n<i>Di</i>,14,\nEd,15,\nFay,16,\n"
needs_sandbox = pytest.mark.skipif(bool(sandbox.why_not()), reason="there is no bubblewrap")


def found(place, game="tricks", **settings):
    """The course's folder, and the path of each student's page by id, and of the teacher's."""
    (place / "roster.csv").write_text(ROSTER)
    made = new_course(place / "course", game, place / "roster.csv")
    change(place / "course", **settings)
    return place / "course", {s.id: s.path for s in made.students} | {"teacher": made.teacher.path}


def change(folder, **settings):
    draft = folder / ".draft"
    draft.write_text(rtoml.dumps(rtoml.load(folder / "course.toml") | settings))
    draft.replace(folder / "course.toml")


def moment(seconds_on=0):
    return datetime.fromtimestamp(time.time() + seconds_on).isoformat()


@contextmanager
def served(*arguments, within=(), **client):
    command = [*within, *COMMAND, *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            with httpx.Client(base_url=address, trust_env=False, timeout=60, **client) as site:
                site.address, site.process = address, process
                yield site
        finally:
            process.kill()
