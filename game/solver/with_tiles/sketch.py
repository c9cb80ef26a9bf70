"""A rough table for a large level, long before the real one is measured. It proves nothing."""

from heapq import heappop, heappush

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.ordering.tables import Graph
from game.solver.steps import Flood, Steps
from game.solver.subsets import LONGER_THAN_ANY, Table

NEAREST = 10  # chests, at which the flood from each stop ends


def sketch(steps: Steps, cell: Cell, left: int, order: list[int]) -> Job[Table]:
    """The steps between stops, numbered as in `tables`, by way of chests that are near each other.
    The legs of an order are added, so that clusters far apart are joined."""
    chests, stops = steps.level.chests, [0, *order]
    graph: Graph = {}
    for at, stop in enumerate(stops):
        flood = Flood(steps, chests[stop - 1] if stop else cell, left, stop_at=0)
        near = yield from flood.nearest_chests(NEAREST)
        graph[stop] = {}
        for chest in near + [chests[other - 1] for other in stops[at + 1 : at + 2]]:
            if spots := (yield from flood.spots(chest)):
                graph[stop][steps.bits[chest].bit_length()] = len(spots)
        yield
    table: Table = [[]] * (len(chests) + 1)
    for stop in stops:
        table[stop] = _shortest_from(graph, stop, len(table))
        yield
    return table


def _shortest_from(graph: Graph, start: int, stops: int) -> list[int]:
    """Dijkstra's search."""
    row, heap = [LONGER_THAN_ANY] * stops, [(0, start)]
    row[start] = 0
    while heap:
        steps, stop = heappop(heap)
        if steps == row[stop]:
            for other, length in graph[stop].items():
                if steps + length < row[other]:
                    row[other] = steps + length
                    heappush(heap, (row[other], other))
    return row
