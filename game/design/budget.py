"""How much work the generator may do. It is counted, since a clock would differ by machine.

A unit is roughly a microsecond of CPython. To change a number here changes the levels that seeds
give.
"""

from game.maze import Level
from game.solver.subsets import MAX_CHESTS

QUICK = 200_000  # a level the size of a daily is then ready well within a second in a browser
THOROUGH = 1_200_000  # for a level that someone has asked for, and will wait for
TUNING_PERCENT = 50

A_SOLVER = 300
FEW_CHESTS = 7
PLAIN_CELLS_A_UNIT = 12  # for each chest
A_PLAIN_CHEST = 400  # past a few, where it takes a search
A_TILED_CELL = 4
TILED_CELLS_A_UNIT = 3  # for each chest
A_TILED_SUBSET = 5
A_TILED_CHEST = 5000  # past those that are always proven
A_CHEST_PLAYED = 25
A_TILED_CHEST_PLAYED = 33
A_CELL_LAID = 50


class Budget:
    def __init__(self, work: int) -> None:
        self._whole = self._left = work

    def spend(self, work: int) -> None:
        self._left -= work

    def covers(self, work: int) -> bool:
        return work <= self._left

    def can_spare(self, work: int) -> bool:
        """Whether the share that is kept for tuning would still be left."""
        return self.covers(work + self._whole * TUNING_PERCENT // 100)


def to_solve(level: Level) -> int:
    cells, chests = len(level.cells), len(level.chests)
    if level.tiles:
        measuring = A_TILED_CELL * cells + cells * chests // TILED_CELLS_A_UNIT
        ordering = A_TILED_SUBSET << chests if chests <= MAX_CHESTS else A_TILED_CHEST * chests
    else:
        measuring = cells * chests // PLAIN_CELLS_A_UNIT
        ordering = A_PLAIN_CHEST * chests if chests > FEW_CHESTS else 0
        if chests > MAX_CHESTS:
            ordering *= chests // FEW_CHESTS
    return A_SOLVER + measuring + ordering


def to_survey(level: Level) -> int:
    """For the ways between chests. In a plain level the solver has them already."""
    return len(level.cells) * len(level.chests) * 3 // 2 if level.tiles else 0


def to_play(level: Level, players: int) -> int:
    return players * len(level.chests) * (A_TILED_CHEST_PLAYED if level.tiles else A_CHEST_PLAYED)


def to_lay(level: Level, kinds: int) -> int:
    """For one of so many kinds of tile."""
    return A_CELL_LAID * len(level.cells) // kinds
