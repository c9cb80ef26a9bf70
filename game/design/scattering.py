"""Adding chests, and John, to a maze that has only walls and floor."""

from game.design.edits import flood
from game.design.seeded_random import SeededRandom
from game.maze import CHEST, FLOOR, JOHN, Cell, InputError, counted
from game.maze.tiles import KEYS

CHESTS = frozenset((CHEST, *KEYS))
WALKABLE = CHESTS | {FLOOR, JOHN}  # any other tile may be shut, or lead only one way


def scattered(rows: tuple[str, ...], chests: int, seed: str) -> tuple[str, ...]:
    """Rows with so many more chests where John can walk. Raises InputError if there is no room.

    If there is no John, he goes in the region with the most chests, and then the most cells.
    """
    grid = [list(row) for row in rows]
    walkable = [(r, c) for r, row in enumerate(rows) for c, on in enumerate(row) if on in WALKABLE]
    unseen = set(walkable)
    regions = [[cell for cell, _ in flood(unseen, start)] for start in walkable if start in unseen]

    def merit(region: list[Cell]) -> tuple[bool, int, int]:
        symbols = [rows[row][column] for row, column in region]
        return JOHN in symbols, sum(symbol in CHESTS for symbol in symbols), len(symbols)

    region = max(regions, key=merit, default=[])
    free = sorted((row, column) for row, column in region if rows[row][column] == FLOOR)
    added, wanted = [CHEST] * chests, counted(chests, "chest")
    if JOHN not in "".join(rows):
        added, wanted = [JOHN, *added], f"John and {wanted}"
    if len(added) > len(free):
        room = counted(len(free), "cell")
        raise InputError(f"no room for {wanted}: {room} of floor in his reach")
    random = SeededRandom(seed)
    for symbol in added:
        row, column = random.take(free)
        grid[row][column] = symbol
    return tuple(map("".join, grid))
