import pytest

# Debian has no PettingZoo, so these run only where it has been installed.
api_test = pytest.importorskip("pettingzoo.test.api_test").api_test
Env = pytest.importorskip("precept.pettingzoo").Env

GAMES = ["connect4", "chess", "draughts", "twenty48", "backgammon", "leduc", "trails"]


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_accepts_the_environment(game):
    api_test(Env(game), num_cycles=300)


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_agents_take_turns_and_are_paid(game):
    env = Env(game)
    env.reset(seed=3)
    paid = {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert observation in env.observation_space(agent)
        paid[agent] = reward
        env.step(None if terminated or truncated else int(env.batch.random_actions()[0]))
    assert [paid[agent] for agent in env.possible_agents] == env.batch.payoffs[0].tolist()
    assert env.batch.done[0]
