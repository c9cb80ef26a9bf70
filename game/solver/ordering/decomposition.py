"""A tree decomposition of a maze's graph: nested parts that each meet the rest at few vertices.

Vertices are eliminated one by one, each time joining the parts that hold that vertex. The most
neighbours that one has by then is the graph's width, and bounds every part's border.
"""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import combinations, count

from game.solver.jobs import Job
from game.solver.ordering.tables import Graph

VERTICES_A_SLICE = 64

Elimination = dict[int, set[int]]  # each vertex in turn, with its neighbours when its turn comes


@dataclass(eq=False, slots=True)
class Part:
    """One vertex, one edge, or two parts together.

    `border` is the vertices that it shares with the rest of the graph, and `sealed` those that its
    halves share only with each other. Both are bit masks of slots: see `Decomposition.slots`.
    """

    border: int
    vertex: int | None = None
    edge: int | None = None  # its index in `Decomposition.edges`
    halves: "tuple[Part, Part] | tuple[()]" = ()
    sealed: int = 0
    chests: int = 0  # a bit for each chest at one of its vertices


class Decomposition:
    """The parts of a connected graph. `rest` gives the part that is everything but one vertex.
    For two vertices near each other, those parts share most of their subparts."""

    def __init__(self, graph: Graph, order: Elimination, chest_bits: dict[int, int]) -> None:
        self.edges = [(a, b, steps) for a in graph for b, steps in graph[a].items() if a < b]
        self.slots = _slots(order)  # a bit for each vertex, which no other in a part with it has
        self.chest_bits = {vertex: chest_bits.get(vertex, 0) for vertex in order}
        self._own = {
            vertex: Part(slot, vertex=vertex, chests=self.chest_bits[vertex])
            for vertex, slot in self.slots.items()
        }
        self._beside: dict[Part, tuple[Part, Part]] = {}  # a half's other half, and their whole
        self._rests: dict[Part, Part] = {}
        self._holding = {vertex: [part] for vertex, part in self._own.items()}
        self._borders = {part: {vertex} for vertex, part in self._own.items()}
        for index, (a, b, _) in enumerate(self.edges):
            chests = self.chest_bits[a] | self.chest_bits[b]
            self._add(Part(self.slots[a] | self.slots[b], edge=index, chests=chests), {a, b})

    def join_at(self, vertex: int) -> None:
        """Joins the parts that hold a vertex, those with the fewest vertices first."""
        while len(self._holding[vertex]) > 1:
            pairs = combinations(self._holding[vertex], 2)
            first, second = min(pairs, key=lambda pair: self._join_cost(*pair))
            vertices = self._remove(first) | self._remove(second)
            border = {each for each in vertices if self._holding[each]}
            whole = _joined(first, second, sum(self.slots[each] for each in border))
            self._beside[first], self._beside[second] = (second, whole), (first, whole)
            self._add(whole, border)

    def rest(self, vertex: int) -> Part:
        """The whole graph but for a vertex's own part."""
        way_up = [self._own[vertex]]
        while way_up[-1] not in self._rests and way_up[-1] in self._beside:
            _, whole = self._beside[way_up[-1]]
            way_up.append(whole)
        for part in reversed(way_up[:-1]):
            other, whole = self._beside[part]
            outside = self._rests.get(whole)  # the whole graph has none
            self._rests[part] = _joined(outside, other, part.border) if outside else other
        return self._rests[way_up[0]]

    def _join_cost(self, first: Part, second: Part) -> tuple[int, int]:
        sizes = first.border.bit_count() + second.border.bit_count()
        return (first.border | second.border).bit_count(), sizes

    def _add(self, part: Part, border: set[int]) -> None:
        self._borders[part] = border
        for vertex in border:
            self._holding[vertex].append(part)

    def _remove(self, part: Part) -> set[int]:
        border = self._borders.pop(part)
        for vertex in border:
            self._holding[vertex].remove(part)
        return border


def decompose(graph: Graph, order: Elimination, chest_bits: dict[int, int]) -> Job[Decomposition]:
    parts = Decomposition(graph, order, chest_bits)
    for done, vertex in enumerate(order, 1):
        parts.join_at(vertex)
        if done % VERTICES_A_SLICE == 0:
            yield
    return parts


def eliminate(graph: Graph, widest: int) -> Job[Elimination | None]:
    """An order that keeps the width small, or None if it would pass the widest allowed. Next is
    always the vertex whose neighbours need the fewest new edges to be all joined (min-fill)."""
    near = {vertex: set(ends) for vertex, ends in graph.items()}

    def rank(vertex: int) -> tuple[bool, int, int, int]:
        ends = near[vertex]
        if len(ends) > widest:
            return True, 0, 0, vertex
        return False, sum(len(ends - near[end]) - 1 for end in ends), len(ends), vertex

    order: Elimination = {}
    ranks = {vertex: rank(vertex) for vertex in near}
    heap = list(ranks.values())
    heapify(heap)
    while near:
        too_wide, missing, _, vertex = first = heappop(heap)
        if ranks.get(vertex) != first:
            continue  # it has been ranked again since
        if too_wide:
            return None
        del ranks[vertex]
        order[vertex] = ends = near.pop(vertex)
        for end in ends:
            near[end] |= ends
            near[end] -= {end, vertex}
        affected = ends.union(*(near[end] for end in ends)) if missing else ends
        for other in affected:
            ranks[other] = rank(other)
            heappush(heap, ranks[other])
        if len(order) % VERTICES_A_SLICE == 0:
            yield
    return order


def width(order: Elimination) -> int:
    return max(map(len, order.values()))


def _joined(first: Part, second: Part, border: int) -> Part:
    sealed = (first.border | second.border) & ~border
    return Part(border, halves=(first, second), sealed=sealed, chests=first.chests | second.chests)


def _slots(order: Elimination) -> dict[int, int]:
    """A greedy colouring of the vertices, with bits as colours. Going backward, each vertex takes a
    bit that none of its neighbours has. They are all neighbours of each other, so they differ
    too."""
    slots: dict[int, int] = {}
    for vertex in reversed(order):
        taken = {slots[end] for end in order[vertex]}
        slots[vertex] = next(1 << bit for bit in count() if 1 << bit not in taken)
    return slots
