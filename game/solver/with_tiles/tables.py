"""Tables of the steps between stops. Stop 0 is the cell that John is on, and chests keep their
numbers; the row of one that is not left is empty."""

from collections.abc import Callable

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.subsets import LONGER_THAN_ANY, Table, members
from game.solver.with_tiles.legs import Leg, Legs

MOST_KEPT = 4_000_000  # entries; about 60 MB
ENTRIES_A_SLICE = 300
ROWS_A_SLICE = 64

LegsFrom = Callable[[Cell, int], Job[list[Leg]]]  # a cell, with some keys left


class Tables:
    """Rows are kept, so a job that is dropped loses nothing, and the next position needs only
    John's."""

    def __init__(self, legs: Legs) -> None:
        self._legs = legs
        self._chests = legs.steps.level.chests
        self.has_measured = False  # whether any table has been finished
        self._rows: dict[tuple[LegsFrom, Cell, int], list[int]] = {}

    def exact(self, cell: Cell, left: int, keys: int) -> Job[Table]:
        """For the stage in which these keys are left. No walk takes a key on the way."""
        return self._table(self._legs.exact, cell, left, keys)

    def relaxed(self, cell: Cell, left: int) -> Job[Table]:
        """If the gates of the keys left were open or shut as John pleased."""
        keys = left & self._legs.steps.keys_mask
        return self._table(self._legs.relaxed, cell, left, keys)

    def gates_shut(self, cell: Cell, left: int) -> Job[Table]:
        """If the keys left opened nothing."""
        keys = left & self._legs.steps.keys_mask
        return self._table(self._legs.gates_shut, cell, left, keys)

    def _table(self, legs_from: LegsFrom, cell: Cell, left: int, keys: int) -> Job[Table]:
        table: Table = [[]] * (len(self._chests) + 1)
        work = 0
        for stop in 0, *members(left):
            start = self._chests[stop - 1] if stop else cell
            row = self._rows.get((legs_from, start, keys))
            if row is None:
                # John's row on a chest serves later as that chest's, so it has the chest's number.
                number = self._legs.steps.bits.get(start, 0).bit_length()
                row = row_of((yield from legs_from(start, keys)), number, len(table))
                if len(self._rows) * len(row) > MOST_KEPT:
                    self._rows.clear()
                self._rows[legs_from, start, keys] = row
                work += len(row)
            table[stop] = row
            if work > ENTRIES_A_SLICE:
                work = 0
                yield
        self.has_measured = True
        return table


def row_of(legs: list[Leg], stop: int, stops: int) -> list[int]:
    row = [LONGER_THAN_ANY] * stops
    row[stop] = 0
    for leg in legs:
        row[leg.chest] = leg.steps
    return row


def among(table: Table, stops: list[int]) -> Job[Table]:
    """The table of only these stops, numbered from 0. The first takes John's place, and
    the way back to it, which no order takes, is as long as the way from it."""
    result: Table = []
    for a in stops:
        row = table[a]
        result.append([row[b] for b in stops])
        if len(result) % ROWS_A_SLICE == 0:
            yield
    result[0][0] = 0
    for row, steps in zip(result, result[0], strict=True):
        row[0] = steps
    return result
