"""Spreadsheets as text, a cell a token; and what they share with workbooks."""

import csv
import re
from dataclasses import replace
from string import ascii_uppercase

from game.design.legend import Source
from game.maze import InputError, counted
from game.maze.errors import excerpt
from game.maze.formats.lines import separator_of
from game.maze.level import FIELDS, extent, require_size

SEPARATED_NUMBERS = re.compile(r"\s*-?\d+\s*([,;\t]\s*-?\d+\s*)+[,;]?")
WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")
FLIPPED_ID = re.compile(r"-?\d{9,10}")  # Tiled exports a tile's flips in the top bits of its id
ID_BITS = 0x0FFFFFFF  # the rest
CAPTION = re.compile(r"[^\W\d_]{3}.")
MOST_IN_A_CAPTION = 2  # cells


def are_separated_numbers(lines: list[str]) -> bool:
    """Whether text is rows of numbers with separators, whatever its file is called."""
    written = [line for line in lines if line]
    return bool(written) and all(map(SEPARATED_NUMBERS.fullmatch, written))


def read_cells(lines: list[str], name: str) -> Source:
    lines = [line for line in lines if not line.lower().startswith("sep=")]
    try:
        records = list(csv.reader(lines, delimiter=separator_of(lines), skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"this is not a spreadsheet: {error}") from None
    rows = [[_tidied(cell.strip()) for cell in row] for row in records]
    filled = [row for row in rows if any(row)]
    if len(filled) < len(rows) and "" not in from_cells(filled, name).counts:
        rows = filled  # no cell of the maze is blank, so neither is a row of it
    return from_cells([row for row in rows if len(row) > 1 or any(row)], name)


def from_cells(rows: list[list[str]], name: str) -> Source:
    """The grid in some rows of cells, less any heading, and the blank cells round it."""
    fields, notes = {}, []
    written = [[cell for cell in row if cell] for row in rows]
    elsewhere = {cell for cells in written if len(cells) > MOST_IN_A_CAPTION for cell in cells}
    top = 0
    for cells in written:
        key, _, value = " ".join(cells).replace(":", " ", 1).partition(" ")
        if key.lower() in FIELDS:
            fields[key.lower()] = value.strip()
        elif len(cells) > MOST_IN_A_CAPTION and _are_column_letters(cells, written[top + 1 :]):
            notes.append("the row of column letters is left out")
        elif elsewhere and any(CAPTION.search(cell) and cell not in elsewhere for cell in cells):
            notes.append(f"{excerpt(' '.join(cells))} is left out as a caption")
        elif cells:
            break
        top += 1
    source = _cropped(rows[top:], name)
    if blanks := source.counts.get(""):
        notes.append(f"{counted(blanks, 'cell')} with nothing in, whose token is empty")
    return replace(source, notes=tuple(notes), fields=fields)


def _are_column_letters(cells: list[str], below: list[list[str]]) -> bool:
    letters = list(ascii_uppercase[: len(cells)])
    return cells[: len(letters)] == letters and not any(letters[-1] in row for row in below)


def _cropped(rows: list[list[str]], name: str) -> Source:
    used = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell]
    if not used:
        raise InputError("there is no grid in this file")
    down, across = extent(used)
    require_size(len(down), len(across))
    tokens = (tuple(rows[y][x] if x < len(rows[y]) else "" for x in across) for y in down)
    return Source(name, tuple(tokens))


def _tidied(cell: str) -> str:
    if whole := WHOLE_NUMBER.fullmatch(cell):
        cell = whole[1]
    return str(int(cell) & ID_BITS) if FLIPPED_ID.fullmatch(cell) else cell
