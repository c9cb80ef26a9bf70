"""Spreadsheets, as CSV or TSV: each cell is a symbol or one of the judge format's numbers."""

import csv
from collections.abc import Iterable

from game.maze.formats.blanks import Drawing
from game.maze.formats.grid import Row, read_grid
from game.maze.formats.heading import STRICT_FIELDS, read_headed
from game.maze.formats.lines import separator_of, split_lines
from game.maze.level import FIELDS, Level
from game.maze.tiles import FLOOR, NUMBERS, SHEET_TUNNELS, SYMBOLS, TUNNELS

MINUS_SIGN = "\u2212"
TEXT_MARK = "'"  # typed before a cell, so that a spreadsheet does not take it for a formula
SYMBOL_OF = {
    **{symbol: symbol for symbol in SYMBOLS if symbol not in TUNNELS},
    **{cell: tunnel for tunnel, cell in SHEET_TUNNELS.items()},
    **{cell.upper(): tunnel for tunnel, cell in SHEET_TUNNELS.items()},
}
FROM_NUMBER = {
    number + zeros: symbol for symbol, number in NUMBERS.items() for zeros in ("", ".0", ".00")
}


def read_sheet(text: str, source: str) -> list[Level]:
    """The one level in CSV or TSV text. Raises LevelError."""
    lines = split_lines(text, source)
    ended = [line + "\n" for line in lines]
    records = csv.reader(ended, delimiter=separator_of(lines), skipinitialspace=True)
    numbered = []
    line = 1
    try:
        for record in records:
            numbered.append((line, record))
            line = records.line_num + 1
    except csv.Error as error:
        raise _row(source, line, []).error(0, str(error)) from None
    return [read_records(numbered, source)]


def read_records(records: Iterable[tuple[int, list[str]]], source: str) -> Level:
    """The level in some rows of cells, each with its line. Raises LevelError."""
    rows = [_row(source, line, [cell.strip() for cell in record]) for line, record in records]
    return read_headed(rows, _read_cells)


def _read_cells(rows: list[Row], fields: dict[str, str]) -> Level:
    if any(FLOOR in row.cells for row in rows):
        return read_grid(Drawing(rows).with_written_floor(), fields)
    return read_grid(Drawing(rows).with_blank_floor(titled=bool(fields), sheet=True), fields)


def _row(source: str, line: int, record: list[str]) -> Row:
    """A record, with symbols for numbers. A field's name and its value may have a cell each."""
    filled = [cell for cell in record if cell]
    if not filled or filled[0].lower().startswith("sep="):  # Excel's, to name the separator
        return Row(source, line, "", [] if filled or len(record) == 1 else record, SYMBOL_OF)
    name = filled[0].lower().removesuffix(":").strip()
    is_field = name in (FIELDS if filled[1:] else STRICT_FIELDS)  # "Hint" alone is a title
    text = f"{name}: {', '.join(filled[1:])}" if is_field else ", ".join(filled)
    return Row(source, line, text, [_tidied(cell) for cell in record], SYMBOL_OF)


def _tidied(cell: str) -> str:
    """A cell without the marks of a spreadsheet, and with the symbol for a number."""
    bare = cell.replace(MINUS_SIGN, "-").lstrip(TEXT_MARK)
    return bare if bare in SYMBOL_OF else FROM_NUMBER.get(bare, cell)
