"""A stroke of the editor's brush, from the press to the release."""

from enum import Enum, auto

from game.design import edits
from game.maze import CHEST, FLOOR, JOHN, Cell, Level


class Shape(Enum):
    PEN = auto()
    LINE = auto()
    BOX = auto()
    FILL = auto()


class Stroke:
    """`level` is the level as it would be if the stroke ended now."""

    def __init__(self, level: Level, start: Cell, brush: str, shape: Shape) -> None:
        self.level = self._before = level
        self._start = self._last = start
        self._shape = shape
        erasing = shape is Shape.PEN and brush != JOHN and level[start] == brush
        self._symbol = FLOOR if erasing else brush
        self._lifts_chest = erasing and brush == CHEST

    def reach(self, cell: Cell) -> None:
        """Takes the stroke on to a cell; first of all, to its start.
        Raises InputError past the chest limit."""
        last, self._last = self._last, cell
        pressing = last == cell
        carried = self._symbol == JOHN or (self._symbol == CHEST and self._shape is Shape.PEN)
        if self._lifts_chest and not pressing:
            self._move_chest(cell)
        elif carried:
            self._paint(self._before, [cell])
        elif self._shape is Shape.PEN:
            self._paint(self.level, edits.line(last, cell))
        elif self._shape is Shape.LINE:
            self._paint(self._before, edits.line(self._start, cell))
        elif self._shape is Shape.BOX:
            self._paint(self._before, edits.rectangle(self._start, cell))
        elif pressing:  # which is all that a fill needs
            self._paint(self._before, edits.region(self._before, cell))

    def _move_chest(self, cell: Cell) -> None:
        """A press erases a chest, but a drag takes it along, and sets it down only on floor."""
        lifted = edits.paint(self._before, [self._start], FLOOR)
        if lifted[cell] == FLOOR:
            self.level = edits.paint(lifted, [cell], CHEST)
        elif self.level == lifted:
            self.level = self._before

    def _paint(self, level: Level, cells: list[Cell]) -> None:
        self.level = edits.paint(level, cells, self._symbol)
