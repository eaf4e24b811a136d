"""What unpickles the engine's classes. Pickles name this module and its functions, so none may be renamed."""

from functools import lru_cache

from precept._core import Game, Match, Move, Position


@lru_cache(maxsize=64)
def game_from_rules(rules: str) -> Game:
    """Cached, so that many pickled positions share one compiled game."""
    return Game.parse(rules)


def match_from_json(game: Game, text: str) -> Match:
    return Match.from_json(game, text, unchecked=True)


def position_from_json(game: Game, text: str) -> Position:
    return match_from_json(game, text).position


def move_named(position: Position, name: str) -> Move:
    return position.check(name)
