"""What a Python bot takes for its own, though a process has only one of each.

That is the working folder, the modules beside it, and the global random generators. Bots that share
a process take turns with these, so that each plays just as it would alone.
"""

import os
import random
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from cardtable.catalog.libraries import is_library

_one_at_a_time = threading.RLock()


class Workspace:
    """In force inside a `with`. `main` is one of the `files`, which lie under `folder`."""

    def __init__(
        self, folder: Path, files: Sequence[str], main: str, generators: Sequence[str], seed: int
    ) -> None:
        self.path = folder.absolute() / main
        self._folders = [str(each) for each in self.path.parents[: len(Path(main).parts)]]
        # In-process, its folder may also hold others' files, which must not hide a library.
        own = {Path(name).parts[0] for name in files}
        others = [path for path in folder.glob("*") if path.name not in own]
        self._comes_last = any(is_library(path.stem) for path in others)
        self._modules: dict[str, ModuleType] = {}
        self._generators: list[tuple[Any, Any]] = []
        self._states: list[Any] = []
        if "random" in generators:
            self._generators.append((random.getstate, random.setstate))
            self._states.append(random.Random(seed + 1).getstate())
        if "numpy.random" in generators:
            import numpy.random

            self._generators.append((numpy.random.get_state, numpy.random.set_state))
            self._states.append(numpy.random.RandomState(seed % 2**32).get_state())
        self.is_needed = bool(self._generators) or len(files) > 1

    def __enter__(self) -> None:
        _one_at_a_time.acquire()
        self._home = Path.cwd()
        os.chdir(self._folders[0])
        place = len(sys.path) if self._comes_last else 0
        sys.path[place:place] = self._folders
        self._covered = {n: sys.modules[n] for n in self._modules if n in sys.modules}
        sys.modules.update(self._modules)
        self._count = len(sys.modules)
        self._swap_states()

    def __exit__(self, *error: object) -> None:
        try:
            self._swap_states()
            new = list(sys.modules)[self._count :] if len(sys.modules) > self._count else []
            own = {name for name in new if self._is_beside(sys.modules[name])} | set(self._modules)
            self._modules |= {n: sys.modules[n] for n in new if n.partition(".")[0] in own}
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.modules.update(self._covered)
            for folder in self._folders:
                if folder in sys.path:
                    sys.path.remove(folder)
            os.chdir(self._home)
        finally:
            _one_at_a_time.release()

    def _swap_states(self) -> None:
        for number, (get_state, set_state) in enumerate(self._generators):
            state, self._states[number] = self._states[number], get_state()
            set_state(state)

    def _is_beside(self, module: ModuleType) -> bool:
        spec = getattr(module, "__spec__", None)
        places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
        return "." not in getattr(spec, "name", ".") and any(
            str(Path(place).parent) in self._folders for place in places
        )
