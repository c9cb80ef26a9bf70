"""Spreadsheets as text, a cell a token; and what they share with workbooks."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby
from string import ascii_uppercase
from typing import NamedTuple

from game.design.legend import COLOUR, Crop, Frame, Source
from game.maze import InputError, counted
from game.maze.errors import excerpt
from game.maze.formats.lines import separator_of
from game.maze.level import FIELDS, Cell, require_size

SEPARATED_NUMBERS = re.compile(r"\s*-?\d+\s*([,;\t]\s*-?\d+\s*)+[,;]?")
WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")
FLIPPED_ID = re.compile(r"-?\d{9,10}")  # Tiled exports a tile's flips in the top bits of its id
ID_BITS = 0x0FFFFFFF  # the rest
CAPTION = re.compile(r"[^\W\d_]{3}.")
MOST_IN_A_CAPTION = 2  # cells
MOST_FOR_A_WORD = 3  # cells of a key: the word, its sample, and perhaps a sign between them
IN_USE = "\0"  # stands for a blank cell that is part of the grid, such as one with borders


class Layout(NamedTuple):
    """The rows and columns of a sheet that are its maze, from 0, and what the rest was."""

    rows: list[int]
    columns: list[int]
    notes: tuple[str, ...]
    fields: dict[str, str]


def are_separated_numbers(lines: list[str]) -> bool:
    """Whether text is rows of numbers with separators, whatever its file is called."""
    written = [line for line in lines if line]
    return bool(written) and all(map(SEPARATED_NUMBERS.fullmatch, written))


def read_cells(lines: list[str], name: str, crop: Crop | None = None) -> Source:
    lines = [line for line in lines if not line.lower().startswith("sep=")]
    try:
        records = list(csv.reader(lines, delimiter=separator_of(lines), skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"this is not a spreadsheet: {error}") from None
    rows = [[_tidied(cell.strip()) for cell in row] for row in records]
    whole = Crop(1, 1, max(map(len, rows), default=0), len(rows))
    if crop:
        down, across = cropped(crop, whole)
        layout = Layout([*down], [*across], ("the cells outside the crop are left out",), {})
    else:
        numbers = [y for y, row in enumerate(rows) if len(row) > 1 or any(row)]
        layout = laid_out([rows[y] for y in numbers], numbers, range(whole.width))
        filled = layout._replace(rows=[y for y in layout.rows if any(rows[y])])
        if all(map(all, _picked(rows, filled))):
            layout = filled  # no cell of the maze is blank, so neither is a row of it
    return with_layout(name, _picked(rows, layout), layout, frame_of(layout, whole))


def cropped(crop: Crop, whole: Crop) -> tuple[range, range]:
    """The rows and the columns that a crop names, from 0. It may take in blank cells."""
    if min(crop) < 1 or crop.left > whole.width or crop.top > whole.height:
        raise InputError(
            f"the crop must start within the sheet, whose columns are 1 to {whole.width} "
            f"and whose rows are 1 to {whole.height}"
        )
    require_size(crop.height, crop.width)
    top, left = crop.top - 1, crop.left - 1
    return range(top, top + crop.height), range(left, left + crop.width)


def frame_of(layout: Layout, whole: Crop) -> Frame:
    across, down = (
        (*(line + 1 for line in lines), lines[-1] + 2) for lines in (layout.columns, layout.rows)
    )
    width, height = max(whole.width, across[-1] - 1), max(whole.height, down[-1] - 1)
    return Frame(Crop(1, 1, width, height), across, down)


def with_layout(name: str, tokens: list[list[str]], layout: Layout, frame: Frame) -> Source:
    notes = layout.notes
    if blanks := sum(row.count("") for row in tokens):
        notes += (f"{counted(blanks, 'cell')} with nothing in, whose token is empty",)
    return Source(name, tuple(map(tuple, tokens)), notes=notes, fields=layout.fields, frame=frame)


def laid_out(cells: list[list[str]], rows: Sequence[int], columns: Sequence[int]) -> Layout:
    """Where the maze is in the cells of some rows and columns: all of them, less any heading, any
    key, and the blank cells round it."""
    top, notes, fields = _heading(cells)
    used = {(y, x): cell for y in range(top, len(cells)) for x, cell in enumerate(cells[y]) if cell}
    words = {
        cell
        for cell, count in Counter(used.values()).items()
        if count <= MOST_IN_A_CAPTION and CAPTION.search(cell) and not COLOUR.fullmatch(cell)
    }
    for axis in (1, 0, 1) if words else ():  # a caption below can bridge the gap beside a key
        for aside in _asides(used, axis, words):
            text = " ".join(cell for cell in map(used.pop, aside) if cell in words)
            notes.append(f"{excerpt(text)} is left out as a key or a caption, with its samples")
    down, across = _span({y for y, _ in used}), _span({x for _, x in used})
    require_size(len(down), len(across))
    return Layout([rows[y] for y in down], [columns[x] for x in across], tuple(notes), fields)


def trimmed(cells: list[list[str]], layout: Layout) -> Layout:
    """A layout less the blank rows and columns round its cells."""
    down = _span({y for y, row in enumerate(cells) if any(row)})
    across = _span({x for row in cells for x, cell in enumerate(row) if cell})
    rows, columns = [layout.rows[y] for y in down], [layout.columns[x] for x in across]
    return layout._replace(rows=rows, columns=columns)


def _span(lines: set[int]) -> range:
    if not lines:
        raise InputError("there is no grid in this file")
    return range(min(lines), max(lines) + 1)


def _heading(rows: list[list[str]]) -> tuple[int, list[str], dict[str, str]]:
    """How many rows are above the grid, a note of each that is left out, and their fields."""
    fields, notes = {}, []
    written = [[cell for cell in row if cell] for row in rows]
    elsewhere = {cell for cells in written if len(cells) > MOST_IN_A_CAPTION for cell in cells}
    top = 0
    for cells in written:
        text = " ".join(cell for cell in cells if cell != IN_USE)
        key, _, value = text.replace(":", " ", 1).partition(" ")
        if key.lower() in FIELDS:
            fields[key.lower()] = value.strip()
        elif len(cells) > MOST_IN_A_CAPTION and _are_column_letters(cells, written[top + 1 :]):
            notes.append("the row of column letters is left out")
        elif elsewhere and any(CAPTION.search(cell) and cell not in elsewhere for cell in cells):
            notes.append(f"{excerpt(text)} is left out as a caption")
        elif cells:
            break
        top += 1
    return top, notes, fields


def _asides(used: dict[Cell, str], axis: int, words: set[str]) -> list[list[Cell]]:
    """The cells of each key or caption that blank rows (axis 0) or columns (axis 1) part from the
    largest block of cells. It is all that lies beyond such a gap, if that is words and their
    samples. Anything else beyond a gap could be maze, with blank floor between."""
    lines: dict[int, list[Cell]] = {}
    for cell in used:
        lines.setdefault(cell[axis], []).append(cell)
    runs = groupby(enumerate(sorted(lines)), key=lambda pair: pair[1] - pair[0])
    blocks = [[cell for _, line in run for cell in lines[line]] for _, run in runs]
    main = max(range(len(blocks)), key=lambda index: len(blocks[index]), default=0)
    asides = []
    for inward in blocks[:main], blocks[:main:-1]:
        worded = samples = taken = 0
        for count, block in enumerate(inward, 1):
            worded += sum(used[cell] in words for cell in block)
            samples += sum(used[cell] != IN_USE for cell in block)
            if worded and samples <= MOST_FOR_A_WORD * worded:
                taken = count
        if taken:
            asides.append(sorted(chain.from_iterable(inward[:taken])))
    return asides


def _are_column_letters(cells: list[str], below: list[list[str]]) -> bool:
    letters = list(ascii_uppercase[: len(cells)])
    return cells[: len(letters)] == letters and not any(letters[-1] in row for row in below)


def _picked(rows: list[list[str]], layout: Layout) -> list[list[str]]:
    chosen = [rows[y] if y < len(rows) else [] for y in layout.rows]
    return [[row[x] if x < len(row) else "" for x in layout.columns] for row in chosen]


def _tidied(cell: str) -> str:
    if whole := WHOLE_NUMBER.fullmatch(cell):
        cell = whole[1]
    return str(int(cell) & ID_BITS) if FLIPPED_ID.fullmatch(cell) else cell
