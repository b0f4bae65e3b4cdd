import ast
import subprocess
import sys
from collections import Counter

import pytest

from tests.support import ROOT


@pytest.mark.parametrize(
    "program",
    [
        "import cardtable; cardtable.play(cardtable.load_game('holdem'), ['heuristic'] * 6)",
        "from cardtable.cli import run; run(['hand', 'AhKhQhJh9h']); run(['games'])",
    ],
)
def test_light_work_loads_no_heavy_library(program):
    check = "; import sys; assert not {'numpy', 'numba', 'scipy'} & set(sys.modules)"
    done = subprocess.run([sys.executable, "-c", program + check], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def source_trees():
    return {path: ast.parse(path.read_text("utf-8")) for path in (ROOT / "src").rglob("*.py")}


def test_no_module_reads_anothers_private_members():
    libraries = {
        "_asdict",
        "_cache",
        "_current_frames",
        "_exit",
        "_fields",
        "_getvalue",
        "_replace",
    }
    libraries |= {"_context", "_from_ptr", "_func"}  # wasmtime's, whose version is pinned.
    for path, tree in source_trees().items():
        own, read = set(), set()
        for node in ast.walk(tree):
            match node:
                case ast.FunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                    own.add(name)
                case ast.Attribute(value=ast.Name(id="self" | "cls") | ast.Call(), attr=name):
                    own.add(name)
                case ast.Attribute(attr=name) if name[0] == "_" and name[-1] != "_":
                    read.add(name)
        assert not read - own - libraries, path


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for tree in source_trees().values()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and node.name[0] != "_"
    )
    assert [name for name, count in names.items() if count > 1] == []
