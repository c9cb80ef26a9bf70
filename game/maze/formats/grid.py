"""What `.maze` text and spreadsheets share: a heading, then rows of cells. See docs/formats.md."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property

from game.maze.errors import Defect, LevelError, excerpt
from game.maze.level import FIELDS, Level, Place, count_defects, size_fault
from game.maze.tiles import CHEST, FLOOR, JOHN, WALL
from game.maze.tiles import PLAIN_SYMBOLS as SYMBOLS

BLANK = ""  # a space, or an empty cell
LABEL = re.compile(r"([^\W\d][\w \t-]*+):(.*)", re.DOTALL)
LEGEND = f"{WALL} wall, {FLOOR} floor, {JOHN} John and {CHEST} chest"
MARKS = {symbol for symbol in SYMBOLS if not symbol.isalnum()}  # the symbols that no word has
MISSPELT = 0.75  # how like a field's name a label must be to count as a slip for it
MOST_SLIPS = 3  # past this, unknown symbols of one kind, or in one row, are reported once


@dataclass
class Row:
    """A line of a file, as text and as cells. An empty line has no cells."""

    source: str
    line: int
    text: str
    cells: list[str]
    first_column: int = 1
    step: int = 1  # columns from one cell to the next

    @cached_property
    def span(self) -> range:
        """The cells from the first that is not blank to the last."""
        filled = [index for index, cell in enumerate(self.cells) if cell]
        return range(filled[0], filled[-1] + 1) if filled else range(0)

    def cut(self, start: int, stop: int, padded: bool = False) -> "Row":
        cells = self.cells[start:stop]
        if padded:  # editors strip the blanks that end a line
            cells += [BLANK] * (stop - start - len(cells))
        return replace(self, cells=cells, first_column=start + 1)

    def place(self, index: int) -> Place:
        return self.line, self.first_column + index * self.step

    def error(self, index: int, cause: str) -> LevelError:
        return LevelError(self.source, [Defect(*self.place(index), cause)])


def read_heading(rows: list[Row]) -> tuple[dict[str, str], list[Row]]:
    """A level's fields, and the rows below them. Raises LevelError if those hold no grid."""
    fields: dict[str, str] = {}
    bare: list[str] = []
    johns = next((row for row in reversed(rows) if JOHN in row.cells), None)
    start = 0
    for index, row in enumerate(rows):
        if not row.span:
            continue
        label = LABEL.match(row.text)
        touches = any(below.span for below in rows[index + 1 : index + 2])
        fits = touches and johns is not None and len(row.span) == len(johns.span) > 1
        if not label and (row is johns or not _is_words(row.cells, fits)):
            break
        name = label[1].strip().lower() if label else ""
        if name in fields:
            raise row.error(0, f"a second `{name}` line")
        if label and name in FIELDS:
            fields[name] = label[2]
        elif meant := get_close_matches(name, FIELDS, cutoff=MISSPELT):
            raise row.error(0, f"unknown field {excerpt(name)}: write `{meant[0]}:`")
        else:
            bare.append(row.text if label else row.text.strip("# "))
        start = index + 1
    else:
        raise rows[0].error(0, f"no grid: draw one with {LEGEND}")
    if bare and "title" not in fields:
        fields["title"] = bare.pop(0)
    if bare:
        fields["note"] = " ".join([fields.get("note", ""), *bare])
    return fields, rows[start:]


def _is_words(cells: list[str], fits: bool) -> bool:
    """Whether cells are words and no row. If they would fit on the grid, that must be plain."""
    marks = [cell for cell in cells if cell in MARKS]
    others = [cell for cell in cells if cell and cell not in MARKS]
    letters = set(filter(str.isalpha, "".join(others)))
    if not letters or len(others) <= len(marks):
        return False
    if fits and (marks or len(letters) <= 2 or set(others) <= set(SYMBOLS)):
        return False
    return len(set(others)) > 1 if len(others) > 1 else len(others[0]) > 1


def read_grid(rows: list[Row], fields: dict[str, str]) -> Level:
    """The level that rows make, with their blanks as floor. Raises LevelError for every defect."""
    [(width, _)] = Counter(len(row.cells) for row in rows).most_common(1)
    if fault := size_fault(len(rows), width):
        raise rows[0].error(0, fault)
    defects = []
    places: dict[str, list[Place]] = defaultdict(list)
    for row in rows:
        unknown = [cell for cell in row.cells if cell and cell not in SYMBOLS]
        if len(set(unknown)) > MOST_SLIPS:
            cause = f"this is no row of {LEGEND}; text goes above the grid, after `title:`"
            raise row.error(row.span.start, cause)
        if len(row.cells) != width and not unknown:
            cause = f"uneven rows: this is {len(row.cells)} wide, others {width}"
            defects.append(Defect(*row.place(min(len(row.cells), width)), cause))
        for index, cell in enumerate(row.cells):
            if cell not in (BLANK, FLOOR, WALL):
                places[cell].append(row.place(index))
    strangers = places.keys() - SYMBOLS
    for cell in strangers:
        reported = places[cell] if len(places[cell]) <= MOST_SLIPS else places[cell][:1]
        cause = f"unknown symbol {excerpt(cell)}: use {LEGEND}"
        defects += [Defect(*place, cause) for place in reported]
    if places[JOHN] or not strangers:  # or else one of them may be John, mistyped
        defects += count_defects(places[JOHN][:MOST_SLIPS], places[CHEST], (rows[0].line, 1))
    if defects:
        raise LevelError(rows[0].source, defects)
    return Level(tuple("".join(cell or FLOOR for cell in row.cells) for row in rows), **fields)
