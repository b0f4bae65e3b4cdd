"""What the two kinds of environment share: spaces, deals, rewards and words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee
from cardtable.engine.teams import team_scores
from cardtable.errors import InputError, quoted
from cardtable.kit.game import Game
from cardtable.rl.deals import MOST_PASSED_OVER
from cardtable.rl.observer import Observation, Observer
from cardtable.support.seeds import seed_or_secret

_RENDER_MODES = ["ansi", "human"]


class Episodes:
    """An episode is one game. `parts` says where each part of an observation lies."""

    def __init__(
        self, game: Game, bet_sizes: Sequence[float] | None, render_mode: str | None
    ) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise InputError(f"render_mode must be ansi, human or None, not {quoted(render_mode)}")
        self._game = game
        self._observer = observer = Observer(game, bet_sizes)
        self._seed: int | None = None
        self._deal = 0
        self._told: list[str] = []
        self.parts = observer.parts
        self.render_mode = render_mode
        self.metadata: dict[str, Any] = {
            "name": f"{game.name}_v0",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": observer.encoding.simultaneous,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.teams = [[self.possible_agents[seat] for seat in team] for team in game.teams]
        actions = observer.encoding.actions
        self.action_spaces: Any = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces: Any = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (observer.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def render(self) -> str | None:
        """What a spectator has been told since the last call."""
        text, self._told = "\n".join(self._told), []
        if self.render_mode == "human" and text:
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass

    def _start(self, seed: int | None) -> None:
        if seed is not None or self._seed is None:
            self._seed, self._deal = seed_or_secret(seed), 0
        # An episode must have a step, so a deal that decides itself is passed over.
        for _ in range(MOST_PASSED_OVER):
            self._referee = Referee(self._game, SeededDealer(self._seed, self._deal))
            self._deal += 1
            self._told = []
            self._offenders: set[int] = set()
            self._advance()
            if self._referee.waiting:
                self.agents = list(self.possible_agents)
                return
        raise InputError("with these options nobody ever has a choice to make")

    def _observe(self, seat: int) -> Observation:
        choices = None if self._offenders else self._referee.waiting.get(seat)
        return self._observer.observe(self._referee.view(seat), choices)

    def _answer(self, seat: int, answer: object) -> None:
        referee = self._referee
        action = self._observer.action(referee.view(seat), referee.waiting[seat], answer)
        if action is None:
            self._offenders.add(seat)
        else:
            referee.answer(seat, action)

    def _advance(self) -> None:
        referee = self._referee
        while not (referee.waiting or referee.result):
            for event in referee.advance():
                if self.render_mode and event.audience is None:
                    self._told += filter(None, [self._game.sentence(event, self.possible_agents)])
        if self.render_mode == "human":
            self.render()

    def _outcome(self) -> tuple[dict[str, float], dict[str, bool], dict[str, dict[str, Any]]]:
        """Rewards, terminations and infos. An illegal action pays less than any way of losing."""
        result, agents = self._referee.result, self.possible_agents
        scores = team_scores(self._game, result.scores) if result else [0] * len(agents)
        penalty = self._game.score_range()[0] - 1
        rewards = {
            agent: float(penalty if seat in self._offenders else scores[seat])
            for seat, agent in enumerate(agents)
        }
        infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        for seat, agent in enumerate(agents):
            if seat in self._offenders:
                infos[agent]["illegal"] = True
            elif result:
                infos[agent]["won"] = seat in result.winners
        return rewards, dict.fromkeys(agents, bool(result or self._offenders)), infos
