"""Short orders without proof: iterated local search, with 2-opt and Or-opt moves.

A tour here lists John (stop 0), the chests, and a last stop, "the end", which is no distance from
anything. Both ends stay put, so a free finish needs no special case.

`Search` counts each item of `improvements` as a tick of work, so to change a number here changes
the levels that seeds give.
"""

from collections.abc import Iterator
from random import Random

from game.solver.plain.distances import Table, length

Tour = list[int]
Change = tuple[Tour, list[int]]  # a shorter tour, and the stops whose neighbours changed
Breadths = tuple[int, ...]  # how many swaps that gain nothing are followed up, at each depth

NEAREST = 10  # a stop is only ever joined to one of its nearest, itself and the end among them
LONGEST_OR_OPT = 3
LONGEST_KICK = 25
STOPS_A_TICK = 16
CHANGES_A_TICK = 16
CHAINS_A_TICK = 8


def nearest_first(table: Table) -> list[int]:
    """The order that always takes the nearest chest."""
    here, order, left = 0, [], list(range(1, len(table)))
    while left:
        here = min(left, key=table[here].__getitem__)
        order.append(here)
        left.remove(here)
    return order


def improvements(
    table: Table, order: list[int], breadths: Breadths = ()
) -> Iterator[list[int] | None]:
    """An endless stream, one item for each small piece of work: a shorter order, or None."""
    end = len(table)
    table = [[*row, 0] for row in table]
    table.append([0] * (end + 1))
    near = []
    for stop in range(end):
        by_distance = sorted(range(end + 1), key=table[stop].__getitem__)
        near.append([other for other in by_distance[:NEAREST] if other != stop])
        if len(near) % STOPS_A_TICK == 0:
            yield None
    near.append([])  # no change begins from the end
    random = Random(0)
    best = tour = [0, *order, end]
    best_length = length(table, best)
    unsettled = tour.copy()
    while True:
        work = 0
        while unsettled:
            stop = unsettled.pop()
            change = _two_opt(table, tour, stop, near, breadths) or _or_opt(table, tour, stop, near)
            if change:
                tour, touched = change
                unsettled += touched
            if change or breadths:
                work += 1
                if work % (CHAINS_A_TICK if breadths else CHANGES_A_TICK) == 0:
                    yield None
        gain = best_length - length(table, tour)
        if gain >= 0:  # drifting between equally good tours finds more than staying put
            best = tour
            best_length -= gain
        yield best[1:-1] if gain > 0 else None
        if len(order) > 1:
            tour, unsettled = _kick(best, random)


def _kick(tour: Tour, random: Random) -> tuple[Tour, list[int]]:
    """A double-bridge kick: the tour with two adjoining stretches exchanged, and the stops beside
    the three cuts."""

    def one_to(most: int) -> int:
        return 1 + int(random.random() * most)  # the one sequence that Python promises to keep

    end = len(tour) - 1
    first = one_to(end - 2)
    second = first + one_to(min(LONGEST_KICK, end - first - 1))
    third = second + one_to(min(LONGEST_KICK, end - second))
    kicked = tour[:first] + tour[second:third] + tour[first:second] + tour[third:]
    return kicked, [tour[index] for cut in (first, second, third) for index in (cut - 1, cut)]


def _two_opt(
    table: Table, tour: Tour, a: int, near: list[list[int]], breadths: Breadths
) -> Change | None:
    """2-opt: swaps the edges a-b and c-d for a-c and b-d, by turning round the stretch between.
    Here c is a stop near a, and b and d lie on the same side of a and c.

    A swap that gains nothing may lead to one that does, which swaps b-d away in its turn. As in
    Lin and Kernighan's method, such a chain goes on only while it has cut more than it has added.
    """

    def chain(tour: Tour, a: int, b: int, saved: int, touched: list[int]) -> Change | None:
        at_a = tour.index(a)
        side = 1 if at_a < last and tour[at_a + 1] == b else -1
        leads = []
        for c in near[a]:
            gain = saved - table[a][c]
            if gain <= 0:
                break
            at_c = tour.index(c)
            if c == b or not 0 <= at_c + side <= last:
                continue
            d = tour[at_c + side]
            if d == a or d in touched:
                continue
            gain += table[c][d]
            if gain > table[b][d]:
                return _turned(tour, at_a, at_c, side), [*touched, a, b, c, d]
            leads.append((gain, at_c, d))
        depth = len(touched) // 2
        if depth < len(breadths):
            leads.sort(reverse=True)
            for gain, at_c, d in leads[: breadths[depth]]:
                turned = _turned(tour, at_a, at_c, side)
                if change := chain(turned, d, b, gain, [*touched, a, tour[at_c]]):
                    return change
        return None

    at_a, last = tour.index(a), len(tour) - 1
    for at_b in (at_a + 1, at_a - 1):
        if 0 <= at_b <= last:
            b = tour[at_b]
            if change := chain(tour, a, b, table[a][b], []):
                return change
    return None


def _turned(tour: Tour, at_a: int, at_c: int, side: int) -> Tour:
    """The tour cut on one side of two places, with the stretch between turned round."""
    low, high = (at_a, at_c) if at_a < at_c else (at_c, at_a)
    if side == 1:
        low, high = low + 1, high + 1
    turned = tour.copy()
    turned[low:high] = tour[high - 1 : low - 1 : -1]
    return turned


def _or_opt(table: Table, tour: Tour, a: int, near: list[list[int]]) -> Change | None:
    """Or-opt: lifts out a few chests, a to z, and sets them down in an edge c-d as c-a and z-d.
    Here c is a stop near a."""
    begin = tour.index(a)
    if begin == 0:
        return None  # John stays put
    for end in range(begin + 1, min(begin + LONGEST_OR_OPT + 1, len(tour))):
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
