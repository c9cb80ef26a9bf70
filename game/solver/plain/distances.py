"""The table of distances between a few stops, by whichever of two methods suits the maze."""

from heapq import heappop, heappush
from itertools import pairwise

from game.solver.jobs import Job
from game.solver.plain.grid import Grid

Table = list[list[int]]  # table[a][b] is the fewest steps between stops a and b
Graph = dict[int, dict[int, int]]  # graph[a][b] is the length of a corridor between cells a and b

CELLS_A_LOOP = 80  # with loops rarer than this, paths are long and a flood crawls
LAYERS_A_SLICE = 128
JUNCTIONS_A_SLICE = 128
REMOVALS_A_SLICE = 256

# A cell's flags: the sides on which it has an open neighbour, and whether it is a stop.
RIGHT, LEFT, DOWN, UP, STOP = 1, 2, 4, 8, 16
EVERY_SET_OF_FLAGS = range(2 * STOP)
EMPTY_DEAD_ENDS = frozenset({RIGHT, LEFT, DOWN, UP})
BITS_A_CELL = 8


def length(table: Table, stops: list[int]) -> int:
    """The steps from the first of these stops through the others in turn."""
    return sum(table[a][b] for a, b in pairwise(stops))


def distance_table(grid: Grid, stops: list[int]) -> Job[Table | None]:
    """The distances between stops (indexes into the grid), or None if any is cut off."""
    even, odd = grid.colours
    half_row = grid.stride // 2
    cells = even.bit_count() + odd.bit_count()
    neighbours = odd, odd << 1, odd >> half_row, odd << (half_row + 1)  # right, left, down, up
    edges = sum((even & side).bit_count() for side in neighbours)
    loops = edges - cells + 1  # if the maze is connected; a wrong guess costs only time
    if loops * CELLS_A_LOOP < cells:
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
    graph = yield from _junctions(grid, stops)
    if any(stop not in graph for stop in stops):
        return None
    yield from _simplify(graph, set(stops))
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


def _flags(grid: Grid, stops: list[int]) -> bytearray:
    """The flags of every cell. Read as one number, the grid shifts each cell's neighbour into its
    place, all at once; a byte is 0 or 1, so multiplying it by a flag carries into no other."""
    cells = int.from_bytes(grid.open, "little")
    bits_a_row = BITS_A_CELL * grid.stride
    packed = (
        (cells >> BITS_A_CELL) * RIGHT
        | (cells << BITS_A_CELL) * LEFT
        | (cells >> bits_a_row) * DOWN
        | (cells << bits_a_row) * UP
    )
    flags = bytearray(packed.to_bytes(len(grid.open) + grid.stride, "little"))
    for stop in stops:
        flags[stop] |= STOP
    return flags


def _junctions(grid: Grid, stops: list[int]) -> Job[Graph]:
    """The stops and junctions that can be reached from the first stop, joined by corridors."""
    flags = _flags(grid, stops)
    sides = (RIGHT, 1), (LEFT, -1), (DOWN, grid.stride), (UP, -grid.stride)
    exits = [[step for side, step in sides if each & side] for each in EVERY_SET_OF_FLAGS]
    # Entering a corridor cell by `step`, one exit is -step, so the other is step + their sum.
    bends = [
        sum(steps) if len(steps) == 2 and not each & STOP else None
        for each, steps in enumerate(exits)
    ]
    first = stops[0]
    graph: Graph = {first: {}}
    unwalked = {first: exits[flags[first]].copy()}
    queue = [first]
    for count, start in enumerate(queue, 1):
        for step in unwalked[start]:
            here, corridor = start + step, 1
            while (bend := bends[flags[here]]) is not None:
                step += bend
                here += step
                corridor += 1
            if here == start or flags[here] in EMPTY_DEAD_ENDS:
                continue
            if here not in graph:
                graph[here] = {}
                unwalked[here] = exits[flags[here]].copy()
                queue.append(here)
            unwalked[here].remove(-step)
            if here not in graph[start] or corridor < graph[start][here]:
                graph[start][here] = graph[here][start] = corridor
        if count % JUNCTIONS_A_SLICE == 0:
            yield
    return graph


def _simplify(graph: Graph, stops: set[int]) -> Job[None]:
    """Removes each junction, stops aside, that is left with no choice of ways."""
    unchecked = list(graph)
    while unchecked:
        here = unchecked.pop()
        if here in stops or here not in graph or len(graph[here]) > 2:
            continue
        ends = graph.pop(here)
        for end in ends:
            del graph[end][here]
        if len(ends) == 2:
            (a, to_a), (b, to_b) = ends.items()
            if b not in graph[a]:
                graph[a][b] = graph[b][a] = to_a + to_b
                continue  # each end has as many ways as before
            graph[a][b] = graph[b][a] = min(graph[a][b], to_a + to_b)
        unchecked += ends
        if len(graph) % REMOVALS_A_SLICE == 0:
            yield
