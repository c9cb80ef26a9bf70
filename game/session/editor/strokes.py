"""A stroke of the editor's brush, from the press to the release."""

from enum import Enum, auto

from game.design import edits, pairs
from game.maze import FLOOR, Cell, Level
from game.maze.tiles import FLOWS, GATE_OF, KEYS, TileKind


class Shape(Enum):
    PEN = auto()
    LINE = auto()
    BOX = auto()
    FILL = auto()


def begin(level: Level, start: Cell, brush: TileKind, shape: Shape, symbol: str) -> "Stroke":
    """The stroke that a press begins. `symbol` is the one that the brush holds."""
    on_its_own_kind = level[start] in brush.symbols
    is_single = brush in (TileKind.JOHN, TileKind.KEY, TileKind.TUNNEL)
    if is_single or (brush is TileKind.CHEST and shape is Shape.PEN):
        if on_its_own_kind and brush is not TileKind.JOHN:
            return MoveStroke(level, start, shape, level[start])
        return PlaceStroke(level, start, shape, symbol)
    if brush is TileKind.CURRENT:
        if on_its_own_kind and shape in (Shape.PEN, Shape.FILL):
            symbol = edits.CURRENTS[edits.CLOCKWISE[FLOWS[level[start]]]]
        return CurrentStroke(level, start, shape, symbol)
    if on_its_own_kind and shape is Shape.PEN:
        return Stroke(level, start, shape, FLOOR)
    if brush is TileKind.GATE:
        if level[start] in KEYS:
            symbol = GATE_OF[level[start]]
        return GateStroke(level, start, shape, symbol)
    return Stroke(level, start, shape, symbol)


class Stroke:
    """Paints a shape in one symbol. `level` is the level as it would be if the stroke ended now."""

    def __init__(self, level: Level, start: Cell, shape: Shape, symbol: str) -> None:
        self.level = self._before = self._drawn = level
        self.symbol = symbol
        self._start = self._last = start
        self._shape = shape

    def reach(self, cell: Cell) -> None:
        """Extends the stroke to a cell. The first call must be with its start.
        Raises InputError past a limit, such as that on chests."""
        last, self._last = self._last, cell
        self._drawn = self._draw(last, cell)
        self.level = pairs.without_leftovers(self._before, self._drawn)

    def _draw(self, last: Cell, cell: Cell) -> Level:
        if self._shape is Shape.PEN:
            return self._along(self._drawn, edits.line(last, cell))
        if self._shape is Shape.LINE:
            return self._along(self._before, edits.line(self._start, cell))
        if self._shape is Shape.BOX:
            one_way, other_way = edits.ways_round(self._start, cell)
            return self._along(self._along(self._before, one_way), other_way)
        if last == cell:  # the press is all that a fill needs
            return self._paint(self._before, edits.region(self._before, cell))
        return self._drawn

    def _along(self, level: Level, path: list[Cell]) -> Level:
        return self._paint(level, path)

    def _paint(self, level: Level, cells: list[Cell]) -> Level:
        return edits.paint(level, cells, self.symbol)


class CurrentStroke(Stroke):
    """Paints currents, which flow the way that they are drawn."""

    def _along(self, level: Level, path: list[Cell]) -> Level:
        if len(path) == 1:
            return self._paint(level, path)
        self.symbol = edits.current_between(path[-2], path[-1])
        return edits.stream(level, path)


class GateStroke(Stroke):
    """Paints gates, and leaves any key in its path as it is."""

    def _paint(self, level: Level, cells: list[Cell]) -> Level:
        return super()._paint(level, [cell for cell in cells if level[cell] not in KEYS])


class PlaceStroke(Stroke):
    """Places a single tile, which follows the pointer until the release."""

    def _draw(self, last: Cell, cell: Cell) -> Level:
        return self._paint(self._before, [cell])


class MoveStroke(Stroke):
    """A press erases a single tile; a drag moves it, to the last floor cell on the way."""

    def _draw(self, last: Cell, cell: Cell) -> Level:
        lifted = edits.paint(self._before, [self._start], FLOOR)
        if last == cell:
            return lifted
        if lifted[cell] == FLOOR:
            return self._paint(lifted, [cell])
        return self._before if self._drawn == lifted else self._drawn
