"""Short orders without proof: local search (2-opt and Or-opt), shaken out of its dead ends.

A tour here lists John (stop 0), the chests, and a last stop, "the end", which is no distance from
anything. Both ends stay put, so a free finish needs no special case.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from game.solver.distances import Table

Tour = list[int]

NEIGHBOURS = 8  # a stop is only ever joined to one of its nearest
LONGEST_CARRY = 3
LONGEST_SHAKE = 25


def length(table: Table, tour: Tour) -> int:
    return sum(table[a][b] for a, b in pairwise(tour))


def nearest_first(table: Table) -> list[int]:
    """The order that always takes the nearest chest."""
    order, left = [0], list(range(1, len(table)))
    while left:
        order.append(min(left, key=table[order[-1]].__getitem__))
        left.remove(order[-1])
    return order[1:]


def improvements(table: Table, order: list[int]) -> Iterator[list[int] | None]:
    """An endless stream, one item for each small piece of work: a shorter order, or None."""
    end = len(table)
    table = [*([*row, 0] for row in table), [0] * (end + 1)]
    near = []
    for stop in range(end):
        others = sorted(range(end + 1), key=table[stop].__getitem__)
        near.append([other for other in others[: NEIGHBOURS + 2] if other != stop])
        if stop % 16 == 15:
            yield None
    near.append([])
    random = Random(0).random  # the one method whose sequence Python promises to keep
    best = [0, *order, end]
    best_length, tour, unsettled = length(table, best), best, best[:]
    while True:
        changes = 0
        while unsettled:
            stop = unsettled.pop()
            if change := _reverse(table, tour, stop, near) or _carry(table, tour, stop, near):
                tour, touched = change
                unsettled += touched
                if (changes := changes + 1) % 16 == 0:
                    yield None
        gain = best_length - length(table, tour)
        if gain >= 0:  # drifting between equally good tours finds more than staying put
            best, best_length = tour, best_length - gain
        yield best[1:-1] if gain > 0 else None
        if end > 2:
            a = 1 + int(random() * (end - 2))
            b = a + 1 + int(random() * min(LONGEST_SHAKE, end - a - 1))
            c = b + 1 + int(random() * min(LONGEST_SHAKE, end - b))
            tour = best[:a] + best[b:c] + best[a:b] + best[c:]
            unsettled = [best[i] for cut in (a, b, c) for i in (cut - 1, cut)]


Change = tuple[Tour, list[int]]  # a shorter tour, and the stops whose neighbours changed


def _reverse(table: Table, tour: Tour, a: int, near: list[list[int]]) -> Change | None:
    """2-opt: joins `a` to a near stop by turning round the stretch between them."""
    i = tour.index(a)
    for side in (1, -1):
        if not 0 <= i + side < len(tour):
            continue
        b = tour[i + side]
        for c in near[a]:
            gain = table[a][b] - table[a][c]
            if gain <= 0:
                break
            j = tour.index(c)
            if 0 <= j + side < len(tour):
                d = tour[j + side]
                if gain + table[c][d] > table[b][d]:
                    low, high = sorted((i + (side > 0), j + (side > 0)))
                    return tour[:low] + tour[low:high][::-1] + tour[high:], [a, b, c, d]
    return None


def _carry(table: Table, tour: Tour, a: int, near: list[list[int]]) -> Change | None:
    """Or-opt: carries a few chests, starting with `a`, to beside a stop near it."""
    i = tour.index(a)
    for stop in range(i + 1, min(i + LONGEST_CARRY + 1, len(tour)) if i else 0):
        before, z, after = tour[i - 1], tour[stop - 1], tour[stop]
        saved = table[before][a] + table[z][after] - table[before][after]
        for c in near[a]:
            if table[a][c] >= saved:
                break
            j = tour.index(c)
            for k in (j + 1, j - 1):
                if i <= j < stop or i <= k < stop or not 0 <= k < len(tour):
                    continue
                d = tour[k]
                if table[c][a] + table[z][d] - table[c][d] < saved:
                    rest, carried = tour[:i] + tour[stop:], tour[i:stop]
                    at = rest.index(c) + (k > j)
                    rest[at:at] = carried if k > j else carried[::-1]
                    return rest, [before, after, a, z, c, d]
    return None
