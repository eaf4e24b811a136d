"""Gymnasium's interfaces: an agent has one seat, and a policy plays the others.

Gymnasium's agents may try any action, so here an illegal one ends the episode with `illegal_reward`. The legal ones are
in `info["action_mask"]`, and in `action_masks()`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from precept.batch import Batch, Start
from precept.errors import InputError

Observation = NDArray[np.uint8]
Policy = Callable[[Batch], ArrayLike]
"""Gives an action for each game of a batch. It is used only in those where another seat is to move."""

_MOST_UNANSWERED_ACTIONS = 100_000


@dataclass
class _Results:
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    final_observations: dict[int, Observation]


class _Seat:
    """A batch in which every game waits for one player."""

    def __init__(self, game: Start, size: int, seat: int, opponent: Policy, illegal_reward: float,
                 max_plies: int) -> None:
        self.batch = Batch(game, size, max_plies=max_plies)
        if seat not in range(len(self.batch.game.players)):
            raise InputError(f"{self.batch.game.name} has no player number {seat}")
        self.seat = seat
        self.opponent = opponent
        self.illegal_reward = illegal_reward
        self.observation_space = spaces.Box(0, 255, self.batch.observations.shape[1:], np.uint8)
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(self.batch.actions))

    def reset(self, random: np.random.Generator) -> None:
        self.batch.reset(int(random.integers(2**63)))
        self._let_others_move(self._no_results())

    def step(self, actions: ArrayLike) -> _Results:
        batch, results = self.batch, self._no_results()
        chosen = np.asarray(actions)
        if chosen.shape != batch.turn.shape or not ((chosen >= 0) & (chosen < len(batch.actions))).all():
            raise InputError(f"each of {len(batch)} games needs an action from 0 to {len(batch.actions) - 1}")
        is_illegal = ~batch.legal[np.arange(len(batch)), chosen]
        if is_illegal.any():
            results.rewards[is_illegal] = self.illegal_reward
            results.terminated |= is_illegal
            for game in np.flatnonzero(is_illegal).tolist():
                results.final_observations[game] = batch.observations[game].copy()
            batch.restart(is_illegal)
        batch.step(chosen, ~is_illegal)
        self._note_ends(results)
        self._let_others_move(results)
        return results

    def _no_results(self) -> _Results:
        size = len(self.batch)
        return _Results(np.zeros(size), np.zeros(size, np.bool_), np.zeros(size, np.bool_), {})

    def _let_others_move(self, results: _Results) -> None:
        for _ in range(_MOST_UNANSWERED_ACTIONS):
            is_anothers = self.batch.turn != self.seat
            if not is_anothers.any():
                return
            self.batch.step(self.opponent(self.batch), is_anothers)
            self._note_ends(results)
        raise InputError(f"player number {self.seat} of {self.batch.game.name} never gets a move")

    def _note_ends(self, results: _Results) -> None:
        """A new game that ends before the agent has moved in it is no episode."""
        batch = self.batch
        for game in np.flatnonzero(batch.done & ~results.terminated & ~results.truncated).tolist():
            results.rewards[game] = batch.payoffs[game, self.seat]
            (results.truncated if batch.truncated[game] else results.terminated)[game] = True
            results.final_observations[game] = batch.observe(batch.final_position(game), self.seat)


class Env(gymnasium.Env[Observation, int]):
    """One game. `gymnasium.make("precept/Game-v0", game="connect4")` makes one too."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(self, game: Start, seat: int = 0, opponent: Policy = Batch.random_actions,
                 illegal_reward: float = -1.0, max_plies: int = 1000, render_mode: str | None = None) -> None:
        self._seat = _Seat(game, 1, seat, opponent, illegal_reward, max_plies)
        self.batch = self._seat.batch
        self.observation_space = self._seat.observation_space
        self.action_space = self._seat.action_space
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._seat.reset(self.np_random)
        return self.batch.observations[0].copy(), {"action_mask": self.action_masks().astype(np.int8)}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        results = self._seat.step([action])
        observation = results.final_observations.get(0, self.batch.observations[0]).copy()
        mask = self.action_masks().astype(np.int8) * np.int8(not results.final_observations)
        return (observation, float(results.rewards[0]), bool(results.terminated[0]), bool(results.truncated[0]),
                {"action_mask": mask})

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array(self.batch.legal[0])

    def render(self) -> Any:
        """The referee's drawing, hidden facts included."""
        return str(self.batch.position(0)) if self.render_mode == "ansi" else None


class VectorEnv(gymnasium.vector.VectorEnv[Observation, NDArray[Any], NDArray[Any]]):
    """Many games in one Batch. A finished one starts again in the same step, and leaves `info["final_obs"]`."""

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP}

    def __init__(self, game: Start, num_envs: int, seat: int = 0, opponent: Policy = Batch.random_actions,
                 illegal_reward: float = -1.0, max_plies: int = 1000) -> None:
        self._seat = _Seat(game, num_envs, seat, opponent, illegal_reward, max_plies)
        self.batch = self._seat.batch
        self.num_envs = num_envs
        self.single_observation_space = self._seat.observation_space
        self.single_action_space = self._seat.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._seat.reset(self.np_random)
        return self.batch.observations.copy(), self._info()

    def step(self, actions: NDArray[Any]) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any],
                                                   dict[str, Any]]:
        results = self._seat.step(actions)
        info = self._info()
        if results.final_observations:
            finals = np.full(self.num_envs, None, object)
            for game, observation in results.final_observations.items():
                finals[game] = observation
            has_ended = results.terminated | results.truncated
            info.update(final_obs=finals, _final_obs=has_ended, final_info={}, _final_info=has_ended)
        return self.batch.observations.copy(), results.rewards, results.terminated, results.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        return self.batch.legal.copy()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.batch.legal.astype(np.int8), "_action_mask": np.ones(self.num_envs, np.bool_)}


gymnasium.register("precept/Game-v0", entry_point=f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv")
