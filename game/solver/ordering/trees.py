"""The search's lower bounds: minimum spanning trees with Lagrange multipliers (Held and Karp).

An order is a path from John through every chest to "the end", an extra stop no distance from any
chest. Every such path is a spanning tree, so the lightest spanning tree is a lower bound. Adding a
chest's multiplier to each of its edges, and subtracting it twice from the total, leaves every
path's length as it was but changes which tree is lightest. Raising the multipliers where the tree
forks pushes the bound up.
"""

from operator import mul
from typing import NamedTuple

from game.solver.jobs import Job
from game.solver.ordering.tables import Table

# Multipliers are whole 256ths of a step, so bounds are exact and the same on every machine.
UNIT = 256
LEAF_MULTIPLIER = 1 << 26  # so large that John and the end get one edge each
BELOW_ANY_WEIGHT = -LEAF_MULTIPLIER
EDGES_A_SLICE = 2500

Edge = tuple[int, int, int]  # two stops, and the distance between them in UNITs


class Tree(NamedTuple):
    edges: list[Edge]  # from `lightest_tree` here, the required ones and then the lightest first
    weight: int  # with the multipliers added and subtracted
    excess: list[int]  # how many more edges each stop has than in a path

    @property
    def spans(self) -> bool:
        """Whether the edges join every stop."""
        return len(self.edges) == len(self.excess) - 1

    @property
    def is_path(self) -> bool:
        return not any(self.excess)


def ends(edge: Edge) -> tuple[int, int]:
    """An edge's stops, the same whichever way it leads."""
    a, b, _ = edge
    return (a, b) if a < b else (b, a)


def path_degrees(stops: int) -> list[int]:
    """How many edges each stop has in a path from the first to the last."""
    return [1] + [2] * (stops - 2) + [1]


def lightest_tree(required: list[Edge], free: list[Edge], multipliers: list[int]) -> Job[Tree]:
    """The minimum spanning tree that holds the required edges. The others are taken a slice at a
    time. One that the lightest tree of some edges leaves out is the heaviest on a loop, and so is
    left out of the lightest tree of all."""
    tree = _kruskal(required, free[:EDGES_A_SLICE], multipliers)
    for start in range(EDGES_A_SLICE, len(free), EDGES_A_SLICE):
        yield
        kept = tree.edges[len(required) :]
        tree = _kruskal(required, kept + free[start : start + EDGES_A_SLICE], multipliers)
    return tree


def _kruskal(required: list[Edge], free: list[Edge], multipliers: list[int]) -> Tree:
    """Kruskal's algorithm: each edge, lightest first, is kept if it joins two groups of stops."""
    lightest_first = sorted(
        free, key=lambda edge: edge[2] + multipliers[edge[0]] + multipliers[edge[1]]
    )
    groups = [[stop] for stop in range(len(multipliers))]
    excess = [-degree for degree in path_degrees(len(multipliers))]
    edges, weight = [], 0
    for edge in required + lightest_first:
        a, b, distance = edge
        if groups[a] is not groups[b]:
            large, small = groups[a], groups[b]
            if len(large) < len(small):
                large, small = small, large
            large += small
            for stop in small:
                groups[stop] = large
            edges.append(edge)
            weight += distance
            excess[a] += 1
            excess[b] += 1
            if len(large) == len(groups):
                break
    return Tree(edges, weight + sum(map(mul, multipliers, excess)), excess)


def useful_edges(
    required: list[Edge], free: list[Edge], multipliers: list[int], goal: int
) -> Job[list[Edge]]:
    """The free edges that some tree of at most the goal's weight can hold.

    The lightest tree that holds an edge swaps it for the heaviest free edge on the loop that it
    closes, and that is the edge which first joined its two ends' groups.
    """
    tree = yield from lightest_tree(required, free, multipliers)
    slack = goal - tree.weight
    limits = [[BELOW_ANY_WEIGHT] * len(multipliers) for _ in multipliers]
    groups = [[stop] for stop in range(len(multipliers))]
    for index, (a, b, distance) in enumerate(tree.edges):
        left, right = groups[a], groups[b]
        if index >= len(required):
            limit = distance + multipliers[a] + multipliers[b] + slack
            for x in left:
                for y in right:
                    limits[x][y] = limits[y][x] = limit
        left += right
        for stop in right:
            groups[stop] = left
    useful = []
    for start in range(0, len(free), EDGES_A_SLICE):
        if len(free) > EDGES_A_SLICE:
            yield
        for edge in free[start : start + EDGES_A_SLICE]:
            a, b, distance = edge
            if distance + multipliers[a] + multipliers[b] <= limits[a][b]:
                useful.append(edge)
    return useful


def chests_along(path: Tree) -> list[int]:
    """The order that a tree gives, if it is a path."""
    beside: list[list[int]] = [[] for _ in path.excess]
    for a, b, _ in path.edges:
        beside[a].append(b)
        beside[b].append(a)
    end = len(beside) - 1
    order = []
    behind, here = 0, beside[0][0]
    while here != end:
        order.append(here)
        beside[here].remove(behind)
        behind, here = here, beside[here][0]
    return order


def spanning_steps(table: Table) -> Job[int]:
    """The length of the shortest tree over all the stops (Prim), in a symmetric table. Every
    order is such a tree."""
    to_tree = dict(enumerate(table[0]))
    steps = 0
    while to_tree:
        nearest = min(to_tree, key=to_tree.__getitem__)
        steps += to_tree.pop(nearest)
        row = table[nearest]
        to_tree = {stop: min(distance, row[stop]) for stop, distance in to_tree.items()}
        yield
    return steps
