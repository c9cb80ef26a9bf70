"""The bounds of `trees` for a table that is not symmetric: minimum spanning arborescences.

An arborescence is a spanning tree whose edges all lead away from John, as those of an order do. An
`Edge` here is one way only, from its first stop to its second. The required edges hold every
direction that is left between two stops, and an order must use one of those.

Each stop but John is entered exactly once, so only the multiplier of the stop that an edge leaves
can change which arborescence is lightest.
"""

from heapq import heapify, heappop, heappush
from operator import mul
from typing import NamedTuple

from game.solver.jobs import Job
from game.solver.ordering.trees import LEAF_MULTIPLIER, Edge, Tree, ends, path_degrees

# Taken off each required edge, and added back once for each pair of stops. No order's length
# changes, so the bound is true whatever its size.
REWARD = LEAF_MULTIPLIER
EDGES_A_SLICE = 2500


class Nesting(NamedTuple):
    """Groups, each of one stop or a loop of groups. Every arborescence enters each at least once.
    A group's number is less than that of any which holds it."""

    entries: list[int]  # for each group, the index of the lightest edge into it
    prices: list[int]  # that edge's weight, less the prices of the smaller groups that it enters
    holders: dict[int, int]  # for each group that is part of a loop, that loop's group
    singles: list[int]  # for each stop, its own group


def lightest_tree(required: list[Edge], free: list[Edge], multipliers: list[int]) -> Job[Tree]:
    """The minimum spanning arborescence, which has no edges if some stop cannot be reached."""
    nesting = yield from _edmonds(required, free, multipliers)
    return _tree(nesting, required, free, multipliers)


def useful_edges(
    required: list[Edge], free: list[Edge], multipliers: list[int], goal: int
) -> Job[list[Edge]]:
    """The free edges, less some that no arborescence of at most the goal's weight can hold.

    The lightest weighs as much as the prices of all the groups. Any other pays each price too, and
    besides that whatever each of its edges weighs over the prices of the groups that it enters.
    """
    nesting = yield from _edmonds(required, free, multipliers)
    if nesting is None:
        return []
    _, prices, holders, singles = nesting
    slack = goal - _tree(nesting, required, free, multipliers).weight
    members: list[list[int]] = [[] for _ in prices]
    for stop in range(1, len(singles)):
        members[singles[stop]].append(stop)
    for group in sorted(holders):
        members[holders[group]] += members[group]
    # For each group, the most steps that an edge into it from each stop outside may have.
    outermost = [slack - multiplier for multiplier in multipliers]
    limits = [outermost] * len(prices)
    for group in reversed(range(len(prices))):
        price = prices[group]
        outer = limits[holders[group]] if group in holders else outermost
        limits[group] = row = [limit + price for limit in outer]
        for stop in members[group]:
            row[stop] = outermost[stop]
        if group % (EDGES_A_SLICE // len(singles) + 1) == 0:
            yield
    useful = []
    for start in range(0, len(free), EDGES_A_SLICE):
        some = free[start : start + EDGES_A_SLICE]
        useful += [edge for edge in some if edge[2] <= limits[singles[edge[1]]][edge[0]]]
        yield
    return useful


def chests_around(tree: Tree) -> list[int]:
    """The order in which a walk round an arborescence meets the chests, if it leaves the way to the
    end until last. The nearer the arborescence is to a path, the better that order is."""
    end = len(tree.excess) - 1
    behind = {b: a for a, b, _ in tree.edges}
    way_to_end = set()
    stop = end
    while stop != 0:
        way_to_end.add(stop)
        stop = behind[stop]
    onward: list[list[int]] = [[] for _ in tree.excess]
    for b, a in behind.items():
        onward[a].insert(0 if b in way_to_end else len(onward[a]), b)
    order, stack = [], [0]
    while stack:
        order.append(stack.pop())
        stack += onward[order[-1]]
    return order[1:-1]


def _edmonds(required: list[Edge], free: list[Edge], multipliers: list[int]) -> Job[Nesting | None]:
    """Edmonds's algorithm, in Tarjan's form. None if some stop cannot be reached.

    From each stop it goes backward along the lightest edge into each group, until it meets a group
    that John reaches. Whenever it closes a loop, the groups on the loop become one.
    """
    edges, stops = required + free, len(multipliers)
    shift = len(edges).bit_length()
    mask = (1 << shift) - 1
    # These lists are by a group's leader, which is one of its stops.
    heaps: list[list[int]] = [[] for _ in multipliers]  # weights, above the indexes of their edges
    paid = [0] * stops  # how much of each weight in the heap has gone on prices
    members = [[stop] for stop in range(stops)]
    latest = [0] * stops  # the group's number
    met_from = [-1] + [0] * (stops - 1)  # the stop from which it was met, if it has been

    for index, (a, b, distance) in enumerate(required):
        heaps[b].append((distance + multipliers[a] - REWARD) << shift | index)
    for first in range(len(required), len(edges), EDGES_A_SLICE):
        if first > len(required):
            yield
        for index, (a, b, distance) in enumerate(edges[first : first + EDGES_A_SLICE], first):
            heaps[b].append((distance + multipliers[a]) << shift | index)

    leaders = list(range(stops))
    entries, prices, holders, singles = nesting = Nesting([], [], {}, [0] * stops)
    work = 0
    for start in range(1, stops):
        here = leaders[start]
        trail: list[int] = []
        while met_from[here] in (0, start):
            if met_from[here]:
                loop = [trail.pop()]
                while loop[-1] != here:
                    loop.append(trail.pop())
                for part in loop:
                    holders[latest[part]] = len(entries)
                    if len(members[part]) > len(members[here]):
                        here = part
                loop.remove(here)
                for part in loop:
                    members[here] += members[part]
                    for stop in members[part]:
                        leaders[stop] = here
                heap = heaps[here]
                for part in loop:
                    change = (paid[here] - paid[part]) << shift
                    for key in heaps[part]:
                        if leaders[edges[key & mask][0]] != here:
                            heappush(heap, key + change)
                    work += len(heaps[part])
                    if work > EDGES_A_SLICE:
                        work = 0
                        yield
            else:
                met_from[here], singles[here] = start, len(entries)
                heap = heaps[here]
                heapify(heap)
            behind = here
            while behind == here:
                if not heap:
                    return None
                key = heappop(heap)
                behind = leaders[edges[key & mask][0]]
                work += 1
                if work > EDGES_A_SLICE:
                    work = 0
                    yield
            latest[here] = len(entries)
            entries.append(key & mask)
            prices.append((key >> shift) - paid[here])
            paid[here] = key >> shift
            trail.append(here)
            here = behind
    return nesting


def _tree(
    nesting: Nesting | None, required: list[Edge], free: list[Edge], multipliers: list[int]
) -> Tree:
    """The arborescence that takes each group's entry, unless a larger group's entry serves it."""
    excess = [-degree for degree in path_degrees(len(multipliers))]
    if nesting is None:
        return Tree([], 0, excess)
    entries, _, holders, singles = nesting
    edges, chosen = required + free, []
    weight = REWARD * len(set(map(ends, required)))
    is_entered = [False] * len(entries)
    for group in reversed(range(len(entries))):
        if not is_entered[group]:
            entry = entries[group]
            a, b, distance = edge = edges[entry]
            chosen.append(edge)
            weight += distance - REWARD if entry < len(required) else distance
            excess[a] += 1
            excess[b] += 1
            inner = singles[b]
            while inner != group:
                is_entered[inner] = True
                inner = holders[inner]
    return Tree(chosen, weight + sum(map(mul, multipliers, excess)), excess)
