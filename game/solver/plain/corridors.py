"""A maze as a graph of the places where there is something to do or to choose."""

from game.solver.jobs import Job
from game.solver.plain.grid import Grid

Graph = dict[int, dict[int, int]]  # graph[a][b] is the length of a corridor between cells a and b

JUNCTIONS_A_SLICE = 128
REMOVALS_A_SLICE = 256

# A cell's flags: the sides on which it has an open neighbour, and whether it is a stop.
RIGHT, LEFT, DOWN, UP, STOP = 1, 2, 4, 8, 16
EVERY_SET_OF_FLAGS = range(2 * STOP)
EMPTY_DEAD_ENDS = frozenset({RIGHT, LEFT, DOWN, UP})
BITS_A_CELL = 8


def corridor_graph(grid: Grid, stops: list[int]) -> Job[Graph | None]:
    """The stops and the junctions between them, or None if any stop is cut off. Distances are as
    in the maze."""
    graph = yield from _junctions(grid, stops)
    if any(stop not in graph for stop in stops):
        return None
    yield from _simplify(graph, set(stops))
    return graph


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
