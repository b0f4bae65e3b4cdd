"""A served course on a disk that really is full, and on a machine without bubblewrap."""

import errno
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardtable.isolation.portable import component
from tests.course.hosting import found, needs_sandbox, served
from tests.course.support import FIRST, LAST, zipped
from tests.support import until

SMALL_DISK = 'mount -t tmpfs -o size=2m none "$1" && cp -r "$0" "$1" && echo ready && exec cat'


def verdict(site, path, content, name="bot.py"):
    number = site.post(f"{path}/versions?name={name}", content=content).json()["version"]
    until(lambda: site.get(f"{path}/versions/{number}").json()["accepted"] is not None)
    return site.get(f"{path}/versions/{number}").json()


@needs_sandbox
@pytest.mark.skipif(not all(map(shutil.which, ["unshare", "nsenter"])), reason="needs util-linux")
def test_a_full_disk_and_a_kill_lose_nothing_that_was_acknowledged(tmp_path):
    folder, paths = found(tmp_path)
    (disk := tmp_path / "disk").mkdir()
    mounting = ["unshare", "-rm", "sh", "-c", SMALL_DISK, folder, disk]
    with subprocess.Popen(mounting, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this machine lets no user mount a disk")
        inside = ["nsenter", "-t", str(holder.pid), "-U", "-m", "--preserve-credentials"]
        serve, cy = ("course", "serve", disk / "course", "--workers", 1), paths["13"]
        mounted = Path(f"/proc/{holder.pid}/root{disk}")
        with served(*serve, within=inside) as site:
            site.post(paths["teacher"] + "/pause?paused=true")
            assert verdict(site, cy, FIRST)["accepted"]
            with pytest.raises(OSError, match=str(errno.ENOSPC)):
                (mounted / "filler").write_bytes(bytes(2**21))
            refused = site.post(f"{cy}/versions?name=bot.py", content=LAST)
            assert (refused.status_code, "disk is full" in refused.text) == (503, True)
            assert site.get(cy).is_success
            assert "disk is full" in site.get(paths["teacher"]).text
            assert len(list((mounted / "course/uploads").iterdir())) == 1
            (mounted / "filler").unlink()
            assert site.post(f"{cy}/versions?name=bot.py", content=LAST).json()["version"] == 2
            with pytest.raises(OSError, match=str(errno.ENOSPC)):
                (mounted / "filler").write_bytes(bytes(2**21))
        (mounted / "filler").unlink()
        with served(*serve, within=inside) as site:
            assert [site.get(f"{cy}/versions/{n}/file").text for n in (1, 2)] == [FIRST, LAST]
            until(lambda: site.get(f"{cy}/versions/2").json()["counts"] == 2)


@pytest.mark.skipif(bool(component.why_not()), reason="there is no portable sandbox")
def test_the_portable_sandbox_alone_plays_plain_python(tmp_path):
    folder, paths = found(tmp_path, limits={"block": 1})
    without = ["env", f"PATH={Path(sys.executable).parent}"]
    with served("course", "serve", folder, "--workers", 1, within=without) as site:
        script = zipped({"bot.toml": 'run = ["node", "bot.js"]', "bot.js": ""})
        (fault,) = verdict(site, paths["14"], script, "bot.zip")["faults"]
        assert "only plain Python" in fault["message"]
        assert ">Java<" not in site.get(paths["14"]).text
        receipt = verdict(site, paths["13"], FIRST + "\nimport sys\nprint(sys.platform)")
        assert (receipt["accepted"], "wasi" in receipt["log"]) == (True, True)
        until(lambda: receipt["alias"] in site.get("/api/standings").text)
