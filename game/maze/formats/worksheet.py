"""The cells of one sheet of a workbook, from its XML.

openpyxl's own way takes three times as long, fills in every cell up to the farthest, and passes
over merged cells unless it holds them all in memory.
"""

from collections.abc import Callable, Sequence
from string import digits
from typing import NamedTuple
from xml.etree import ElementTree

from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.xml.constants import SHEET_MAIN_NS

from game.maze.errors import InputError
from game.maze.level import MAX_SIDE, Cell, extent

ROW, VALUE, TEXT, RUN, STRING, MERGED, DATA = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "t", "r", "si", "mergeCell", "sheetData")
)
MOST_SPAN = MAX_SIDE + 32  # of rows or of columns, with room for a heading and notes
LONGEST_SYMBOL = 3  # characters; a merged cell that holds more is a caption
TOO_LARGE = f"a grid has at most {MAX_SIDE} rows and columns, and this sheet's cells spread further"


class Content(NamedTuple):
    text: str
    fill: str  # as #rrggbb, or nothing


BLANK = Content("", "")


class Sheet(NamedTuple):
    """The least rectangle that holds every cell with text or a fill, and its top left cell."""

    rows: list[list[Content]]
    corner: Cell


def read_strings(table: ElementTree.Element) -> list[str]:
    """The texts that the sheets share. Each is stripped here, so that no cell needs a copy."""
    return [
        "".join(part.findtext(TEXT, "") for part in (string, *string.findall(RUN)))
        .replace("x005F_", "")  # which follows an underscore that starts no escape
        .strip()
        for string in table.findall(STRING)
    ]


def read_worksheet(
    sheet: ElementTree.Element, strings: Sequence[str], fill_of: Callable[[int], str]
) -> Sheet:
    """`strings` are those that the sheets share, and `fill_of` gives the colour of a style."""
    cells: dict[Cell, Content] = {}
    row = 0
    for record in sheet.iterfind(f"{DATA}/{ROW}"):
        row, column = int(record.get("r", row + 1)), 0
        for cell in record:  # one that does not say where it is follows the one before
            letters = cell.get("r", "").rstrip(digits)
            column = column_index_from_string(letters) if letters else column + 1
            text, fill = _text(cell, strings), fill_of(int(cell.get("s", 0)))
            if text or fill:
                cells[row - 1, column - 1] = Content(text, fill)
    _fill_merged(cells, [merged.attrib["ref"] for merged in sheet.iter(MERGED)])
    if not cells:
        return Sheet([], (0, 0))
    rows, columns = extent(cells)
    if max(len(rows), len(columns)) > MOST_SPAN:
        raise InputError(TOO_LARGE)
    grid = [[cells.get((y, x), BLANK) for x in columns] for y in rows]
    return Sheet(grid, (rows.start, columns.start))


def _text(cell: ElementTree.Element, strings: Sequence[str]) -> str:
    """What a cell shows; for a formula, its last result."""
    kind, value = cell.get("t", "n"), cell.findtext(VALUE) or ""
    if kind == "inlineStr":
        value = "".join([run.text or "" for run in cell.iter(TEXT)])
    elif kind == "s" and value:
        value = strings[int(value)]
    elif kind == "b" and value:
        value = "TRUE" if int(value) else "FALSE"
    elif kind == "n":
        value = value.removesuffix(".0")
    return value.strip()


def _fill_merged(cells: dict[Cell, Content], ranges: list[str]) -> None:
    """Gives each cell of a merged range what its first has."""
    covered = 0
    for merged in ranges:
        left, top, right, bottom = (int(n or 0) - 1 for n in range_boundaries(merged))
        content = cells.get((top, left), BLANK)
        is_forward = top <= bottom and left <= right
        if is_forward and content != BLANK and len(content.text) <= LONGEST_SYMBOL:
            rows, columns = range(top, bottom + 1), range(left, right + 1)
            covered += len(rows) * len(columns)
            if covered > MOST_SPAN**2:
                raise InputError(TOO_LARGE)
            cells.update({(row, column): content for row in rows for column in columns})
            if covered > len(cells):  # so the work never outgrows the sheet
                raise InputError("this workbook is damaged: its merged cells overlap")
