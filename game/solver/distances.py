"""The table of distances between a few stops, by whichever of two methods suits the maze."""

from heapq import heappop, heappush

from game.solver.fields import Grid
from game.solver.jobs import Job

Table = list[list[int]]  # table[a][b] is the fewest steps between stops a and b
Graph = dict[int, dict[int, int]]  # graph[a][b] is the length of a corridor between cells a and b

CELLS_A_LOOP = 80  # with loops rarer than this, paths are long and a flood crawls


def distance_table(grid: Grid, stops: list[int]) -> Job[Table | None]:
    """The distances between stops (indexes into the grid), or None if any is cut off."""
    digits = grid.open[::-1].translate(bytes.maketrans(b"\0\1", b"01"))
    last = len(digits) - 1
    even, odd = int(digits[last % 2 :: 2], 2), int(digits[1 - last % 2 :: 2], 2)
    half = grid.stride // 2
    # A connected maze has edges - cells + 1 loops. A wrong guess here costs only time.
    cells = even.bit_count() + odd.bit_count()
    edges = sum((even & near).bit_count() for near in (odd, odd << 1, odd >> half, odd << half + 1))
    if (edges - cells + 1) * CELLS_A_LOOP < cells:
        return by_corridors(grid, stops)
    return by_flood(even, odd, half, stops)


def by_flood(even: int, odd: int, half: int, stops: list[int]) -> Job[Table | None]:
    """Breadth-first search on whole layers at once, with a bit for each cell.

    `even` and `odd` are the open cells of each chessboard colour, cell i as bit i // 2. A step
    always changes colour, so a layer needs only half the grid's bits; and the four steps factor
    into two diagonal ones, so spreading takes two shifts. Nothing marks cells as seen: a layer
    holds every cell that a walk of exactly that length can reach, and only ever grows.
    """
    table = [[0] * len(stops) for _ in stops]
    spread = (half, half + 1, odd), (half + 1, half, even)
    for a, origin in enumerate(stops[:-1]):
        sought = [0, 0]
        for stop in stops[a + 1 :]:
            sought[stop % 2] |= 1 << stop // 2
        colour, layer, older, old, steps = origin % 2, 1 << origin // 2, -1, -1, 0
        while any(sought):
            up, down, open_cells = spread[colour]
            older, old = old, layer
            layer |= layer << up
            layer = (layer | layer >> down) & open_cells
            if layer == older or not layer:
                return None
            colour ^= 1
            steps += 1
            if found := layer & sought[colour]:
                sought[colour] ^= found
                while found:
                    bit = found.bit_length() - 1
                    b = stops.index(2 * bit + colour)
                    table[a][b] = table[b][a] = steps
                    found ^= 1 << bit
            if steps % 128 == 0:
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
                for there, length in graph[here].items():
                    if there not in settled:
                        heappush(heap, (steps + length, there))
        table.append([settled[stop] for stop in stops])
        yield
    return table


def _junctions(grid: Grid, stops: list[int]) -> Job[Graph]:
    """The stops and junctions that can be reached from the first stop, joined by corridors."""
    stride = grid.stride
    # Each byte of `exits` gets a bit for each open neighbour; bit 4 marks the stops.
    cells = int.from_bytes(grid.open, "little")
    packed = cells >> 8 | cells << 9 | cells >> 8 * stride - 2 | cells << 8 * stride + 3
    exits = bytearray(packed.to_bytes(len(grid.open) + stride, "little"))
    for stop in stops:
        exits[stop] |= 16
    offsets = 1, -1, stride, -stride
    ways = [[step for bit, step in enumerate(offsets) if mask >> bit & 1] for mask in range(16)]
    # Entering a corridor cell by `step`, one exit is -step, so the other is step + their sum.
    bends = [sum(steps) if len(steps) == 2 else None for steps in ways] + [None] * 16
    ways *= 2
    graph: Graph = {stops[0]: {}}
    unwalked = {stops[0]: ways[exits[stops[0]]][:]}
    queue = [stops[0]]
    for count, start in enumerate(queue):
        for step in unwalked[start]:
            here, length = start + step, 1
            while (bend := bends[exits[here]]) is not None:
                step += bend
                here += step
                length += 1
            if here == start or exits[here] in (1, 2, 4, 8):
                continue  # a loop back, or an empty dead end
            if here not in graph:
                graph[here], unwalked[here] = {}, ways[exits[here]][:]
                queue.append(here)
            unwalked[here].remove(-step)
            if length < graph[start].get(here, length + 1):
                graph[start][here] = graph[here][start] = length
        if count % 128 == 127:
            yield
    return graph


def _simplify(graph: Graph, stops: set[int]) -> Job[None]:
    """Removes each junction, stops aside, that is left with no choice of ways."""
    doubtful = list(graph)
    while doubtful:
        here = doubtful.pop()
        if here in stops or here not in graph or len(graph[here]) > 2:
            continue
        ends = graph.pop(here)
        for end in ends:
            del graph[end][here]
        if len(ends) == 2:
            (a, to_a), (b, to_b) = ends.items()
            if b not in graph[a]:
                graph[a][b] = graph[b][a] = to_a + to_b
                continue
            graph[a][b] = graph[b][a] = min(graph[a][b], to_a + to_b)
        doubtful += ends
        if len(graph) % 256 == 0:
            yield
