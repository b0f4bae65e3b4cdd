import os
import subprocess
import sys

import pytest

from cardtable.support.files.text import read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["Ah Kd\n", "# Zoë\nAh", "print('\x1b[2J')\n", "x" * 100_000 + " €5"], ids=range(4)
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "a").write_text(text, encoding, newline="\r\n")
    assert read_text(tmp_path / "a", 1) == text


@pytest.mark.parametrize("before", range(2**16 - 3, 2**16 + 1))
@pytest.mark.parametrize("parts", [0, 1])
def test_the_first_accent_may_come_anywhere(tmp_path, before, parts):
    text = "x" * (parts * 2**16 + before) + "🩷 and more"
    (tmp_path / "a").write_text(text, "utf-8")
    assert read_text(tmp_path / "a", 1) == text


KERNEL = """
    import pathlib, sys
    from cardtable.support.kernels.compiled import kernel

    def double(number):
        return 2 * number

    def run():
        compiled = kernel(double)
        print(compiled(21), sum(compiled.stats.cache_hits.values()))

    def files(pattern):
        return [*pathlib.Path(sys.argv[1]).rglob(pattern)]

    run()
    for pattern in "*.nbi", "*.nbc":
        for path in files(pattern):
            path.write_bytes(path.read_bytes()[:40])
        run()
        run()
    for path in files("*.nb?"):  # Not even root can write a file where a folder is.
        path.unlink()
        path.mkdir()
    run()
"""


def test_a_damaged_cache_is_mended_and_an_unwritable_one_is_done_without(write, tmp_path):
    cache = tmp_path / "cache"
    ran = subprocess.run(
        [sys.executable, write("kernel.py", KERNEL), cache],
        env=os.environ | {"NUMBA_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
    )
    assert ran.stderr == ""
    assert ran.stdout.splitlines() == ["42 0", "42 0", "42 1", "42 0", "42 1", "42 0"]


@pytest.mark.long
def test_a_kernel_is_compiled_again_when_a_file_that_it_depends_on_changes(write, tmp_path):
    write("pkg/__init__.py", "")
    write("pkg/unrelated.py", "")
    write(
        "pkg/helpers.py",
        """
        from cardtable.support.kernels.compiled import inlined
        from pkg import (
            sizes,
        )

        @inlined
        def grown(number):
            return sizes.STEP + number
        """,
    )
    write(
        "pkg/kernels.py",
        """
        from cardtable.support.kernels.compiled import kernel
        from pkg.helpers import grown

        @kernel
        def run(rules):
            return grown(rules.score())
        """,
    )
    rules = """
        from typing import NamedTuple
        from cardtable.support.kernels.compiled import inlined_method

        class Rules(NamedTuple):
            base: int

            @inlined_method
            def score(self):
                return self.base + %d
        """
    main = write(
        "main.py",
        """
        from pkg import unrelated
        from pkg.kernels import run
        from pkg.rules import Rules
        print(run(Rules(100)), sum(run.stats.cache_hits.values()))
        """,
    )

    def after_writing(name, text):
        write(name, text)
        return subprocess.check_output([sys.executable, "-B", main], text=True).split()

    write("pkg/rules.py", rules % 10)
    assert after_writing("pkg/sizes.py", "STEP = 1") == ["111", "0"]
    assert after_writing("pkg/unrelated.py", "STEP = 5") == ["111", "1"]
    assert after_writing("pkg/sizes.py", "STEP = 2") == ["112", "0"]
    assert after_writing("pkg/rules.py", rules % 20) == ["122", "0"]
