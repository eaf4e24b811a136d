#!/usr/bin/env python3
"""Learns a game from its rules file by playing against itself, with NumPy alone, and then meets random play.

The policy is a network with one hidden layer. It is trained by the policy gradient: each action is made more likely if
its player went on to win, and less likely if not.
"""

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import precept

Array = NDArray[Any]
RULES = Path(__file__).resolve().parents[2] / "docs" / "tutorial" / "domineering.pddl"


class Policy:
    def __init__(self, inputs: int, actions: int, random: np.random.Generator, hidden: int = 32) -> None:
        self.random = random
        shapes = [(inputs, hidden), (1, hidden), (hidden, actions), (1, actions)]
        self.weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.mean_squares = [np.ones_like(weights) * 1e-4 for weights in self.weights]

    def odds(self, inputs: Array, legal: Array) -> tuple[Array, Array]:
        """The probability of each action, and the hidden layer."""
        first, first_bias, second, second_bias = self.weights
        hidden = np.maximum(inputs @ first + first_bias, 0)
        scores = np.where(legal, hidden @ second + second_bias, -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), hidden

    def sample(self, inputs: Array, legal: Array) -> Array:
        odds = self.odds(inputs, legal)[0]
        return np.asarray(np.where(legal, odds / self.random.exponential(size=odds.shape), -1).argmax(axis=1))

    def learn(self, inputs: Array, legal: Array, actions: Array, payoffs: Array, curiosity: float = 0.03) -> None:
        """One step of RMSProp. `curiosity` rewards keeping several moves in play."""
        odds, hidden = self.odds(inputs, legal)
        surprise = -np.log(odds + 1e-9)
        slope = curiosity * odds * (surprise - (odds * surprise).sum(axis=1, keepdims=True)) - odds * payoffs[:, None]
        slope[np.arange(len(actions)), actions] += payoffs
        slope /= len(actions)
        inner = slope @ self.weights[2].T * (hidden > 0)
        gradients = [inputs.T @ inner, inner.sum(axis=0), hidden.T @ slope, slope.sum(axis=0)]
        for weights, mean_square, gradient in zip(self.weights, self.mean_squares, gradients):
            mean_square += 0.05 * (gradient**2 - mean_square)
            weights += 0.01 * gradient / np.sqrt(mean_square + 1e-10)


def inputs_of(batch: precept.Batch) -> Array:
    return batch.observations.reshape(len(batch), -1).astype(np.float32)


def play_and_learn(policy: Policy, batch: precept.Batch) -> None:
    """Plays one whole game in each place of the batch, and learns from every action in them."""
    batch.reset()
    playing = np.ones(len(batch), np.bool_)
    payoffs = np.zeros_like(batch.payoffs)
    steps = []
    while playing.any():
        inputs = inputs_of(batch)
        actions = policy.sample(inputs, batch.legal)
        games = np.flatnonzero(playing)
        steps.append((inputs[games], batch.legal[games], actions[games], games, batch.turn[games]))
        batch.step(actions, playing)
        payoffs += batch.payoffs
        playing &= ~batch.done
    inputs, legal, actions, games, movers = map(np.concatenate, zip(*steps))
    policy.learn(inputs, legal, actions, (payoffs - payoffs.mean(axis=0))[games, movers])


def share_of_wins(policy: Policy, game: precept.Game, games: int = 2000) -> float:
    """Against random play, with the policy in each seat as often."""
    batch = precept.Batch(game, games, seed=1)
    seats = np.arange(games) % len(game.players)
    playing = np.ones(games, np.bool_)
    wins = 0
    while playing.any():
        best = policy.odds(inputs_of(batch), batch.legal)[0].argmax(axis=1)
        batch.step(np.where(batch.turn == seats, best, batch.random_actions()), playing)
        wins += int((batch.payoffs[np.arange(games), seats] > 0).sum())
        playing &= ~batch.done
    return wins / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rules", nargs="?", help="a rules file; by default the tutorial's Domineering, on 8x8")
    parser.add_argument("--rounds", type=int, default=80, help="of 128 games each")
    options = parser.parse_args()
    game = precept.Game(options.rules) if options.rules else precept.Game(RULES, size=8)

    batch = precept.Batch(game, 128)
    policy = Policy(batch.observations[0].size, len(batch.actions), np.random.default_rng(0))
    print(f"Untrained, it wins {share_of_wins(policy, game):.1%} of games against random play")
    start = time.perf_counter()
    for _ in range(options.rounds):
        play_and_learn(policy, batch)
    print(f"After {time.perf_counter() - start:.0f} s of self-play, it wins {share_of_wins(policy, game):.1%}")


if __name__ == "__main__":
    main()
