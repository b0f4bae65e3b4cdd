"""`collect` on a machine that fails, or that stops it, at each of its steps in turn."""

import errno
import os
import shutil
import sys
from contextlib import contextmanager, suppress
from itertools import count

import pytest

from cardtable.course.collecting import collection
from cardtable.course.collecting.updates import UNFINISHED, finish_update
from cardtable.errors import InputError
from tests.course.support import FIRST, HIGH, LAST, LOW, contents, lay_out, notebook, zipped

OLD = {"ann.zip": zipped({"bot.py": LOW, "old/w.txt": "1"}), "ben.py": HIGH, "di.py": LAST}
NEW = {"ann.zip": zipped({"bot.py": LAST}), "cy.ipynb": notebook(FIRST), "di.zip": "no"}
HIDDEN = {"ann/.git/HEAD": b"main", "ann/old/.notes": b"good", "di/.git/HEAD": b"main"}

listeners = []


@pytest.fixture(scope="module", autouse=True)
def listening():
    sys.addaudithook(lambda event, arguments: listeners and listeners[0](event, arguments))


@contextmanager
def before_each_write(action, folder):
    def listen(event, arguments):
        is_write = event in ("os.mkdir", "os.rename", "os.remove", "os.rmdir")
        if event == "open":
            is_write = arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_write and str(arguments[0]).startswith(str(folder)):
            listeners.clear()
            action(event)
            listeners.append(listen)

    listeners.append(listen)
    try:
        yield
    finally:
        listeners.clear()


@pytest.fixture
def out(tmp_path, monkeypatch):
    @contextmanager
    def scratch():
        shutil.rmtree(tmp_path / "scratch", ignore_errors=True)
        os.makedirs(tmp_path / "scratch")  # noqa: PTH103
        yield tmp_path / "scratch"

    monkeypatch.setattr(collection, "temporary_folder", scratch)  # The real one starts a process.
    collection.collect(lay_out(tmp_path / "old.zip", OLD), tmp_path / "entries")
    lay_out(tmp_path / "new.zip", NEW)
    return lay_out(tmp_path / "entries", HIDDEN)


def test_a_kill_at_any_moment_leaves_the_old_entries_or_the_new(out, tmp_path):
    before, moments = contents(out), []

    def copy(event):
        moments.append(shutil.copytree(out, tmp_path / f"killed-{len(moments)}"))

    with before_each_write(copy, out):
        collection.collect(tmp_path / "new.zip", out)
    after = contents(out)
    assert sorted(after.keys() - HIDDEN.keys()) == [
        *("ann/bot.py", "ben/ben.py", "collected.csv", "collected.json", "cy/cy.py")
    ]
    assert after.items() >= HIDDEN.items()
    bound = [(moment / UNFINISHED).exists() for moment in moments]
    assert set(bound) == {True, False}
    for moment, is_bound in zip(moments, bound, strict=True):
        assert (moment / "ann" / "bot.py").read_text() in (LOW, LAST)
        finish_update(copy := shutil.copytree(moment, moment.with_suffix(".copy")))
        assert contents(copy) == (after if is_bound else before)
        assert len(collection.collect(tmp_path / "new.zip", moment).problems) == 1  # That is Di's.
        assert contents(moment) == after


def test_a_failed_write_changes_nothing_and_blames_no_student(out, tmp_path):
    before = contents(out)
    for step in count():
        writes = count()

        def fail(event, step=step, writes=writes):
            if event in ("open", "os.mkdir") and next(writes) == step:
                raise OSError(number := (errno.ENOSPC, errno.EIO)[step % 2], os.strerror(number))

        found = None
        with before_each_write(fail, tmp_path), suppress(InputError):
            found = collection.collect(tmp_path / "new.zip", out)
        if not found:
            assert contents(out) == before
            continue
        # Either nothing failed, or it was the making of a folder that is there already.
        assert [each.file for each in found.problems] == ["di.zip"]
        if next(writes) <= step:
            break
        shutil.rmtree(out)
        lay_out(out, before)
    assert step > 15


def test_an_empty_entry_is_no_edit(out, tmp_path):
    (out / "ben" / "ben.py").write_text("")
    (out / "di" / "di.py").unlink()
    assert collection.collect(tmp_path / "old.zip", out).problems == []
    assert [(out / name / f"{name}.py").read_text() for name in ("ben", "di")] == [HIGH, LAST]


def test_a_damaged_download_is_no_students_fault(out, tmp_path):
    before, data = contents(out), bytearray(zipped({"ben.py": LOW, "cy.py": HIGH}))
    data[45] ^= 0xFF
    (tmp_path / "cut.zip").write_bytes(data)
    with pytest.raises(InputError, match="cannot be unpacked"):
        collection.collect(tmp_path / "cut.zip", out)
    assert contents(out) == before
