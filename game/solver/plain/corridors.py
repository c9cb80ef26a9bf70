"""A maze as a weighted graph: stops and junctions are its vertices, and corridors its edges."""

from functools import cache
from heapq import heapify, heappop, heappush

from game.solver.jobs import Job
from game.solver.ordering.tables import Graph
from game.solver.plain.grid import EVEN, ODD, Grid, as_colours, count_cells

JUNCTIONS_A_SLICE = 128
REMOVALS_A_SLICE = 256
TRIMS_A_SLICE = 8
CELLS_A_TIP = 256  # with the tips of dead ends rarer than this, to walk is quicker than to trim

# A cell's flags: the sides on which it has an open neighbour, and whether it is a stop.
RIGHT, LEFT, DOWN, UP, STOP = 1, 2, 4, 8, 16
LEAP = 32  # in place of the flags, all along a piece of straight corridor that is crossed in one go
CELLS_A_LEAP = 16
EVERY_SET_OF_FLAGS = range(LEAP + 1)
EMPTY_DEAD_ENDS = frozenset({RIGHT, LEFT, DOWN, UP})
BITS_A_CELL = 8


def corridor_graph(grid: Grid, stops: list[int], tunnels: Graph) -> Job[Graph | None]:
    """The stops and the junctions between them, or None if any stop is cut off. Distances are as
    in the maze, with the edges of its tunnels added."""
    kept = [*stops, *tunnels]
    open_cells = yield from _trimmed(grid, kept)
    graph = yield from _junctions(open_cells, grid.stride, kept, tunnels)
    if any(stop not in graph for stop in stops):
        return None
    yield from _simplify(graph, set(stops))
    return graph


def thinned(graph: Graph, stops: list[int]) -> Job[Graph]:
    """A graph without the edges that have a way round that is no longer. The edges of a way round
    are each shorter, so all can go at once and no distance changes."""
    thin: Graph = {}
    for vertex, ends in graph.items():
        needless = yield from _reached_as_soon(graph, vertex)
        thin[vertex] = {end: steps for end, steps in ends.items() if end not in needless}
        if len(thin) % JUNCTIONS_A_SLICE == 0:
            yield
    yield from _simplify(thin, set(stops))
    return thin


def _reached_as_soon(graph: Graph, start: int) -> Job[set[int]]:
    """The neighbours of a vertex to which some walk of several edges is no longer than their own
    edge, by Dijkstra's search."""
    ends = graph[start]
    longest = max(ends.values(), default=0)
    heap = [
        (steps + more, onward)
        for end, steps in ends.items()
        for onward, more in graph[end].items()
        if steps + more <= longest
    ]
    heapify(heap)
    settled, found = {start}, set()
    while heap:
        steps, here = heappop(heap)
        if here in settled:
            continue
        settled.add(here)
        if steps <= ends.get(here, 0):
            found.add(here)
        for onward, more in graph[here].items():
            if steps + more <= longest and onward not in settled:
                heappush(heap, (steps + more, onward))
        if len(settled) % JUNCTIONS_A_SLICE == 0:
            yield
    return found


def _trimmed(grid: Grid, stops: list[int]) -> Job[bytes]:
    """The grid's open cells, with its empty dead ends cut back for as long as there are many."""
    colours, kept = list(grid.colours), as_colours(stops)
    many = len(grid.open) / CELLS_A_TIP
    if _trim(grid, colours, kept, times=1) < many:
        return grid.open
    while _trim(grid, colours, kept, TRIMS_A_SLICE) >= many * TRIMS_A_SLICE:
        yield
    return grid.from_colours(colours)


def _trim(grid: Grid, colours: list[int], kept: list[int], times: int) -> int:
    """Takes the tip off every dead end at once, so many times for each colour, and gives the number
    of cells taken. A cell with only one way out is on no shortest path between others."""
    before = count_cells(colours)
    for colour, other in ((EVEN, ODD), (ODD, EVEN)) * times:
        right, left, below, above = grid.beside(colours[other], other)
        two_ways = (right & left) | (below & above) | ((right | left) & (below | above))
        colours[colour] &= two_ways | kept[colour]
    return before - count_cells(colours)


def _flags(open_cells: bytes, stride: int, stops: list[int]) -> bytearray:
    """The flags of every cell. Read as one number, the grid shifts each cell's neighbour into its
    place, all at once; a byte is 0 or 1, so multiplying it by a flag carries into no other."""
    cells = int.from_bytes(open_cells, "little")
    bits_a_row = BITS_A_CELL * stride
    packed = (
        (cells >> BITS_A_CELL) * RIGHT
        | (cells << BITS_A_CELL) * LEFT
        | (cells >> bits_a_row) * DOWN
        | (cells << bits_a_row) * UP
    )
    flags = bytearray(packed.to_bytes(len(open_cells) + stride, "little"))
    for stop in stops:
        flags[stop] |= STOP
    return flags.replace(bytes([RIGHT | LEFT]) * CELLS_A_LEAP, bytes([LEAP]) * CELLS_A_LEAP)


@cache
def _ways(stride: int) -> tuple[list[list[int]], list[int | None]]:
    """For each set of flags, the steps that leave such a cell; and for a corridor cell their sum,
    its bend. Entering a corridor cell by `step`, one exit is -step, so the other is step + their
    sum."""
    sides = (RIGHT, 1), (LEFT, -1), (DOWN, stride), (UP, -stride)
    exits = [[step for side, step in sides if each & side] for each in EVERY_SET_OF_FLAGS]
    bends = [
        sum(steps) if len(steps) == 2 and not each & STOP else None
        for each, steps in enumerate(exits)
    ]
    return exits, bends


def _junctions(open_cells: bytes, stride: int, stops: list[int], tunnels: Graph) -> Job[Graph]:
    """The stops and junctions that can be reached from the first stop, joined by corridors."""
    flags = _flags(open_cells, stride, stops)
    exits, bends = _ways(stride)
    first = stops[0]
    graph: Graph = {first: {}}
    unwalked = {first: exits[flags[first]].copy()}
    queue = [first]

    def join(start: int, end: int, steps: int) -> None:
        if end not in graph:
            graph[end] = {}
            unwalked[end] = exits[flags[end]].copy()
            queue.append(end)
        if end not in graph[start] or steps < graph[start][end]:
            graph[start][end] = graph[end][start] = steps

    for done, start in enumerate(queue, 1):
        for step in unwalked[start]:
            here, corridor = start + step, 1
            while True:
                while (bend := bends[flags[here]]) is not None:
                    step += bend
                    here += step
                    corridor += 1
                if flags[here] != LEAP:
                    break
                here += step * CELLS_A_LEAP
                corridor += CELLS_A_LEAP
            if here == start or flags[here] in EMPTY_DEAD_ENDS:
                continue
            join(start, here, corridor)
            unwalked[here].remove(-step)
        if start in tunnels:
            for end, steps in tunnels[start].items():
                join(start, end, steps)
        if done % JUNCTIONS_A_SLICE == 0:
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
