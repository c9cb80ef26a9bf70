"""Levels drawn as a grid: `.maze` text, and a spreadsheet's CSV or TSV. See docs/formats.md."""

import csv
import io
import re
from collections import Counter
from itertools import filterfalse, pairwise
from typing import NamedTuple

from game.maze.errors import Defect, LevelError
from game.maze.level import (
    FIELDS,
    MAX_SIDE,
    Level,
    census,
    size_fault,
)
from game.maze.tiles import CHEST, FLOOR, JOHN, NUMBERS, SYMBOLS, WALL

BLANK = ""
SPELLINGS = {symbol: symbol for symbol in SYMBOLS} | {
    number + zeros: symbol for symbol, number in NUMBERS.items() for zeros in ("", ".0", ".00")
}
FIELD_LINE = re.compile(r"\s*+([^\W\d][\w \t-]*+):(.*)", re.DOTALL)
LETTER = re.compile(r"[^\W\d]")
MAX_LINES = 10_000  # far more than a grid, its heading and any empty rows take
SEPARATORS = ",;\t|"


class Row(NamedTuple):
    """A line of a file, as the text of each cell. A space or an empty cell is BLANK."""

    line: int
    cells: list[str]


def read_maze(text: str, source: str) -> Level:
    """The level in the text of a `.maze` file."""
    lines = _lines(text, source)
    johns_line = next((line for line in reversed(lines) if JOHN in line), "")
    if re.search(f"[{SEPARATORS}]", johns_line.strip()) and not FIELD_LINE.match(johns_line):
        return read_sheet(text, source)
    reader = _Reader(source)
    # A line of spaces may be floor, but one with nothing in it is never a row.
    rows = [Row(n, [c.strip() for c in line]) for n, line in enumerate(lines, 1) if line]
    width = len(johns_line.strip())
    rows = reader.heading(rows, {row.line: lines[row.line - 1] for row in rows}, width)
    dotted = any(FLOOR in row.cells for row in rows)
    if dotted:
        reader.set_dotted(rows)
    else:
        reader.set_spaced(rows, sheet=False)
    return reader.level()


def read_sheet(text: str, source: str) -> Level:
    """The level in CSV or TSV text, in symbols or the judge format's numbers."""
    lines = _lines(text, source)
    # The separator is whichever stands most on the lines that are not a title or a field.
    marks = Counter(re.findall(f"[{SEPARATORS}]", "".join(filterfalse(LETTER.search, lines))))
    separator = max(SEPARATORS, key=marks.__getitem__)
    records = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
    rows = []
    try:
        for record in records:
            if record and not record[0].lower().startswith("sep="):
                rows.append(Row(records.line_num, [cell.strip() for cell in record]))
    except csv.Error as error:
        raise LevelError(source, [Defect(records.line_num, 1, str(error))]) from None
    texts = {row.line: _heading_text([cell for cell in row.cells if cell]) for row in rows}
    rows = [
        Row(line, [SPELLINGS.get(c.replace("\u2212", "-").lstrip("'"), c) for c in cells])
        for line, cells in rows
    ]
    reader = _Reader(source)
    rows = reader.heading(rows, texts, width=None)
    dotted = any(FLOOR in row.cells for row in rows)
    if dotted and not any(BLANK in _content(row).cells for row in rows):
        rows = [row for row in rows if any(row.cells)]
    reader.set_spaced(rows, sheet=True, margins=dotted)
    return reader.level()


def write_maze(level: Level) -> str:
    """The text of a level's `.maze` file."""
    fields = _field_lines(level)
    return "\n".join([*fields, *[""] * bool(fields), *level.rows, ""])


