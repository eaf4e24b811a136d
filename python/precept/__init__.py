"""Precept: declare a game once, then search it, solve it or learn it.

>>> import precept
>>> precept.solve(precept.Game("tictactoe").start().play("a1")).best
['b2']

The modules `precept.gymnasium` and `precept.pettingzoo` need those packages, and are imported apart.
"""

from precept._core import Actions, Game, Match, Move, Position, Strategy, Task, View, __version__
from precept.batch import Batch
from precept.errors import IllegalAction, InputError, Refused, RulesError
from precept.jobs import (Limits, count_states, count_tree, equilibrium, expectation, exploit, find_plan, margin, perft,
                          playouts, prove, prove_never_stuck, prove_reachable, solve, validate)
from precept.players import advise, play_series, study
from precept.trees import Node, tree

__all__ = [
    "Actions", "Batch", "Game", "IllegalAction", "InputError", "Limits", "Match", "Move", "Node", "Position", "Refused",
    "RulesError", "Strategy", "Task", "View", "__version__", "advise", "count_states", "count_tree", "equilibrium",
    "expectation", "exploit", "find_plan", "margin", "perft", "play_series", "playouts", "prove", "prove_never_stuck",
    "prove_reachable", "solve", "study", "tree", "validate",
]
