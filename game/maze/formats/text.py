"""The `.maze` format: optional fields, then the grid, drawn a character a cell."""

from dataclasses import replace
from functools import partial
from textwrap import dedent

from game.maze.formats.blanks import Drawing
from game.maze.formats.grid import BLANK, Row, read_grid
from game.maze.formats.heading import heading_end, read_fields, read_headed
from game.maze.formats.lines import split_lines
from game.maze.level import Level
from game.maze.tiles import FLOOR, SYMBOLS

SYMBOL_OF = {symbol: symbol for symbol in SYMBOLS}


def read_maze(text: str, source: str) -> list[Level]:
    """The one level in the text of a `.maze` file. Raises LevelError."""
    lines = split_lines(text, source)
    return [read_headed(_rows(lines, source), partial(_read_drawing, lines))]


def parse_unfinished(text: str) -> Level:
    """The level that `format_level` wrote as this text, flaws and all. Raises InputError."""
    source = "draft.maze"
    rows = _rows(split_lines(text, source), source)
    end = heading_end(rows)
    return Level(tuple(row.text for row in rows[end:] if row.span), **read_fields(rows, end))


def _rows(lines: list[str], source: str) -> list[Row]:
    return [
        Row(source, number, line.strip(), [cell.strip() for cell in line], SYMBOL_OF)
        for number, line in enumerate(lines, 1)
    ]


def _read_drawing(lines: list[str], rows: list[Row], fields: dict[str, str]) -> Level:
    if any(FLOOR in row.cells for row in rows):
        return read_grid(_dotted(rows), fields)
    drawing = Drawing(_without_indent_lines(rows, lines))
    return read_grid(drawing.with_blank_floor(titled=bool(fields), sheet=False), fields)


def _without_indent_lines(rows: list[Row], lines: list[str]) -> list[Row]:
    """Empties lines that hold only the grid's indentation. Raises LevelError for any other tab."""
    drawn = "\n".join(lines[row.line - 1] for row in rows if row.span)
    indent = len(drawn.partition("\n")[0]) - len(dedent(drawn).partition("\n")[0])
    for row in rows:
        if (tab := lines[row.line - 1].rstrip().find("\t", indent)) >= 0:
            raise row.error(tab, f"a tab could be any number of cells: write floor as `{FLOOR}`")
    return [row if len(row.cells) > indent else replace(row, cells=[]) for row in rows]


def _dotted(rows: list[Row]) -> list[Row]:
    """The grid of a text whose floor is dots, less its indentation and any space between cells."""
    rows = [row.cut(row.span.start, row.span.stop) for row in rows if row.span]
    dots = sum(row.cells.count(FLOOR) for row in rows)
    spaces = sum(row.cells.count(BLANK) for row in rows)
    unspaced = [row for row in rows if any(row.cells[1::2]) or not all(row.cells[::2])]
    if not unspaced:
        return [replace(row, cells=row.cells[::2], step=2) for row in rows]
    if dots > 1 and 2 * len(unspaced) < len(rows):
        raise unspaced[0].error(0, "other rows have one space between cells, and this does not")
    odd, cause = BLANK, "a space in a grid that uses dots for floor"
    if dots < spaces:
        odd, cause = FLOOR, "a dot in a grid that uses spaces for floor"
    for row in rows:
        if odd in row.cells:
            raise row.error(row.cells.index(odd), f"{cause}; use only dots or only spaces")
    return rows
