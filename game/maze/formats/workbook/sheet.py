"""One sheet of a workbook, as it looks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from game.maze.errors import InputError
from game.maze.formats.workbook.styles import PLAIN, Borders, Look
from game.maze.level import MAX_SIDE, Cell, extent

MOST_SPAN = MAX_SIDE + 32  # of rows or of columns, with room for a heading and notes
TOO_LARGE = f"a grid has at most {MAX_SIDE} rows and columns, and this sheet's cells spread further"


class Content(NamedTuple):
    text: str
    fill: str  # as #rrggbb, or nothing
    borders: Borders | None


class Area(NamedTuple):
    """A rectangle of cells, counted from 0."""

    rows: range
    columns: range

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def within(self, other: "Area") -> "Area":
        """The part that the two share."""
        pairs = zip(self, other, strict=True)
        return Area(*(range(max(a.start, b.start), min(a.stop, b.stop)) for a, b in pairs))

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)


@dataclass
class Sheet:
    """`cells` has those that differ from a blank cell of their row and column."""

    cells: dict[Cell, Content] = field(default_factory=dict)
    row_looks: dict[int, Look] = field(default_factory=dict)
    column_looks: dict[int, Look] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: dict[Cell, Cell] = field(default_factory=dict)  # the first cell of each one's range
    uncomputed: list[Cell] = field(default_factory=list)  # formulas with no stored value
    drawings: list[Area] = field(default_factory=list)  # what each could cover
    unread_formats: list[Area] = field(default_factory=list)  # conditional ones
    colour_scales: list[Area] = field(default_factory=list)

    def background(self, row: int, column: int) -> Look:
        """The look of a cell that the file does not list. A row's wins over a column's."""
        return self.row_looks.get(row) or self.column_looks.get(column, PLAIN)

    def at(self, row: int, column: int) -> Content:
        return self.cells.get((row, column)) or Content("", *self.background(row, column))

    def grid(self, rows: Sequence[int], columns: Sequence[int]) -> list[list[Content]]:
        require_span(rows, columns)
        return [[self.at(row, column) for column in columns] for row in rows]

    @cached_property
    def area(self) -> Area:
        """The least rectangle that holds `cells`, and the filled rows and columns that touch it."""
        if not self.cells:
            return Area(range(0), range(0))
        rows, columns = extent(self.cells)
        return Area(_widened(rows, self.row_looks), _widened(columns, self.column_looks))

    @cached_property
    def rows(self) -> list[list[Content]]:
        return self.grid(*self.area)

    def require_values(self, area: Area | None = None) -> None:
        """Raises InputError if a formula, in an area or else anywhere, has no stored value."""
        for cell in self.uncomputed:
            if area is None or area.holds(cell):
                raise InputError(
                    f"the formula in {address(cell)} has no stored value: "
                    "open the workbook in a spreadsheet program, and save it"
                )


def require_span(rows: Sequence[int], columns: Sequence[int]) -> None:
    if max(len(rows), len(columns)) > MOST_SPAN:
        raise InputError(TOO_LARGE)


def address(cell: Cell) -> str:
    """A cell as a spreadsheet names it, such as B3."""
    return f"{get_column_letter(cell[1] + 1)}{cell[0] + 1}"


def _widened(span: range, looks: dict[int, Look]) -> range:
    """A span with the filled lines at its ends, unless they are too many for a maze, and so are
    the sheet's background."""
    start, stop = span.start, span.stop
    while looks.get(start - 1, PLAIN).fill:
        start -= 1
    while looks.get(stop, PLAIN).fill:
        stop += 1
    return range(start, stop) if stop - start <= MAX_SIDE else span
