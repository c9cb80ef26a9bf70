"""Lower bounds for a level with tiles.

All come from a relaxation: an easier level, in which each gate is open or shut as John pleases.
"""

from game.maze import Cell
from game.solver import subsets
from game.solver.jobs import Job
from game.solver.subsets import LONGER_THAN_ANY, bit
from game.solver.with_tiles.legs import Leg, Legs
from game.solver.with_tiles.remainders import Remainders, tuned
from game.solver.with_tiles.tables import row_of


class Bounds:
    def __init__(self, legs: Legs, needs: list[int]) -> None:
        """`needs` has the keys that must come before each stop. John's start is stop 0."""
        self._legs, self._needs = legs, needs
        self._relaxed: list[list[tuple[int, int, Leg]]] = []  # with its chest's bit and needs
        self._table: subsets.Table = []
        self._numbers = range(1, len(needs))
        self._tails: subsets.Tails | None = None
        self._remainders: Remainders | None = None
        self._reach: list[int] = []

    def add_stop(self, relaxed: list[Leg]) -> None:
        """Takes the easier level's legs from the next stop."""
        stop = len(self._table)
        self._relaxed.append([(bit(leg.chest), self._needs[leg.chest], leg) for leg in relaxed])
        self._table.append(row_of(relaxed, stop, len(self._needs)))
        self._reach.append(sum(bit(leg.chest) for leg in relaxed))

    @property
    def legs_a_bound(self) -> int:
        """The work of one call of `after`, in legs tried."""
        return 0 if self._tails else len(self._table)

    def solve_relaxation(self) -> Job[None]:
        """Solves the easier level exactly. It must have few chests."""
        self._tails = yield from subsets.tails(self._table, self._needs)

    def tune(self, cell: Cell, left: int, to_beat: int) -> Job[None]:
        """Raises the bounds for the positions that follow from this one."""
        if self._tails is None:
            row = row_of((yield from self._legs.legs(cell, left)), 0, len(self._table))
            self._remainders = yield from tuned(self._table, row, left, to_beat)

    def after(self, chest: int, left: int, enough: int) -> int:
        """At least how many steps finish from a chest just taken, with these left. A bound of
        `enough` is as useful as any higher."""
        if left & ~self._reach[chest]:
            return LONGER_THAN_ANY
        chests = left | bit(chest)
        if self._tails is not None:
            for each, tail in self._tails[chests]:
                if each == chest:
                    return tail
            return LONGER_THAN_ANY
        if self._remainders is None or chests & ~self._remainders.chests:
            zeros, every = [0] * len(self._table), subsets.subset_of(self._numbers)
            self._remainders = Remainders(self._table, every, zeros, zeros)
        return self._remainders.after(chest, left, enough)

    def sure_legs(self, chest: int, left: int) -> list[Leg] | None:
        """The legs from a chest to those left, if the easier level settles them all: each of its
        legs can be walked with the keys held, or leads to a chest that needs another.

        A leg over a key whose gate is a brake settles nothing: a longer walk round that key keeps
        the gate shut, and so may be the better one.
        """
        sure, brakes = [], left & self._legs.steps.brakes_mask
        for own, needs, leg in self._relaxed[chest]:
            if own & left and not needs & left:
                if leg.if_held & left or leg.if_left & ~left or leg.passes & brakes:
                    return None
                sure.append(leg)
        return sure


def measure(legs: Legs, needs: list[int]) -> Job[Bounds]:
    level = legs.steps.level
    bounds = Bounds(legs, needs)
    for stop in level.john, *level.chests:
        bounds.add_stop((yield from legs.relaxed(stop)))
        yield
    return bounds
