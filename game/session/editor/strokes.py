"""A stroke of the editor's brush, from the press to the release.

With a symmetry, the images are drawn first, so the cells under the pointer win where they meet.
"""

from dataclasses import replace
from enum import Enum, auto

from game.design import edits, pairs
from game.design.drawing import side_effects
from game.design.drawing.blueprint import Blueprint
from game.design.drawing.symmetry import Symmetry
from game.maze import CHEST, FLOOR, Cell, Level
from game.maze.tiles import FLOWS, GATE_OF, KEYS, KIND_OF, TUNNELS, TileKind
from game.session.editor.gesture import Gesture


class Shape(Enum):
    PEN = auto()
    LINE = auto()
    BOX = auto()
    FILL = auto()

    def paths(self, start: Cell, last: Cell, cell: Cell) -> tuple[list[Cell], ...]:
        """The paths to draw when the pointer goes from `last` to `cell`. A pen's is added to what
        it has drawn; the others' replace that. A fill has none."""
        if self is Shape.BOX:
            return edits.ways_round(start, cell)
        if self is Shape.FILL:
            return ()
        return (edits.line(last if self is Shape.PEN else start, cell),)


def begin(
    blueprint: Blueprint,
    start: Cell,
    brush: TileKind,
    shape: Shape,
    symbol: str,
    symmetry: Symmetry,
) -> "Stroke":
    """The stroke that a press begins. `symbol` is the one that the brush holds."""
    pressed = blueprint.level[start]
    on_its_own_kind = pressed in brush.symbols
    kind = Stroke
    if brush is TileKind.JOHN:
        kind, symmetry = PlaceStroke, Symmetry.NONE
    elif brush in (TileKind.KEY, TileKind.TUNNEL) or (brush, shape) == (TileKind.CHEST, Shape.PEN):
        kind, symbol = (MoveStroke, pressed) if on_its_own_kind else (PlaceStroke, symbol)
    elif brush is TileKind.CURRENT:
        kind = CurrentStroke
        if on_its_own_kind and shape in (Shape.PEN, Shape.FILL):
            symbol = edits.CURRENTS[edits.CLOCKWISE[FLOWS[pressed]]]
    elif on_its_own_kind and shape is Shape.PEN:
        symbol = FLOOR
    elif brush is TileKind.GATE:
        kind, symbol = GateStroke, GATE_OF.get(pressed, symbol)
    return kind(blueprint, start, shape, symbol, symmetry)


class Stroke(Gesture):
    """Paints a shape in one symbol."""

    def __init__(
        self, blueprint: Blueprint, start: Cell, shape: Shape, symbol: str, symmetry: Symmetry
    ) -> None:
        super().__init__(blueprint)
        self._untouched = blueprint
        self._before = self._drawn = blueprint.level
        self.symbol = symbol
        self._start = self._last = start
        self._shape, self._symmetry = shape, symmetry

    def reach(self, cell: Cell) -> None:
        last, self._last = self._last, cell
        self._drawn = self._draw(last, cell)
        level = pairs.without_leftovers(self._before, self._drawn)
        self.blueprint = self._untouched.with_level(level)

    def side_effects(self) -> list[str]:
        cells = zip(self._before.cells, self._drawn.cells, strict=True)
        erased = [old for old, new in cells if old != new]
        return side_effects.on_partners(erased, "erased", self._before, self.blueprint.level)

    def _draw(self, last: Cell, cell: Cell) -> Level:
        if self._shape is Shape.FILL and last == cell:  # the press is all that a fill needs
            return self._paint(self._before, edits.region(self._before, cell))
        level = self._before if self._shape in (Shape.LINE, Shape.BOX) else self._drawn
        for path in self._shape.paths(self._start, last, cell):
            level = self._along(level, path)
        return level

    def _along(self, level: Level, path: list[Cell]) -> Level:
        return self._paint(level, path)

    def _paint(self, level: Level, cells: list[Cell]) -> Level:
        for reflection in self._symmetry.reflections:
            images = self._paintable(level, reflection.cells(cells, level))
            level = edits.paint(level, images, reflection.symbol(self.symbol))
        return edits.paint(level, self._paintable(level, cells), self.symbol)

    def _paintable(self, level: Level, cells: list[Cell]) -> list[Cell]:
        return cells


