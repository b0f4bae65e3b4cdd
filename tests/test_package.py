import subprocess
import sys

import pytest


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
