"""Player classes from users' files. Each load is fresh, and shares no module with another."""

import itertools
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from cardtable.engine.player import Player, make_player
from cardtable.engine.runner import BOT_ERRORS, describe_crash
from cardtable.engine.scene import listed
from cardtable.errors import NoBotError, quoted
from cardtable.files import read_text

MEGABYTES = 20

_loads = itertools.count()
_one_at_a_time = threading.RLock()


@contextmanager
def player_from(
    path: Path, class_name: str | None, game: str, name: str, seed: int
) -> Iterator[Player]:
    """A player of the named class in a file, or else of its only one."""
    source = read_text(path, MEGABYTES)
    module = ModuleType(f"_cardtable_bot_{next(_loads)}")
    module.__file__ = str(path.absolute())
    sys.modules[module.__name__] = module  # Dataclasses and pickle look a class's module up.
    try:
        random.seed(seed + 1)  # Many a first bot uses this generator, and not its own.
        try:
            with _one_at_a_time, _helpers_from(path.absolute().parent):
                exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
        except BOT_ERRORS as error:
            raise NoBotError(describe_crash(error)) from error
        yield make_player(_player_class(module, path.name, class_name), game, name, seed)
    finally:
        sys.modules.pop(module.__name__, None)


@contextmanager
def _helpers_from(folder: Path) -> Iterator[None]:
    """Let a bot import its neighbours, then forget them: the next bot has its own `utils.py`."""
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        new = set(sys.modules) - before
        helpers = {name for name in new if _lies_in(sys.modules[name], folder)}
        for name in new:
            if name.partition(".")[0] in helpers:
                del sys.modules[name]
        if str(folder) in sys.path:
            sys.path.remove(str(folder))


def _lies_in(module: ModuleType, folder: Path) -> bool:
    spec = getattr(module, "__spec__", None)
    places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
    return any(Path(place).parent == folder for place in places)


def _player_class(module: ModuleType, file: str, class_name: str | None) -> type[Player]:
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Player)
    }
    own = {kind.__name__: kind for kind in classes.values() if kind.__module__ == module.__name__}
    if class_name in classes:
        return classes[class_name]
    if not own:
        raise NoBotError("it defines no subclass of cardtable.Player")
    if class_name:
        raise NoBotError(f"it has no player {quoted(class_name)}; choose from {listed(own, 'or')}")
    # A class that another builds on is a base, not a rival.
    bases = {base for kind in own.values() for base in kind.__mro__[1:]}
    first, *others = [name for name, kind in own.items() if kind not in bases]
    if others:
        raise NoBotError(f"it holds {listed([first, *others])}: choose one, as {file}:{first}")
    return own[first]
