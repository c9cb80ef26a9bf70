"""Distance fields: shortest paths between any cells, by breadth-first search."""

from array import array

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.plain.grid import Grid

CELLS_A_SLICE = 1000
FIRST_SLICE = 8  # slices double from here, so that a question about a near cell is cheap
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
        self._slice = FIRST_SLICE
        # The last whole path: the cells that it leaves, nearest the origin first, and its moves.
        self._trail = array("I")
        self._trail_moves = ""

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
        them. It turns only where it must.

        The way on depends only on the cell and the heading, so a path that meets the last
        one ends as that did. Paths from all along a run then cost little more than one.
        """
        distance = yield from self.distance(cell)
        if distance is None:
            return None
        layers, offsets = self._layers, self._grid.offsets
        index = self._grid.index(cell)
        heading = "U"
        moves, cells = [], []
        shared = 0  # how many moves at the end are those of the last path
        for to_go in range(distance, 0, -1)[:limit]:
            if layers[index + offsets[heading]] != to_go:
                for move, offset in offsets.items():
                    if layers[index + offset] == to_go:
                        heading = move
                        break
            on_trail = to_go <= len(self._trail) and self._trail[to_go - 1] == index
            if on_trail and self._trail_moves[-to_go] == heading:
                shared = to_go
                break
            cells.append(index)
            moves.append(heading)
            index += offsets[heading]
            if len(moves) % CELLS_A_SLICE == 0:
                yield
        path = "".join(moves) + self._trail_moves[len(self._trail_moves) - shared :]
        if len(path) == distance:
            del self._trail[shared:]
            self._trail.extend(reversed(cells))
            self._trail_moves = path
        return path[:limit]

    def _explore(self) -> None:
        """Takes one slice of cells from the queue, which grows as it is read."""
        layers, unseen, queue, stride = self._layers, self._unseen, self._queue, self._grid.stride
        done, most = 0, self._slice
        for done, index in enumerate(queue, 1):
            next_layer = layers[index] + 1
            for near in (index - stride, index - 1, index + 1, index + stride):
                if unseen[near]:
                    unseen[near] = 0
                    layers[near] = next_layer
                    queue.append(near)
            if done == most:
                break
        del queue[:done]
        self._slice = min(2 * most, CELLS_A_SLICE)
