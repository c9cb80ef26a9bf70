"""A shortest walk, by dynamic programming over a tree decomposition. See docs/solver.md.

A walk is a choice of edges, each used once or twice, that is connected, touches every chest, and
has an odd number of ends only at John and at the finish. All that the rest of the graph can tell of
a part's share in it is a pattern: the partition of its border, which of those vertices have an odd
number of ends, and whether the finish is in it. A part's table holds the best choice for each
pattern.

A pattern is one number: a bit for each odd slot, the FINISH bit, and above those the number of its
partition. So is a choice: its steps, above two bits for the uses of each edge. Adding two choices
then unites them, and the smaller of two is the shorter.
"""

from collections import defaultdict
from typing import NamedTuple

from game.solver.jobs import Job
from game.solver.ordering.decomposition import Decomposition, Part
from game.solver.ordering.partitions import IMPOSSIBLE, Partitions

WIDEST = 8  # a table grows about sixfold with each vertex on its border
FINISH = 1 << (WIDEST + 1)  # above the slots
MARKS = 2 * FINISH - 1  # the bits of a pattern that are not its partition
BITS_AN_EDGE = 2
MOST_BYTES = 200_000_000
BYTES_A_PATTERN = 130  # in a table, besides the bits of its choice
WORTH_PRUNING = 50  # patterns
WORK_A_SLICE = 1500  # pairs of patterns tried
WORK_A_PATTERN, WORK_A_PART = 4, 30

PatternTable = dict[int, int]  # the best choice for each pattern


class TooLarge(Exception):
    """The tables would pass the cap on memory."""


class Walk(NamedTuple):
    steps: int
    vertices: list[int]


class DynamicProgramme:
    """Each part's table is kept until a chest in it is taken or put back. A step therefore costs
    only the few parts that lie between John's last vertex and his next."""

    def __init__(self, parts: Decomposition, most_bytes: int = MOST_BYTES) -> None:
        self._parts = parts
        self._partitions = Partitions(spacing=MARKS + 1)
        self._edge_bits = BITS_AN_EDGE * len(parts.edges)
        # Each part's table, after the chests that it was made for.
        self._kept: dict[Part, tuple[int, PatternTable]] = {}
        self._room = most_bytes // (BYTES_A_PATTERN + self._edge_bits // 8)  # in patterns
        self._work = 0  # since the last pause

    def shortest_walk(self, start: int, chests: int) -> Job[Walk]:
        """From a vertex, through some other vertices' chests. Raises TooLarge."""
        table = yield from self._table(self._parts.rest(start), chests)
        slot = self._parts.slots[start]
        choice = table[self._partitions.number(slot) | slot | FINISH]
        return Walk(choice >> self._edge_bits, self._euler_path(start, choice))

    def _table(self, whole: Part, chests: int) -> Job[PatternTable]:
        def is_known(part: Part) -> bool:
            return part in self._kept and self._kept[part][0] == part.chests & chests

        stack = [whole]  # parts nest too deeply for recursion
        while stack:
            part = stack[-1]
            if is_known(part):
                stack.pop()
            elif unknown := [half for half in part.halves if not is_known(half)]:
                stack += unknown
            elif part.halves:
                first, second = sorted((self._kept[half][1] for half in part.halves), key=len)
                table = yield from self._join(first, second, part.sealed)
                if len(table) > WORTH_PRUNING:
                    table = yield from self._prune(table, part.border)
                self._keep(part, chests, table)
            else:
                self._keep(part, chests, self._single(part, chests))
        return self._kept[whole][1]

    def _keep(self, part: Part, chests: int, table: PatternTable) -> None:
        _, replaced = self._kept.get(part, (0, {}))
        self._kept[part] = part.chests & chests, table
        self._room -= len(table) - len(replaced)
        self._work += WORK_A_PART

    def _single(self, part: Part, chests: int) -> PatternTable:
        """The table of one edge or one vertex."""
        unused, used = self._partitions.number(), self._partitions.number(part.border)
        if part.edge is not None:
            _, _, steps = self._parts.edges[part.edge]
            once = (steps << self._edge_bits) + (1 << (BITS_AN_EDGE * part.edge))
            return {unused: 0, used | part.border: once, used: 2 * once}
        if part.chests & chests:  # it must be touched; the finish counts as one more end
            return {used: 0, used | part.border | FINISH: 0}
        return {unused: 0}

    def _join(self, first: PatternTable, second: PatternTable, sealed: int) -> Job[PatternTable]:
        """The table of two parts together. A sealed vertex gets no more ends, so it must be odd in
        both halves or in neither. The finish is in one at most."""
        partners = defaultdict(list)  # for each way that those bits can be in the first
        for pattern, choice in second.items():
            partner = pattern & ~MARKS, pattern & MARKS, choice
            partners[pattern & sealed].append(partner)
            if not pattern & FINISH:
                partners[(pattern & sealed) | FINISH].append(partner)
            if self._is_time_to_pause(WORK_A_PATTERN):
                yield
        table: PatternTable = {}
        for pattern, choice in first.items():
            partition, marks = pattern & ~MARKS, pattern & MARKS
            others = partners[pattern & (sealed | FINISH)]
            for start in range(0, len(others), WORK_A_SLICE):
                joins = self._partitions.known_joins(partition, sealed)
                some = others[start : start + WORK_A_SLICE]
                for other_partition, other_marks, other_choice in some:
                    joined = joins.get(other_partition)
                    if joined is None:
                        joined = self._partitions.join(partition, other_partition, sealed)
                    if joined != IMPOSSIBLE:
                        key, both = joined | (marks ^ other_marks), choice + other_choice
                        if key not in table or both < table[key]:
                            table[key] = both
                if len(table) > self._room:
                    raise TooLarge
                if self._is_time_to_pause(len(some)):
                    yield
        return table

    def _prune(self, table: PatternTable, border: int) -> Job[PatternTable]:
        """Drops each dominated pattern: one for which a pattern that connects more costs no more
        steps. Whatever completes the first completes the second too."""
        kept = {}
        all_edges = (1 << self._edge_bits) - 1
        for pattern, choice in table.items():
            marks, as_long = pattern & MARKS, choice | all_edges
            for coarser in self._partitions.coarser(pattern & ~MARKS, border):
                rival = table.get(coarser | marks)
                if rival is not None and rival <= as_long:
                    break
            else:
                kept[pattern] = choice
            if self._is_time_to_pause(WORK_A_PATTERN):
                yield
        return kept

    def _is_time_to_pause(self, work: int) -> bool:
        """Counts some work, and returns whether it is time for a pause."""
        self._work += work
        if self._work < WORK_A_SLICE:
            return False
        self._work = 0
        return True

    def _euler_path(self, start: int, choice: int) -> list[int]:
        """The walk that uses a choice's edges, by Hierholzer's method: go on until stuck, then
        back up, and take any edge that was passed by."""
        ends = defaultdict(list)
        for a, b, _ in self._parts.edges:
            for _ in range(choice % (1 << BITS_AN_EDGE)):
                ends[a].append(b)
                ends[b].append(a)
            choice >>= BITS_AN_EDGE
        path, backward = [start], []
        while path:
            here = path[-1]
            if ends[here]:
                there = ends[here].pop()
                ends[there].remove(here)
                path.append(there)
            else:
                backward.append(path.pop())
        return backward[::-1]
