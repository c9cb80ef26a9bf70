"""The fields and words above a grid, and where they end. See docs/formats.md."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from game.maze.errors import LevelError, excerpt
from game.maze.formats.grid import LEGEND, Row, is_words
from game.maze.level import FIELDS, Level
from game.maze.tiles import JOHN

LABEL = re.compile(r"([^\W\d][\w \t-]*+):(.*)", re.DOTALL)
GRID_LINE = "grid:"  # says that the letters below it are a row
MISSPELT = 0.75  # how like a field's name a label must be to count as a slip for it

GridReader = Callable[[list[Row], dict[str, str]], Level]  # given the rows and the fields


def read_headed(rows: list[Row], read_grid: GridReader) -> Level:
    """The level in a heading and a grid. Raises LevelError.

    Letters are tiles too, so words on top of the grid could be its first rows. They are whichever
    makes a level. If neither does, the defects are those of the reading that has fewer.
    """
    end = heading_end(rows)
    doubtful = _could_be_rows(rows, end)
    levels, errors = [], []
    for start in [end, *doubtful[:2]]:  # all are words, none is, or just the first is
        fields = read_fields(rows[:start])
        try:
            levels.append(read_grid(rows[start:], fields))
        except LevelError as error:
            errors.append(error)
    if len(levels) > 1:
        cause = (
            "this could be a title or a row: "
            f"put `title:` before it, or a line `{GRID_LINE}` above the first row"
        )
        first = rows[doubtful[0]]
        raise first.error(first.span.start, cause)
    if not levels:
        raise min(errors, key=lambda error: len(error.defects))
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
        if end and _is_grid_line(rows[end - 1]) and not row.unknown:
            return end
        end = index + 1
    raise rows[0].error(0, f"no grid: draw one with {LEGEND}")


def read_fields(heading: list[Row]) -> dict[str, str]:
    """The title, author and note in a heading. Raises LevelError."""
    fields: dict[str, str] = {}
    bare: list[str] = []
    for row in heading:
        if not row.span or _is_grid_line(row):
            continue
        label = LABEL.match(row.text)
        name = label[1].strip().lower() if label else ""
        if name in fields:
            raise row.error(0, f"a second `{name}` line")
        if label and name in FIELDS:
            fields[name] = label[2]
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


def _is_grid_line(row: Row) -> bool:
    return row.text.lower() == GRID_LINE


def _could_be_rows(rows: list[Row], end: int) -> list[int]:
    """The last lines of a heading that hold only symbols, and are spaced as the grid's rows are."""
    drawn = [index for index in range(end, len(rows)) if rows[index].span]
    spacing = drawn[1] - drawn[0] if len(drawn) > 1 else 1
    found: list[int] = []
    below = drawn[0]
    for index in reversed(range(end)):
        if not rows[index].span:
            continue
        if below - index > spacing or rows[index].unknown:
            break
        found.append(index)
        below = index
    return found[::-1]
