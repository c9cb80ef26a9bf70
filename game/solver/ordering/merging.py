"""Short orders for many chests, by tour merging (Cook and Seymour).

Good orders share most of their edges, so a few of them together make a narrow graph however wide
the maze is. The dynamic programme finds the best walk on that graph, which takes the best of each
in every region.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random

from game.solver.jobs import Job
from game.solver.ordering.decomposition import decompose, eliminate
from game.solver.ordering.dynamic_programme import DynamicProgramme, Walk
from game.solver.ordering.local_search import improvements
from game.solver.ordering.tables import Graph, Table

BREADTHS = (3, 2, 1, 1, 1, 1)
LOCAL_TICKS_A_STOP = 5  # in each run of local search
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
        local_search = improvements(table, order, BREADTHS)
        for shorter in islice(local_search, LOCAL_TICKS_A_STOP * len(table)):
            order = shorter or order
            yield shorter
        latest.appendleft(order)
        best = yield from merge(table, [best, *latest])
        yield best
        order = sorted(order, key=lambda _: random.random())


def merge(table: Table, orders: list[list[int]]) -> Job[list[int]]:
    """An order at least as short as any that uses only the edges of these orders. The last orders
    are left out, as far as is needed to keep the graph narrow."""
    for count in range(len(orders), 1, -1):
        edges = [edge for order in orders[:count] for edge in pairwise([0, *order])]
        if walk := (yield from shortest_walk_on(table, edges, WIDEST_MERGE)):
            return first_visits(walk)
    return orders[0]


def shortest_walk_on(table: Table, edges: list[tuple[int, int]], widest: int) -> Job[Walk | None]:
    """The shortest walk through every stop on these edges, which must connect them all, if each
    could be walked back in as many steps. None if their graph is wider than `widest`."""
    graph: Graph = {stop: {} for stop in range(len(table))}
    for a, b in edges:
        graph[a][b] = graph[b][a] = table[a][b]
    elimination = yield from eliminate(graph, widest)
    if elimination is None:
        return None
    bits = {chest: 1 << chest for chest in range(1, len(table))}
    parts = yield from decompose(graph, elimination, bits)
    return (yield from DynamicProgramme(parts).shortest_walk(0, sum(bits.values())))


def first_visits(walk: Walk) -> list[int]:
    """The order in which a walk from John reaches the chests."""
    _john, *order = dict.fromkeys(walk.vertices)
    return order
