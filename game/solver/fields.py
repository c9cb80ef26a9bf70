"""Shortest paths between any cells, by plain breadth-first search."""

from array import array

from game.maze import MOVES, WALL, Cell, Level
from game.solver.jobs import Job

CELLS_A_SLICE = 1000


class Grid:
    """A level as one row of bytes, 1 for open and 0 for wall, with walls all round.

    A step is then an addition. The stride is odd, so every step flips the index's parity.
    """

    def __init__(self, level: Level) -> None:
        self.stride = (level.width + 1) | 1
        rows = (WALL * (self.stride - level.width)).join(["", *level.rows, ""])
        text = WALL * level.width + rows + WALL * self.stride
        self.open = text.encode().translate(bytes.maketrans(b"#.@$", b"\0\1\1\1"))
        self.steps = {move: down * self.stride + right for move, (down, right) in MOVES.items()}

    def index(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1]


class Field:
    """The distances to one cell, explored only as far as they are asked for."""

    def __init__(self, grid: Grid, origin: Cell) -> None:
        self._grid = grid
        self._steps = array("H", bytes(2 * len(grid.open)))
        self._steps[grid.index(origin)] = 1  # each distance is held plus one: 0 is "not reached"
        self._unseen = bytearray(grid.open)
        self._unseen[grid.index(origin)] = 0
        self._queue = [grid.index(origin)]

    def distance(self, cell: Cell) -> Job[int | None]:
        """The fewest steps between the origin and a cell, or None if there is no way."""
        index = self._grid.index(cell)
        while self._unseen[index] and self._queue:
            self._explore()
            yield
        return self._steps[index] - 1 if self._steps[index] else None

    def complete(self) -> Job[None]:
        """Explores all that is left."""
        while self._queue:
            self._explore()
            yield

    def path(self, cell: Cell, limit: int | None = None) -> Job[str | None]:
        """The moves of a shortest path from a cell to the origin, with few turns; or
        only the first `limit` of them."""
        distance = yield from self.distance(cell)
        if distance is None:
            return None
        steps, offsets = self._steps, self._grid.steps
        index, move, moves = self._grid.index(cell), "U", []
        for nearer in range(distance, 0, -1)[:limit]:
            if steps[index + offsets[move]] != nearer:
                for move, offset in offsets.items():  # noqa: B007 - the move found is the result
                    if steps[index + offset] == nearer:
                        break
            index += offsets[move]
            moves.append(move)
            if len(moves) % CELLS_A_SLICE == 0:
                yield
        return "".join(moves)

    def _explore(self) -> None:
        steps, unseen, queue, stride = self._steps, self._unseen, self._queue, self._grid.stride
        done = 0
        for done, index in enumerate(queue, 1):
            further = steps[index] + 1
            for near in (index - stride, index - 1, index + 1, index + stride):
                if unseen[near]:
                    unseen[near] = 0
                    steps[near] = further
                    queue.append(near)
            if done == CELLS_A_SLICE:
                break
        del queue[:done]
