"""Deciding which spaces or empty cells are floor, and which are only margin round a grid."""

from collections.abc import Iterator
from itertools import pairwise

from game.maze.formats.grid import BLANK, Row
from game.maze.level import size_error
from game.maze.tiles import CHEST, FLOOR, JOHN, WALL

SIDES = TOP, RIGHT, BOTTOM, LEFT = range(4)
ADVICE = f"write all floor as `{FLOOR}`"


class Drawing:
    """The smallest rectangle that holds every symbol in some rows, and the blanks around it."""

    def __init__(self, rows: list[Row]) -> None:
        self.drawn = [row for row in rows if row.span]
        first, last = self.drawn[0], self.drawn[-1]
        self.above = [row for row in rows if row.cells and row.line < first.line]
        self.rows = [row for row in rows if first.line <= row.line <= last.line]
        self.below = [row for row in rows if row.cells and row.line > last.line]
        self.left = min(row.span.start for row in self.drawn)
        self.right = max(row.span.stop for row in self.drawn)
        if cause := size_error(len(self.drawn), self.right - self.left):
            raise first.error(0, cause)
        self.edges = _edges([row for row in self.rows if row.cells], self.left, self.right)

    def with_written_floor(self) -> list[Row]:
        """The grid of a sheet whose floor is `.` or `0`. All the blanks around it are margin."""
        rows = [row for row in self.rows if row.cells]
        if not any(BLANK in row.cells[self.left : self.right] for row in self.drawn):
            touching = [upper for upper, lower in pairwise(rows) if upper.span and lower.span]
            if touching or len(self.drawn) <= 2:  # or else it is double-spaced
                self._refuse_gaps([row for row in rows if not row.span])
            rows = self.drawn
        return [row.cut(self.left, self.right) for row in rows]

    def with_blank_floor(self, titled: bool, sheet: bool) -> list[Row]:
        """The grid of a file whose floor is blank. The blanks along a side become one more row or
        column if John could use them to get round an obstruction."""
        self._refuse_gaps([row for row in self.rows if not row.cells])
        rows = [row for row in self.rows if row.cells]
        margins = self._margins(titled, sheet)
        kept = {side for way in _detours(self.edges) if way <= margins.keys() for side in way}
        for side in sorted(kept):
            row, index, is_floor = margins[side]
            if not is_floor:
                blanks = "empty cells" if sheet else "spaces"
                raise row.error(index, f"these {blanks} could be floor or margin: {ADVICE}")
        if TOP in kept:
            rows.insert(0, self.above[-1])
        if BOTTOM in kept:
            rows.append(self.below[0])
        left = self.left - 1 if LEFT in kept else self.left
        right = self.right + 1 if RIGHT in kept else self.right
        is_walled = set(self.edges[TOP] + self.edges[BOTTOM]) == {WALL} and not kept
        has_blanks = sheet or any(BLANK in row.cells[left:] for row in rows)
        return [row.cut(left, right, padded=has_blanks and not is_walled) for row in rows]

    def _margins(self, titled: bool, sheet: bool) -> dict[int, tuple[Row, int, bool]]:
        """For each side with blanks along it: a row and cell index there, and if they are floor."""
        margins = {}
        width = max(len(row.cells) for row in self.rows)
        above = {len(row.cells) for row in self.above}
        below = {len(row.cells) for row in self.below}
        if above:
            margins[TOP] = self.above[-1], 0, width in above and not titled
        if below:
            margins[BOTTOM] = self.below[0], 0, width in below
        if self.left:
            margins[LEFT] = self.rows[0], 0, sheet
        shown = [*self.rows, *self.above, *self.below]
        if longer := [row for row in shown if len(row.cells) > self.right]:
            is_rectangle = not self.left and all(len(row.cells) == width for row in shown)
            only_turns = {RIGHT} not in _detours(self.edges)
            margins[RIGHT] = longer[0], self.right, sheet or (is_rectangle and only_turns)
        return margins

    def _refuse_gaps(self, gaps: list[Row]) -> None:
        """Raises LevelError for empty rows inside the grid, unless it is walled all round."""
        if gaps and set("".join(_edges(self.drawn, self.left, self.right))) != {WALL}:
            cause = f"this empty line could be a row of floor: remove it, or {ADVICE}"
            raise gaps[0].error(0, cause)


def _edges(rows: list[Row], left: int, right: int) -> list[str]:
    """The symbols along each side of a rectangle, clockwise."""
    block = [row.cut(left, right, padded=True).cells for row in rows]
    lefts, rights = [cells[0] for cells in block], [cells[-1] for cells in block]
    edges = block[0], rights, block[-1][::-1], lefts[::-1]
    return ["".join(cell or FLOOR for cell in edge) for edge in edges]


def _detours(edges: list[str]) -> Iterator[set[int]]:
    """Each set of sides along which floor outside the grid would take John from one open cell of
    its edge to another, past a wall or other tile. Elsewhere the edge itself is as short a way."""
    for side in SIDES:
        second, third = (side + 1) % len(SIDES), (side + 2) % len(SIDES)
        if set(edges[side].strip(WALL)) - {FLOOR, JOHN, CHEST}:
            yield {side}
        if edges[side].strip(WALL) and edges[side].endswith(WALL):
            if edges[second].strip(WALL):
                yield {side, second}
            elif edges[third].strip(WALL):
                yield {side, second, third}
