"""The shortest walks between a level's chests, cached for the whole panel of players.

A stop is a chest or John's start. A set of chests is a bit mask of stops.
"""

from game.maze import Cell, Level, State
from game.solver import Job, Solver, Ways
from game.solver.subsets import LONGER_THAN_ANY

NO_WAY = LONGER_THAN_ANY
MOST_WORK = 30_000_000  # each search from a stop costs the cells, plus the pairs of chests


class Survey:
    """The chests are stops 0, 1, 2 and so on, and the start comes last."""

    def __init__(self, solver: Solver) -> None:
        level = solver.level
        self._solver = solver
        self._places = _from_john_outward(level)
        self.cells = [level.chests[place] for place in self._places] + [level.john]
        self.chests = range(len(level.chests))
        self.start = len(level.chests)
        self.every_chest = (1 << len(level.chests)) - 1
        self._keys = {1 << self.cells.index(cell): cell for cell in level.keys.values()}
        self.keys = sum(self._keys)
        self._ways: dict[tuple[int, int], Ways] = {}
        self._work_a_search = len(level.cells) + len(level.chests) ** 2

    @property
    def is_spent(self) -> bool:
        """Whether the searches for different sets of keys have used up MOST_WORK."""
        return bool(self.keys) and len(self._ways) * self._work_a_search > MOST_WORK

    def ways(self, stop: int, left: int) -> Job[Ways]:
        """The walks from a stop to every chest, while the chests in `left` remain."""
        shut = left & self.keys
        if (stop, shut) not in self._ways:
            keys = frozenset(cell for key, cell in self._keys.items() if key & shut)
            found = yield from self._solver.ways(State(self.cells[stop], keys))
            self._ways[stop, shut] = self._renumbered(found)
            yield
        return self._ways[stop, shut]

    def _renumbered(self, ways: Ways) -> Ways:
        shortest = [ways.shortest[place] for place in self._places]
        if ways.ground == ways.evident == ways.shortest:
            return Ways(shortest, evident=shortest, ground=shortest)
        evident = [ways.evident[place] for place in self._places]
        return Ways(shortest, evident, [ways.ground[place] for place in self._places])


def _from_john_outward(level: Level) -> list[int]:
    """The chests' indexes in `Level.chests`, in an order that turning or mirroring the level does
    not change, and so leaves its score alone: by distance from John, then from their centre."""
    count = len(level.chests)
    centre = sum(row for row, _ in level.chests), sum(column for _, column in level.chests)

    def remoteness(place: int) -> tuple[int, int]:
        row, column = chest = level.chests[place]
        return _squared(chest, level.john), _squared((row * count, column * count), centre)

    return sorted(range(count), key=remoteness)


def _squared(a: Cell, b: Cell) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
