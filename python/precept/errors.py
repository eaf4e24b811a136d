"""The exceptions that the engine raises."""

from collections.abc import Sequence


class InputError(ValueError):
    """Bad input: a file, a position, a setting or a name. The message gives the place and the cause."""


class RulesError(InputError):
    """Rules that turn out wrong in play, such as an effect that takes a number out of its range."""


class IllegalAction(InputError):
    """An action that a batch cannot take. `game` is its place in the batch."""

    def __init__(self, message: str, game: int = 0) -> None:
        super().__init__(message)
        self.game = game


class Refused(InputError):
    """A move that may not be played.

    `reason` says why in a player's words, and `condition` in the rules' words. `kind` is one of not_a_move, off_board,
    game_over, ambiguous, unfinished, precondition and invariant. `candidates` are the moves that an ambiguous or
    unfinished one could be. `number` is its place in a list of moves, from 1.
    """

    def __init__(self, message: str, kind: str = "", move: str = "", reason: str = "", condition: str = "",
                 candidates: Sequence[str] = (), number: int = 0) -> None:
        super().__init__(message)
        self.kind = kind
        self.move = move
        self.reason = reason
        self.condition = condition
        self.candidates = list(candidates)
        self.number = number
