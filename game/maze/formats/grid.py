"""What `.maze` text and spreadsheets share: a heading, then a grid of cells."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from game.maze.errors import Defect, LevelError, excerpt
from game.maze.level import FIELDS, MAX_SIDE, Level, count_defects, size_fault
from game.maze.tiles import CHEST, FLOOR, JOHN, SYMBOLS, WALL

BLANK = ""
FIELD_LINE = re.compile(r"\s*+([^\W\d][\w \t-]*+):(.*)", re.DOTALL)
LETTER = re.compile(r"[^\W\d]")
LINE_BREAK = re.compile(r"\r{0,2}\n|\r")  # CRLF that was converted twice has two CRs
MAX_LINES = 10_000  # far more than a grid, its heading and any empty rows take
SEPARATORS = ",;\t|"


class Row(NamedTuple):
    """A line of a file, as the text of each cell. A space or an empty cell is BLANK."""

    line: int
    cells: list[str]


def split_lines(text: str, source: str) -> list[str]:
    """A file's lines. Raises LevelError if there are too many for a level."""
    lines = LINE_BREAK.split(text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        cause = f"too many lines: a grid has at most {MAX_SIDE} rows"
        raise LevelError(source, [Defect(MAX_LINES, 1, cause)])
    return lines


def johns_line(lines: list[str]) -> str:
    """The last line with John's symbol, or nothing. An earlier one may be an author's address."""
    for line in reversed(lines):
        if JOHN in line:
            return line
    return ""


def field_lines(level: Level) -> list[str]:
    """A `name: text` line for each field that a level has."""
    return [f"{name}: {getattr(level, name)}" for name in FIELDS if getattr(level, name)]


class Content(NamedTuple):
    indent: int
    cells: list[str]


def content(row: Row) -> Content:
    """A row without the blanks at either end."""
    filled = [index for index, cell in enumerate(row.cells) if cell]
    return Content(filled[0], row.cells[filled[0] : filled[-1] + 1]) if filled else Content(0, [])


class GridReader:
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
            cells, text = content(row).cells, texts[row.line].strip()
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
        contents = [(row.line, *content(row)) for row in rows if any(row.cells)]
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
        spans = [content(rows[index]) for index in filled]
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
            legend = f"{WALL} wall, {FLOOR} floor, {JOHN} John and {CHEST} chest"
            self.fault(1, 1, f"no grid: draw one with {legend}")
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
                    advice = f"use {WALL} {FLOOR} {JOHN} or {CHEST}"
                    self.fault(line, column, f"unknown symbol {excerpt(cell)}: {advice}")
        self.defects += count_defects(found[JOHN], found[CHEST], (first_line, 1))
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
