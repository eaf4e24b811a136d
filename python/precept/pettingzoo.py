"""PettingZoo's turn-based interface, with an agent for each of the game's players."""

import secrets
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from precept.batch import Batch, Start


class Env(AECEnv):  # type: ignore[misc]  # PettingZoo has no type hints to check against
    """An observation has the keys `observation` and `action_mask`. An illegal action raises IllegalAction."""

    def __init__(self, game: Start, max_plies: int = 1000, render_mode: str | None = None) -> None:
        super().__init__()
        self.batch = Batch(game, 1, secrets.randbits(64), max_plies)
        self.metadata = {"name": f"precept_{self.batch.game.name}", "render_modes": ["ansi"],
                         "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = self.batch.game.players
        count = len(self.batch.actions)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(observation=spaces.Box(0, 255, self.batch.observations.shape[1:], np.uint8),
                               action_mask=spaces.Box(0, 1, (count,), np.int8))
            for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.batch.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.batch.turn[0]]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        batch, player = self.batch, self.possible_agents.index(agent)
        if not batch.done[0] and player == batch.turn[0]:
            return {"observation": batch.observations[0].copy(), "action_mask": batch.legal[0].astype(np.int8)}
        position = batch.final_position(0) if batch.done[0] else batch.position(0)
        return {"observation": batch.observe(position, player), "action_mask": np.zeros(len(batch.actions), np.int8)}

    def step(self, action: Any) -> None:
        agent, batch = self.agent_selection, self.batch
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        batch.step([action])
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict(zip(self.agents, batch.payoffs[0].tolist()))
        self.truncations = dict.fromkeys(self.agents, bool(batch.truncated[0]))
        self.terminations = dict.fromkeys(self.agents, bool(batch.done[0] and not batch.truncated[0]))
        self.agent_selection = self.possible_agents[batch.final_position(0).turn if batch.done[0] else batch.turn[0]]
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The referee's drawing, hidden facts included."""
        position = self.batch.final_position(0) if self.batch.done[0] else self.batch.position(0)
        return str(position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
