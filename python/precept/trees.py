"""Game trees, walked one node at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from precept._core import Position


@dataclass(frozen=True)
class Node:
    """A node of a game tree. Its children exist only when asked for, so the tree may be infinite."""

    position: Position
    moves: tuple[str, ...] = ()
    """Those that led here from the root."""

    def children(self) -> list["Node"]:
        """One for each legal move, sorted by its name."""
        return [Node(move.apply(), (*self.moves, move.name)) for move in self.position.legal_moves()]


def tree(root: Position, depth: int | None = None) -> Iterator[Node]:
    """The nodes under a position, depth first and each before its children. `count_tree` totals them far faster."""
    waiting = [Node(root)]
    while waiting:
        node = waiting.pop()
        yield node
        if depth is None or len(node.moves) < depth:
            waiting.extend(reversed(node.children()))
