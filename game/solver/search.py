"""The best order for many chests: branch and bound on Held-Karp bounds. See docs/solver.md.

An order is a path from John through every chest to "the end", an extra stop no distance from any
chest. Every such path is a spanning tree, so the lightest spanning tree is a lower bound. Charging
a toll for each edge at a chest, and refunding two tolls, leaves every path's length as it was but
changes which tree is lightest; raising the tolls where the tree forks pushes the bound up.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import chain, zip_longest
from math import isqrt

from game.solver.distances import Table
from game.solver.jobs import Job
from game.solver.polish import improvements, length

UNIT = 256  # tolls are whole 256ths of a step, so bounds are exact and the same on every machine
LEAF_TOLL = 1 << 26  # so dear that John and the end get one edge each
MANY_EDGES = 4000  # past this, one tree is a slice of work on its own
TRIALS = 4  # splits tried on a branch before the best is kept

# The ascent's settings, tuned on generated 50-chest mazes. They affect speed, never the answer.
PACE, DECAY, MIN_PACE, MOMENTUM = 1.5, 0.6, 0.01, 0.4

Edge = tuple[int, int, int]  # two stops, and the distance between them in UNITs


@dataclass(order=True)
class Branch:
    """The orders that use every `required` edge, and otherwise only `free` ones."""

    bound: int
    weight: int = 0  # the bound before rounding, which breaks ties
    parity: int = field(default=0, compare=False)  # of the length of every order here
    required: list[Edge] = field(default_factory=list, compare=False)
    free: list[Edge] = field(default_factory=list, compare=False)
    tolls: list[int] = field(default_factory=list, compare=False)
    doubts: dict[Edge, int] = field(default_factory=dict, compare=False)  # see _tighten


class Search:
    """The best order so far, its steps, and a bound that no order can beat.

    All three hold at every pause of `run`, which ends when the bound meets the steps.
    """

    def __init__(self, table: Table, order: list[int], bound: int = 0) -> None:
        self.table = table
        self.order = order
        self.steps = length(table, [0, *self.order])
        self.bound = bound
        self._end = len(table)
        self._degrees = [1, *[2] * (self._end - 1), 1]
        self._gains: dict[Edge, int] = {}  # how well splitting on an edge last raised the bounds
        self._ideas = improvements(table, self.order)

    def run(self) -> Job[None]:
        for _ in range(2 * self._end):
            if self.bound >= self.steps:
                return
            self._polish()
            yield
        heap = yield from self._roots()
        for _ in zip_longest(*(self._tighten(root, 30 * self._end, patience=22) for root in heap)):
            self._raise_bound(min(root.bound for root in heap))
            yield
        heap.sort()
        while heap and self._raise_bound(heap[0].bound) < self.steps:
            for branch in (yield from self._best_split(heappop(heap))):
                heappush(heap, branch)
        self.bound = self.steps

    def _raise_bound(self, bound: int) -> int:
        self.bound = min(max(self.bound, bound), self.steps)
        return self.bound

    def _polish(self) -> None:
        if order := next(self._ideas):
            self._offer(order)

    def _offer(self, order: list[int]) -> None:
        if (steps := length(self.table, [0, *order])) < self.steps:
            self.order, self.steps = order, steps

    def _roots(self) -> Job[list[Branch]]:
        """A branch for each colour of the last chest. On a chessboard every step changes colour,
        so within one the length's parity is known, and a bound can be rounded up to it."""
        table, end = self.table, self._end
        edges: list[Edge] = []
        for a in range(end):
            edges += [(a, b, table[a][b] * UNIT) for b in range(a + 1, end)]
            if a % 16 == 15:
                yield
        roots = []
        for parity in (0, 1):
            if last := [
                (chest, end, 0) for chest in range(1, end) if table[0][chest] % 2 == parity
            ]:
                tolls = [LEAF_TOLL, *[0] * (end - 1), LEAF_TOLL]
                roots.append(Branch(self.bound, 0, parity, [], edges + last, tolls))
        return roots

    def _tighten(self, branch: Branch, rounds: int, patience: int) -> Job[None]:
        """Raises a branch's bound by adjusting its tolls (subgradient ascent with momentum).

        An edge that keeps entering and leaving the last trees is in doubt, and worth a split.
        """
        tolls, drift, trees = branch.tolls, [0.0] * len(branch.tolls), []
        branch.weight, pace, stalled = -LEAF_TOLL, PACE, 0
        for count in range(rounds):
            if branch.bound >= self.steps or pace < MIN_PACE:
                break
            tree, weight, excess = yield from self._lightest_tree(branch, tolls)
            if len(tree) < self._end or not any(excess):
                if len(tree) == self._end:  # a path, so no order in this branch is shorter
                    self._offer(self._walk(tree))
                branch.bound = self.steps  # or else the edges left do not connect the stops
                break
            trees.append(tree)
            if weight > branch.weight:
                branch.weight, branch.tolls, stalled = weight, tolls, 0
                steps = -(-weight // UNIT)
                branch.bound = max(branch.bound, steps + (steps - branch.parity) % 2)
            elif (stalled := stalled + 1) == patience:
                pace, stalled = pace * DECAY, 0
            if count % 16 == 15:
                yield from self._prune(branch)
            if count % 8 == 0 or len(branch.free) > MANY_EDGES:
                yield
                self._polish()
                yield
            drift = [e + MOMENTUM * d for e, d in zip(excess, drift, strict=True)]
            stride = pace * (self.steps * UNIT - weight) / sum(e * e for e in excess)
            tolls = [toll + round(stride * d) for toll, d in zip(tolls, drift, strict=True)]
        if branch.bound < self.steps:
            yield from self._prune(branch)
            last = trees[-30:]
            uses = Counter(chain.from_iterable(last))
            branch.doubts = {edge: n * (len(last) - n) for edge, n in uses.items()}

    def _lightest_tree(
        self, branch: Branch, tolls: list[int]
    ) -> Job[tuple[list[Edge], int, list[int]]]:
        """Kruskal's tree, required edges first and then lightest first; its weight, net of
        refunds; and how many more edges each stop has in it than in a path."""
        free = sorted(branch.free, key=lambda edge: edge[2] + tolls[edge[0]] + tolls[edge[1]])
        yield
        groups = [[stop] for stop in range(self._end + 1)]
        tree, weight, excess = [], 0, [-degree for degree in self._degrees]
        for edge in branch.required + free:
            a, b, distance = edge
            if groups[a] is not groups[b]:
                large, small = groups[a], groups[b]
                if len(large) < len(small):
                    large, small = small, large
                large += small
                for stop in small:
                    groups[stop] = large
                tree.append(edge)
                weight += distance
                excess[a] += 1
                excess[b] += 1
        return tree, weight + sum(map(int.__mul__, tolls, excess)), excess

    def _prune(self, branch: Branch) -> Job[None]:
        """Drops each edge that no shorter order can use. The lightest tree that holds an edge
        swaps it for the heaviest free edge on the loop that it closes."""
        tolls = branch.tolls
        tree, weight, _ = yield from self._lightest_tree(branch, tolls)
        yield
        goal = self.steps - 1 - (self.steps - 1 - branch.parity) % 2
        slack = goal * UNIT - weight
        limit = [[-LEAF_TOLL] * len(tolls) for _ in tolls]
        groups = [[stop] for stop in range(len(tolls))]
        for index, (a, b, distance) in enumerate(tree):
            left, right = groups[a], groups[b]
            if index >= len(branch.required):
                heaviest = distance + tolls[a] + tolls[b] + slack
                for x in left:
                    for y in right:
                        limit[x][y] = limit[y][x] = heaviest
            left += right
            for stop in right:
                groups[stop] = left
        yield
        branch.free = [
            e for e in branch.free if e[2] + tolls[e[0]] + tolls[e[1]] <= limit[e[0]][e[1]]
        ]

    def _best_split(self, branch: Branch) -> Job[list[Branch]]:
        """The halves still open after the best of a few trial splits (strong branching)."""

        def promise(edge: Edge) -> int:
            doubt = branch.doubts.get(edge)
            # Until an edge has been tried: the last chest matters most, then long edges.
            guess = 200 * UNIT if edge[1] == self._end else edge[2] + UNIT
            return doubt * self._gains.get(edge, guess) if doubt else 0

        best, best_gain = [], -1
        for edge in sorted(branch.free, key=promise, reverse=True)[:TRIALS]:
            halves, gain = self._split(branch, edge), 1
            for half in halves:
                yield from self._tighten(half, rounds=18, patience=3)
                weight = half.weight if half.bound < self.steps else self.steps * UNIT
                gain *= max(8, weight - branch.weight)
            self._gains[edge] = isqrt(gain)
            halves = [half for half in halves if half.bound < self.steps]
            if len(halves) < 2:
                return halves
            if gain > best_gain:
                best, best_gain = halves, gain
        return best

    def _split(self, branch: Branch, edge: Edge) -> list[Branch]:
        """The branch without an edge, and the branch with it."""
        free = spare = [other for other in branch.free if other is not edge]
        required = [*branch.required, edge]
        for stop in edge[:2]:
            if sum(stop in other[:2] for other in required) == self._degrees[stop]:
                spare = [other for other in spare if other[0] != stop != other[1]]
        return [replace(branch, free=free), replace(branch, required=required, free=spare)]

    def _walk(self, path: list[Edge]) -> list[int]:
        """The chests along a tree that is a path."""
        beside: list[list[int]] = [[] for _ in self._degrees]
        for a, b, _ in path:
            beside[a].append(b)
            beside[b].append(a)
        stops = [0, beside[0][0]]
        while stops[-1] != self._end:
            stops.append(sum(beside[stops[-1]]) - stops[-2])
        return stops[1:-1]
