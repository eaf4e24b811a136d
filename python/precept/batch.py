"""Many games stepped together, as NumPy arrays."""

import operator
import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from precept import _core
from precept._core import Game, Position
from precept.errors import IllegalAction, InputError

Start = str | os.PathLike[str] | Game | Position


def _as_seed(seed: int) -> int:
    return operator.index(seed) % 2**64


class Batch:
    """Many games that are stepped together by action numbers.

    Chance is drawn as soon as it is due, and a game that ends starts again, so each game always waits for a player.
    The arrays are read-only, and each step writes over them: copy what you keep.
    """

    legal: NDArray[np.bool_]
    """Games x actions."""
    observations: NDArray[np.uint8]
    """Games x features x ranks x files, or games x features with no board: what the player to move sees."""
    turn: NDArray[np.int32]
    """Games: the player to move."""
    done: NDArray[np.bool_]
    """Games: the last step ended the game, and another has begun."""
    truncated: NDArray[np.bool_]
    """Games: it ended only by `max_plies`."""
    payoffs: NDArray[np.float32]
    """Games x players: of the games that the last step ended; otherwise 0."""

    def __init__(self, game: Start, size: int, seed: int = 0, max_plies: int = 1000) -> None:
        """`game` is a bundled game's name, a rules file's path, a Game, or a Position for each game to start from."""
        start = game if isinstance(game, Position) else (game if isinstance(game, Game) else Game(game)).start()
        if size < 1:
            raise InputError(f"a batch has at least one game, not {size}")
        self._core = _core.Batch(start, size, _as_seed(seed), max_plies)
        self.game = start.game
        self.actions = self._core.actions()
        self.features = self._core.features()
        """What each plane of an observation holds."""
        arrays: list[NDArray[Any]] = [
            np.zeros((size, len(self.actions)), np.bool_), np.zeros((size, *self._core.observation_shape()), np.uint8),
            np.zeros(size, np.int32), np.zeros(size, np.bool_), np.zeros(size, np.bool_),
            np.zeros((size, len(self.game.players)), np.float32)]
        self._core.write_to(*arrays)
        for array in arrays:
            array.flags.writeable = False
        self.legal, self.observations, self.turn, self.done, self.truncated, self.payoffs = arrays

    def __len__(self) -> int:
        return len(self.turn)

    def step(self, actions: ArrayLike, which: ArrayLike | None = None) -> None:
        """Takes one action in each game, or only in those that `which` marks.

        If any is illegal, raises IllegalAction and changes nothing.
        """
        given = self._one_for_each_game(actions, "actions", "iu", "integers")
        marks = None if which is None else self._one_for_each_game(which, "which", "b", "booleans")
        narrowed = given.astype(np.int32, copy=False)
        if narrowed is not given and (is_too_large := narrowed != given).any():
            game = int(is_too_large.argmax())
            raise IllegalAction(f"game {game} of the batch: {self.game.name} has no action {given[game]}", game)
        self._core.step(narrowed, marks)

    def random_actions(self) -> NDArray[np.int32]:
        """A new array with one legal action for each game, all being as likely."""
        actions = np.empty_like(self.turn)
        self._core.random_actions(actions)
        return actions

    def reset(self, seed: int | None = None) -> None:
        """Starts every game again. With a seed, what follows is as in a new batch with that seed."""
        self._core.reset(None if seed is None else _as_seed(seed))

    def restart(self, which: ArrayLike) -> None:
        """Starts again the games that are marked."""
        self._core.restart(self._one_for_each_game(which, "which", "b", "booleans"))

    def position(self, game: int) -> Position:
        """A game's position, hidden facts included. Within a move in steps, the one that the move began from."""
        return self._core.position(range(len(self))[game])

    def final_position(self, game: int) -> Position:
        """The position in which the last step ended a game."""
        return self._core.final_position(range(len(self))[game])

    def observe(self, position: Position, player: int) -> NDArray[np.uint8]:
        """Any position of the game as any player sees it."""
        observation = np.empty(self.observations.shape[1:], np.uint8)
        self._core.observe(position, player, observation)
        return observation

    def _one_for_each_game(self, items: ArrayLike, name: str, kinds: str, kinds_in_words: str) -> NDArray[Any]:
        array = np.ascontiguousarray(items)
        if array.shape != self.turn.shape:
            raise InputError(f"`{name}` must have the shape {self.turn.shape}, one for each game, not {array.shape}")
        if array.dtype.kind not in kinds:
            raise InputError(f"`{name}` must be {kinds_in_words}, not {array.dtype}")
        return array
