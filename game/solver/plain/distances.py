"""The table of distances between a few stops, by whichever of two methods suits the maze."""

from heapq import heappop, heappush

from game.solver.jobs import Job
from game.solver.ordering.tables import Table
from game.solver.plain.corridors import corridor_graph
from game.solver.plain.grid import Grid, as_colours

CELLS_A_LOOP = 80  # with loops rarer than this, paths are long and a flood crawls
LAYERS_A_BATCH = 8  # an even number
LAYERS_A_SLICE = 16 * LAYERS_A_BATCH


def distance_table(grid: Grid, stops: list[int]) -> Job[Table | None]:
    """The distances between stops (indexes into the grid), or None if any is cut off."""
    if grid.loops * CELLS_A_LOOP < grid.open_count:
        return by_corridors(grid, stops)
    return by_flood(grid, stops)


def by_flood(grid: Grid, stops: list[int]) -> Job[Table | None]:
    """A flood from each stop to those after it."""
    table = [[0] * len(stops) for _ in stops]
    numbers = {stop: number for number, stop in enumerate(stops)}
    for a, origin in enumerate(stops[:-1]):
        found = yield from _flood(grid, origin, stops[a + 1 :])
        if found is None:
            return None
        for stop, steps in found.items():
            b = numbers[stop]
            table[a][b] = table[b][a] = steps
        yield
    return table


def _flood(grid: Grid, origin: int, stops: list[int]) -> Job[dict[int, int] | None]:
    """The steps to each stop, or None if any is cut off, by breadth-first search on whole layers
    at once, with a bit for each cell.

    A step always changes chessboard colour, so a layer needs only half the grid's bits; and the
    four steps factor into two diagonal ones, so spreading takes two shifts. Nothing marks cells as
    seen: a layer holds every cell that a walk of exactly that length can reach. It therefore holds
    the layer from two steps before. So the last two layers of a batch show whether it has met a
    stop, and once a layer holds no more than that one did, the flood is over.
    """
    even, odd = grid.colours
    half_row = grid.stride // 2
    # To each colour: the two shifts, and its open cells.
    spreads = (half_row + 1, half_row, even), (half_row, half_row + 1, odd)
    own, other = origin % 2, 1 - origin % 2
    batch = [spreads[other], spreads[own]] * (LAYERS_A_BATCH // 2)
    sought = as_colours(stops)
    found = {}
    layer = 1 << (origin // 2)
    done = 0
    while any(sought):
        layers = []
        for left_shift, right_shift, open_cells in batch:
            layer |= layer << left_shift
            layer = (layer | (layer >> right_shift)) & open_cells
            layers.append(layer)
        if layers[-1] & sought[own] or layers[-2] & sought[other]:
            for steps, each in enumerate(layers, done + 1):
                colour = (origin + steps) % 2
                while met := each & sought[colour]:
                    bit = met.bit_length() - 1
                    found[2 * bit + colour] = steps
                    sought[colour] ^= 1 << bit
        elif layers[-1] == layers[-3]:
            return None
        done += LAYERS_A_BATCH
        if done % LAYERS_A_SLICE == 0:
            yield
    return found


def by_corridors(grid: Grid, stops: list[int]) -> Job[Table | None]:
    """Dijkstra's search on the junctions that matter, so that each corridor is walked once."""
    graph = yield from corridor_graph(grid, stops, tunnels={})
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
