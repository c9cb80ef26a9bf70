"""The shapes that motifs speak of: dead ends and loops."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from game.maze import MOVES, Cell, Level
from game.maze.tiles import FLOWS, ICE, TUNNELS, WALL
from game.solver.jobs import Job

CARRIERS = frozenset((ICE, *FLOWS, *TUNNELS))
CELLS_A_SLICE = 500


def dead_end_depths(level: Level, john: Cell) -> Job[dict[Cell, int]]:
    """How many steps each cell of a dead end lies from its mouth, or from John if he is in it.

    Cells with one open side are filled in until none is left (dead-end filling). A tile that
    carries John is never filled, since it is not walked in and out a cell at a time.
    """
    floor: dict[Cell, str] = {}  # what is not yet filled
    for row, symbols in enumerate(level.rows):
        floor |= {(row, column): tile for column, tile in enumerate(symbols) if tile != WALL}
        yield
    way_out: dict[Cell, Cell] = {}
    pending = list(floor)
    for looked_at, cell in enumerate(pending):
        if cell in floor and cell != john and floor[cell] not in CARRIERS:
            row, column = cell
            ways = floor.keys() & [(row + down, column + right) for down, right in MOVES.values()]
            if len(ways) == 1:
                del floor[cell]
                (way_out[cell],) = ways
                pending += ways
        if looked_at % CELLS_A_SLICE == 0:
            yield
    depths: dict[Cell, int] = {}
    for cell, outer in reversed(way_out.items()):
        depths[cell] = depths.get(outer, 0) + 1
    return depths


def end_round_a_wall(level: Level, one: Sequence[Cell], other: Sequence[Cell]) -> bool:
    """Whether two walks with the same ends, and no tunnel, pass on opposite sides of a wall after
    the last cell that they share on the way. It is the even-odd rule, for a ray along each row."""
    indexes = {cell: index for index, cell in enumerate(other[:-1])}
    parting = max(index for index, cell in enumerate(one[:-1]) if cell in indexes)
    one, other = one[parting:], other[indexes[one[parting]] :]
    crossings: dict[int, set[int]] = defaultdict(set)
    for (row, column), (next_row, _) in (*pairwise(one), *pairwise(other)):
        if row != next_row:
            crossings[min(row, next_row)] ^= {column}
    for row, columns in crossings.items():
        edges = sorted(columns)
        spans = zip(edges[::2], edges[1::2], strict=True)
        if any(WALL in level.rows[row][left:right] for left, right in spans):
            return True
    return False
