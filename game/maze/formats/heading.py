"""The fields and words above a grid, and where they end. See docs/formats.md."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from itertools import takewhile

from game.maze.errors import LevelError, excerpt
from game.maze.formats.grid import LEGEND, Row, is_words
from game.maze.level import FIELDS, Level
from game.maze.tiles import GATE_OF, JOHN

LABEL = re.compile(r"([^\W\d][\w \t-]*+):(.*)", re.DOTALL)
GRID_LINE = "grid:"  # says that the letters below it are a row
MISSPELT = 0.75  # how like a field's name a label must be to count as a slip for it

GridReader = Callable[[list[Row], dict[str, str]], Level]  # given the rows and the fields


def read_headed(rows: list[Row], read_grid: GridReader) -> Level:
    """The level in a heading and a grid. Raises LevelError.

    Letters are tiles too, so words on top of the grid could be its first rows. They are whichever
    makes a level. If neither does, the defects are those of the reading whose letters pair best.
    """
    end = heading_end(rows)
    doubtful = _could_be_rows(rows, end)
    levels, errors = [], {}
    for start in [end, *doubtful[:2]]:  # all are words, none is, or just the first is
        fields = read_fields(rows, start)
        try:
            levels.append(read_grid(rows[start:], fields))
        except LevelError as error:
            errors[start] = error
    if len(levels) > 1:
        cause = (
            "this could be a title or a row: "
            f"put `title:` before it, or a line `{GRID_LINE}` above the first row"
        )
        first = rows[doubtful[0]]
        raise first.error(first.span.start, cause)
    if not levels:
        raise errors[min(errors, key=lambda start: _unpaired(rows[start:]))]
    return levels[0]


def heading_end(rows: list[Row]) -> int:
    """The index after the last line that is a label or words. Raises LevelError if all are."""
    johns = next((row for row in reversed(rows) if JOHN in row.cells), None)
    end = 0
    for index, row in enumerate(rows):
        if not row.span:
            continue
        touches = any(below.span for below in rows[index + 1 : index + 2])
        fits = touches and johns is not None and len(row.span) == len(johns.span) > 1
        if not LABEL.match(row.text) and (row is johns or not is_words(row.cells, fits)):
            return end
        end = index + 1
        if _is_grid_line(rows, index):
            return end
    raise rows[0].error(0, f"no grid: draw one with {LEGEND}")


def field_in(line: str) -> tuple[str, str] | None:
    """The name and the text of the field on a line such as `title: Maze`, if it holds one."""
    label = LABEL.match(line.lstrip())
    name = label[1].strip().lower() if label else ""
    return (name, label[2]) if label and name in FIELDS else None


def read_fields(rows: list[Row], end: int) -> dict[str, str]:
    """The title, author and note in the rows before `end`. Raises LevelError."""
    fields: dict[str, str] = {}
    bare: list[str] = []
    for index, row in enumerate(rows[:end]):
        if not row.span or _is_grid_line(rows, index):
            continue
        label = LABEL.match(row.text)
        name = label[1].strip().lower() if label else ""
        if name in fields:
            raise row.error(0, f"a second `{name}` line")
        if field := field_in(row.text):
            fields.update([field])
        elif meant := get_close_matches(name, FIELDS, cutoff=MISSPELT):
            raise row.error(0, f"unknown field {excerpt(name)}: write `{meant[0]}:`")
        else:
            bare.append(row.text if label else row.text.strip("# "))
    if bare and "title" not in fields:
        fields["title"] = bare.pop(0)
    if bare:
        fields["note"] = " ".join([fields.get("note", ""), *bare])
    return fields


def needs_grid_line(top: list[str]) -> bool:
    """Whether a grid's top row, with these cells, could be taken for words."""
    return JOHN not in top and is_words(top, fits=len(top) > 1)


def _is_grid_line(rows: list[Row], index: int) -> bool:
    """Whether a line is `grid:`, right above symbols that could be taken for words."""
    if rows[index].text.lower() != GRID_LINE or index + 1 == len(rows):
        return False
    top = rows[index + 1]
    return not top.unknown and is_words(top.cells, fits=False)


def _could_be_rows(rows: list[Row], end: int) -> list[int]:
    """The last lines of a heading, as far as they hold only symbols."""
    written = [index for index in range(end) if rows[index].span]
    return list(takewhile(lambda index: not rows[index].unknown, reversed(written)))[::-1]


def _unpaired(rows: list[Row]) -> int:
    """How many letters there are only as a key, or only as a gate."""
    symbols = {cell for row in rows for cell in row.cells}
    return sum((key in symbols) != (gate in symbols) for key, gate in GATE_OF.items())
