"""What the editor can do. Each operation makes a new level, so the undo history is a list of
levels."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum
from itertools import pairwise

from game.maze import FLOOR, JOHN, Cell, Level, heading, neighbour
from game.maze.tiles import FLOWS

CURRENTS = {flow: symbol for symbol, flow in FLOWS.items()}
CLOCKWISE = {"U": "R", "R": "D", "D": "L", "L": "U"}


def paint(level: Level, cells: Iterable[Cell], symbol: str) -> Level:
    """The level with a symbol in these cells. There is always one John: he cannot be painted
    over, and painting him moves him to the last cell. Raises InputError past the chest limit."""
    inside = [cell for cell in cells if cell in level and cell != level.john]
    changes = dict.fromkeys(inside, symbol)
    if symbol == JOHN and inside:
        changes = {level.john: FLOOR, inside[-1]: JOHN}
    return _changed(level, changes)


def stream(level: Level, path: list[Cell]) -> Level:
    """The level with currents that flow along a path of two or more cells, and on out of it."""
    changes = {cell: current_between(cell, onward) for cell, onward in pairwise(path)}
    changes[path[-1]] = changes[path[-2]]
    changes.pop(level.john, None)
    return _changed(level, changes)


def current_between(cell: Cell, onward: Cell) -> str:
    """The current that carries John from a cell to one beside it."""
    flow = heading(cell, onward)
    assert flow is not None, "each cell of a path is beside the last"
    return CURRENTS[flow]


def _changed(level: Level, changes: dict[Cell, str]) -> Level:
    rows = list(level.rows)
    for (row, column), symbol in changes.items():
        rows[row] = overwritten(rows[row], column, symbol)
    return replace(level, rows=tuple(rows))


def overwritten(row: str, column: int, symbols: str) -> str:
    """A row with other symbols from a column on."""
    return row[:column] + symbols + row[column + len(symbols) :]


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells of a line. Each is beside the last, so a line of floor can be walked."""
    down, right = end[0] - start[0], end[1] - start[1]
    cells = [start]
    rows = columns = 0  # crossed so far
    while cells[-1] != end:
        # The true line meets the next row first if (rows + 1/2) / down < (columns + 1/2) / right.
        if (2 * rows + 1) * abs(right) < (2 * columns + 1) * abs(down):
            rows += 1
            cells.append(neighbour(cells[-1], "D" if down > 0 else "U"))
        else:
            columns += 1
            cells.append(neighbour(cells[-1], "R" if right > 0 else "L"))
    return cells


def ways_round(corner: Cell, opposite: Cell) -> tuple[list[Cell], list[Cell]]:
    """A rectangle's outline, as the two paths from one corner to the opposite one."""
    second, fourth = (corner[0], opposite[1]), (opposite[0], corner[1])
    return (
        line(corner, second) + line(second, opposite)[1:],
        line(corner, fourth) + line(fourth, opposite)[1:],
    )


def around(cell: Cell) -> list[Cell]:
    """The four cells that share a side with this one."""
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def manhattan_distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def flood(unseen: set[Cell], start: Cell) -> Iterator[tuple[Cell, int]]:
    """A flood fill: removes from a set the cells that are connected to `start`, and yields each
    with its distance from there, nearest first."""
    unseen.remove(start)
    queue = [(start, 0)]
    yield queue[0]
    for cell, steps in queue:
        for near in around(cell):
            if near in unseen:
                unseen.remove(near)
                queue.append((near, steps + 1))
                yield queue[-1]


def region(level: Level, start: Cell) -> list[Cell]:
    """The cells that a fill reaches: those with the same symbol that join this one. Currents count
    as the same whichever way they flow."""
    symbols = FLOWS if level[start] in FLOWS else level[start]
    alike = {cell for symbol in symbols for cell in level.find(symbol)}
    return [cell for cell, _ in flood(alike, start)]


class Turn(Enum):
    """A way to turn a grid. Its value is what becomes of the moves U, R, D and L."""

    ROTATE = "RDLU"  # a quarter clockwise
    MIRROR = "ULDR"  # left and right exchanged
    FLIP = "DRUL"  # top and bottom exchanged

    def moves(self, moves: str) -> str:
        return moves.translate(str.maketrans("URDL", self.value))

    def symbols(self, symbols: str) -> str:
        """The symbols, with each current turned."""
        table = {ord(current): CURRENTS[self.moves(flow)] for current, flow in FLOWS.items()}
        return symbols.translate(table)

    def cell(self, cell: Cell, height: int, width: int) -> Cell:
        """Where a cell goes, in a grid that had this size before the turn."""
        row, column = cell
        if self is Turn.ROTATE:
            return column, height - 1 - row
        return (row, width - 1 - column) if self is Turn.MIRROR else (height - 1 - row, column)

    def rows(self, rows: tuple[str, ...]) -> tuple[str, ...]:
        if self is Turn.ROTATE:
            moved = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        else:
            moved = [row[::-1] for row in rows] if self is Turn.MIRROR else list(reversed(rows))
        return tuple(map(self.symbols, moved))

    def level(self, level: Level) -> Level:
        return replace(level, rows=self.rows(level.rows))


def rotate(level: Level) -> Level:
    """The level turned a quarter clockwise."""
    return Turn.ROTATE.level(level)


def mirror(level: Level) -> Level:
    """The level with left and right exchanged."""
    return Turn.MIRROR.level(level)


def flip(level: Level) -> Level:
    """The level with top and bottom exchanged."""
    return Turn.FLIP.level(level)
