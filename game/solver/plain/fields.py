"""Shortest paths between any cells, by breadth-first search."""

from array import array

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.plain.grid import Grid

CELLS_A_SLICE = 1000
NOT_REACHED = 0


class Field:
    """The distances to one cell, explored only as far as they are asked for."""

    def __init__(self, grid: Grid, origin: Cell) -> None:
        self._grid = grid
        start = grid.index(origin)
        self._layers = array("H", [NOT_REACHED]) * len(grid.open)  # each cell's distance, plus one
        self._layers[start] = 1
        self._unseen = bytearray(grid.open)
        self._unseen[start] = False
        self._queue = [start]

    def distance(self, cell: Cell) -> Job[int | None]:
        """The fewest steps between the origin and a cell, or None if there is no way."""
        index = self._grid.index(cell)
        while self._unseen[index] and self._queue:
            self._explore()
            yield
        layer = self._layers[index]
        return None if layer == NOT_REACHED else layer - 1

    def complete(self) -> Job[None]:
        """Explores all that is left."""
        while self._queue:
            self._explore()
            yield

    def path(self, cell: Cell, limit: int | None = None) -> Job[str | None]:
        """The moves of a shortest path from a cell to the origin, or only the first `limit` of
        them. It turns only where it must."""
        distance = yield from self.distance(cell)
        if distance is None:
            return None
        layers, offsets = self._layers, self._grid.offsets
        index = self._grid.index(cell)
        heading = "U"
        moves = []
        for next_layer in range(distance, 0, -1)[:limit]:
            if layers[index + offsets[heading]] != next_layer:
                for move, offset in offsets.items():
                    if layers[index + offset] == next_layer:
                        heading = move
                        break
            index += offsets[heading]
            moves.append(heading)
            if len(moves) % CELLS_A_SLICE == 0:
                yield
        return "".join(moves)

    def _explore(self) -> None:
        """Takes one slice of cells from the queue, which grows as it is read."""
        layers, unseen, queue, stride = self._layers, self._unseen, self._queue, self._grid.stride
        done = 0
        for done, index in enumerate(queue, 1):
            next_layer = layers[index] + 1
            for near in (index - stride, index - 1, index + 1, index + stride):
                if unseen[near]:
                    unseen[near] = 0
                    layers[near] = next_layer
                    queue.append(near)
            if done == CELLS_A_SLICE:
                break
        del queue[:done]
