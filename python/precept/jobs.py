"""Counting, solving and planning. Each job lets other threads run, and stops at Ctrl-C."""

import os
from dataclasses import dataclass
from typing import Literal

from precept import _core
from precept._core import Game, Position, Strategy, Task
from precept.errors import InputError


@dataclass(frozen=True)
class Limits:
    """What a job may use. One that reaches a limit returns what it finished, and is not `complete`."""

    seconds: float | None = None
    threads: int = 0
    """0 for every core."""
    memory: int = 0
    """Bytes; 0 for half of what is available."""

    def __post_init__(self) -> None:
        if not all(limit >= 0 for limit in (self.seconds or 0, self.threads, self.memory)):
            raise InputError(f"a limit cannot be negative, as in {self}")


@dataclass(frozen=True)
class Result:
    """What the results of all jobs have in common."""

    stop: Literal["complete", "time", "memory", "cancelled"]
    """Why the job ended."""

    @property
    def complete(self) -> bool:
        return self.stop == "complete"


@dataclass(frozen=True)
class Perft(Result):
    """What `perft` counted."""

    leaves: int


def perft(position: Position, depth: int, limits: Limits = Limits()) -> Perft:
    """Counts the sequences of exactly `depth` moves."""
    return Perft(**_core.perft(position, depth, limits))


@dataclass(frozen=True)
class Playouts(Result):
    """What `playouts` counted."""

    games: int
    plies: int
    wins: list[int]
    losses: list[int]
    """For each player, the games that they lost and nobody won."""
    draws: int
    unfinished: int


def playouts(position: Position, count: int, seed: int = 0, max_plies: int = 1000,
             limits: Limits = Limits()) -> Playouts:
    """Plays random games, in which players choose uniformly and chance by its odds."""
    return Playouts(**_core.playouts(position, count, seed, max_plies, limits))


@dataclass(frozen=True)
class TreeTotals(Result):
    """What `count_tree` counted."""

    infinite: bool
    """Play can go round a cycle, and so nothing is counted."""
    nodes: int
    games: int
    wins: list[int]
    losses: list[int]
    draws: int
    plies: list[int]
    """How many nodes there are at each ply."""


def count_tree(root: Position, depth: int | None = None, limits: Limits = Limits()) -> TreeTotals:
    """Totals a game tree exactly, without walking it."""
    return TreeTotals(**_core.count_tree(root, depth, limits))


@dataclass(frozen=True)
class States(Result):
    """What `count_states` counted."""

    positions: int
    moves: int
    finished: int
    plies: list[int]
    """How many positions are first reached at each ply."""


def count_states(position: Position, depth: int | None = None, symmetry: bool = False,
                 limits: Limits = Limits(), *, checkpoint: str | os.PathLike[str] = "") -> States:
    """Counts the distinct positions that can be reached. It saves itself in `checkpoint`, and goes on from there."""
    return States(**_core.count_states(position, depth, symmetry, os.fspath(checkpoint), limits))


@dataclass(frozen=True)
class Proof(Result):
    """What `prove`, `prove_reachable` or `prove_never_stuck` found."""

    holds: bool | None
    """None if the job was stopped before it could tell."""
    moves: list[str] | None
    """If one position settles the claim, a shortest way to that position."""
    positions: int


def prove(position: Position, condition: str, depth: int | None = None, limits: Limits = Limits()) -> Proof:
    """Whether a condition, written as in a rules file, holds wherever play can go."""
    return Proof(**_core.prove(position, condition, False, depth, limits))


def prove_reachable(position: Position, condition: str, depth: int | None = None, limits: Limits = Limits()) -> Proof:
    """Whether a condition holds somewhere that play can go."""
    return Proof(**_core.prove(position, condition, True, depth, limits))


def prove_never_stuck(position: Position, depth: int | None = None, limits: Limits = Limits()) -> Proof:
    """Whether play never ends for want of a move."""
    return Proof(**_core.prove(position, None, False, depth, limits))


