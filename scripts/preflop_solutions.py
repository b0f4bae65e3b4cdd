"""Makes the solutions that come with cardtable: `python scripts/preflop_solutions.py`.

It takes about 9 minutes on two cores. Run it after any change to the tree, the usual sizes or the
fit of `after_the_flop.py`.
"""

from concurrent.futures import ProcessPoolExecutor

import numpy as np

from cardtable.poker.solver.preflop.betting import PreflopState
from cardtable.poker.solver.preflop.charts import WHOLE_TABLE, solve_charts
from cardtable.poker.solver.preflop.classes import CLASSES
from cardtable.poker.solver.preflop.shipped import FILE, packed, shipped_tables


def solved(name):
    table = shipped_tables()[name]
    ranges = np.ones((table.players, CLASSES))
    charts = solve_charts(PreflopState.at_start(table), ranges, WHOLE_TABLE)
    print(f"{name}: a seat could gain {max(charts.gains):.4f} big blinds at most", flush=True)
    return packed(name, charts)


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        tables = list(workers.map(solved, shipped_tables()))
    np.savez_compressed(FILE, **{name: array for table in tables for name, array in table.items()})
    print(f"{FILE.stat().st_size / 1e6:.1f} MB")
