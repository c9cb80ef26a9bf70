"""Telling a level with a slip in it from another tool's maze, when neither opens as a level.

It only decides what is offered first, the defects or an import, and never how a file is read.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from game.maze.errors import LevelError
from game.maze.formats.table import check_size, decoded
from game.maze.level import FIELDS
from game.maze.tiles import CHEST, FLOOR, JOHN, NUMBERS, SHEET_TUNNELS, SYMBOLS, WALL

SAMPLE_LENGTH = 300_000  # characters, which hold the largest level in any format
FEW_SLIPS, SLIPS_SHARE = 3, 0.1  # cells that may be no tile: so many, or this share if it is more
LEAST_PLAIN_SHARE = 0.2  # of the cells; any letter is a tile, but no level is made of letters
# Looser than a heading's field, to cover a sheet's `title,Maze` and a comment's `# title: Maze`.
FIELD_LINE = re.compile(rf"\W*(?:{'|'.join(FIELDS)})\b", re.IGNORECASE)
CELL = re.compile(r'[^\s,;"]+')
NON_DIGITS = {symbol for symbol in SYMBOLS if not symbol.isdigit()}
SYMBOL_OF = {number: symbol for symbol, number in NUMBERS.items()}
SHEET_CELLS = {*NON_DIGITS, *SHEET_TUNNELS.values(), ""}


def is_another_tools(data: bytes, name: str) -> bool:
    """Whether text that is no level has too few of our symbols to be meant as one."""
    if name.lower().endswith(".maze"):
        return False
    try:
        check_size(data, name)
        lines = decoded(data, name)[:SAMPLE_LENGTH].splitlines()
    except LevelError:  # the importer would refuse it for the same cause
        return False
    text = "\n".join(line for line in lines if not FIELD_LINE.match(line))
    if len(text.strip().splitlines()) < 2:
        return False
    cells = CELL.findall(text)
    return not (are_our_cells(Counter(cells)) or _are_ours(Counter("".join(cells)), SYMBOLS))


def are_our_cells(counts: Mapping[str, int]) -> bool:
    """Whether a spreadsheet with so many cells of each text is meant as a level."""
    symbols = Counter[str]()
    for text, count in counts.items():
        symbols[SYMBOL_OF.get(text, text)] += count
    return _are_ours(symbols, SHEET_CELLS)


def _are_ours(cells: Counter[str], tiles: Collection[str]) -> bool:
    """Whether cells include John or a chest and a wall, and nearly all are known tiles."""
    if not (cells[JOHN] or (cells[CHEST] and cells[WALL])):
        return False
    plain = sum(cells[symbol] for symbol in (WALL, FLOOR, CHEST, JOHN))
    slips = sum(count for cell, count in cells.items() if cell not in tiles)
    few_slips = slips <= max(FEW_SLIPS, SLIPS_SHARE * cells.total())
    return few_slips and plain >= LEAST_PLAIN_SHARE * cells.total()
