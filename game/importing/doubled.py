"""Mazes in text whose cells are each several characters wide, such as `██`."""

import re
import unicodedata
from collections import Counter
from math import gcd

from game.maze.errors import excerpt

SPACE = " "
FEWEST_CELLS = 3  # across and down; any fewer line up by chance
BRACKET_PAIRS = ("[]", "()", "<>", "{}")


def narrowed(rows: list[list[str]]) -> tuple[list[list[str]], list[str]]:
    """The rows with a token for each wide cell, or else as they are; and any note on that."""
    shown = [[part for mark in row for part in _columns(mark)] for row in rows]
    width = _cell_width(shown)
    if width < 2:
        return rows, []
    cells = [[row[x : x + width] for x in range(0, len(row), width)] for row in shown]
    tokens = [list(map(_token, row)) for row in cells]
    for row, marks in zip(tokens, cells, strict=True):
        if "" in row:
            mixed = excerpt("".join(marks[row.index("")]))
            return rows, [f"cells seem {width} wide, but for {mixed}, so each character is a cell"]
    return tokens, [f"each cell is {width} characters wide, and is read as one"]


def _columns(mark: str) -> tuple[str, ...]:
    """A character as the columns that it takes in a terminal: two for an emoji."""
    return (mark, SPACE) if unicodedata.east_asian_width(mark[0]) == "W" else (mark,)


def _cell_width(rows: list[list[str]]) -> int:
    """The most columns that every run of the commonest character starts and ends on a multiple of.

    It is 1 if the rows repeat as often, since that is a maze with wide corridors.
    """
    counts = Counter(mark for row in rows for mark in row if mark != SPACE)
    commonest = max(counts, key=counts.__getitem__, default=SPACE)
    masks = ["".join("x" if mark == commonest else SPACE for mark in row) for row in rows]
    width = gcd(*(end for mask in masks for run in re.finditer("x+", mask) for end in run.span()))
    if width < 2 or min(len(rows), max(map(len, rows)) // width) < FEWEST_CELLS:
        return 1
    is_as_tall = all(mask == masks[y - y % width] for y, mask in enumerate(masks))
    return 1 if is_as_tall else width


def _token(marks: list[str]) -> str:
    """The token for one cell's characters, or "" if they are not one thing."""
    if (text := "".join(marks).strip()) in BRACKET_PAIRS:
        return text
    written = set(marks) - {SPACE} or {SPACE}
    return written.pop() if len(written) == 1 else ""
