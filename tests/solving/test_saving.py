import zipfile

import pytest

from cardtable import CardtableError
from cardtable.poker import open_solution
from cardtable.poker.solver.solution import saving
from tests.solving.spots import Plainly, small, solve_small
from tests.support import ROOT

LINES = "", "check bet", "bet call Js check", "bet call Jc check"


def test_a_saved_solution_opens_the_same(tmp_path):
    solution = solve_small(locks={"bet 15": {"fold": 0.5}})
    solution.save(tmp_path / "spot")
    opened = open_solution(tmp_path / "spot")
    for line in LINES:
        assert opened.after(line).hands == solution.after(line).hands
    assert (opened.exploitability, opened.changes) == (solution.exploitability, solution.changes)


def test_large_rivers_are_left_out_and_solved_again_unless_it_is_saved_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "_SMALL", 1000)
    small().save(tmp_path / "small")
    small().save(tmp_path / "whole", whole=True)
    assert (tmp_path / "small").stat().st_size < (tmp_path / "whole").stat().st_size / 5
    kept, again = (open_solution(tmp_path / n).after("bet call Js") for n in ("whole", "small"))
    assert (kept.solved_again, again.solved_again) == (False, True)
    assert again.before.before.hands == kept.before.before.hands
    assert again.players[0].ev == pytest.approx(kept.players[0].ev, abs=0.5)


def rewritten(tmp_path, good, member, change):
    with zipfile.ZipFile(good) as old, zipfile.ZipFile(tmp_path / "new", "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return tmp_path / "new"


def test_a_board_is_read_only_when_it_is_asked_for(tmp_path):
    small().save(tmp_path / "spot")
    opened = open_solution(rewritten(tmp_path, tmp_path / "spot", "boards/2c/0", lambda _: b"?"))
    assert opened.after("bet call Jc").hands == small().after("bet call Jc").hands
    with pytest.raises(CardtableError, match="damaged"):
        assert opened.after("bet call 2c").hands
    small(pot=20).save(tmp_path / "new")
    with pytest.raises(CardtableError, match="changed since"):
        assert opened.after("bet call 5c").hands


@pytest.mark.parametrize("number", [1, 2])
def test_the_stored_samples_open_whole(number):
    opened = open_solution(ROOT / "tests" / "stored" / f"spot-{number}.solution", workers=1)
    locked = [lock.line for lock in opened.spot.locks]
    unit, pot = opened.spot.per_unit, opened.pot

    def pay(player, paid, share):
        return share * (pot + 2 * paid / unit) - paid / unit

    plainly = Plainly(opened, pay, locked.__contains__)
    best = sum(plainly.value(player, best=True) for player in range(2))
    assert (best - pot) / 2 / pot == pytest.approx(opened.exploitability, abs=5e-5)
    assert plainly.value(0, best=False) == pytest.approx(opened.players[0].ev, abs=1e-4 * pot)
    assert opened.exploitability < 0.01
    assert bool(opened.changes) == (number == 2)


@pytest.mark.parametrize(
    ("number", "member", "change", "words"),
    [
        (1, "strategy", lambda data: data[:-4], "incomplete"),
        (1, "strategy", lambda data: data + b"more", "too long"),
        (1, "strategy", lambda data: b"\xff" * len(data), "incomplete"),
        (1, "solution.json", lambda data: data.replace(b"Qh 9d", b"As 9d"), "no ranges"),
        (2, "solution.json", lambda data: data.replace(b'"format":2', b'"format":3'), "newer"),
        (2, "solution.json", lambda data: data.replace(b"1.0,", b"-1,"), "no ranges"),
        (2, "solution.json", lambda data: data.replace(b"[0,1,2,3]", b"[0,0,2,3]"), "damaged"),
        (2, "solution.json", lambda data: data[:50], "damaged"),
        (2, "tree.json", lambda data: data.replace(b'["",0,1,', b'["",0,0,'), "hold together"),
        (2, "boards/0", lambda data: data[:-4], "incomplete"),
        (2, "boards/1", lambda data: b"\xff" * len(data), "no strategy"),
    ],
)
def test_a_damaged_solution_is_refused(tmp_path, number, member, change, words):
    good = ROOT / "tests" / "stored" / f"spot-{number}.solution"
    with pytest.raises(CardtableError, match=words):
        assert open_solution(rewritten(tmp_path, good, member, change)).hands
