import importlib
import os
import platform
import sys

PARTS = ["hands", "games", "simulation", "equity", "variants", "commands", "arena", "server"]
PARTS += ["histories", "course", "solvers", "learning", "evaluators", "agreement"]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"no such benchmark: {', '.join(unknown)}; choose from {', '.join(PARTS)}")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for part in sys.argv[1:] or PARTS:
    importlib.import_module(f"benchmarks.{part}").main()
