"""What Windows and macOS need, as far as it shows on any system. See also tests/windows/."""

import mimetypes
import os
import sys
import tomllib
from functools import partial
from unittest.mock import Mock

from packaging.requirements import Requirement

from cardtable import cli
from cardtable.support.processes import in_processes
from tests.support import ROOT
from tests.web.support import serving


def allows(package, version, system="linux", machine="x86_64"):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    platform = {"sys_platform": system, "platform_machine": machine}
    return all(
        version in each.specifier
        for each in map(Requirement, project["dependencies"])
        if each.name == package and (not each.marker or each.marker.evaluate(platform))
    )


def test_an_intel_mac_gets_a_numba_that_has_wheels():
    assert allows("numba", "0.62.1", "darwin")
    assert not allows("numba", "0.63", "darwin")
    assert allows("numba", "0.63", "darwin", "arm64")


def test_no_uvicorn_without_keep_alive_pings_is_allowed():
    assert (allows("uvicorn", "0.43"), allows("uvicorn", "0.44")) == (False, True)


def test_scripts_are_served_as_scripts_whatever_the_registry_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with serving(tmp_path) as site:
        script = site.http.get("/page/home/home.js")
        assert script.headers["content-type"].startswith("text/javascript")


def test_a_worker_does_not_wait_on_its_standard_input():
    """On Windows, a job that first imports NumPy could hang if it did."""
    for seen in in_processes([partial(os.fstat, 0)] * 2, workers=2):
        assert os.path.samestat(seen, os.stat(os.devnull))  # noqa: PTH116


def test_a_windows_console_is_taught_colour_codes(monkeypatch):
    monkeypatch.setitem(sys.modules, "colorama", colorama := Mock())
    monkeypatch.setattr(cli, "gc", Mock())
    monkeypatch.setattr(cli, "sys", Mock(platform="win32", argv=["cardtable", "--help"]))
    cli.main()
    colorama.just_fix_windows_console.assert_called_once()
