import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import precept
from precept.gymnasium import Env, VectorEnv

GAMES = ["connect4", "chess", "draughts", "twenty48", "backgammon", "leduc", "trails"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", GAMES)
def test_gymnasium_accepts_the_environment(game):
    check_env(gymnasium.make("precept/Game-v0", game=game, render_mode="ansi").unwrapped)


def test_the_agent_meets_the_opponent_and_is_paid_for_its_own_seat():
    env = Env("connect4", seat=1, opponent=lambda batch: np.zeros(len(batch), int))
    observation, _ = env.reset(seed=0)
    assert observation[1, 0, 0] == 1
    rewards = [env.step(3)[1:3] for _ in range(3)]
    assert rewards == [(0, False), (0, False), (-1, True)]


def test_an_illegal_action_ends_the_episode():
    env = Env("tictactoe", illegal_reward=-5)
    env.reset(seed=0)
    env.step(4)
    observation, reward, terminated, _, _ = env.step(4)
    assert (reward, terminated, observation[0, 1, 1]) == (-5, True, 1)
    with pytest.raises(precept.InputError, match="from 0 to 8"):
        env.step(9)


@pytest.mark.parametrize("game", ["tictactoe", "leduc"])
def test_vector_episodes_average_what_random_games_pay(game):
    envs = gymnasium.make_vec("precept/Game-v0", 500, game=game, seat=0)
    assert isinstance(envs, VectorEnv)
    observations, info = envs.reset(seed=1)
    paid = []
    for _ in range(100):
        observations, rewards, terminated, _, info = envs.step(envs.batch.random_actions())
        assert observations in envs.observation_space and (envs.batch.turn == 0).all()
        assert all(info["final_obs"][n] in envs.single_observation_space for n in np.flatnonzero(terminated)[:1])
        paid.extend(rewards[terminated])
    assert np.mean(paid) == pytest.approx({"tictactoe": 0.297, "leduc": -0.078}[game], abs=0.06)
