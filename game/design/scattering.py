"""Adding chests, and John, to a maze that has only walls and floor."""

from game.design.dice import Dice
from game.maze import CHEST, FLOOR, JOHN, WALL, InputError, counted
from game.maze.tiles import KEYS

CHESTS = frozenset((CHEST, *KEYS))
WALKABLE = CHESTS | {FLOOR, JOHN}  # any other tile may be shut, or lead only one way


def scattered(rows: tuple[str, ...], chests: int, seed: str) -> tuple[str, ...]:
    """Rows with so many more chests where John can walk. Raises InputError if there is no room.

    If there is no John, he goes in the region with the most chests, and then the most cells.
    """
    stride = len(rows[0]) + 1
    cells = list(WALL.join(rows) + WALL * (stride + 1))  # walled, since indices wrap round

    def merit(region: list[int]) -> tuple[bool, int, int]:
        symbols = [cells[index] for index in region]
        return JOHN in symbols, sum(symbol in CHESTS for symbol in symbols), len(symbols)

    region = max(_regions(cells, stride), key=merit, default=[])
    free = sorted(index for index in region if cells[index] == FLOOR)
    added = [CHEST] * chests if JOHN in cells else [JOHN] + [CHEST] * chests
    if len(added) > len(free):
        wanted = (
            counted(chests, "chest") if JOHN in cells else f"John and {counted(chests, 'chest')}"
        )
        raise InputError(
            f"no room for {wanted}: {counted(len(free), 'cell')} of floor in his reach"
        )
    dice = Dice(seed)
    for symbol in added:
        cells[dice.take(free)] = symbol
    return tuple("".join(cells[row * stride : (row + 1) * stride - 1]) for row in range(len(rows)))


def _regions(cells: list[str], stride: int) -> list[list[int]]:
    """Each set of cells that can be walked between."""
    unseen = [symbol in WALKABLE for symbol in cells]
    regions = []
    for start in range(len(cells)):
        if not unseen[start]:
            continue
        unseen[start] = False
        region = [start]
        for index in region:
            for beside in (index - stride, index - 1, index + 1, index + stride):
                if unseen[beside]:
                    unseen[beside] = False
                    region.append(beside)
        regions.append(region)
    return regions
