"""Excel workbooks, and the levels that are written in their sheets.

This is the one format that needs a library, so it is imported only when a workbook is opened.
"""

from collections import Counter

from game.maze.errors import Defect, InputError, LevelError
from game.maze.formats.sheet import read_records
from game.maze.formats.workbook.book import book_in
from game.maze.formats.workbook.doubts import COLOURS, JOHNS, doubts
from game.maze.formats.workbook.sheet import MOST_SPAN, Sheet
from game.maze.formats.workbook.styles import shade
from game.maze.level import Level, extent
from game.maze.tiles import NUMBERS, WALL

ADVICE = "`treasure-maze import` can read it with a legend"


class SheetError(LevelError):
    """A sheet is no level. `texts` says how many of its cells hold each text."""

    def __init__(self, error: LevelError, texts: Counter[str]) -> None:
        super().__init__(error.source, error.defects)
        self.texts = texts


def read_workbook(data: bytes, source: str) -> list[Level]:
    """The level in each sheet that has a John. Raises LevelError."""
    try:
        book = book_in(data)
        sheets = [sheet for sheet in map(book.sheet, book.names) if sheet.cells or sheet.uncomputed]
        if not sheets:
            raise InputError("this workbook is empty")
        with_john = [sheet for sheet in sheets if _texts(sheet).keys() & JOHNS]
        return [_level(sheet, source) for sheet in with_john or sheets[:1]]
    except LevelError:
        raise
    except InputError as error:
        raise LevelError(source, [Defect(1, 1, str(error))]) from None


def _level(sheet: Sheet, source: str) -> Level:
    sheet.require_values()
    texts = _texts(sheet)
    coloured = (shade(cell.fill) for cell in sheet.cells.values() if not cell.text)
    if not texts.keys() & {WALL, NUMBERS[WALL]} and any(coloured):
        raise InputError(f"{COLOURS}: {ADVICE}")
    written = [at for at, cell in sheet.cells.items() if cell.text or cell.fill]
    if not written:
        raise InputError(f"its cells hold no text: {ADVICE}")
    rows, columns = extent(written)
    margin = [""] * min(columns.start, MOST_SPAN)  # so that a defect has its own column
    records = [margin + [cell.text for cell in row] for row in sheet.grid(rows, columns)]
    try:
        level = read_records(enumerate(records, rows.start + 1), source)
    except LevelError as error:
        texts[""] = len(rows) * len(columns) - texts.total()
        raise SheetError(error, texts) from None
    if doubt := next(doubts(sheet, level), None):
        raise InputError(f"{doubt}: {ADVICE}")
    return level


def _texts(sheet: Sheet) -> Counter[str]:
    return Counter([cell.text for cell in sheet.cells.values() if cell.text])
