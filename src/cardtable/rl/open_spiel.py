"""Our games as OpenSpiel's, with a chance node for each card that is dealt."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial, reduce
from typing import Any, Self

import numpy as np
import pyspiel

from cardtable.engine.dealer import SeededDealer
from cardtable.engine.events import Event
from cardtable.engine.player import RandomPlayer, new_player
from cardtable.engine.referee import Referee
from cardtable.engine.runner import run_game
from cardtable.engine.teams import team_scores
from cardtable.engine.wire import encode
from cardtable.errors import IllegalMoveError, InputError
from cardtable.kit.game import Game
from cardtable.rl.observer import Observer
from cardtable.search.nodes import Node
from cardtable.search.sampling import information_set

# OpenSpiel wants bounds, which a game of ours need not state.
MOST_CHOICES = 1000
LONGEST_GAME = 100_000

_REMEMBERED = 2**14  # Nodes. An algorithm walks a small game's tree again and again.
_Kind = pyspiel.GameType
_names: dict[tuple[Game, Sequence[float] | None], str] = {}


def loaded(game: Game, bet_sizes: Sequence[float] | None) -> Any:
    """Each game, with its options, is entered in OpenSpiel's registry, to restore saved states."""
    key = game, None if bet_sizes is None else tuple(bet_sizes)
    if key not in _names:
        observer = Observer(game, bet_sizes) if game.encoding() or bet_sizes else None
        name = f"cardtable_{game.name.replace('-', '_')}_{len(_names)}"
        facts = {"rules": game, "observer": observer, "first": Node.first(game)}
        kind = _type_of(game, name, has_tensor=observer is not None)
        pyspiel.register_game(kind, type(name, (_SpielGame,), facts | {"kind": kind}))
        _names[key] = name
    return pyspiel.load_game(_names[key])


def _type_of(game: Game, name: str, has_tensor: bool) -> Any:
    return _Kind(
        short_name=name,
        long_name=game.title or game.name,
        dynamics=_Kind.Dynamics.SEQUENTIAL,
        chance_mode=_Kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Kind.Information.IMPERFECT_INFORMATION,
        utility=_Kind.Utility.ZERO_SUM if _is_zero_sum(game) else _Kind.Utility.GENERAL_SUM,
        reward_model=_Kind.RewardModel.TERMINAL,
        max_num_players=game.players,
        min_num_players=game.players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=has_tensor,
    )


def _is_zero_sum(game: Game) -> bool:
    """Chips only change hands, unless the house adds some. Points may add up by chance."""
    players = [new_player(RandomPlayer, "", random.Random(0))] * game.players
    results = (run_game(Referee(game, SeededDealer(0, deal)), players) for deal in range(20))
    return game.score_unit == "chips" and not any(sum(each.scores) for each in results)


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    kind: Any
    rules: Game
    observer: Observer | None
    first: Node

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        low, high = self.rules.score_range()
        bounds = pyspiel.GameInfo(
            num_distinct_actions=self.observer.encoding.actions if self.observer else MOST_CHOICES,
            max_chance_outcomes=MOST_CHOICES,
            num_players=self.rules.players,
            min_utility=low,
            max_utility=high,
            utility_sum=0 if self.kind.utility == _Kind.Utility.ZERO_SUM else None,
            max_game_length=LONGEST_GAME,
        )
        super().__init__(self.kind, bounds, params or {})

    def new_initial_state(self) -> "_SpielState":
        return _SpielState(self)

    def make_py_observer(self, kind: Any = None, params: object = None) -> "_SpielObserver":
        return _SpielObserver(self.observer, recalls=bool(kind and kind.perfect_recall))


class _Kept:
    """A node is shared by copies. A pickle leaves it out, since the history brings it back."""

    def __init__(self, node: Node | None = None) -> None:
        self.node = node

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _Kept, ()


class _SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _SpielGame) -> None:
        super().__init__(game)
        self._kept = _Kept(game.first)

    @property
    def node(self) -> Node:
        if not self._kept.node:
            game = self.get_game()
            self._kept = _Kept(reduce(partial(_after, game.observer), self.history(), game.first))
        assert self._kept.node
        return self._kept.node

    def current_player(self) -> int:
        node = self.node
        if node.waiting:
            return min(node.waiting)
        return int(pyspiel.PlayerId.CHANCE if node.undrawn else pyspiel.PlayerId.TERMINAL)

    def is_terminal(self) -> bool:
        return not (self.node.waiting or self.node.undrawn)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = self.node.undrawn or Counter()
        total = left.total()
        return [(number, copies / total) for number, copies in sorted(left.items())]

    def returns(self) -> list[float]:
        rules, result = self.get_game().rules, self.node.state.result()
        return [*map(float, team_scores(rules, result.scores) if result else [0] * rules.players)]

    def _legal_actions(self, player: int) -> list[int]:
        return [*_numbered(self.get_game().observer, self.node)]

    def _apply_action(self, number: int) -> None:
        self._kept = _Kept(_after(self.get_game().observer, self.node, number))

    def _action_to_string(self, player: int, number: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"draw {number}"
        return str(_numbered(self.get_game().observer, self.node).get(number, number))

    def __str__(self) -> str:
        node = self.node
        return "\n".join([*map(_text, node.past), " ".join(map(str, node.draws))])


@lru_cache(maxsize=_REMEMBERED)
def _after(observer: Observer | None, node: Node, number: int) -> Node:
    if node.undrawn and node.undrawn[number]:
        return node.after_draw(number)
    if number not in (legal := _numbered(observer, node)):
        raise IllegalMoveError(f"action {number} is not legal here")
    return node.after_answer(min(node.waiting), legal[number])


@lru_cache(maxsize=_REMEMBERED)
def _numbered(observer: Observer | None, node: Node) -> dict[int, object]:
    """As in the learning environments. A game that has none numbers its list of choices."""
    if not node.waiting:
        return {}
    choices = node.waiting[seat := min(node.waiting)]
    if observer:
        numbered = sorted(observer.encoding.numbered(node.state.view(seat), choices).items())
        lowest = {str(action): number for number, action in reversed(numbered)}
        return {number: action for number, action in numbered if lowest[str(action)] == number}
    if len(choices) > MOST_CHOICES:
        raise InputError(f"a game with over {MOST_CHOICES:,} choices needs an encoding")
    return dict(enumerate(choices))


class _SpielObserver:
    """An information state is all that a seat has been told, and has done."""

    def __init__(self, observer: Observer | None, recalls: bool) -> None:
        self._observer, self._recalls = None if recalls else observer, recalls
        self.tensor = np.zeros(self._observer.size if self._observer else 0, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: _SpielState, player: int) -> None:
        node = state.node
        if self._observer:
            self.tensor[:] = self._observer.numbers(node.state.view(player)) if node.past else 0

    def string_from(self, state: _SpielState, player: int) -> str:
        node = state.node
        if not self._recalls:
            return information_set(node.state.view(player)) if node.past else ""
        return _known(node, player)


@lru_cache(maxsize=_REMEMBERED)
def _known(node: Node, seat: int) -> str:
    known = [
        each
        for each in node.past
        if (each.reaches(seat) if isinstance(each, Event) else each[0] == seat)
    ]
    return "\n".join([f"seat {seat}", *map(_text, known)])


def _text(entry: Event | tuple[int, object]) -> str:
    return encode(entry).decode() if isinstance(entry, Event) else f"seat {entry[0]}: {entry[1]}"
