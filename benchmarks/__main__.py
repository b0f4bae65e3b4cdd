import importlib
import os
import platform
import re
import sys
from pathlib import Path

PARTS = ["hands", "games", "simulation", "equity", "variants", "commands", "arena", "server"]
PARTS += ["histories", "course", "ladder", "solvers", "learning", "evaluators", "agreement"]
PARTS += ["library"]


def processor():
    listing = Path("/proc/cpuinfo")  # On Linux, `platform` knows only the architecture.
    named = listing.exists() and re.search(r"model name\s*: (.*)", listing.read_text())
    return named[1] if named else platform.processor() or platform.machine()


if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"no such benchmark: {', '.join(unknown)}; choose from {', '.join(PARTS)}")
print(f"Python {platform.python_version()}, {processor()}, {os.cpu_count()} cores")
for part in sys.argv[1:] or PARTS:
    importlib.import_module(f"benchmarks.{part}").main()
