"""The names of Python's own modules and of installed ones, which a user's file can hide."""

import site
import sys
from functools import cache
from importlib.machinery import PathFinder


@cache
def is_library(name: str) -> bool:
    if name in sys.stdlib_module_names or name == "cardtable":
        return True
    found = PathFinder.find_spec(name, [*site.getsitepackages(), site.getusersitepackages()])
    return bool(found and found.origin)  # A mere folder of that name has none.
