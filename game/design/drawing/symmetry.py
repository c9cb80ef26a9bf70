"""Drawing with a mirror."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.design.edits import Turn
from game.maze import Cell, Level


class Reflection(NamedTuple):
    """One of the images that a symmetry gives, as the turns of the whole level that lead to it."""

    turns: tuple[Turn, ...]

    def cell(self, cell: Cell, level: Level) -> Cell:
        for turn in self.turns:
            cell = turn.cell(cell, level.height, level.width)
        return cell

    def cells(self, cells: Iterable[Cell], level: Level) -> list[Cell]:
        return [self.cell(cell, level) for cell in cells]

    def symbol(self, symbol: str) -> str:
        for turn in self.turns:
            symbol = turn.symbols(symbol)
        return symbol


class Symmetry(Enum):
    NONE = auto()
    LEFT_RIGHT = auto()
    TOP_BOTTOM = auto()
    BOTH = auto()

    @property
    def reflections(self) -> list[Reflection]:
        return [Reflection(turns) for turns in _TURNS[self]]

    def images(self, cell: Cell, level: Level) -> list[Cell]:
        """The other cells that drawing on a cell draws on. A cell on an axis has fewer."""
        images = dict.fromkeys(reflection.cell(cell, level) for reflection in self.reflections)
        return [image for image in images if image != cell]


# These cannot be the members' values: in Python 3.11.2, an empty tuple becomes a bare object.
_TURNS: dict[Symmetry, list[tuple[Turn, ...]]] = {
    Symmetry.NONE: [],
    Symmetry.LEFT_RIGHT: [(Turn.MIRROR,)],
    Symmetry.TOP_BOTTOM: [(Turn.FLIP,)],
    Symmetry.BOTH: [(Turn.MIRROR,), (Turn.FLIP,), (Turn.MIRROR, Turn.FLIP)],
}
