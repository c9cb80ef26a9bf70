"""The steps between stops, as a whole table or as a graph. Stop 0 is John."""

from bisect import bisect_left
from itertools import pairwise

from game.solver.jobs import Job
from game.solver.subsets import LONGER_THAN_ANY
from game.solver.subsets import Table as Table

ROWS_A_PIECE = 16

Graph = dict[int, dict[int, int]]  # graph[a][b] is the length of the edge between a and b


def length(table: Table, stops: list[int]) -> int:
    """The steps from the first of these stops through the others in turn."""
    return sum([table[a][b] for a, b in pairwise(stops)])


def is_symmetric(table: Table) -> bool:
    """Whether there is a way between any two stops, and it is as long as the way back. No order
    returns to John, so the ways to him do not count."""
    to_chests = [row[1:] for row in table]
    return to_chests[1:] == [list(column) for column in zip(*to_chests[1:], strict=True)] and all(
        sum(row) < LONGER_THAN_ANY for row in to_chests
    )


def ways_missing(table: Table) -> list[int]:
    """For each stop, how many chests it has no way to.

    In a table of shortest walks, a chest misses fewer than any that it reaches with no way back. So
    sorting by this puts the strongly connected components in the one order that can take them all.
    """
    return [
        len(row) - bisect_left(sorted(row), LONGER_THAN_ANY) if sum(row) >= LONGER_THAN_ANY else 0
        for row in (whole[1:] for whole in table)
    ]


def shorter_ways(table: Table) -> Job[Table]:
    """A symmetric table, of the shorter direction between each two stops that an order can take."""
    result = [table[0]]
    for stop in range(1, len(table)):
        pairs = zip(table[stop], table, strict=True)
        result.append([out if out < row[stop] else row[stop] for out, row in pairs])
        result[stop][0] = table[0][stop]
        if stop % ROWS_A_PIECE == 0:
            yield
    return result
