"""How much treasure a level holds, which decides how it is drawn."""

from collections.abc import Container

from pygame import Surface

from game.maze import WALL, Cell, Level
from game.ui.drawing import art

FEW_CHESTS = 12  # so many never crowd a level, however small it is
MOST_TO_NUMBER = 50
DENSE_SHARE = 0.25  # of the floor
SMALL_COIN, SMALLEST_COIN = 0.65, 3  # cells, and pixels


def is_dense(level: Level) -> bool:
    """Whether chests would hide the floor, and any route on it. They are then drawn as coins."""
    floor = len(level.cells) - level.cells.count(WALL)
    return len(level.chests) > FEW_CHESTS and len(level.chests) >= DENSE_SHARE * floor


def has_many(level: Level) -> bool:
    """Whether a number or an icon for each chest would run into the next."""
    return len(level.chests) > MOST_TO_NUMBER or is_dense(level)


def keys_held(level: Level, left: Container[Cell]) -> list[str]:
    """The keys that John has while these chests are left, in the order of the alphabet."""
    return [key for key, chest in level.keys.items() if chest not in left]


def small_coin(cell: float) -> Surface:
    """One of many chests, on a map whose cells are so many pixels wide."""
    return art.sprite("coin", max(round(cell * SMALL_COIN), SMALLEST_COIN))
