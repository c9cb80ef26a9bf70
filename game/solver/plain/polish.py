"""Short orders without proof: local search (2-opt and Or-opt), shaken out of its dead ends.

A tour here lists John (stop 0), the chests, and a last stop, "the end", which is no distance from
anything. Both ends stay put, so a free finish needs no special case.

The generator rates levels after a fixed number of items from `improvements`, so to change its
numbers, or where it yields, changes the levels that seeds give.
"""

from collections.abc import Iterator
from random import Random

from game.solver.plain.distances import Table, length

Tour = list[int]
Change = tuple[Tour, list[int]]  # a shorter tour, and the stops whose neighbours changed

NEAREST = 10  # a stop is only ever joined to one of its nearest, itself and the end among them
LONGEST_CARRY = 3
LONGEST_SHAKE = 25
STOPS_A_SLICE = 16
CHANGES_A_SLICE = 16


def nearest_first(table: Table) -> list[int]:
    """The order that always takes the nearest chest."""
    here, order, left = 0, [], list(range(1, len(table)))
    while left:
        here = min(left, key=table[here].__getitem__)
        order.append(here)
        left.remove(here)
    return order


def improvements(table: Table, order: list[int]) -> Iterator[list[int] | None]:
    """An endless stream, one item for each small piece of work: a shorter order, or None."""
    end = len(table)
    table = [[*row, 0] for row in table]
    table.append([0] * (end + 1))
    near = []
    for stop in range(end):
        by_distance = sorted(range(end + 1), key=table[stop].__getitem__)
        near.append([other for other in by_distance[:NEAREST] if other != stop])
        if len(near) % STOPS_A_SLICE == 0:
            yield None
    near.append([])  # no change begins from the end
    random = Random(0)
    best = tour = [0, *order, end]
    best_length = length(table, best)
    unsettled = tour.copy()
    while True:
        changes = 0
        while unsettled:
            stop = unsettled.pop()
            change = _reverse(table, tour, stop, near) or _carry(table, tour, stop, near)
            if change:
                tour, touched = change
                unsettled += touched
                changes += 1
                if changes % CHANGES_A_SLICE == 0:
                    yield None
        gain = best_length - length(table, tour)
        if gain >= 0:  # drifting between equally good tours finds more than staying put
            best = tour
            best_length -= gain
        yield best[1:-1] if gain > 0 else None
        if len(order) > 1:
            tour, unsettled = _shake(best, random)


def _shake(tour: Tour, random: Random) -> tuple[Tour, list[int]]:
    """The tour with two adjoining stretches exchanged, and the stops beside the three cuts."""

    def one_to(most: int) -> int:
        return 1 + int(random.random() * most)  # the one sequence that Python promises to keep

    end = len(tour) - 1
    first = one_to(end - 2)
    second = first + one_to(min(LONGEST_SHAKE, end - first - 1))
    third = second + one_to(min(LONGEST_SHAKE, end - second))
    shaken = tour[:first] + tour[second:third] + tour[first:second] + tour[third:]
    return shaken, [tour[index] for cut in (first, second, third) for index in (cut - 1, cut)]


def _reverse(table: Table, tour: Tour, a: int, near: list[list[int]]) -> Change | None:
    """2-opt: swaps the edges a-b and c-d for a-c and b-d, by turning round the stretch between.
    Here c is a stop near a, and b and d lie on the same side of a and c."""
    at_a = tour.index(a)
    for side in (1, -1):
        if not 0 <= at_a + side < len(tour):
            continue
        b = tour[at_a + side]
        for c in near[a]:
            gain = table[a][b] - table[a][c]
            if gain <= 0:
                break
            at_c = tour.index(c)
            if not 0 <= at_c + side < len(tour):
                continue
            d = tour[at_c + side]
            if gain + table[c][d] > table[b][d]:
                low, high = sorted((max(at_a, at_a + side), max(at_c, at_c + side)))
                return tour[:low] + tour[low:high][::-1] + tour[high:], [a, b, c, d]
    return None


def _carry(table: Table, tour: Tour, a: int, near: list[list[int]]) -> Change | None:
    """Or-opt: lifts out a few chests, a to z, and sets them down in an edge c-d as c-a and z-d.
    Here c is a stop near a."""
    begin = tour.index(a)
    if begin == 0:
        return None  # John stays put
    for end in range(begin + 1, min(begin + LONGEST_CARRY + 1, len(tour))):
        before, z, after = tour[begin - 1], tour[end - 1], tour[end]
        saved = table[before][a] + table[z][after] - table[before][after]
        for c in near[a]:
            if table[a][c] >= saved:
                break
            at_c = tour.index(c)
            if begin <= at_c < end:
                continue
            for at_d in (at_c + 1, at_c - 1):
                if begin <= at_d < end or not 0 <= at_d < len(tour):
                    continue
                d = tour[at_d]
                if table[c][a] + table[z][d] - table[c][d] < saved:
                    carried = tour[begin:end]
                    rest = tour[:begin] + tour[end:]
                    cut = rest.index(c)
                    if at_d > at_c:
                        cut += 1
                    else:
                        carried.reverse()
                    return rest[:cut] + carried + rest[cut:], [before, after, a, z, c, d]
    return None
