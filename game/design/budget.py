"""How much work the generator may do. It is counted, not timed, so that every machine agrees.

A unit is roughly a microsecond of CPython. Each `cost_of_` function estimates the units of one task
from a level's size. To change a number here changes the levels that seeds give.
"""

from game.design.players import PANEL_SIZE
from game.maze import Level
from game.solver.subsets import MAX_CHESTS

QUICK = 200_000  # a level the size of a daily is then ready well within a second in a browser
THOROUGH = 1_200_000  # for a level that someone has asked for, and will wait for
TUNING_PERCENT = 50

SOLVER_COST = 300
FEW_CHESTS = 7
PLAIN_CELLS_A_UNIT = 12  # for each chest
PLAIN_CHEST_COST = 400  # past a few, where it takes a search
TILED_CELL_COST = 4
TILED_CELLS_A_UNIT = 3  # for each chest
TILED_SUBSET_COST = 5
TILED_CHEST_COST = 5000  # past those that are always proven
PLAIN_PLAY_COST = 25
TILED_PLAY_COST = 33
LAID_CELL_COST = 50
JUDGED_CELL_COST = 2  # for each chest
JUDGED_SUBSET_COST = 8


class Budget:
    def __init__(self, work: int) -> None:
        self._whole = self._left = work

    @property
    def spent(self) -> int:
        return self._whole - self._left

    def spend(self, work: int) -> None:
        self._left -= work

    def covers(self, work: int) -> bool:
        return work <= self._left

    def can_spare(self, work: int) -> bool:
        """Whether this work can be done without using the share that is kept for tuning."""
        return self.covers(work + self._whole * TUNING_PERCENT // 100)


def cost_of_solving(level: Level) -> int:
    cells, chests = len(level.cells), len(level.chests)
    if level.tiles:
        measuring = TILED_CELL_COST * cells + cells * chests // TILED_CELLS_A_UNIT
        ordering = (
            TILED_SUBSET_COST << chests if chests <= MAX_CHESTS else TILED_CHEST_COST * chests
        )
    else:
        measuring = cells * chests // PLAIN_CELLS_A_UNIT
        ordering = PLAIN_CHEST_COST * chests if chests > FEW_CHESTS else 0
        if chests > MAX_CHESTS:
            ordering *= chests // FEW_CHESTS
    return SOLVER_COST + measuring + ordering


def cost_of_surveying(level: Level) -> int:
    """The cost of finding the walks between chests. On a plain level, solving has found them.
    Each key brings more, since the walks depend on which gates are shut."""
    return (
        len(level.cells) * len(level.chests) * (3 + 2 * len(level.keys)) // 2 if level.tiles else 0
    )


def cost_of_playing(level: Level, players: int) -> int:
    return players * len(level.chests) * (TILED_PLAY_COST if level.tiles else PLAIN_PLAY_COST)


def cost_of_judging(level: Level) -> int:
    """The cost of the whole judgement of a level whose analysis is exact."""
    chests = len(level.chests)
    routes = JUDGED_CELL_COST * len(level.cells) * chests + (JUDGED_SUBSET_COST << chests)
    playing = cost_of_surveying(level) + cost_of_playing(level, PANEL_SIZE)
    return 2 * cost_of_solving(level) + playing + routes


def cost_of_laying(level: Level, kinds: int) -> int:
    """The cost of laying one feature, when `kinds` features share the level."""
    return LAID_CELL_COST * len(level.cells) // kinds
