#!/usr/bin/env python3
"""Installs cardtable as a user would, outside the checkout, and tries it: `wheel` or `git`."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout


def install(how, home):
    venv.create(home / "env", with_pip=True)
    pip = [home / "env" / "bin" / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    package = f"git+{ROOT.as_uri()}"
    if how == "wheel":  # From a clone, so that nothing left over in the checkout gets in.
        run("git", "clone", "--quiet", ROOT, "clone", cwd=home)
        run(*pip, "wheel", "--no-deps", "./clone", cwd=home)
        (package,) = home.glob("*.whl")
    run(*pip, "install", "-c", ROOT / "constraints.txt", package, cwd=home)
    (packages,) = home.glob("env/lib/*/site-packages")
    files = run("git", "ls-tree", "-r", "--name-only", "HEAD", cwd=ROOT / "src").decode().split()
    assert files
    assert not (missing := [name for name in files if not (packages / name).exists()]), missing
    return home / "env" / "bin" / "cardtable"


def try_commands(command, home):
    def report(line):
        return json.loads(run(command, *line.split(), "--json", cwd=home))

    run(command, "new-bot", "tricks", "class/ann.py", cwd=home)
    run(command, "new-bot", "tricks", "class/ben", cwd=home)
    for language in ("java", "javascript"):
        run(command, "new-bot", "holdem", language, "--language", language, cwd=home)
        assert (home / language / "bot.toml").is_file()
    match = report("match tricks class/ann.py expert --games 2")
    league = report("league tricks class --out results --games 4")
    assert [player["faults"] for player in match["players"] + league["players"]] == [[]] * 4
    assert "ben" in (home / "results" / "report.html").read_text()
    assert round(report("equity AhAs KdKc")["players"][0]["equity"], 6) == 0.812555
    assert round(report("equity AhAs KdKc 7h6h")["players"][0]["equity"], 6) == 0.610406


def try_the_page(command, home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(path):
        with opener.open(f"http://127.0.0.1:{port}/{path.lstrip('/')}") as reply:
            return reply.read().decode()

    with subprocess.Popen(
        [command, "serve", "--port", str(port), "--data", "data"], cwd=home
    ) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            files = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', fetch("/"))
            assert files
            assert all(map(fetch, files))
        finally:
            server.terminate()


if __name__ == "__main__":
    if sys.argv[1:] not in (["wheel"], ["git"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        installed = install(sys.argv[1], Path(folder))
        try_commands(installed, Path(folder))
        try_the_page(installed, Path(folder))
    print(f"The {sys.argv[1]} install works on Python {sys.version.split()[0]}.")
