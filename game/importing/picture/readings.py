"""A maze as read on one grid, with all that the reading leaves out or assumes."""

from typing import NamedTuple

from pygame import Surface

from game.design.legend import Colour
from game.importing.picture import palette
from game.importing.picture.cells import Axis, read_cells
from game.importing.picture.walls import Walls, read_walls, with_walls
from game.maze import MAX_SIDE, counted

WIDEST_RULE = 0.26  # of a cell; a wider line could hide part of the maze
THIN_NOTE = "the walls are thin lines: each is one cell, and so is each space between them"
RULED_NOTE = "the lines between the cells are left out"
CLIPPED_NOTE = "a border that falls off the picture is taken to be wall"
MARGIN_NOTE = "the margin is left out"
CAPTION_NOTE = "what is drawn on the margin, such as a caption, is left out"


class Reading(NamedTuple):
    rows: list[list[Colour]]
    column_edges: list[float]
    row_edges: list[float]
    notes: tuple[str, ...]
    is_thin: bool = False
    strays: int = 0
    misfits: int = 0
    is_exact: bool = False  # whether every pixel has its cell's colour

    @property
    def size(self) -> tuple[int, int]:
        """Its cells across and down, or its rooms if the walls are thin."""
        width, height = len(self.rows[0]), len(self.rows)
        return (width // 2, height // 2) if self.is_thin else (width, height)

    @property
    def cells(self) -> list[Colour]:
        return [cell for row in self.rows for cell in row]

    @property
    def agrees(self) -> bool:
        """Whether it redraws the picture, but for a few small marks. In a small maze of thin walls
        there may be none: such a mark could be a wall that the grid misses."""
        cells = self.size[0] * self.size[1]
        most_strays = cells // 50 if self.is_thin else min(2 + cells // 50, cells // 8)
        return not self.misfits and self.strays <= most_strays

    @property
    def aspect(self) -> float:
        """The longer side of a cell, or a room, over the shorter."""
        wide = (self.column_edges[-1] - self.column_edges[0]) / self.size[0]
        high = (self.row_edges[-1] - self.row_edges[0]) / self.size[1]
        return max(wide / high, high / wide)

    def ring(self, depth: int = 0) -> list[Colour]:
        """The cells so many steps in from the outside."""
        rows = [row[depth : len(row) - depth] for row in self.rows[depth : len(self.rows) - depth]]
        return [*rows[0], *rows[-1], *(row[end] for row in rows[1:-1] for end in (0, -1))]

    def noting(self, *notes: str) -> "Reading":
        return self._replace(notes=tuple(dict.fromkeys(self.notes + notes)))


def read_grid(picture: Surface, across: Axis, down: Axis, is_lossy: bool) -> Reading | None:
    """The maze on a grid, however badly it fits. None if it could be no level."""
    if not 0 < min(across.cells, down.cells) <= max(across.cells, down.cells) <= MAX_SIDE:
        return None
    cells = read_cells(picture, across, down, is_lossy)
    if cells is None:
        return None
    notes = [size_note(across.pitch, down.pitch)]
    if cells.strays:
        notes.append(f"marks that are no cell are left out, in {counted(cells.strays, 'cell')}")
    misfits = cells.misfits + palette.is_blurred(cells.colours)
    # A cell of under two pixels always matches its middle one, so that proves nothing.
    misfits += any(1 < axis.pitch < 2 for axis in (across, down))
    has_lines = min(across.pitch, down.pitch) >= 4
    walls = read_walls(picture, across, down, cells) if has_lines else None
    if walls is None:
        width = across.cells
        rows = [cells.colours[n : n + width] for n in range(0, len(cells.colours), width)]
        misfits += any(axis.thickness > WIDEST_RULE * axis.pitch for axis in (across, down))
        notes += [RULED_NOTE] if across.thickness or down.thickness else []
        return Reading(rows, across.lines, down.lines, tuple(notes), False, cells.strays, misfits)
    if 2 * max(across.cells, down.cells) >= MAX_SIDE:
        return None
    notes[0] = THIN_NOTE
    notes += [CLIPPED_NOTE] if _close_clipped(walls, across, down, picture) else []
    borders = [lines[end] for lines in (walls.upright, walls.level) for end in (0, -1)]
    misfits += sum(2 * sum(border) < len(border) for border in borders)  # the grid is too large
    rows = with_walls(cells.colours, walls)
    rooms = [row[1::2] for row in rows[1::2]]
    outermost = rooms[0], rooms[-1], [row[0] for row in rooms], [row[-1] for row in rooms]
    misfits += sum(walls.floor not in line and len(set(line)) == 1 for line in outermost)  # margin
    # Walls are about as thick each way. A much thicker line is a marker's width, or two walls.
    thinner, thicker = sorted((across.thickness, down.thickness))
    misfits += thicker > 2 * thinner + 6
    edges = _with_line_edges(across), _with_line_edges(down)
    return Reading(rows, *edges, tuple(notes), True, cells.strays, misfits + walls.unclear)


def size_note(wide: float, high: float) -> str:
    is_pixel = wide == high == 1
    return "each pixel is one cell" if is_pixel else f"a cell is {wide:.3g} by {high:.3g} pixels"


def _close_clipped(walls: Walls, across: Axis, down: Axis, picture: Surface) -> bool:
    """Makes a wall of each border that is on the picture's edge, is not drawn, and is opposite
    one that is. Says whether there were any."""
    is_clipped = False
    ways = (walls.upright, across, picture.get_width()), (walls.level, down, picture.get_height())
    for lines, axis, limit in ways:
        for end, room in (0, axis.lines[0]), (-1, limit - axis.lines[-1]):
            if room <= 2 and not any(lines[end]) and 2 * sum(lines[~end]) > len(lines[end]):
                lines[end] = [True] * len(lines[end])
                is_clipped = True
    return is_clipped


def _with_line_edges(axis: Axis) -> list[float]:
    half = max(axis.thickness, 1) / 2
    return [line + side for line in axis.lines for side in (-half, half)]
