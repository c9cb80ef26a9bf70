"""The table of distances between a few stops, by whichever of two methods suits the maze."""

from heapq import heappop, heappush
from itertools import pairwise

from game.solver.jobs import Job
from game.solver.plain.corridors import corridor_graph
from game.solver.plain.grid import Grid

Table = list[list[int]]  # table[a][b] is the fewest steps between stops a and b

CELLS_A_LOOP = 80  # with loops rarer than this, paths are long and a flood crawls
LAYERS_A_SLICE = 128


def length(table: Table, stops: list[int]) -> int:
    """The steps from the first of these stops through the others in turn."""
    return sum(table[a][b] for a, b in pairwise(stops))


def distance_table(grid: Grid, stops: list[int]) -> Job[Table | None]:
    """The distances between stops (indexes into the grid), or None if any is cut off."""
    if grid.loops * CELLS_A_LOOP < grid.open_count:
        return by_corridors(grid, stops)
    return by_flood(grid, stops)


def by_flood(grid: Grid, stops: list[int]) -> Job[Table | None]:
    """Breadth-first search on whole layers at once, with a bit for each cell.

    A step always changes chessboard colour, so a layer needs only half the grid's bits; and the
    four steps factor into two diagonal ones, so spreading takes two shifts. Nothing marks cells as
    seen: a layer holds every cell that a walk of exactly that length can reach. It therefore holds
    the layer from two steps before, and once it holds no more than that, the flood is over.
    """
    even, odd = grid.colours
    half_row = grid.stride // 2
    # From each colour: the two shifts, and the open cells of the other colour.
    spreads = (half_row, half_row + 1, odd), (half_row + 1, half_row, even)
    table = [[0] * len(stops) for _ in stops]
    for a, origin in enumerate(stops[:-1]):
        sought = [0, 0]  # the later stops of each colour, as bits
        for stop in stops[a + 1 :]:
            sought[stop % 2] |= 1 << (stop // 2)
        colour = origin % 2
        layer = 1 << (origin // 2)
        one_before = steps = 0
        while any(sought):
            left_shift, right_shift, open_cells = spreads[colour]
            two_before, one_before = one_before, layer
            layer |= layer << left_shift
            layer = (layer | (layer >> right_shift)) & open_cells
            if layer == two_before:
                return None
            colour = 1 - colour
            steps += 1
            found = layer & sought[colour]
            while found:
                bit = found.bit_length() - 1
                b = stops.index(2 * bit + colour)
                table[a][b] = table[b][a] = steps
                found ^= 1 << bit
                sought[colour] ^= 1 << bit
            if steps % LAYERS_A_SLICE == 0:
                yield
        yield
    return table


def by_corridors(grid: Grid, stops: list[int]) -> Job[Table | None]:
    """Dijkstra's search on the junctions that matter, so that each corridor is walked once."""
    graph = yield from corridor_graph(grid, stops)
    if graph is None:
        return None
    table = []
    for origin in stops:
        settled: dict[int, int] = {}
        heap = [(0, origin)]
        while heap:
            steps, here = heappop(heap)
            if here not in settled:
                settled[here] = steps
                for there, corridor in graph[here].items():
                    if there not in settled:
                        heappush(heap, (steps + corridor, there))
        table.append([settled[stop] for stop in stops])
        yield
    return table
