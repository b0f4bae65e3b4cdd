"""Player classes from users' files. Each load is fresh, and shares no module with another."""

import itertools
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from cardtable.engine.options import suggestion
from cardtable.engine.player import Player
from cardtable.engine.runner import BOT_ERRORS, describe_crash
from cardtable.engine.scene import listed
from cardtable.errors import InputError, quoted
from cardtable.files import read_text

MEGABYTES = 20

_loads = itertools.count()


class NoPlayerError(InputError):
    """A file that imports well but holds no player: perhaps a helper."""


@contextmanager
def loaded(path: Path, class_name: str | None) -> Iterator[type[Player]]:
    """The named player class of a file, or else its only one."""
    source = read_text(path, MEGABYTES)
    module = ModuleType(f"_cardtable_bot_{next(_loads)}")
    module.__file__ = str(path.absolute())
    sys.modules[module.__name__] = module  # Dataclasses and pickle look a class's module up.
    try:
        try:
            with _helpers_from(path.absolute().parent):
                exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
        except BOT_ERRORS as error:
            raise InputError(f"cannot load {path}: {describe_crash(error)}") from None
        yield _player_class(module, path, class_name)
    finally:
        sys.modules.pop(module.__name__, None)


def file_in_folder(folder: Path) -> Path:
    """The one file of a folder that holds a player."""
    found = []
    for path in sorted(folder.glob("[!.]*.py")):
        # Only likely files are run: a folder may also hold scripts with work of their own.
        if "class " in (source := read_text(path, MEGABYTES)) and "Player" in source:
            try:
                with loaded(path, None):
                    found.append(path)
            except NoPlayerError:
                continue
    if not found:
        raise InputError(f"{folder} holds no .py file with a subclass of cardtable.Player")
    if len(found) > 1:
        names = listed(path.name for path in found)
        raise InputError(f"{folder} holds several bots ({names}): name one file")
    return found[0]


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


def _player_class(module: ModuleType, path: Path, class_name: str | None) -> type[Player]:
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Player)
    }
    own = {kind.__name__: kind for kind in classes.values() if kind.__module__ == module.__name__}
    if class_name in classes:
        return classes[class_name]
    if not own:
        raise NoPlayerError(f"{path} defines no subclass of cardtable.Player")
    if class_name:
        raise InputError(
            f"{path} has no player {quoted(class_name)}; {suggestion(class_name, own)}"
        )
    # A class that another builds on is a base, not a rival.
    bases = {base for kind in own.values() for base in kind.__mro__[1:]}
    first, *others = [name for name, kind in own.items() if kind not in bases]
    if others:
        raise InputError(f"{path} holds {listed([first, *others])}: choose one, as {path}:{first}")
    return own[first]
