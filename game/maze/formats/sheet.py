"""Spreadsheets, as CSV or TSV: each cell is a symbol or one of the judge format's numbers."""

import csv
import io

from game.maze.errors import Defect, LevelError
from game.maze.formats.grid import (
    BLANK,
    LETTER,
    SEPARATORS,
    GridReader,
    Row,
    content,
    field_lines,
    split_lines,
)
from game.maze.level import FIELDS, Level
from game.maze.tiles import FLOOR, JOHN, NUMBERS, SYMBOLS

MINUS_SIGN = "\u2212"
TEXT_MARK = "'"  # typed before a cell, so that a spreadsheet does not take it for a formula
SYMBOL_OF = {
    number + decimals: symbol
    for symbol, number in NUMBERS.items()
    for decimals in ("", ".0", ".00")
}


def read_sheet(text: str, source: str) -> list[Level]:
    """The one level in CSV or TSV text. Raises LevelError."""
    records = _records(text, source)
    texts = {record.line: _as_text(record) for record in records}
    rows = [Row(record.line, [_symbol(cell) for cell in record.cells]) for record in records]
    reader = GridReader(source)
    rows = reader.heading(rows, texts, width=None)
    floor_is_written = any(FLOOR in row.cells for row in rows)
    if floor_is_written and not any(BLANK in content(row).cells for row in rows):
        rows = [row for row in rows if any(row.cells)]
    reader.set_spaced(rows, sheet=True, margins=floor_is_written)
    return [reader.level()]


def write_sheet(level: Level, separator: str, symbols: bool = False) -> str:
    """A level for a spreadsheet. Cells are numbers and each field is quoted behind its name, so
    that nothing can be taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    for line in field_lines(level):
        writer.writerow([line])
    for row in level.rows:
        cells = [symbol if symbols else NUMBERS[symbol] for symbol in row]
        text.write(separator.join(cells) + "\n")
    return text.getvalue()


def write_sheet_like(level: Level, original: str) -> str:
    """A level with the separator of another sheet, and in symbols if that is."""
    symbols = any(JOHN in record.cells for record in _records(original, ""))
    return write_sheet(level, _separator(split_lines(original, "")), symbols)


def _records(text: str, source: str) -> list[Row]:
    """The rows as they are written, less empty lines and Excel's `sep=` line."""
    separator = _separator(split_lines(text, source))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    records = []
    try:
        for cells in reader:
            if cells and not cells[0].lower().startswith("sep="):
                records.append(Row(reader.line_num, [cell.strip() for cell in cells]))
    except csv.Error as error:
        raise LevelError(source, [Defect(reader.line_num, 1, str(error))]) from None
    return records


def _separator(lines: list[str]) -> str:
    """Whichever separator stands most on the lines that are not a title or a field."""
    grid = "".join(line for line in lines if not LETTER.search(line))
    return max(SEPARATORS, key=grid.count)


def _symbol(cell: str) -> str:
    """The symbol that a cell stands for or, if there is none, the cell as it is written."""
    bare = cell.replace(MINUS_SIGN, "-").lstrip(TEXT_MARK)
    if bare in SYMBOLS:
        return bare
    return SYMBOL_OF.get(bare, cell)


def _as_text(record: Row) -> str:
    """A row as a line of the heading. A field's name and its value may have a cell each."""
    cells = [cell for cell in record.cells if cell]
    if not cells:
        return ""
    name = cells[0].lower().removesuffix(":").strip()
    if name in FIELDS:
        return f"{name}: {', '.join(cells[1:])}"
    return ", ".join(cells)
