"""The lines between a sheet's cells, and whether they could be walls."""

from collections.abc import Sequence
from itertools import pairwise

from game.maze.formats.workbook.sheet import Sheet
from game.maze.formats.workbook.styles import NO_PEN, Borders, Pen

NO_BORDERS = Borders()


class Lines:
    """The pen of each side of the cells in some rows and columns, whichever neighbour drew it.

    `upright[y][x]` is on the left of cell y, x and `level[y][x]` is above it.
    """

    def __init__(self, sheet: Sheet, rows: Sequence[int], columns: Sequence[int]) -> None:
        self._merged, self._rows, self._columns = sheet.merged, rows, columns
        across = [columns[0] - 1, *columns, columns[-1] + 1]
        own = [
            [sheet.at(y, x).borders or NO_BORDERS for x in across]
            for y in (rows[0] - 1, *rows, rows[-1] + 1)
        ]
        self.upright = [
            [a.right if a.right > b.left else b.left for a, b in pairwise(row)] for row in own[1:-1]
        ]
        self.level = [
            [a.bottom if a.bottom > b.top else b.top for a, b in zip(up, down, strict=True)][1:-1]
            for up, down in pairwise(own)
        ]

    def inner_pens(self, tokens: Sequence[Sequence[str]], wall: str | None = None) -> list[Pen]:
        """The pen between each two neighbours, where it could be a wall. One pen throughout is a
        ruled grid. Lines are passed over beside a `wall`, within a merged cell, and where they
        belong to a box that every cell of some token has."""
        if len({pen for row in (*self.upright, *self.level) for pen in row}) == 1:
            return []
        boxes: dict[str, Pen] = {}  # the least pen round any cell of each token
        for y, row in enumerate(tokens):
            upright, above, below = self.upright[y], self.level[y], self.level[y + 1]
            for x, token in enumerate(row):
                least = min(upright[x], upright[x + 1], above[x], below[x])
                boxes[token] = min(least, boxes.get(token, least))
        ruling = min(boxes.values())
        pens = []
        for down, right, lines in (0, 1, self.upright), (1, 0, self.level):
            for y in range(down, len(tokens)):
                for x in range(right, len(tokens[y])):
                    one, other, pen = tokens[y][x], tokens[y - down][x - right], lines[y][x]
                    is_box = pen > ruling and pen in (boxes[one], boxes[other])
                    if is_box or wall in (one, other):
                        continue
                    if not (self._merged and self._are_merged(y, x, y - down, x - right)):
                        pens.append(pen)
        return pens

    def _are_merged(self, y: int, x: int, other_y: int, other_x: int) -> bool:
        first = self._merged.get((self._rows[y], self._columns[x]))
        other = self._merged.get((self._rows[other_y], self._columns[other_x]))
        return first is not None and first == other

    def enclosed(self) -> list[list[bool]]:
        """Whether each cell is part of what the lines draw. A cell that only lies against the
        outside of the drawing is not: no line runs along its row, or none along its column."""
        in_rows = [max(row) > NO_PEN for row in self.upright]
        in_columns = [max(column) > NO_PEN for column in zip(*self.level, strict=True)]
        any_row, any_column = not any(in_rows), not any(in_columns)
        return [
            [
                (in_row or any_row)
                and (in_column or any_column)
                and max(upright[x], upright[x + 1], above[x], below[x]) > NO_PEN
                for x, in_column in enumerate(in_columns)
            ]
            for in_row, upright, above, below in zip(
                in_rows, self.upright, self.level, self.level[1:], strict=False
            )
        ]


def has_borders(sheet: Sheet) -> bool:
    looks = (*sheet.row_looks.values(), *sheet.column_looks.values())
    return any(cell.borders for cell in sheet.cells.values()) or any(it.borders for it in looks)
