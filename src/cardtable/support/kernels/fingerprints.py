"""A digest of a module's source and of all that it imports from its own package."""

import hashlib
import re
import sys
from functools import cache
from pathlib import Path

_IMPORT = re.compile(rb"^(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def fingerprint(module: str) -> str:
    """`module` must have been imported. Parsing it properly would add 0.1 s to every start."""
    package, found, waiting = module.partition(".")[0], set(), {module}
    while waiting:
        found |= waiting
        imported = {name for each in waiting for name in _read(each)[1]}
        waiting = {name for name in imported - found if name.partition(".")[0] == package}
    return hashlib.sha256(b"".join(_read(name)[0] for name in sorted(found))).hexdigest()


@cache
def _read(module: str) -> tuple[bytes, list[str]]:
    """Its own digest, and the names that it imports, some of which are no modules."""
    if not (file := getattr(sys.modules.get(module), "__file__", None)):
        return b"", []
    source, names = Path(file).read_bytes(), []
    for parent, listed in _IMPORT.findall(source):
        names.append(parent)
        names += [b".".join(filter(None, [parent, n])) for n in re.findall(rb"[\w.]+", listed)]
    return hashlib.sha256(source).digest(), [name.decode() for name in names]
