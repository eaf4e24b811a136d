import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import precept

ROOT = Path(__file__).resolve().parents[2]


def test_a_step_writes_into_the_same_arrays():
    batch = precept.Batch("connect4", 1024, seed=0)
    batch.step(batch.random_actions())
    assert batch.legal.shape == (1024, 7)
    assert batch.observations.shape == (1024, 3, 6, 7)
    assert batch.payoffs.shape == (1024, 2)

    observations = batch.observations
    batch.step(batch.random_actions())
    assert observations is batch.observations and (observations[:, :2].sum(axis=(1, 2, 3)) == 2).all()
    with pytest.raises(ValueError, match="read-only"):
        batch.legal[0, 0] = False


def test_a_finished_game_pays_and_starts_again():
    batch = precept.Batch(precept.Game("tictactoe").start().play("a1 b1 a2 b2"), 2)
    batch.step([batch.actions.number("a3"), batch.actions.number("c3")])
    assert batch.done.tolist() == [True, False]
    assert batch.payoffs.tolist() == [[1, -1], [0, 0]]
    assert batch.final_position(0).winner == 0
    assert batch.turn.tolist() == [0, 1]
    assert (batch.observe(batch.position(-1), 1) == batch.observations[1]).all()


@pytest.mark.parametrize("actions, error, words", [
    ([0, 7], precept.IllegalAction, "game 1 of the batch: connect4 has no action 7"),
    ([0, 2**32], precept.IllegalAction, "game 1 of the batch: connect4 has no action 4294967296"),
    ([0.0, 1.0], precept.InputError, "must be integers"),
    ([[0], [1]], precept.InputError, "must have the shape"),
])
def test_bad_actions_change_nothing(actions, error, words):
    batch = precept.Batch("connect4", 2)
    with pytest.raises(error, match=words):
        batch.step(actions)
    assert not batch.observations.any()


def test_actions_may_be_any_array_of_integers():
    batch = precept.Batch(ROOT / "games" / "hex.pddl", 2)
    batch.step(np.arange(4, dtype=">i4")[::2])
    assert [batch.position(game).facts()[0][-1] for game in range(2)] == ["a1", "a3"]


def test_threads_can_share_a_batch():
    batch = precept.Batch("hex", 256)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda action: batch.step(np.full(256, action)), range(8)))
    assert (batch.observations[:, :2].sum(axis=(1, 2, 3)) == 8).all()


def test_self_play_learns_to_beat_random_play():
    printed = subprocess.run([sys.executable, ROOT / "python/examples/self_play.py"], capture_output=True, text=True,
                             check=True).stdout
    before, after = map(float, re.findall(r"([\d.]+)%", printed))
    assert before < 90 <= after
