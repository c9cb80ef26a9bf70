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
from game.solver.ordering.partitions import IMPOSSIBLE, Dominance, Partitions

WIDEST = 8  # the work grows about threefold with each vertex on a border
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
        self._nothing: PatternTable = {self._partitions.number(): 0}  # of a vertex with no chest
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
                smaller, larger = sorted((self._kept[half][1] for half in part.halves), key=len)
                table = yield from self._join(smaller, larger, part.sealed)
                if len(table) > WORTH_PRUNING:
                    table = yield from self._prune(table)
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
        """The table of one edge or one vertex. A chest must be touched, so it counts as touched in
        every part that holds it, which leaves fewer patterns."""
        used = self._partitions.number(part.border)
        if part.edge is not None:
            a, b, steps = self._parts.edges[part.edge]
            slots, bits = self._parts.slots, self._parts.chest_bits
            unused = self._partitions.number(
                *sorted(slots[end] for end in (a, b) if bits[end] & chests)
            )
            once = (steps << self._edge_bits) + (1 << (BITS_AN_EDGE * part.edge))
            return {unused: 0, used | part.border: once, used: 2 * once}
        if part.chests & chests:  # the finish counts as one more end
            return {used: 0, used | part.border | FINISH: 0}
        return self._nothing

    def _join(self, smaller: PatternTable, larger: PatternTable, sealed: int) -> Job[PatternTable]:
        """The table of two parts together. A sealed vertex gets no more ends, so it must be odd in
        both halves or in neither. The finish is in one at most."""
        if smaller == self._nothing and not sealed:
            return larger
        pieces, with_piece = self._partitions.pieces, self._partitions.with_piece
        once_sealed = self._partitions.once_sealed[sealed]
        partners = defaultdict(list)  # for each way that those bits can be in the larger
        for pattern, choice in smaller.items():
            partner = pieces[pattern & ~MARKS], pattern & MARKS, choice
            partners[pattern & sealed].append(partner)
            if not pattern & FINISH:
                partners[(pattern & sealed) | FINISH].append(partner)
            if self._is_time_to_pause(WORK_A_PATTERN):
                yield
        table: PatternTable = {}
        for pattern, choice in larger.items():
            partition, marks = pattern & ~MARKS, pattern & MARKS
            others = partners[pattern & (sealed | FINISH)]
            for start in range(0, len(others), WORK_A_SLICE):
                some = others[start : start + WORK_A_SLICE]
                for other_pieces, other_marks, other_choice in some:
                    joined = partition
                    for piece in other_pieces:
                        joined = with_piece[joined][piece]
                    joined = once_sealed[joined]
                    if joined != IMPOSSIBLE:
                        key, both = joined | (marks ^ other_marks), choice + other_choice
                        if key not in table or both < table[key]:
                            table[key] = both
                if len(table) > self._room:
                    raise TooLarge
                if self._is_time_to_pause(WORK_A_PATTERN + len(some)):
                    yield
        return table

    def _prune(self, table: PatternTable) -> Job[PatternTable]:
        """Drops each dominated pattern: one for which another, with the same marks and no more
        steps, has a partition that can stand in for its own."""
        ranks, dominance = self._partitions.ranks, Dominance(self._partitions.pieces)
        alike = defaultdict(list)  # by marks
        for pattern, choice in table.items():
            partition = pattern & ~MARKS
            if partition not in dominance.indexes:
                dominance.add(partition)
            alike[pattern & MARKS].append((choice >> self._edge_bits, ranks[partition], partition))
            if self._is_time_to_pause(WORK_A_PATTERN):
                yield
        conditions = dominance.conditions()
        kept = {}
        for marks, patterns in alike.items():
            no_longer = 0  # the partitions of those kept
            for _, _, partition in sorted(patterns):
                stand_ins = no_longer
                for condition in conditions[partition] if no_longer else ():
                    stand_ins &= condition
                if not stand_ins:
                    no_longer |= 1 << dominance.indexes[partition]
                    kept[partition | marks] = table[partition | marks]
            if self._is_time_to_pause(WORK_A_PATTERN * len(patterns)):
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
