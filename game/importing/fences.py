"""Mazes drawn with `+--+` and `|`, whose cells are several characters wide."""

from collections.abc import Iterator
from itertools import pairwise

from game.design.legend import Tokens
from game.maze import FLOOR, WALL, Cell, InputError
from game.maze.errors import excerpt
from game.maze.level import extent

POST, RAIL, BAR, GAP = "+", "-", "|", " "
FENCE_LEGEND = {POST: WALL, RAIL: WALL, BAR: WALL, GAP: FLOOR}
MOST_NAMED = 6  # labels in a note


def read_fence(rows: list[list[str]]) -> tuple[Tokens, list[str]] | None:
    """A token for each post, wall, gap and cell, and the notes; or None if this is no such drawing.

    Posts stand on a lattice, though one may be left out where a wall runs straight on. Whatever is
    written between lines of the lattice is one token. Whatever is outside the frame is a label.
    """
    joined = [cell for cell in _places(POST, rows) if _is_joined(cell, rows)]
    if not joined:
        return None
    high, wide = extent(joined)
    inside = [row[wide.start : wide.stop] for row in rows[high.start : high.stop]]
    posts = list(_places(POST, inside))
    downs = _lattice({y for y, _ in posts}, len(high))
    acrosses = _lattice({x for _, x in posts}, len(wide))
    if not downs or not acrosses or RAIL not in inside[0] + inside[-1]:
        return None
    if _symbols(rows) > 2 * _symbols(inside):
        return None  # a box within a maze of other symbols
    lines = {wide.start + across.start for across in acrosses[::2]}
    for y, x in _places(BAR, rows):
        if y in high and x not in lines:
            raise InputError(f"row {y + 1} has a `|` that is not in line with the `+` of the frame")
    tokens = tuple(
        tuple(_token([mark for row in inside[down] for mark in row[across]]) for across in acrosses)
        for down in downs
    )
    notes = ["each cell of the drawing is one cell, and so is each wall between two"]
    return tokens, notes + _label_notes(rows, high, wide)


def _places(wanted: str, rows: list[list[str]]) -> Iterator[Cell]:
    return ((y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == wanted)


def _symbols(rows: list[list[str]]) -> int:
    """How many marks are neither gaps, letters nor digits."""
    return sum(mark != GAP and not mark.isalnum() for row in rows for mark in row)


def _is_joined(post: Cell, rows: list[list[str]]) -> bool:
    """Whether a wall meets a `+`, which tells it from one in a label."""
    y, x = post
    above_and_below = rows[max(y - 1, 0) : y + 2]
    has_bar = any(row[x : x + 1] == [BAR] for row in above_and_below)
    return has_bar or RAIL in rows[y][max(x - 1, 0) : x + 2]


def _label_notes(rows: list[list[str]], high: range, wide: range) -> list[str]:
    labels = []
    for y, row in enumerate(rows):
        parts = (row[: wide.start], row[wide.stop :]) if y in high else (row,)
        labels += [excerpt(label) for part in parts if (label := " ".join("".join(part).split()))]
    if not labels:
        return []
    more = f" and {len(labels) - MOST_NAMED} more" if len(labels) > MOST_NAMED else ""
    return [f"labels outside the frame are left out: {', '.join(labels[:MOST_NAMED])}{more}"]


def _lattice(posts: set[int], length: int) -> list[slice]:
    """The lines and the spaces between them, if posts are evenly spaced from end to end."""
    pitch = min((after - before for before, after in pairwise(sorted(posts))), default=0)
    if pitch < 2 or {0, length - 1} - posts or any(post % pitch for post in posts):
        return []
    spans = []
    for line in range(0, length, pitch):
        spans += [slice(line, line + 1), slice(line + 1, line + pitch)]
    return spans[:-1]


def _token(marks: list[str]) -> str:
    """The token for the characters in one space of the lattice. A repeated one counts once."""
    written = [mark for mark in marks if mark != GAP]
    if len(set(written)) > 1:
        return "".join(written)
    return written[0] if written else GAP
