"""A plain level's `Choices`, read from its table of distances."""

from itertools import islice

from game.solver import subsets
from game.solver.jobs import Job
from game.solver.plain.distances import Table
from game.solver.plain.polish import improvements, nearest_first

Position = tuple[int, int]  # the stop that John is at, and the subset of chests left

# The local search behind `good_order`. To change it changes the levels that seeds give.
FEWEST_ROUNDS = 40
CHESTS_AN_EXTRA_ROUND = 2


class TableChoices:
    def __init__(
        self, table: Table, tails: subsets.Tails | None = None, planned: list[int] | None = None
    ) -> None:
        self._table = table
        self._tails = tails
        self._planned = planned
        self._bits = {chest: subsets.bit(chest) for chest in range(1, len(table))}
        self.start: Position = 0, subsets.subset_of(self._bits)
        self.exact = tails is not None

    def distances(self, position: Position) -> dict[int, int]:
        stop, left = position
        row = self._table[stop]
        return {chest: row[chest] for chest, bit in self._bits.items() if left & bit}

    def after(self, position: Position, chest: int) -> Position:
        _, left = position
        return chest, left - self._bits[chest]

    def totals(self, position: Position) -> dict[int, int]:
        assert self._tails is not None, "only exact choices have totals"
        stop, left = position
        row = self._table[stop]
        return {chest: row[chest] + tail for chest, tail in self._tails[left]}

    def good_order(self) -> Job[list[int]]:
        table = self._table
        if self._tails is not None:
            stop, left = self.start
            return subsets.best_order(table, self._tails, table[stop], left)
        if self._planned is not None:
            return self._planned
        order = nearest_first(table)
        rounds = FEWEST_ROUNDS + len(order) // CHESTS_AN_EXTRA_ROUND
        for shorter in islice(improvements(table, order), rounds):
            if shorter is not None:
                order = shorter
            yield
        return order
