import gc
import io
import json
import os
import signal
import sys
import textwrap
from dataclasses import dataclass

import pytest
from hypothesis import settings

from cardtable.cli import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell starts a background job deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # And nohup does the same for a hang-up.
# Fixtures that several tests share come before `no_real_library`. Nothing can be made here.
os.environ["CARDTABLE_LIBRARY"] = f"{os.devnull}/library.sqlite"
gc.set_threshold(20_000)  # As the command does. Collecting took a tenth of the time.


@pytest.fixture(autouse=True)
def only_the_installed_games(monkeypatch):
    monkeypatch.setattr("cardtable.catalog.games._added", {})


@pytest.fixture(autouse=True)
def no_real_library(monkeypatch, tmp_path_factory, request):
    name = f"library-{abs(hash(request.node.nodeid))}.sqlite"
    monkeypatch.setenv("CARDTABLE_LIBRARY", str(tmp_path_factory.getbasetemp() / name))


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """Starting workers would take most of a short test. Those of sharing out ask for workers."""
    monkeypatch.setattr("cardtable.support.workers._cores", lambda: 1)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, *words):
        """Unusable input: status 2, and a line or two that hold these words."""
        assert self.status == 2
        assert 1 <= len(self.err.splitlines()) <= 2
        for word in words:
            assert word in self.err
        return True


@pytest.fixture
def cli(capsys, monkeypatch):
    def command(*arguments, keys=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(keys))
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        # Which test is the first to need a kernel depends on their order.
        return Ran(status, out, err.replace("Compiling, which only the first run needs...\n", ""))

    return command


@pytest.fixture
def write(tmp_path):
    def file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    return file
