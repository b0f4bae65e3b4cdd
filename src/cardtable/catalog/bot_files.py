"""Players from users' files. Each load is fresh, and shares no module with another."""

import itertools
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import TYPE_CHECKING

from cardtable.catalog.workspace import Workspace
from cardtable.engine.events import Event
from cardtable.engine.generics import View
from cardtable.engine.player import Player, TellsProbabilities, make_player, own_name, sit_at
from cardtable.engine.rules import Rules
from cardtable.engine.runner import listens
from cardtable.errors import NoBotError, quoted
from cardtable.support.crashes import BOT_ERRORS, describe_crash
from cardtable.support.words import listed

if TYPE_CHECKING:
    from cardtable.catalog.sources import Source

CHOSEN = "PLAYER"  # In a file with several players, the name of the one to play.

_loads = itertools.count()


@contextmanager
def player_from(
    workspace: Workspace, source: str, class_name: str | None, game: str, name: str, seed: int
) -> Iterator[Player]:
    """A player of the named class in a file, or else of its only one. Call it in `workspace`."""
    path = workspace.path
    package = ModuleType(f"_cardtable_bot_{next(_loads)}")  # For relative imports.
    package.__path__ = [str(path.parent)]
    module = ModuleType(f"{package.__name__}.{path.stem.replace('.', '_')}")
    module.__file__, module.__package__ = str(path), package.__name__
    sys.modules.update({package.__name__: package, module.__name__: module})
    try:
        with workspace:
            try:
                exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
            except BOT_ERRORS as error:
                raise NoBotError(describe_crash(error)) from error
            player = make_player(_player_class(module, path.name, class_name), game, name, seed)
        yield player
    finally:
        for loaded in [n for n in list(sys.modules) if n.partition(".")[0] == package.__name__]:
            del sys.modules[loaded]


def player_in_this_process(
    source: "Source", game: str, name: str, seed: int, stay: ExitStack
) -> Player:
    """The same, for a process that has other players in it too."""
    workspace = Workspace(source.folder, source.files, source.main, source.generators(), seed)
    made = player_from(workspace, source.text(), source.class_name, game, name, seed)
    player = stay.enter_context(made)
    kind = _TellingInWorkspace if isinstance(player, TellsProbabilities) else _InWorkspace
    return kind(player, workspace) if workspace.is_needed else player


class _InWorkspace(Player):
    def __init__(self, player: Player, workspace: Workspace) -> None:
        self._player, self._workspace, self._listens = player, workspace, listens(player)

    def choose(self, view: View, choices: Sequence[object]) -> object:
        with self._workspace:
            return self._player.choose(view, choices)

    def observe(self, event: Event) -> None:
        if self._listens:
            with self._workspace:
                self._player.observe(event)

    def _sit_at(self, game: Rules) -> None:
        sit_at(self._player, game)

    def _own_name(self) -> str | None:
        return own_name(self._player)


class _TellingInWorkspace(_InWorkspace):
    def probabilities(self, view: View, choices: Sequence[object]) -> Mapping[object, float]:
        assert isinstance(self._player, TellsProbabilities)
        with self._workspace:
            return self._player.probabilities(view, choices)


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
    if others and CHOSEN in classes:
        return classes[CHOSEN]
    if others:
        raise NoBotError(
            f"it holds {listed([first, *others])}: choose one, as {file}:{first}, "
            f"or with a last line {CHOSEN} = {first}"
        )
    return own[first]
