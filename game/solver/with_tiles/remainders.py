"""Held and Karp's bound for any set of chests left, with multipliers that are found only once.

Each chest has a multiplier for leaving it and one for entering it. Both are added to the legs, and
taken from the total again, which leaves every order's length as it was. An order is a first leg and
then a spanning tree, so the least of each is a bound, whatever the multipliers.
"""

from collections import Counter
from itertools import combinations
from operator import itemgetter

from game.solver.jobs import Job
from game.solver.ordering.trees import UNIT
from game.solver.subsets import Table, bit, members

MOST_KEPT = 500_000  # sets of chests; about 50 MB
ROUNDS = 120  # of each ascent
PATIENCE = 6  # rounds with no gain before the steps shrink
STEP_SCALE_DECAY = 0.7
MOMENTUM = 0.6

Arc = tuple[int, int, int, int]  # its weight, the set of its two ends, its tail and its head


class Remainders:
    """Bounds for the subsets of some chests. Weights and multipliers are in UNITs."""

    def __init__(self, table: Table, chests: int, leaving: list[int], entering: list[int]) -> None:
        self._table, self.chests = table, chests
        self.leaving, self.entering = leaving, entering
        self._members = [(chest, bit(chest)) for chest in members(chests)]
        self._arcs: list[Arc] = []  # the lighter direction between each two chests
        for (a, a_bit), (b, b_bit) in combinations(self._members, 2):
            there = table[a][b] * UNIT + leaving[a] + entering[b]
            back = table[b][a] * UNIT + leaving[b] + entering[a]
            ends = a_bit | b_bit
            self._arcs.append((there, ends, a, b) if there <= back else (back, ends, b, a))
        self._arcs.sort(key=itemgetter(0))
        self._weights: dict[int, int] = {}
        self._first_legs: dict[int, list[tuple[int, int]]] = {}

    def after(self, chest: int, left: int, enough: int) -> int:
        """At least how many steps finish from a chest just taken, with these left. Once it is
        known to be `enough`, no more work is done to raise it."""
        if not left:
            return 0
        steps = _steps(self.entering[chest] + self._weight(left | bit(chest)))
        if steps >= enough:
            return steps
        if chest not in self._first_legs:
            self._first_legs[chest] = self._by_weight(self._table[chest])
        first = next(weight for weight, own in self._first_legs[chest] if own & left)
        return max(steps, _steps(first + self._weight(left)))

    def from_john(self, row: list[int]) -> tuple[int, Counter[int], Counter[int]]:
        """The bound on taking all the chests, for John at these steps from each; and how often its
        tree leaves and enters each chest, with the last as left."""
        first, own = self._by_weight(row)[0]
        tree = self._tree(self.chests)
        last = min(members(self.chests), key=self.leaving.__getitem__)
        tails = Counter([last, *(arc[2] for arc in tree)])
        heads = Counter([own.bit_length(), *(arc[3] for arc in tree)])
        return first + self._weight_of(self.chests, tree), tails, heads

    def _by_weight(self, row: list[int]) -> list[tuple[int, int]]:
        return sorted((row[b] * UNIT + self.entering[b], own) for b, own in self._members)

    def _weight(self, left: int) -> int:
        """A bound on any path through these chests, less the multiplier for entering its first."""
        if left not in self._weights:
            if len(self._weights) > MOST_KEPT:
                self._weights.clear()
            self._weights[left] = self._weight_of(left, self._tree(left))
        return self._weights[left]

    def _weight_of(self, left: int, tree: list[Arc]) -> int:
        chests = [chest for chest, own in self._members if own & left]
        leaving = [self.leaving[chest] for chest in chests]
        added = sum(leaving) - min(leaving) + sum([self.entering[chest] for chest in chests])
        return sum([arc[0] for arc in tree]) - added

    def _tree(self, left: int) -> list[Arc]:
        """Kruskal's algorithm, on arcs that are sorted once for every subset."""
        tree: list[Arc] = []
        size, joined_to = left.bit_count() - 1, [0] * len(self._table)
        for arc in self._arcs if size else ():
            if arc[1] & left == arc[1]:
                _, _, a, b = arc
                while joined_to[a]:
                    a = joined_to[a]
                while joined_to[b]:
                    b = joined_to[b]
                if a != b:
                    joined_to[a] = b
                    tree.append(arc)
                    if len(tree) == size:
                        break
        return tree


def tuned(table: Table, row: list[int], left: int, to_beat: int) -> Job[Remainders]:
    """Bounds whose multipliers suit one position, by subgradient ascent. A chest's two move
    together at first, since most legs are as long both ways and their directions say nothing."""
    zeros = [0] * len(table)
    best = Remainders(table, left, zeros, zeros)
    best_weight, chests = best.from_john(row)[0], members(left)
    for together in True, False:
        current, step_scale, stalled = best, 1.0, 0
        out_slopes, in_slopes = [0.0] * len(table), [0.0] * len(table)
        for _ in range(ROUNDS):
            weight, tails, heads = current.from_john(row)
            if weight > best_weight:
                best, best_weight, stalled = current, weight, 0
            elif (stalled := stalled + 1) % PATIENCE == 0:
                step_scale *= STEP_SCALE_DECAY
            for chest in chests:
                out, into = tails[chest] - 1.0, heads[chest] - 1.0
                if together:
                    out = into = (out + into) / 2
                out_slopes[chest] = out + MOMENTUM * out_slopes[chest]
                in_slopes[chest] = into + MOMENTUM * in_slopes[chest]
            norm = sum(slope * slope for slope in out_slopes + in_slopes)
            if norm < 1 / UNIT or _steps(weight) >= to_beat:
                break
            step = step_scale * (to_beat * UNIT - weight) / norm
            leaving = _moved(current.leaving, out_slopes, step)
            current = Remainders(table, left, leaving, _moved(current.entering, in_slopes, step))
            yield
    return best


def _moved(multipliers: list[int], slopes: list[float], step: float) -> list[int]:
    return [old + round(step * by) for old, by in zip(multipliers, slopes, strict=True)]


def _steps(weight: int) -> int:
    return -(-weight // UNIT)
