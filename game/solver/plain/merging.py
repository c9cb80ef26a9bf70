"""Short orders for many chests, by merging those that local search finds (Cook and Seymour).

Good orders share most of their edges, so a few of them together make a narrow graph however wide
the maze is. Tallies find the best walk on that graph, which takes the best of each in every region.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random

from game.solver.jobs import Job
from game.solver.plain.corridors import Graph
from game.solver.plain.distances import Table
from game.solver.plain.parts import cut_up, eliminate
from game.solver.plain.polish import improvements
from game.solver.plain.tallies import Tallies

BREADTHS = (3, 2, 1, 1, 1, 1)
POLISHES_A_STOP = 5  # in each run of local search
ORDERS_KEPT = 6
WIDEST_MERGE = 5


def merged_improvements(table: Table, order: list[int]) -> Iterator[list[int] | None]:
    """An endless stream, one item for each small piece of work: a good order, or None.

    The first run of local search begins from the order given, and later ones from random orders.
    """
    random = Random(0)
    latest: deque[list[int]] = deque(maxlen=ORDERS_KEPT)
    best = order
    while True:
        for shorter in islice(improvements(table, order, BREADTHS), POLISHES_A_STOP * len(table)):
            order = shorter or order
            yield shorter
        latest.appendleft(order)
        best = yield from merge(table, [best, *latest])
        yield best
        order = sorted(order, key=lambda _: random.random())


def merge(table: Table, orders: list[list[int]]) -> Job[list[int]]:
    """An order as short as any on the edges of the first order, and of as many of the next as keep
    the graph narrow."""
    for count in range(len(orders), 1, -1):
        edges = [edge for order in orders[:count] for edge in pairwise([0, *order])]
        if merged := (yield from best_order_on(table, edges, WIDEST_MERGE)):
            return merged
    return orders[0]


def best_order_on(table: Table, edges: list[tuple[int, int]], widest: int) -> Job[list[int] | None]:
    """An order as short as any on some edges, which join every stop. None if they are too wide."""
    graph: Graph = {stop: {} for stop in range(len(table))}
    for a, b in edges:
        graph[a][b] = graph[b][a] = table[a][b]
    elimination = yield from eliminate(graph, widest)
    if elimination is None:
        return None
    bits = {chest: 1 << chest for chest in range(1, len(table))}
    parts = yield from cut_up(graph, elimination, bits)
    walk = yield from Tallies(parts).shortest_walk(0, sum(bits.values()))
    _john, *first_visits = dict.fromkeys(walk.vertices)
    return first_visits
