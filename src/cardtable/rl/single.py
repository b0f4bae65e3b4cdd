"""A Gymnasium environment: one learner, with bots in the other seats."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from typing import Any, SupportsFloat

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.seating import Seat, player_seed
from cardtable.catalog.bots import BotSpec
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.player import Player
from cardtable.engine.referee import Referee
from cardtable.engine.runner import Turn, game_turns
from cardtable.engine.teams import partners_of, team_scores
from cardtable.errors import CardtableError, InputError, whole_number
from cardtable.isolation.limits import BotLimits
from cardtable.kit.game import Game
from cardtable.rl.deals import MOST_PASSED_OVER
from cardtable.rl.observer import Observer
from cardtable.support.kernels.arrays import Singles
from cardtable.support.seeds import seed_or_secret

Info = dict[str, Any]


class OneSeat(gymnasium.Env[Singles, Any]):
    """The bots follow the learner clockwise. Unless its `seat` is given, it takes each in turn."""

    def __init__(
        self,
        game: Game,
        opponents: BotSpec | Sequence[BotSpec],
        seat: int | None,
        bet_sizes: Sequence[float] | None,
        partner: BotSpec | None,
    ) -> None:
        self.game, self._observer = game, Observer(game, bet_sizes)
        self.parts = self._observer.parts
        self.observation_space = gymnasium.spaces.Box(0, 1, (self._observer.size,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(self._observer.encoding.actions)
        self._own_seat = None if seat is None else whole_number("seat", seat, 0, game.players - 1)
        is_list = isinstance(opponents, Sequence) and not isinstance(opponents, str)
        specs: Any = opponents if is_list else [opponents] * (game.players - 1)
        if len(specs) != game.players - 1:
            raise InputError(
                f"this game has {game.players} seats, so it needs one opponent for all the others "
                f"or a list of {game.players - 1}, not {len(specs)}"
            )
        if partner is not None:
            specs = _with_partner(game, specs, partner, self._own_seat)
        with ExitStack() as stay:
            self._arena = stay.enter_context(Arena(BotLimits(), workers=1))
            self._bots = self._arena.invite(game, specs)
            self._seats = stay.enter_context(ExitStack())
            self._stay = stay.pop_all()
        self._seed: int | None = None
        self._referee: Referee | None = None
        self._turn: Turn | None = None
        self._mask = np.zeros(self._observer.encoding.actions, np.int8)

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Singles, Info]:
        super().reset(seed=seed)
        if seed is not None or self._seed is None:
            self._seed, self._deal, self._referee = seed_or_secret(seed), 0, None
        # After a game that was left unfinished, the bots would be waiting for the rest of it.
        if not (self._referee and self._referee.result):
            self._seat_bots(self._seed)
        for _ in range(MOST_PASSED_OVER):
            players = self.game.players
            self._seat = self._deal % players if self._own_seat is None else self._own_seat
            self._referee = Referee(self.game, SeededDealer(self._seed, self._deal))
            self._deal += 1
            seated = [Player(), *self._players]
            seated = seated[-self._seat :] + seated[: -self._seat]
            self._turns: Generator[Turn, object, None] = game_turns(
                self._referee, seated, apart=[self._seat]
            )
            self._go_on(None)
            if self._turn:
                return self._observe({})
        raise InputError("with these options and opponents the learner never has a choice to make")

    def step(self, action: object) -> tuple[Singles, float, bool, bool, Info]:
        if self._turn is None or self._referee is None:
            raise CardtableError("no game is in progress: call reset()")
        reward, info = 0.0, {}
        if (chosen := self._observer.action(self._turn.view, self._turn.choices, action)) is None:
            self._turn, reward, info = None, self.game.score_range()[0] - 1.0, {"illegal": True}
        else:
            self._go_on(chosen)
        if result := self._referee.result:
            reward = float(team_scores(self.game, result.scores)[self._seat])
            info = {"won": self._seat in result.winners}
        numbers, told = self._observe(info)
        return numbers, reward, self._turn is None, False, told

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that sb3-contrib looks for."""
        return self._mask.astype(bool)

    def close(self) -> None:
        self._stay.close()

    def _seat_bots(self, seed: int) -> None:
        self._seats.close()
        self._players = []
        for place, bot in enumerate(self._bots, 1):
            seat = self._seats.enter_context(closing(Seat(bot, self.game, self._arena.limits)))
            self._players.append(seat.start(player_seed(seed, self._deal, 0, place)))

    def _go_on(self, action: object) -> None:
        self._turn = None  # Also if a bot raises an error.
        try:
            self._turn = self._turns.send(action)
        except StopIteration:
            return

    def _observe(self, info: Info) -> tuple[Singles, Info]:
        assert self._referee
        choices = self._turn.choices if self._turn else None
        seen = self._observer.observe(self._referee.view(self._seat), choices)
        self._mask = seen["action_mask"]
        return seen["observation"], info | {"action_mask": self._mask}


def _with_partner(
    game: Game, bots: Sequence[BotSpec], partner: BotSpec, seat: int | None
) -> list[BotSpec]:
    """The bots go clockwise from the learner."""
    if not game.teams:
        raise InputError(f"{game.name} has no partners")
    seats = range(game.players) if seat is None else [seat]
    steps, *others = {
        frozenset((p - s) % game.players for p in partners_of(game, s)) for s in seats
    }
    if others:
        raise InputError("where the partner sits depends on the learner's seat, so give a seat")
    return [partner if step in steps else bot for step, bot in enumerate(bots, 1)]


class AnyActionAfterTheEnd(gymnasium.Wrapper[Singles, Any, Singles, Any]):
    """A vector ignores the action that follows a game's end, but a policy must still choose one."""

    def step(self, action: object) -> tuple[Singles, SupportsFloat, bool, bool, Info]:
        numbers, reward, has_ended, is_cut_short, info = self.env.step(action)
        if has_ended:
            info = info | {"action_mask": np.ones_like(info["action_mask"])}
        return numbers, reward, has_ended, is_cut_short, info
