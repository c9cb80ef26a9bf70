"""Where a map's cells are drawn, and which of them a shape covers.

A point is a complex number, x + yj with y downwards, so multiplying turns it clockwise, as Tiled
does. It is in pixels as drawn, or in cells: the cell in row 2 and column 1 spans 1+2j to 2+3j.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, floor

from game.importing.tiled.documents import Node
from game.importing.tiled.limits import MOST_STEPS, TOO_WIDE, Allowance
from game.maze import MAX_SIDE, Cell, InputError

DIGITS = 6  # kept of a place in cells, so that a turn by 90 degrees is exact
MIDDLE = 0.5 + 0.5j
STEPS_A_CELL = 4  # along a line

Extent = tuple[range, range]  # rows and columns


@dataclass
class Projection:
    """The conversions between a map's units."""

    tiled: Node

    @property
    def is_isometric(self) -> bool:
        return self.tiled.get("orientation") == "isometric"

    @cached_property
    def cell_size(self) -> complex:
        return point_in(self.tiled, "tilewidth", "tileheight")

    def drawn(self, stored: complex) -> complex:
        """An object's stored place, in pixels as drawn. An isometric map stores it along the
        grid's own axes, with a tile's height to a cell."""
        if not self.is_isometric:
            return stored
        size = self.cell_size
        across = (stored.real - stored.imag) * size.real / size.imag
        return complex(across, stored.real + stored.imag) / 2

    def in_cells(self, drawn: complex) -> complex:
        if not drawn:
            return 0j
        size = self.cell_size
        x, y = drawn.real / size.real, drawn.imag / size.imag
        if self.is_isometric:
            x, y = y + x, y - x
        return complex(round(x, DIGITS), round(y, DIGITS))


class Tracer:
    """Finds the cells of one map's shapes. `fixed` is the map's extent, unless it is infinite."""

    def __init__(self, fixed: Extent | None) -> None:
        self._fixed = fixed
        self._steps = Allowance(MOST_STEPS, "cells and edges to trace in its shapes")

    def spend(self, steps: int) -> None:
        self._steps.spend(steps)

    def inside(self, corners: list[complex]) -> Iterator[Cell]:
        """The cells whose middles are in a polygon, as far as one cell beyond a fixed map.

        The line through a row's middles enters and leaves the polygon at alternate crossings.
        """
        edges = list(pairwise([*corners, corners[0]]))
        heights = [corner.imag for corner in corners]
        for row in self._between(min(heights), max(heights), axis=0):
            y = row + MIDDLE.imag
            crossings = sorted(
                start.real + (y - start.imag) * (end - start).real / (end - start).imag
                for start, end in edges
                if (start.imag <= y) != (end.imag <= y)
            )
            self.spend(len(edges))
            for enters, leaves in zip(crossings[::2], crossings[1::2], strict=True):
                columns = self._between(enters, leaves, axis=1)
                self.spend(len(columns))
                yield from ((row, column) for column in columns)

    def along(self, corners: list[complex]) -> Iterator[Cell]:
        """The cells that a line runs through. One that it only clips may be missed."""
        for start, end in pairwise(corners):
            steps = ceil(abs(end - start) * STEPS_A_CELL)
            self.spend(steps)
            for step in range(steps):
                yield cell_at(start + (end - start) * (step + 0.5) / steps)

    def _between(self, low: float, high: float, axis: int) -> range:
        """The rows (axis 0) or columns (axis 1) whose middles are from `low` to before `high`."""
        start, stop = ceil(low - 0.5), ceil(high - 0.5)
        if self._fixed:
            return range(max(start, -1), min(stop, len(self._fixed[axis]) + 1))
        if stop - start > MAX_SIDE:
            raise InputError(TOO_WIDE)
        return range(start, stop)


def point_in(node: Node, x: str = "x", y: str = "y") -> complex:
    """Two of a node's numbers as a point. One that it lacks is 0."""
    return complex(float(node.get(x, 0)), float(node.get(y, 0)))


def scaled(point: complex, by: complex) -> complex:
    return complex(point.real * by.real, point.imag * by.imag)


def cell_at(place: complex) -> Cell:
    """The cell that holds a place. On a line between two, it is the lower or the right one."""
    return floor(place.imag), floor(place.real)
