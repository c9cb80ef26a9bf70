"""What `.maze` text and spreadsheets share: rows of cells. See docs/formats.md."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from game.maze.errors import Defect, InputError, LevelError, excerpt
from game.maze.flaws import flaws
from game.maze.level import Level, Place, count_defects, size_error
from game.maze.tiles import CHEST, FLOOR, JOHN, KEYS, PLAIN_SYMBOLS, SHEET_TUNNELS, WALL

BLANK = ""  # a space, or an empty cell
LEGEND = f"{WALL} wall, {FLOOR} floor, {JOHN} John and {CHEST} chest"
MOST_SLIPS = 3  # past this, unknown symbols of one kind, or in one row, are reported once
PLAIN_SYMBOL = re.compile(f"[{re.escape(''.join(PLAIN_SYMBOLS))}]")


@dataclass
class Row:
    """A line of a file, as text and as cells. An empty line has no cells."""

    source: str
    line: int
    text: str
    cells: list[str]
    symbol_of: Mapping[str, str]  # the symbol for each text that its format allows in a cell
    first_column: int = 1
    step: int = 1  # columns from one cell to the next

    @cached_property
    def span(self) -> range:
        """The cells from the first that is not blank to the last."""
        filled = [index for index, cell in enumerate(self.cells) if cell]
        return range(filled[0], filled[-1] + 1) if filled else range(0)

    @property
    def symbols(self) -> str:
        """The row as one symbol for each cell. A blank or unknown cell becomes floor."""
        return "".join(self.symbol_of.get(cell, FLOOR) for cell in self.cells)

    @property
    def unknown(self) -> set[str]:
        return set(self.cells) - self.symbol_of.keys() - {BLANK}

    def cut(self, start: int, stop: int, padded: bool = False) -> "Row":
        cells = self.cells[start:stop]
        if padded:  # editors strip the blanks that end a line
            cells += [BLANK] * (stop - start - len(cells))
        return replace(self, cells=cells, first_column=start + 1)

    def place(self, index: int) -> Place:
        return self.line, self.first_column + index * self.step

    def error(self, index: int, cause: str) -> LevelError:
        return LevelError(self.source, [Defect(*self.place(index), cause)])


def is_words(cells: list[str], fits_grid: bool) -> bool:
    """Whether a line's cells look more like words than like a row of tiles. A line that `fits_grid`
    is likelier to be a row, so it needs three different letters and none of `# . @ $`."""
    plain = [cell for cell in cells if cell in PLAIN_SYMBOLS]
    others = [cell for cell in cells if cell and cell not in PLAIN_SYMBOLS]
    letters = set(filter(str.isalpha, "".join(others)))
    if not letters or len(others) <= len(plain):
        return False
    if fits_grid and (plain or len(letters) <= 2):
        return False
    return len(set(others)) > 1 if len(others) > 1 else len(others[0]) > 1


def read_grid(rows: list[Row], fields: dict[str, str]) -> Level:
    """The level that rows make, with their blanks as floor. Raises LevelError for every defect."""
    [(width, _)] = Counter(len(row.cells) for row in rows).most_common(1)
    if cause := size_error(len(rows), width):
        raise rows[0].error(0, cause)
    symbols = tuple(row.symbols for row in rows)
    defects = _flaws(rows, symbols)
    flawed_lines = {defect.line for defect in defects}
    places: dict[str, list[Place]] = defaultdict(list)
    for row in rows:
        is_uneven, is_flawed = len(row.cells) != width, row.line in flawed_lines
        is_text = is_uneven and is_flawed and is_words(row.cells, fits_grid=True)
        if is_text or len(row.unknown) > MOST_SLIPS:
            cause = f"this is no row of {LEGEND}; text goes above the grid, after `title:`"
            raise row.error(row.span.start, cause)
        if is_uneven and not is_flawed and not row.unknown:  # one report for one typo
            cause = f"uneven rows: this is {len(row.cells)} wide, others {width}"
            defects.append(Defect(*row.place(min(len(row.cells), width)), cause))
        for index, cell in enumerate(row.cells):
            if cell not in (BLANK, FLOOR, WALL):
                places[cell].append(row.place(index))
    unknown_cells = places.keys() - rows[0].symbol_of.keys()
    for cell in unknown_cells:
        reported = places[cell] if len(places[cell]) <= MOST_SLIPS else places[cell][:1]
        defects += [Defect(*place, _unknown(cell)) for place in reported]
    if places[JOHN] or not unknown_cells:  # an unknown cell may be a mistyped John
        chests = sorted(place for chest in (CHEST, *KEYS) for place in places[chest])
        defects += count_defects(places[JOHN][:MOST_SLIPS], chests, (rows[0].line, 1))
    if defects:
        raise LevelError(rows[0].source, defects)
    return Level(symbols, **fields)


def _unknown(cell: str) -> str:
    if cell in SHEET_TUNNELS:
        return f"unknown symbol {excerpt(cell)}: in a sheet, a tunnel is `{SHEET_TUNNELS[cell]}`"
    return f"unknown symbol {excerpt(cell)}: use {LEGEND}"


def _flaws(rows: list[Row], symbols: tuple[str, ...]) -> list[Defect]:
    """The flaws of a grid that may have other defects too.

    Flaws do not depend on which plain symbol a cell has, so they are sought in a stand-in whose
    rows are even, and whose plain cells are one John and floor.
    """
    width = max(map(len, symbols))
    if size_error(len(symbols), width):
        return []
    grid = "\n".join(row.ljust(width, FLOOR) for row in symbols)
    grid = PLAIN_SYMBOL.sub(FLOOR, grid).replace(FLOOR, JOHN, 1)
    try:
        stand_in = Level(tuple(grid.split("\n")))
    except InputError:  # no cell for John, or too many keys: `count_defects` says so
        return []
    return [Defect(*rows[flaw.cell[0]].place(flaw.cell[1]), flaw.cause) for flaw in flaws(stand_in)]
