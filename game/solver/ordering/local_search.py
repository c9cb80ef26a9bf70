"""Short orders without proof: iterated local search, with 2-opt and Or-opt moves.

A tour here lists John (stop 0), the chests, and a last stop, "the end", which is no distance from
anything. Both ends stay put, so a free finish needs no special case.

Those moves turn stretches round. Where the table is not symmetric, they are sought on the shorter
direction of each edge, and kept only if the whole tour is shorter. A third move then exchanges two
stretches and turns nothing.

`Search` counts each item of `improvements` as a tick of work, so to change a number here changes
the levels that seeds give.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from math import inf
from random import Random

from game.solver.jobs import Job
from game.solver.ordering.tables import Table, is_symmetric, length, shorter_ways, ways_missing
from game.solver.subsets import LONGER_THAN_ANY

Tour = list[int]
Change = tuple[Tour, list[int]]  # a shorter tour, and the stops whose neighbours changed
Breadths = tuple[int, ...]  # how many swaps that gain nothing are followed up, at each depth

NEAREST = 10  # a stop is only ever joined to one of its nearest, itself and the end among them
LONGEST_OR_OPT = 3
LONGEST_KICK = 25
HOPS_A_CUT = 4  # from stop to near stop, between the cuts of a double bridge
VAIN_KICKS_A_STOP = 0.15
STOPS_A_TICK = 16
CHANGES_A_TICK = 16
CHAINS_A_TICK = 8


def nearest_first(table: Table) -> list[int]:
    """The order that always takes the nearest chest, of those with the fewest `ways_missing`. In a
    table of shortest walks, it has a way if any order has."""
    missing = ways_missing(table).__getitem__
    here, order = 0, []
    for _, chests in groupby(sorted(range(1, len(table)), key=missing), key=missing):
        left = list(chests)
        while left:
            here = min(left, key=table[here].__getitem__)
            order.append(here)
            left.remove(here)
    return order


def improvements(
    table: Table,
    order: list[int],
    breadths: Breadths = (),
    suggestion: Callable[[], list[int] | None] = lambda: None,
) -> Iterator[list[int] | None]:
    """An endless stream, one item for each small piece of work: a shorter order, or None.

    When kicks have stopped gaining, it begins afresh from any order that `suggestion` gives. Each
    such run ends by being spliced with the best tour, which then gets a run of its own.
    """
    moves, missing = _Moves(breadths), ways_missing(table)
    yield from moves.prepare(table)
    table = moves.table
    random = Random(0)
    best = kept = tour = [0, *order, len(table) - 1]  # kicks begin from `kept`
    best_length = length(table, best)
    kept_length: float = best_length
    unsettled, vain_kicks = tour.copy(), 0
    earlier_best = None  # during a run that began afresh
    while True:
        work = 0
        while unsettled:
            stop = unsettled.pop()
            change = moves.change(tour, stop)
            if change:
                tour, touched = change
                unsettled += touched
            if change or breadths:
                work += 1
                if work % (CHAINS_A_TICK if breadths else CHANGES_A_TICK) == 0:
                    yield None
        steps = length(table, tour)
        vain_kicks = 0 if steps < kept_length else vain_kicks + 1
        if steps <= kept_length:  # drifting between equally good tours finds more than staying put
            kept, kept_length = tour, steps
        yield tour[1:-1] if steps < best_length else None
        if steps <= best_length:
            best, best_length = tour, steps
        is_stalled = vain_kicks > VAIN_KICKS_A_STOP * len(order)
        if is_stalled and earlier_best:
            tour = best
            for other in kept, earlier_best:
                while shorter := spliced(table, tour, other):
                    tour = shorter
                    yield None
            earlier_best, kept_length = None, inf
        elif is_stalled and (suggested := suggestion()):
            tour = [0, *sorted(suggested, key=missing.__getitem__), tour[-1]]
            unsettled, earlier_best, kept_length = tour.copy(), best, inf
        elif len(order) > 1:
            tour, unsettled = moves.kick(kept, random)


def spliced(table: Table, tour: Tour, other: Tour) -> Tour | None:
    """The tour with one stretch replaced by a shorter stretch of another, which has the same ends
    and the same stops. None if it finds none.

    Two stops are the ends of such a stretch if, up to each, the tours differ by the same stops.
    """
    in_other = {}
    taken = steps = 0
    for at, (a, b) in enumerate(pairwise([0, *other])):
        taken, steps = taken | 1 << b, steps + table[a][b]
        in_other[b] = at, taken, steps
    latest: dict[int, tuple[int, int, int]] = {}  # for each difference, where it last was
    taken = steps = 0
    for at, (a, b) in enumerate(pairwise([0, *tour])):
        taken, steps = taken | 1 << b, steps + table[a][b]
        other_at, other_taken, other_steps = in_other[b]
        difference, lag = taken ^ other_taken, steps - other_steps
        if difference in latest:
            begin, other_begin, earlier_lag = latest[difference]
            if lag > earlier_lag:
                return tour[:begin] + other[other_begin:other_at] + tour[at:]
        latest[difference] = at, other_at, lag
    return None


class _Moves:
    """The changes that shorten a tour."""

    def __init__(self, breadths: Breadths) -> None:
        self._breadths = breadths
        self._measured: tuple[Tour, int] = [], 0  # the last tour that a change began from

    def prepare(self, table: Table) -> Job[None]:
        self._is_symmetric = is_symmetric(table)
        self.table = self._shorter = _with_end(table)
        self._near = self._onward = yield from _nearest(self.table)
        if not self._is_symmetric:
            self._shorter = _with_end((yield from shorter_ways(table)))
            self._near = yield from _nearest(self._shorter)

    def change(self, tour: Tour, stop: int) -> Change | None:
        """The first change found that shortens the tour at a stop."""
        if stop == tour[-1]:
            return None
        if not self._is_symmetric and (change := self._exchange(tour, stop)):
            return change
        return self._two_opt(tour, stop) or self._or_opt(tour, stop)

    def kick(self, tour: Tour, random: Random) -> Change:
        """A random change that no one move undoes. Where `_exchange` is a move, that takes three
        stretches, which are put in the opposite order. They are cut at stops near each other."""
        if self._is_symmetric:
            return _kick(tour, random)
        stop = any_of(tour, random)
        cuts: list[int] = []
        while len(cuts) < 4:
            for _ in range(HOPS_A_CUT):
                stop = any_of(self._near[stop] or tour, random)
            if stop != 0:
                cuts.append(tour.index(stop))
        a, b, c, d = sorted(cuts)
        kicked = tour[:a] + tour[c:d] + tour[b:c] + tour[a:b] + tour[d:]
        if length(self.table, kicked) - length(self.table, tour) > LONGER_THAN_ANY // 2:
            return tour, []  # it takes a missing way, and moves would do little but undo that
        return kicked, [tour[index] for cut in cuts for index in (cut - 1, cut)]

    def _is_shorter(self, changed: Tour, tour: Tour) -> bool:
        """Whether a change that seems to gain does so, with each edge in its real direction."""
        if self._is_symmetric:
            return True
        if self._measured[0] is not tour:
            self._measured = tour, length(self.table, tour)
        return length(self.table, changed) < self._measured[1]

    def _exchange(self, tour: Tour, a: int) -> Change | None:
        """3-opt with nothing turned: swaps the edges a-b, c-d and e-f for a-d, c-f and e-b, which
        exchanges two adjoining stretches. Here d is a stop near a, and f one near c."""
        table, near, stops = self.table, self._onward, len(tour)
        at_b = tour.index(a) + 1
        b = tour[at_b]
        for d in near[a]:
            first_gain = table[a][b] - table[a][d]
            if first_gain <= 0:
                break
            if d == 0:
                continue
            at_d = tour.index(d)
            c = tour[at_d - 1]
            for f in near[c]:
                gain = first_gain + table[c][d] - table[c][f]
                if gain <= 0:
                    break
                at_f = tour.index(f)
                e = tour[at_f - 1]
                is_in_turn = (at_f - at_b) % stops > (at_d - at_b) % stops
                if f != 0 and is_in_turn and gain + table[e][f] > table[e][b]:
                    return _exchanged(tour, *sorted((at_b, at_d, at_f)))
        return None

    def _two_opt(self, tour: Tour, a: int) -> Change | None:
        """2-opt: swaps the edges a-b and c-d for a-c and b-d, by turning round the stretch
        between. Here c is a stop near a, and b and d lie on the same side of a and c.

        A swap that gains nothing may lead to one that does, which swaps b-d away in its turn. As in
        Lin and Kernighan's method, a chain goes on only while it has cut more than it has added.
        """
        table, near, breadths = self._shorter, self._near, self._breadths
        before = tour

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
                    turned = _turned(tour, at_a, at_c, side)
                    if self._is_shorter(turned, before):
                        return turned, [*touched, a, b, c, d]
                leads.append((gain, at_c, d))
            depth = len(touched) // 2
            if depth < len(breadths):
                leads.sort(reverse=True)
                for gain, at_c, d in leads[: breadths[depth]]:
                    turned = _turned(tour, at_a, at_c, side)
                    if change := chain(turned, d, b, gain, [*touched, a, tour[at_c]]):
                        return change
            return None

        at_a, last, nearest = tour.index(a), len(tour) - 1, table[a][near[a][0]]
        for at_b in (at_a + 1, at_a - 1):
            if 0 <= at_b <= last:
                b = tour[at_b]
                saved = self.table[a][b] if at_b > at_a else self.table[b][a]
                if saved > nearest and (change := chain(tour, a, b, saved, [])):
                    return change
        return None

    def _or_opt(self, tour: Tour, a: int) -> Change | None:
        """Or-opt: lifts out a few chests, a to z, and sets them down in an edge c-d as c-a and
        z-d. Here c is a stop near a."""
        table, near, real = self._shorter, self._near, self.table
        begin = tour.index(a)
        if begin == 0:
            return None  # John stays put
        for end in range(begin + 1, min(begin + LONGEST_OR_OPT + 1, len(tour))):
            before, z, after = tour[begin - 1], tour[end - 1], tour[end]
            saved = real[before][a] + real[z][after] - real[before][after]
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
                        moved = rest[:cut] + carried + rest[cut:]
                        if self._is_shorter(moved, tour):
                            return moved, [before, after, a, z, c, d]
        return None


def _with_end(table: Table) -> Table:
    """The table with the end added, and each way to John as long as the way from him."""
    rows = [[from_john, *row[1:], 0] for from_john, row in zip(table[0], table, strict=True)]
    return [*rows, [0] * (len(table) + 1)]


def _nearest(table: Table) -> Job[list[list[int]]]:
    """The stops that each is nearest to."""
    near = []
    for stop, row in enumerate(table[:-1]):
        by_distance = sorted(range(len(table)), key=row.__getitem__)
        near.append([other for other in by_distance[:NEAREST] if other != stop])
        if len(near) % STOPS_A_TICK == 0:
            yield
    return [*near, []]  # no change begins from the end


def any_of(stops: Sequence[int], random: Random) -> int:
    return stops[int(random.random() * len(stops))]  # the one sequence that Python promises to keep


def _kick(tour: Tour, random: Random) -> tuple[Tour, list[int]]:
    """A double-bridge kick: the tour with two adjoining stretches exchanged, and the stops beside
    the three cuts."""

    def one_to(most: int) -> int:
        return any_of(range(1, most + 1), random)

    end = len(tour) - 1
    first = one_to(end - 2)
    second = first + one_to(min(LONGEST_KICK, end - first - 1))
    third = second + one_to(min(LONGEST_KICK, end - second))
    return _exchanged(tour, first, second, third)


def _exchanged(tour: Tour, first: int, second: int, third: int) -> Change:
    """The tour cut before three places, with the two stretches between them exchanged."""
    changed = tour[:first] + tour[second:third] + tour[first:second] + tour[third:]
    return changed, [tour[index] for cut in (first, second, third) for index in (cut - 1, cut)]


def _turned(tour: Tour, at_a: int, at_c: int, side: int) -> Tour:
    """The tour cut on one side of two places, with the stretch between turned round."""
    low, high = (at_a, at_c) if at_a < at_c else (at_c, at_a)
    if side == 1:
        low, high = low + 1, high + 1
    turned = tour.copy()
    turned[low:high] = tour[high - 1 : low - 1 : -1]
    return turned
