"""What the editor can do. Each operation makes a new level, so undo is a list of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from game.maze import FLOOR, JOHN, MAX_SIDE, Cell, Level, neighbour


def blank(width: int, height: int) -> Level:
    """An empty floor with John in its top left corner."""
    return Level((JOHN + FLOOR * (width - 1), *[FLOOR * width] * (height - 1)))


def paint(level: Level, cells: Iterable[Cell], symbol: str) -> Level:
    """The level with a symbol in these cells. There is always one John: he cannot be painted
    over, and painting him moves him to the last cell. Raises InputError past the chest limit."""
    inside = [cell for cell in cells if cell in level and cell != level.john]
    changes = dict.fromkeys(inside, symbol)
    if symbol == JOHN and inside:
        changes = {level.john: FLOOR, inside[-1]: JOHN}
    rows = {row: list(level.rows[row]) for row in {row for row, _ in changes}}
    for (row, column), new in changes.items():
        rows[row][column] = new
    painted = ("".join(rows[row]) if row in rows else old for row, old in enumerate(level.rows))
    return replace(level, rows=tuple(painted))


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells of a line. Each is beside the last, so a line of floor can be walked."""
    down, right = end[0] - start[0], end[1] - start[1]
    cells, rows, columns = [start], 0, 0
    while cells[-1] != end:
        if (2 * rows + 1) * abs(right) < (2 * columns + 1) * abs(down):
            rows += 1
            cells.append(neighbour(cells[-1], "D" if down > 0 else "U"))
        else:
            columns += 1
            cells.append(neighbour(cells[-1], "R" if right > 0 else "L"))
    return cells


def rectangle(corner: Cell, opposite: Cell) -> list[Cell]:
    """The cells of a rectangle's outline."""
    second, fourth = (corner[0], opposite[1]), (opposite[0], corner[1])
    return (
        line(corner, second)
        + line(second, opposite)
        + line(corner, fourth)
        + line(fourth, opposite)
    )


def around(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def flood(unseen: set[Cell], start: Cell) -> Iterator[Cell]:
    """Takes from a set the cells that join this one, and yields them, nearest first."""
    unseen.remove(start)
    queue = [start]
    for cell in queue:
        yield cell
        fresh = [near for near in around(cell) if near in unseen]
        unseen.difference_update(fresh)
        queue += fresh


def region(level: Level, start: Cell) -> list[Cell]:
    """The cells that a fill reaches: those with the same symbol that join this one."""
    return list(flood(set(level.find(level[start])), start))


def resize(level: Level, width: int, height: int) -> Level:
    """The level cut or extended at its right and bottom. John is kept, at the nearest edge."""
    width, height = (min(max(side, 1), MAX_SIDE) for side in (width, height))
    john = min(level.john[0], height - 1), min(level.john[1], width - 1)
    rows = [row.ljust(width, FLOOR)[:width] for row in (*level.rows, *[""] * height)[:height]]
    rows[john[0]] = rows[john[0]][: john[1]] + JOHN + rows[john[0]][john[1] + 1 :]
    return replace(level, rows=tuple(rows))


def rotate(level: Level) -> Level:
    """The level turned a quarter clockwise."""
    return replace(level, rows=tuple(map("".join, zip(*reversed(level.rows), strict=True))))


def mirror(level: Level) -> Level:
    """The level with left and right exchanged."""
    return replace(level, rows=tuple(row[::-1] for row in level.rows))


def flip(level: Level) -> Level:
    """The level with top and bottom exchanged."""
    return replace(level, rows=level.rows[::-1])
