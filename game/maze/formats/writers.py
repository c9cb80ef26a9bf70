"""Levels as `.maze` text and as spreadsheets."""

import csv
import io
import re

from game.maze.formats.heading import GRID_LINE, needs_grid_line
from game.maze.formats.lines import johns_line, separator_of, split_lines
from game.maze.level import FIELDS, Level
from game.maze.tiles import JOHN, NUMBERS, SHEET_TUNNELS

JOHNS_CELL = re.compile(rf"(?:^|[,;\t|])[ \"']*{re.escape(JOHN)}[ \"]*(?:$|[,;\t|])")


def write_maze(level: Level) -> str:
    """The text of a level's `.maze` file."""
    lines = _field_lines(level)
    if lines:
        lines.append("")
    if needs_grid_line(list(level.rows[0])):
        lines.append(GRID_LINE)
    lines.extend(level.rows)
    return "\n".join(lines) + "\n"


def write_sheet(level: Level, separator: str, symbols: bool = False) -> str:
    """A level for a spreadsheet. Each field is quoted behind its name, and plain cells are numbers
    unless `symbols` are asked for, so that nothing can be taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for line in _field_lines(level):
        writer.writerow([line])
    if needs_grid_line([SHEET_TUNNELS.get(symbol, symbol) for symbol in level.rows[0]]):
        writer.writerow([GRID_LINE])
    spelling = SHEET_TUNNELS if symbols else SHEET_TUNNELS | NUMBERS
    for row in level.rows:
        cells = [spelling.get(symbol, symbol) for symbol in row]
        text.write(separator.join(cells) + "\n")
    return text.getvalue()


def write_sheet_like(level: Level, original: str) -> str:
    """A level with the separator of another sheet, and in symbols if that has John's."""
    lines = split_lines(original, "")
    symbols = JOHNS_CELL.search(johns_line(lines)) is not None
    return write_sheet(level, separator_of(lines), symbols)


def _field_lines(level: Level) -> list[str]:
    return [f"{name}: {getattr(level, name)}" for name in FIELDS if getattr(level, name)]
