"""What the editor does between a press and its release."""

from game.design.drawing import side_effects
from game.design.drawing.blueprint import Blueprint
from game.design.drawing.rectangle import Edge, Rectangle
from game.maze import Cell


class Gesture:
    """`blueprint` is the draft as it would be if the gesture ended now."""

    def __init__(self, blueprint: Blueprint) -> None:
        self.blueprint = blueprint

    def reach(self, cell: Cell) -> None:
        """Follows the cursor to a cell. The first call is with the cell that was pressed.
        Raises InputError, and keeps its last result, past a limit such as that on chests."""

    def side_effects(self) -> list[str]:
        """What it has done to pieces that the designer may not expect, as sentences."""
        return []


class EdgeDrag(Gesture):
    """Resizes the level. `frame` is the new level, in the cells of the old one."""

    def __init__(self, blueprint: Blueprint, edge: Edge) -> None:
        super().__init__(blueprint)
        self._before, self._edge = blueprint, edge
        self.frame = Rectangle.of(blueprint.level)

    def extend(self, outward: int) -> None:
        self.frame = Rectangle.of(self._before.level).extended(self._edge, outward)
        self.blueprint = self._before.reframed(self.frame)

    def side_effects(self) -> list[str]:
        return side_effects.of_reframing(self._before.level, self.frame, self.blueprint.level)
