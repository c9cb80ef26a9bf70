"""Lower bounds for a level with tiles, and proofs that it cannot be won.

All come from a relaxation: an easier level, in which each gate is open or shut as John pleases.
"""

from game.maze import Cell
from game.solver import subsets
from game.solver.jobs import Job
from game.solver.plans import Obstacle, Unsolvable
from game.solver.subsets import LONGER_THAN_ANY, bit
from game.solver.with_tiles.legs import Leg, Legs

MOST_FOR_TAILS = 16  # chests; their table then has half a million entries


class Bounds:
    def __init__(self, legs: Legs, needs: list[int]) -> None:
        """`needs` has the keys that must come before each stop. John's start is stop 0."""
        self._legs, self._needs = legs, needs
        self._relaxed: list[list[tuple[int, int, Leg]]] = []  # with its chest's bit and needs
        self._table: subsets.Table = []
        self._chests = legs.steps.level.chests
        self._numbers = range(1, len(needs))
        self._tails: subsets.Tails | None = None
        self._endings: dict[int, subsets.Tails] = {}  # by the chest that must come last
        self.reach: list[int] = []
        # The fewest steps by which each chest can be reached from any other.
        self.entry_steps = [0] + [LONGER_THAN_ANY] * len(self._chests)

    def add_stop(self, relaxed: list[Leg]) -> None:
        """Takes the easier level's legs from the next stop."""
        stop = len(self._table)
        row = [LONGER_THAN_ANY] * len(self._needs)
        row[stop] = 0
        for leg in relaxed:
            row[leg.chest] = leg.steps
            if stop:
                self.entry_steps[leg.chest] = min(self.entry_steps[leg.chest], leg.steps)
        self._relaxed.append([(bit(leg.chest), self._needs[leg.chest], leg) for leg in relaxed])
        self._table.append(row)
        self.reach.append(_mask(relaxed) | (bit(stop) if stop else 0))

    def solve_relaxation(self) -> Job[None]:
        """Solves the easier level exactly, if it has few chests."""
        if self._tails is None and len(self._chests) <= MOST_FOR_TAILS:
            self._tails = yield from subsets.tails(self._table, self._needs)

    def after(self, chest: int, left: int, entry_steps: int) -> int:
        """At least how many steps finish from a chest just taken, with these left.
        `entry_steps` is the sum of `self.entry_steps` over those chests."""
        if left & ~self.reach[chest]:
            return LONGER_THAN_ANY
        if self._tails is not None:
            for each, tail in self._tails[left | bit(chest)]:
                if each == chest:
                    return tail
            return LONGER_THAN_ANY
        return entry_steps

    def ending_at(self, cell: Cell, left: int, last: int) -> Job[int]:
        """At least how many steps finish from a cell, if one of those left must come last."""
        if last not in self._endings:
            needs = self._needs.copy()
            needs[last] |= subsets.subset_of(self._numbers) - bit(last)
            self._endings[last] = yield from subsets.tails(self._table, needs)
        steps = {leg.chest: leg.steps for leg in (yield from self._legs.relaxed(cell))}
        tails = self._endings[last][left]
        return min((steps[chest] + tail for chest, tail in tails if chest in steps), default=0)

    def sure_legs(self, chest: int, left: int) -> list[Leg] | None:
        """The legs from a chest to those left, if the easier level settles them all: each of its
        legs can be walked with the keys held, or leads to a chest that needs another."""
        sure = []
        for own, needs, leg in self._relaxed[chest]:
            if own & left and not needs & left:
                if leg.if_held & left or leg.if_left & ~left:
                    return None
                sure.append(leg)
        return sure

    def check(self, cell: Cell, left: int) -> Job[None]:
        """Raises Unsolvable if there is a plain reason why these chests cannot all be had."""
        everywhere = _mask((yield from self._legs.relaxed(cell)))
        if left & ~everywhere:
            raise Unsolvable(self._cells(left & ~everywhere))
        locked = left & self._legs.steps.keys_mask
        while locked:  # until no more keys can be had
            reached = _mask((yield from self._legs.relaxed(cell, never_held=locked)))
            if not locked & reached:
                raise self._locked_in(locked)
            locked &= ~reached
        for a in self._numbers:
            if bit(a) & left and left & ~self.reach[a]:
                for b in self._members(left & ~self.reach[a]):
                    if not bit(a) & self.reach[b]:
                        raise Unsolvable(self._cells(bit(a) | bit(b)), Obstacle.EITHER_CHEST)

    def _locked_in(self, keys: int) -> Unsolvable:
        for key in self._members(keys):
            if self._needs[key] & bit(key):
                return Unsolvable(self._cells(bit(key)), Obstacle.BEHIND_OWN_GATE)
        return Unsolvable(self._cells(keys), Obstacle.BEHIND_EACH_OTHER)

    def _members(self, chests: int) -> list[int]:
        return [number for number in self._numbers if bit(number) & chests]

    def _cells(self, chests: int) -> list[Cell]:
        return [self._chests[number - 1] for number in self._members(chests)]


def measure(legs: Legs) -> Job[Bounds]:
    level = legs.steps.level
    stops = level.john, *level.chests
    # Until John has a key he has not been through its gate. So if the start has no way round that
    # gate to a chest, neither has anywhere that he can have got to.
    needs = [0] * len(stops)
    for key in level.keys.values():
        key_bit = legs.steps.bits[key]
        without = _mask((yield from legs.relaxed(level.john, never_held=key_bit)))
        for number in range(1, len(stops)):
            if not bit(number) & without:
                needs[number] |= key_bit
    bounds = Bounds(legs, needs)
    for stop in stops:
        bounds.add_stop((yield from legs.relaxed(stop)))
        yield
    return bounds


def _mask(legs: list[Leg]) -> int:
    return sum(bit(leg.chest) for leg in legs)
