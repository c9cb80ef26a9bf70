"""A level file as lines, before it is known which format they are in."""

import re

from game.maze.errors import Defect, LevelError
from game.maze.level import MAX_SIDE
from game.maze.tiles import JOHN

LINE_BREAK = re.compile(r"\r{0,2}\n|\r")  # CRLF that was converted twice has two CRs
MAX_LINES = 10_000  # far more than a grid, its heading and any empty rows take
SEPARATORS = ",;\t|"
WORD = re.compile(r"[^\W\d_]{2}")


def split_lines(text: str, source: str) -> list[str]:
    """A file's lines. Raises LevelError if there are too many for a level."""
    lines = LINE_BREAK.split(text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        cause = f"too many lines: a grid has at most {MAX_SIDE} rows"
        raise LevelError(source, [Defect(MAX_LINES, 1, cause)])
    return lines


def johns_line(lines: list[str]) -> str:
    """The last line with John's symbol, or nothing. An earlier one may be an author's address."""
    return next((line for line in reversed(lines) if JOHN in line), "")


def separator_of(lines: list[str]) -> str:
    """The separator of a sheet's cells: whichever stands most on the lines that hold no word."""
    grid = "".join(line for line in lines if not WORD.search(line))
    return max(SEPARATORS, key=grid.count)
