"""The computer player, games between programs, and studies of a game's balance."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from precept import _core
from precept._core import Game, Match, Position, View
from precept.jobs import Limits, Result


def advise(situation: Match | Position | View, seed: int = 0, limits: Limits = Limits(), *, effort: int = 0) -> str:
    """The computer's move, in a second unless `limits` says otherwise. A game with secrets needs a View or a Match.

    With an `effort` in place of a time, a seed always gives the same move. 100,000 is about a second.
    """
    return _core.advise(situation, seed, effort, limits)


class Share(NamedTuple):
    """A mean share of the points, from 0 to 1, with its 95% confidence interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Series(Result):
    """How the games of `play_series` turned out."""

    games: int
    draws: int
    unfinished: int
    scores: list[Share]
    """By entrant, as are the wins and the mean payoffs."""
    wins: list[int]
    payoffs: list[float]
    matches: list[Match]
    """The games in their order, if they were kept."""


def _as_match(start: Game | Match) -> Match:
    return start if isinstance(start, Match) else Match(start)


def _shares(fields: list[tuple[float, float, float]]) -> list[Share]:
    return [Share(*each) for each in fields]


def play_series(start: Game | Match, entrants: list[str], games: int, seed: int = 0, limits: Limits = Limits(), *,
                max_plies: int = 1000, keep: bool = False) -> Series:
    """Plays games with the seats rotated. An entrant is "random", "computer" or "computer:EFFORT"."""
    found = _core.play_series(_as_match(start), entrants, games, seed, max_plies, keep, limits)
    return Series(**found | {"scores": _shares(found["scores"])})


class Group(NamedTuple):
    """Some of a study's games, and each player's share in them."""

    name: str
    games: int
    seats: list[Share]


class Use(NamedTuple):
    """In how many positions an action or a cell was part of a legal move, and of the chosen one."""

    name: str
    offered: int
    chosen: int


@dataclass(frozen=True)
class Study(Result):
    """What `study` found."""

    effort: int
    games: int
    """How many were played between equals. Every figure but `openings` and `skill` comes from those games."""
    seats: list[Share]
    draws: Share
    payoffs: list[float]
    length: float
    lengths: list[int]
    """How many games had each number of plies."""
    branching: float
    branching_by_ply: list[float]
    openings: list[Group]
    endings: list[Group]
    actions: list[Use]
    cells: list[Use]
    skill: Share
    """The share of a player who has four times the effort of the others."""


def study(start: Game | Match, seed: int = 0, limits: Limits = Limits(), *, effort: int = 0, games: int = 0) -> Study:
    """How a game turns out when the computer plays it. By default it plays for 20 seconds."""
    found: dict[str, Any] = _core.study(_as_match(start), seed, effort, games, limits)
    found.update(seats=_shares(found["seats"]), draws=Share(*found["draws"]), skill=Share(*found["skill"]))
    for key in "openings", "endings":
        found[key] = [Group(each["name"], each["games"], _shares(each["seats"])) for each in found[key]]
    for key in "actions", "cells":
        found[key] = [Use(*each) for each in found[key]]
    return Study(**found)