@dataclass(frozen=True)
class Solution(Result):
    """What `solve` found."""

    winner: int | None
    """None for a draw, and unless the job is complete."""
    plies: int | None
    """How many plies it takes to win."""
    best: list[str]
    """The moves that keep the result."""
    line: list[str]
    """Perfect play from here."""


def solve(position: Position, limits: Limits = Limits(), *, result_only: bool = False,
          checkpoint: str | os.PathLike[str] = "") -> Solution:
    """The result of perfect play, in a game for one or two with no chance, payoffs or secrets.

    With `result_only` it finds just the winner and one best move.
    It saves itself in `checkpoint`, and goes on from there.
    """
    return Solution(**_core.solve(position, result_only, os.fspath(checkpoint), limits))


@dataclass(frozen=True)
class Margin(Result):
    """What `margin` found."""

    winner: int | None
    least: int
    most: int | None
    """Bounds on the winner's lead. A complete job makes them equal, unless the win does not depend on the scores."""
    best: str


def margin(position: Position, limits: Limits = Limits(), *, checkpoint: str | os.PathLike[str] = "") -> Margin:
    """By how much perfect play wins a game for two that ends with scores."""
    return Margin(**_core.margin(position, os.fspath(checkpoint), limits))


@dataclass(frozen=True)
class Expectation(Result):
    """What `expectation` found."""

    value: float | None
    bounds: tuple[float, float] | None
    best: list[str]
    moves: dict[str, float]
    """The value after each move."""


def expectation(position: Position, accuracy: float = 1e-6, limits: Limits = Limits()) -> Expectation:
    """The first player's expected payoff under perfect play, in a game with chance or payoffs."""
    return Expectation(**_core.expectation(position, accuracy, limits))


@dataclass(frozen=True)
class Equilibrium(Result):
    """What `equilibrium` found."""

    strategy: Strategy | None
    value: float
    """The first player's expected payoff."""
    exploitability: float
    """What a best response gains, on average over the players."""


def equilibrium(game: Game, accuracy: float = 1e-4, limits: Limits = Limits()) -> Equilibrium:
    """Solves a game with secrets, for one player or for two whose payoffs sum to zero."""
    return Equilibrium(**_core.equilibrium(game, accuracy, limits))


@dataclass(frozen=True)
class Exploitation(Result):
    """What `exploit` found."""

    payoffs: list[float]
    """What each player expects when all follow the strategy."""
    best_responses: list[float]
    """The most that each could get if only the others did."""
    nash_conv: float
    """The sum of those gains, which is 0 in an equilibrium."""


def exploit(strategy: Strategy, limits: Limits = Limits()) -> Exploitation:
    """How a strategy fares against best responses."""
    return Exploitation(**_core.exploit(strategy, limits))


@dataclass(frozen=True)
class PlanSearch(Result):
    """What `find_plan` found."""

    steps: list[str] | None
    """None in a complete search proves that there is no plan."""
    cost: float | None
    """An int if it is whole."""
    expanded: int
    optimal: bool
    """Whether it has proved that no plan is better."""
    reason: str | None
    """Why there is no plan, if that shows without searching."""


def find_plan(task: Task | Position, optimal: bool = False, limits: Limits = Limits(), *,
              improve: bool = False) -> PlanSearch:
    """Looks for a plan for a PDDL task, or for moves that win a game for one player.

    With `improve` it goes on to better plans until a limit or a proof, and returns the best.
    """
    return PlanSearch(**_core.find_plan(task, optimal, improve, limits))


@dataclass(frozen=True)
class Validation(Result):
    """What `validate` found."""

    valid: bool
    flaw: str | None
    cost: float


def validate(task: Task, plan: str | list[str], limits: Limits = Limits()) -> Validation:
    """Checks a plan, given as the text of a file or as its steps."""
    return Validation(**_core.validate(task, plan if isinstance(plan, str) else "\n".join(plan), limits))
