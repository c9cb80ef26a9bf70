"""Distances and moves on a plain level, for any engine that finds an order of its chests."""

from functools import lru_cache, partial
from itertools import pairwise

from game.maze import OPPOSITE, WALL, Cell, Level, State
from game.solver.jobs import Job
from game.solver.ordering.tables import Table
from game.solver.plain.distances import distance_table
from game.solver.plain.fields import Field
from game.solver.plain.grid import Grid
from game.solver.plans import Unsolvable

FIELDS_KEPT = 64
MOST_CHEST_FIELDS = 12  # up to here a field from each chest is kept, and serves every position


class Walks:
    """The shortest walks of one level. Stop 0 is John's start; the chests follow, as read."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self.grid = Grid(level)
        self.stops = (level.john, *level.chests)
        self.numbers = {cell: number for number, cell in enumerate(self.stops)}
        self.field = lru_cache(FIELDS_KEPT)(partial(Field, self.grid))  # gives a cell's field
        self._table: Table | None = None
        self._legs: dict[tuple[Cell, Cell], str] = {}  # the moves from one stop to another
        self._last_tour: tuple[tuple[Cell, ...], str] = (), ""  # some chests, and the moves

    def table(self) -> Job[Table]:
        """The distances between the stops. Raises Unsolvable."""
        if self._table is None:
            indexes = [self.grid.index(cell) for cell in self.stops]
            self._table = yield from distance_table(self.grid, indexes)
        if self._table is None:
            cut_off = []
            for chest in self._level.chests:
                if (yield from self.distance(self._level.john, chest)) is None:
                    cut_off.append(chest)
            raise Unsolvable(cut_off)
        return self._table

    def row(self, cell: Cell, chests: list[int]) -> Job[list[int]]:
        """The distances from any cell, by stop number. Only those to `chests` are sure to be
        set."""
        table = yield from self.table()
        if cell in self.numbers:
            return table[self.numbers[cell]]
        row = [0] * len(table)
        for chest in chests:
            if len(chests) <= MOST_CHEST_FIELDS:
                distance = yield from self.field(self.stops[chest]).distance(cell)
            else:
                distance = yield from self.field(cell).distance(self.stops[chest])
            if distance is None:
                raise Unsolvable([self.stops[each] for each in chests])
            row[chest] = distance
        return row

    def distance(self, cell: Cell, target: Cell) -> Job[int | None]:
        if self._level[target] == WALL:
            return None
        if target in self.numbers and cell not in self.numbers:  # one field for the whole way there
            cell, target = target, cell
        return (yield from self.field(cell).distance(target))

    def through(self, cell: Cell, chests: tuple[Cell, ...], limit: int | None) -> Job[str]:
        """The moves from a cell to each chest in turn, or only the first `limit` of them."""
        if chests and limit is None:
            first_leg = yield from self._whole_leg(cell, chests[0])
            return first_leg + (yield from self._tour(chests))
        moves = ""
        for here, chest in pairwise([cell, *chests]):
            if limit and len(moves) < limit:
                moves += yield from self._leg(here, chest, limit - len(moves))
        return moves

    def path(self, state: State, target: Cell) -> Job[str | None]:
        """The moves to a cell, as far as the last chest if that is on the way. They are found
        backward, so that one field from John serves every target."""
        if self._level[target] == WALL:
            return None
        back = yield from self.field(state.cell).path(target)
        if back is None:
            return None
        index = self.grid.index(state.cell)
        chests = {self.grid.index(chest) for chest in state.chests}
        moves = []
        for move in reversed(back):
            if not chests:
                break
            moves.append(OPPOSITE[move])
            index -= self.grid.offsets[move]
            chests.discard(index)
        return "".join(moves)

    def _tour(self, chests: tuple[Cell, ...]) -> Job[str]:
        """The moves from the first of some chests to each of the others in turn."""
        last_chests, moves = self._last_tour
        if chests != last_chests:
            moves = ""
            for here, chest in pairwise(chests):
                moves += yield from self._whole_leg(here, chest)
            self._last_tour = chests, moves
        return moves

    def _whole_leg(self, here: Cell, chest: Cell) -> Job[str]:
        leg = self._legs.get((here, chest))
        if leg is None:
            leg = yield from self._leg(here, chest, limit=None)
            if here in self.numbers:
                self._legs[here, chest] = leg
            yield
        return leg

    def _leg(self, here: Cell, chest: Cell, limit: int | None) -> Job[str]:
        leg = yield from self.field(chest).path(here, limit)
        if leg is None:
            raise Unsolvable([chest])
        return leg