class CurrentStroke(Stroke):
    """Paints currents, which flow the way that they are drawn."""

    def _along(self, level: Level, path: list[Cell]) -> Level:
        if len(path) == 1:
            return self._paint(level, path)
        self.symbol = edits.current_between(path[-2], path[-1])
        for reflection in self._symmetry.reflections:
            level = edits.stream(level, reflection.cells(path, level))
        return edits.stream(level, path)


class GateStroke(Stroke):
    """Paints gates, and leaves any key in its path as it is."""

    def _paintable(self, level: Level, cells: list[Cell]) -> list[Cell]:
        return [cell for cell in cells if level[cell] not in KEYS]


class PlaceStroke(Stroke):
    """Places a single tile, which follows the pointer until the release. A key's images are plain
    chests. A new tunnel's first image is its twin, and any other two are a second pair."""

    def _draw(self, last: Cell, cell: Cell) -> Level:
        level = edits.paint(self._before, [cell], self.symbol)
        images = self._symmetry.images(cell, level)
        if self.symbol not in TUNNELS:
            return edits.paint(level, images, CHEST)
        if self.symbol in self._before.tiles or level.john in (cell, *images[:1]):
            return level
        level = edits.paint(level, images[:1], self.symbol)
        if (others := images[1:]) and level.john not in others:
            level = edits.paint(level, others, pairs.free_tunnel(self._before, level))
        return level


class MoveStroke(Stroke):
    """A press erases a single tile; a drag moves it, to the last floor cell on the way. So it does
    with each image that holds a tile of that kind, or the chest of a key."""

    def _draw(self, last: Cell, cell: Cell) -> Level:
        before, kind = self._before, KIND_OF[self.symbol]
        alike = (*kind.symbols, CHEST) if kind is TileKind.KEY else kind.symbols
        moves = {self._start: cell}
        for reflection in self._symmetry.reflections:
            image, target = reflection.cells([self._start, cell], before)
            if before[image] in alike:
                moves.setdefault(image, target)
        lifted = edits.paint(before, moves, FLOOR)
        if last == cell:
            return lifted
        if lifted[cell] != FLOOR:
            return before if self._drawn == lifted else self._drawn
        level, blocked = lifted, []
        for source, target in moves.items():
            if level[target] == FLOOR:
                level = edits.paint(level, [target], before[source])
            else:
                blocked.append(source)
        for source in blocked:  # it stays, unless another has taken its place
            if level[source] == FLOOR:
                level = edits.paint(level, [source], before[source])
        return level


class LockStroke(Gesture):
    """Locks the cells of a shape, or unlocks them if it begins on a locked one."""

    def __init__(self, blueprint: Blueprint, start: Cell, shape: Shape, symmetry: Symmetry) -> None:
        super().__init__(blueprint)
        self._locks = blueprint.locks
        self._start = self._last = start
        self._shape, self._symmetry = shape, symmetry
        self._cells = set(edits.region(blueprint.level, start) if shape is Shape.FILL else ())

    def reach(self, cell: Cell) -> None:
        if self._shape in (Shape.LINE, Shape.BOX):
            self._cells.clear()
        self._cells.update(*self._shape.paths(self._start, self._last, cell))
        self._last = cell
        level = self.blueprint.level
        images = (each.cells(self._cells, level) for each in self._symmetry.reflections)
        cells = self._cells.union(*images)
        locks = self._locks - cells if self._start in self._locks else self._locks | cells
        self.blueprint = replace(self.blueprint, locks=locks)
