"""A rectangle of cells, and its edges."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product

from game.maze import MAX_SIDE, Cell, Level
from game.maze.level import extent


class Edge(Enum):
    TOP = auto()
    BOTTOM = auto()
    LEFT = auto()
    RIGHT = auto()


@dataclass(frozen=True)
class Rectangle:
    top: int
    left: int
    height: int
    width: int

    @classmethod
    def around(cls, *cells: Cell) -> "Rectangle":
        """The least rectangle that holds one or more cells."""
        rows, columns = extent(cells)
        return cls(rows.start, columns.start, len(rows), len(columns))

    @classmethod
    def of(cls, level: Level) -> "Rectangle":
        return cls(0, 0, level.height, level.width)

    @property
    def bottom(self) -> int:
        """The last row inside it."""
        return self.top + self.height - 1

    @property
    def right(self) -> int:
        """The last column inside it."""
        return self.left + self.width - 1

    @property
    def cells(self) -> list[Cell]:
        return list(product(range(self.top, self.bottom + 1), range(self.left, self.right + 1)))

    def __contains__(self, cell: Cell) -> bool:
        return self.top <= cell[0] <= self.bottom and self.left <= cell[1] <= self.right

    def overlaps(self, other: "Rectangle") -> bool:
        return self.nearest((other.top, other.left)) in other

    def nearest(self, cell: Cell) -> Cell:
        """The cell inside it that is nearest to any cell."""
        return _clamp(cell[0], self.top, self.bottom), _clamp(cell[1], self.left, self.right)

    def relative(self, cell: Cell) -> Cell:
        """A cell as counted from the top left corner."""
        return cell[0] - self.top, cell[1] - self.left

    def absolute(self, cell: Cell) -> Cell:
        """The inverse of `relative`."""
        return cell[0] + self.top, cell[1] + self.left

    def moved(self, down: int, right: int, within: Level) -> "Rectangle":
        """The rectangle moved as far as it can go inside a level that is large enough for it."""
        top = _clamp(self.top + down, 0, within.height - self.height)
        left = _clamp(self.left + right, 0, within.width - self.width)
        return replace(self, top=top, left=left)

    def extended(self, edge: Edge, outward: int) -> "Rectangle":
        """The rectangle with an edge moved out, or in if negative, to a size that a level can
        have."""
        if edge in (Edge.TOP, Edge.BOTTOM):
            height = _clamp(self.height + outward, 1, MAX_SIDE)
            top = self.bottom - height + 1 if edge is Edge.TOP else self.top
            return replace(self, top=top, height=height)
        width = _clamp(self.width + outward, 1, MAX_SIDE)
        left = self.right - width + 1 if edge is Edge.LEFT else self.left
        return replace(self, left=left, width=width)


def _clamp(number: int, least: int, most: int) -> int:
    return min(max(number, least), most)