def write_sheet(level: Level, separator: str) -> str:
    """A level for a spreadsheet. Cells are numbers and each field is quoted behind its name, so
    that nothing can be taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    writer.writerows([line] for line in _field_lines(level))
    writer.writerows([int(NUMBERS[symbol]) for symbol in row] for row in level.rows)
    return text.getvalue()


def _lines(text: str, source: str) -> list[str]:
    lines = re.split(r"\r{0,2}\n|\r", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise LevelError(
            source, [Defect(MAX_LINES, 1, f"too many lines: a grid has at most {MAX_SIDE} rows")]
        )
    return lines


def _field_lines(level: Level) -> list[str]:
    return [f"{name}: {getattr(level, name)}" for name in FIELDS if getattr(level, name)]


def _heading_text(cells: list[str]) -> str:
    """A spreadsheet row as a line of text; `title` and its value may have a cell each."""
    if cells and (name := cells[0].lower().removesuffix(":").strip()) in FIELDS:
        return f"{name}: {', '.join(cells[1:])}"
    return ", ".join(cells)


class _Content(NamedTuple):
    indent: int
    cells: list[str]


def _content(row: Row) -> _Content:
    """A row without the blanks at either end."""
    filled = [index for index, cell in enumerate(row.cells) if cell]
    return _Content(filled[0], row.cells[filled[0] : filled[-1] + 1]) if filled else _Content(0, [])


class _Reader:
    """Turns rows into a level, noting every defect on the way."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.fields: dict[str, str] = {}
        self.defects: list[Defect] = []
        self.grid: list[tuple[int, range, list[str]]] = []  # line, each cell's column, cells
        self.titled = False

    def fault(self, line: int, column: int, cause: str) -> None:
        self.defects.append(Defect(line, column, cause))

    def heading(self, rows: list[Row], texts: dict[int, str], width: int | None) -> list[Row]:
        """Takes the fields and any bare title from the top, and returns the rows below them."""
        start, loose = 0, []
        for index, row in enumerate(rows):
            cells, text = _content(row).cells, texts[row.line].strip()
            if not cells:
                continue
            if field := FIELD_LINE.match(text):
                name = field[1].strip().lower()
                if name in self.fields:
                    self.fault(row.line, 1, f"a second `{name}` line")
                elif name in FIELDS:
                    self.fields[name] = field[2]
                else:
                    loose.append(text)
            elif _is_title(text, cells, width):
                loose.append(text.strip("# "))
            else:  # a row of the grid, though it may hold a slip of the finger
                break
            start = index + 1
        if loose and "title" not in self.fields:
            self.fields["title"] = loose.pop(0)
        if loose:
            self.fields["note"] = " ".join([self.fields.get("note", ""), *loose])
        self.titled = start > 0
        return rows[start:]

    def set_dotted(self, rows: list[Row]) -> None:
        """Takes a grid whose floor is dots, so that spaces are only ever layout."""
        contents = [(row.line, *_content(row)) for row in rows if any(row.cells)]
        spread = all(all(cells[::2]) and not any(cells[1::2]) for _, _, cells in contents)
        step = 2 if spread else 1
        for line, indent, cells in contents:
            self.grid.append(
                (line, range(indent + 1, indent + len(cells) + 1, step), cells[::step])
            )
            if not spread and BLANK in cells:
                cause = "a space in a grid that uses dots for floor; use only dots or only spaces"
                self.fault(line, indent + cells.index(BLANK) + 1, cause)

    def set_spaced(self, rows: list[Row], sheet: bool, margins: bool = False) -> None:
        """Takes a grid in which blanks are floor, though those around it may be mere margin.

        With `margins` they are known to be. Otherwise a margin that cannot shorten any path is
        dropped, and one that can is kept if it is plainly floor and reported if it is not.
        """
        filled = [index for index, row in enumerate(rows) if any(row.cells)]
        if not filled:
            return
        top, bottom = filled[0], filled[-1] + 1
        spans = [_content(rows[index]) for index in filled]
        left = min(span.indent for span in spans)
        right = max(span.indent + len(span.cells) for span in spans)
        inner = rows[top:bottom]
        if len(inner) > MAX_SIDE or right - left > MAX_SIDE:
            self._refuse_size(inner[0].line, len(inner), right - left)
        block = [(row.cells[left:right] + [BLANK] * MAX_SIDE)[: right - left] for row in inner]
        walled = set(block[0]) == set(block[-1]) == {WALL}
        spaced = sheet or any(BLANK in row.cells[left:] for row in inner)
        if not margins and not walled:
            for upper, lower in pairwise(inner) if spaced and not sheet else ():
                if lower.line > upper.line + 1:
                    self.fault(
                        upper.line + 1,
                        1,
                        "this empty line could be a row of floor: write floor as dots",
                    )
            widest = max(len(row.cells) for row in inner)
            above = sum(len(row.cells) == widest for row in rows[:top])
            below = sum(len(row.cells) == widest for row in rows[bottom:])
            if above and _bridges(block[0]):
                if self.titled:
                    self._ambiguous(rows[top - 1].line, 1, sheet)
                top -= 1
            if below and _bridges(block[-1]):
                bottom += 1
            if left and _bridges([cells[0] for cells in block]):
                if not sheet:
                    self._ambiguous(inner[0].line, 1, sheet)
                left -= 1
            if widest > right and _bridges([cells[-1] for cells in block]):
                if not sheet:
                    self._ambiguous(inner[0].line, right + 1, sheet)
                right += 1
        for line, cells in rows[top:bottom]:
            cells = cells[left:right]
            if spaced and not (walled or margins):  # editors strip the blanks that end a line
                cells += [BLANK] * (right - left - len(cells))
            self.grid.append((line, range(left + 1, right + 1), cells))

    def level(self) -> Level:
        if not self.grid:
            self.fault(1, 1, "no grid: draw one with # wall, . floor, @ John and $ chest")
            raise LevelError(self.source, self.defects)
        first_line = self.grid[0][0]
        widest = max(len(cells) for _, _, cells in self.grid)
        if max(len(self.grid), widest) > MAX_SIDE:
            self._refuse_size(first_line, len(self.grid), widest)
        width = Counter(len(cells) for _, _, cells in self.grid).most_common(1)[0][0]
        found: dict[str, list[tuple[int, int]]] = {JOHN: [], CHEST: []}
        for line, columns, cells in self.grid:
            if len(cells) != width:
                column = columns.start + min(len(cells), width) * columns.step
                self.fault(line, column, f"uneven rows: this is {len(cells)} wide, others {width}")
            for column, cell in zip(columns, cells, strict=False):
                if cell in found:
                    found[cell].append((line, column))
                elif cell and cell not in SYMBOLS:
                    self.fault(line, column, f"unknown symbol {cell[:20]!r}: use # . @ or $")
        self.defects += census(found[JOHN], found[CHEST], (first_line, 1))
        if self.defects:
            raise LevelError(self.source, self.defects)
        rows = tuple("".join(cell or FLOOR for cell in cells) for _, _, cells in self.grid)
        return Level(rows, **self.fields)

    def _ambiguous(self, line: int, column: int, sheet: bool) -> None:
        blanks = "empty cells" if sheet else "spaces"
        self.fault(line, column, f"these {blanks} could be floor or margin: write floor as dots")

    def _refuse_size(self, line: int, height: int, width: int) -> None:
        raise LevelError(self.source, [Defect(line, 1, str(size_fault(height, width)))])


def _is_title(text: str, cells: list[str], width: int | None) -> bool:
    """Whether a line above the grid is words, as opposed to a row with a slip in it. In a sheet,
    which has no `width` yet, words start the row; in text they may follow a `#`."""
    symbols = sum(cell in SYMBOLS for cell in cells)
    if len(text) == 1 or not LETTER.search(text):
        return False
    unlike_a_row = cells[0] not in SYMBOLS if width is None else len(cells) != width
    return not symbols or (unlike_a_row and symbols * 2 < sum(map(bool, cells)))


def _bridges(edge: list[str]) -> bool:
    """Whether floor alongside an edge of the grid would lead round a wall in it."""
    return WALL in "".join(cell or FLOOR for cell in edge).strip(WALL)
