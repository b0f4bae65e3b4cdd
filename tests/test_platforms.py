"""What Windows and macOS need, as far as it shows on any system. See also tests/windows/."""

import mimetypes
import tomllib

from packaging.requirements import Requirement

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
        assert site.http.get("/page/home.js").headers["content-type"].startswith("text/javascript")
