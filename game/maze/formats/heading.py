"""A level's heading: the fields and other text above its grid. See docs/formats.md."""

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
# Files older than `hint:` may have a label such as `Tint:`, or several hints, and must still open.
STRICT_FIELDS = ("title", "author", "note")  # those that may be neither misspelt nor repeated

GridReader = Callable[[list[Row], dict[str, str]], Level]  # given the rows and the fields


def read_headed(rows: list[Row], read_grid: GridReader) -> Level:
    """The level in rows that hold a heading and then a grid. Raises LevelError.

    Letters are tiles too, so the heading's last lines could be the grid's first rows. Each reading
    is tried, and exactly one must give a level. If none does, the error is that of the reading
    with the fewest unmatched keys and gates.
    """
    end = heading_end(rows)
    ambiguous = _could_be_rows(rows, end)
    levels, errors = [], {}
    # The grid starts below the ambiguous lines, at the first of them, or at the second.
    for start in [end, *ambiguous[:2]]:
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
        first = rows[ambiguous[0]]
        raise first.error(first.span.start, cause)
    if not levels:
        raise errors[min(errors, key=lambda start: _unmatched_letters(rows[start:]))]
    return levels[0]


def heading_end(rows: list[Row]) -> int:
    """The index of the first row below the heading. Raises LevelError if there is no grid."""
    johns_row = next((row for row in reversed(rows) if JOHN in row.cells), None)
    end = 0
    for index, row in enumerate(rows):
        if not row.span:
            continue
        touches = any(below.span for below in rows[index + 1 : index + 2])
        fits_grid = touches and johns_row is not None and len(row.span) == len(johns_row.span) > 1
        if not LABEL.match(row.text) and (row is johns_row or not is_words(row.cells, fits_grid)):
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
    """The fields in the rows before `end`. Raises LevelError."""
    fields: dict[str, str] = {}
    unlabelled: list[str] = []
    for index, row in enumerate(rows[:end]):
        if not row.span or _is_grid_line(rows, index):
            continue
        label = LABEL.match(row.text)
        name = label[1].strip().lower() if label else ""
        if name in fields and name in STRICT_FIELDS:
            raise row.error(0, f"a second `{name}` line")
        if label and name in FIELDS:
            fields[name] = f"{fields.get(name, '')} {label[2]}"
        elif meant := get_close_matches(name, STRICT_FIELDS, cutoff=MISSPELT):
            raise row.error(0, f"unknown field {excerpt(name)}: write `{meant[0]}:`")
        else:
            unlabelled.append(row.text if label else row.text.strip("# "))
    if unlabelled and "title" not in fields:
        fields["title"] = unlabelled.pop(0)
    if unlabelled:
        fields["note"] = " ".join([fields.get("note", ""), *unlabelled])
    return fields


def needs_grid_line(top: list[str]) -> bool:
    """Whether a grid's top row, with these cells, could be taken for words."""
    return JOHN not in top and is_words(top, fits_grid=len(top) > 1)


def _is_grid_line(rows: list[Row], index: int) -> bool:
    """Whether a line is `grid:`, right above symbols that could be taken for words."""
    if rows[index].text.lower() != GRID_LINE or index + 1 == len(rows):
        return False
    top = rows[index + 1]
    return not top.unknown and is_words(top.cells, fits_grid=False)


def _could_be_rows(rows: list[Row], end: int) -> list[int]:
    """The indices of the heading's last lines that hold nothing but tiles' symbols."""
    written = [index for index in range(end) if rows[index].span]
    return list(takewhile(lambda index: not rows[index].unknown, reversed(written)))[::-1]


def _unmatched_letters(rows: list[Row]) -> int:
    """How many letters there are only as a key, or only as a gate."""
    symbols = {cell for row in rows for cell in row.cells}
    return sum((key in symbols) != (gate in symbols) for key, gate in GATE_OF.items())
