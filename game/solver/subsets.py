"""The exact answer for few chests, from a table over every subset of them (Bellman, Held-Karp).

A subset is a bit mask of chests. Stop 0, John, plays no part.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from game.solver.jobs import Job

MAX_CHESTS = 12  # the table doubles with each chest
SUBSETS_A_SLICE = 128
LONGER_THAN_ANY = 1 << 29  # and yet a small integer, which Python compares quickest
EMPTY = 0

Table = list[list[int]]  # table[a][b] is the fewest steps from stop a to stop b
# For each subset: each chest in it, with the fewest steps that collect the rest from there.
Tails = list[list[tuple[int, int]]]


def bit(chest: int) -> int:
    return 1 << (chest - 1)


def subset_of(chests: Iterable[int]) -> int:
    return sum(bit(chest) for chest in chests)


def members(subset: int) -> list[int]:
    return [chest for chest in range(1, subset.bit_length() + 1) if bit(chest) & subset]


def tails(table: Table, needs: list[int] | None = None) -> Job[Tails]:
    """For each subset and each chest in it, the fewest steps that collect the rest from that chest.
    `needs` may give, for each stop, the chests that must come before it."""
    result: Tails = []
    count = len(table) - 1
    # A subset less a chest is a smaller number, so counting up finds each before it is needed.
    for splits in _kept_splits(count) if count <= MAX_CHESTS else _splits(count):
        choices = []
        for chest, rest in splits:
            if needs and needs[chest] & rest:
                continue
            row = table[chest]
            best = LONGER_THAN_ANY if rest else 0
            for following, tail in result[rest]:
                if row[following] + tail < best:
                    best = row[following] + tail
            choices.append((chest, best))
        result.append(choices)
        if len(result) % SUBSETS_A_SLICE == 0:
            yield
    return result


def best_order(table: Table, known: Tails, distances: list[int], subset: int) -> list[int]:
    """The best order for a subset, for John at these distances from each stop."""
    order = []
    while subset != EMPTY:
        _, chest = min((distances[chest] + tail, chest) for chest, tail in known[subset])
        order.append(chest)
        distances = table[chest]
        subset -= bit(chest)
    return order


@cache
def _kept_splits(count: int) -> list[list[tuple[int, int]]]:
    return list(_splits(count))


def _splits(count: int) -> Iterator[list[tuple[int, int]]]:
    """For each subset of so many chests, each chest in it with the subset of the others."""
    bits = [(chest, bit(chest)) for chest in range(1, count + 1)]
    for subset in range(2**count):
        yield [(chest, subset - own) for chest, own in bits if subset & own]
