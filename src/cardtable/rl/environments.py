"""PettingZoo's two kinds of environment, each driving the referee."""

from typing import Any

from pettingzoo import AECEnv, ParallelEnv

from cardtable.errors import CardtableError
from cardtable.rl.episodes import Episodes
from cardtable.rl.observer import Observation


class TurnByTurn(Episodes, AECEnv):  # type: ignore[misc]
    """Seats that choose together are asked in turn, and see nothing until all have chosen."""

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._start(seed)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations: dict[str, bool] = dict.fromkeys(self.agents, False)
        self._take_stock()

    def observe(self, agent: str) -> Observation:
        return self._observe(self.possible_agents.index(agent))

    def step(self, action: object) -> None:
        if self.truncations[self.agent_selection]:  # The game cannot go on without this seat.
            self.truncations = dict.fromkeys(self.agents, True)
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._answer(self.possible_agents.index(self.agent_selection), action)
        self._advance()
        self._take_stock()
        self._accumulate_rewards()

    def _take_stock(self) -> None:
        self.rewards, self.terminations, self.infos = self._outcome()
        self.agent_selection: str = self.possible_agents[min(self._referee.waiting, default=0)]


class AllAtOnce(Episodes, ParallelEnv):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: object = None) -> tuple[Any, Any]:
        self._start(seed)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(self, actions: dict[str, Any]) -> tuple[Any, Any, Any, Any, Any]:
        if not getattr(self, "agents", None):
            raise CardtableError("no game is in progress: call reset()")
        for seat in list(self._referee.waiting):
            self._answer(seat, actions.get(self.possible_agents[seat]))
        self._advance()
        rewards, terminations, infos = self._outcome()
        self.agents = [agent for agent in self.agents if not terminations[agent]]
        return self._observations(), rewards, terminations, dict.fromkeys(rewards, False), infos

    def _observations(self) -> dict[str, Observation]:
        return {agent: self._observe(seat) for seat, agent in enumerate(self.possible_agents)}
