"""Mazes drawn with `+--+` and `|`, whose cells are several characters wide."""

from itertools import pairwise

from game.design.legend import Tokens
from game.maze import FLOOR, WALL

POST, RAIL, BAR, GAP = "+", "-", "|", " "
FENCE_LEGEND = {POST: WALL, RAIL: WALL, BAR: WALL, GAP: FLOOR}


def fence_tokens(rows: list[list[str]]) -> Tokens | None:
    """A token for each post, wall, gap and cell, or None if this is no such drawing.

    Posts stand on a lattice, though one may be left out where a wall runs straight on. Whatever is
    written between lines of the lattice is one token.
    """
    posts = [(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == POST]
    downs = _lattice({y for y, _ in posts}, len(rows))
    acrosses = _lattice({x for _, x in posts}, max(map(len, rows)))
    if not downs or not acrosses or RAIL not in rows[0] + rows[-1]:
        return None
    return tuple(
        tuple(_token([mark for row in rows[down] for mark in row[across]]) for across in acrosses)
        for down in downs
    )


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
