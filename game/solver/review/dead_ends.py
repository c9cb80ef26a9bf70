"""How deep each chest lies in a dead end."""

from itertools import compress, count
from typing import NamedTuple

from game.maze import OPEN_MASK, Cell, Level, State
from game.maze.tiles import FLOWS, ICE, TUNNELS, WALL
from game.solver.jobs import Job

CARRIERS = frozenset((ICE, *FLOWS, *TUNNELS))
CELLS_A_SLICE = 2000


class DeadEnds(NamedTuple):
    depths: dict[Cell, int]  # of each chest that is left
    way_out: tuple[Cell, ...]  # the cells from one chest to the mouth of its dead end


def dead_ends(level: Level, state: State, chest: Cell) -> Job[DeadEnds]:
    """How many steps each chest that is left lies from the mouth of its dead end, or from John if
    he is in it (0 for a chest that is in none); and the way out from one chest.

    Cells with one open side are filled in until none is left (dead-end filling). A tile that
    carries John is never filled, since it is not walked in and out a cell at a time.
    """
    stride = level.width + 1  # one row of bytes, with a wall between rows, above and below
    border = WALL * stride
    floor = (border + WALL.join(level.rows) + WALL + border).encode().translate(OPEN_MASK)

    def index_of(cell: Cell) -> int:
        return (cell[0] + 1) * stride + cell[1]

    carriers = (cell for tile in level.tiles & CARRIERS for cell in level.find(tile))
    is_open, kept = bytearray(floor), set(map(index_of, (state.cell, *carriers)))
    way_out: dict[int, int] = {}
    for looked_at, index in enumerate(compress(count(), floor)):
        while is_open[index] and index not in kept:
            beside = is_open[index - 1] + is_open[index + 1]
            if beside + is_open[index - stride] + is_open[index + stride] != 1:
                break
            is_open[index] = 0
            for offset in -1, 1, -stride, stride:
                if is_open[index + offset]:
                    way_out[index] = index + offset
            index = way_out[index]
            if len(way_out) % CELLS_A_SLICE == 0:
                yield
        if looked_at % CELLS_A_SLICE == 0:
            yield
    depths: dict[int, int] = {}
    for index, outer in reversed(way_out.items()):
        depths[index] = depths.get(outer, 0) + 1
    cells, index = [], index_of(chest)
    while index in way_out:
        cells.append((index // stride - 1, index % stride))
        index = way_out[index]
    return DeadEnds({each: depths.get(index_of(each), 0) for each in state.chests}, tuple(cells))
