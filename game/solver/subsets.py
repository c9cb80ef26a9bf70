"""The exact answer for few chests, from a table over every subset of them (Bellman, Held-Karp)."""

from functools import cache

from game.solver.distances import Table
from game.solver.jobs import Job

MAX_CHESTS = 12  # the table doubles with each chest

Tails = list[list[tuple[int, int]]]


def tails(table: Table) -> Job[Tails]:
    """For each set of chests, each chest in it with the fewest steps that collect the rest from
    there. Chest c is stop c of the table and bit c - 1 of a set; stop 0, John, plays no part."""
    result: Tails = [[]]
    for subset, members in enumerate(_members(len(table) - 1)[1:], 1):
        choices = []
        for chest, rest in members:
            row, best = table[chest], 1 << 29 if rest else 0
            for following, tail in result[rest]:
                if row[following] + tail < best:
                    best = row[following] + tail
            choices.append((chest, best))
        result.append(choices)
        if subset % 128 == 0:
            yield
    return result


def best_order(table: Table, known: Tails, distances: list[int], subset: int) -> list[int]:
    """The best order for a set of chests, for John at these distances from each stop."""
    order = []
    while subset:
        chest = min((distances[chest] + tail, chest) for chest, tail in known[subset])[1]
        order.append(chest)
        distances, subset = table[chest], subset ^ 1 << chest - 1
    return order


@cache
def _members(count: int) -> list[list[tuple[int, int]]]:
    """For each subset, each chest in it with the subset that remains without it."""
    return [
        [(bit + 1, subset ^ 1 << bit) for bit in range(count) if subset >> bit & 1]
        for subset in range(1 << count)
    ]
