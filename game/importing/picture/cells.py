"""Reading the cells of a grid, and checking them against the picture that they would draw."""

from collections import Counter
from itertools import pairwise
from math import ceil, floor
from operator import ne
from typing import NamedTuple

from pygame import Mask, Rect, Surface, transform

from game.design.legend import NEAR, Colour, gap
from game.importing.picture import palette
from game.importing.picture.lattices import SMALL_PITCH
from game.importing.picture.surfaces import colours, commonest, difference, far, gathered, painted

BLUR = 0.13  # of a cell's side, at each end, may be blurred or ruled, and is not compared
SPECK = 0.04  # of a cell may differ from the redrawn picture, as noise
STRAY = 0.35  # of a cell may be a mark that is left out
OFF_CENTRE = 0.2  # of a cell, the furthest that a marker's centre is from its cell's


class Axis(NamedTuple):
    """The middles of the lines that bound a grid's columns, or its rows, and how thick they are."""

    lines: list[float]
    thickness: float = 0

    @property
    def cells(self) -> int:
        return len(self.lines) - 1

    @property
    def pitch(self) -> float:
        return (self.lines[-1] - self.lines[0]) / self.cells

    def cores(self, limit: int) -> list[range]:
        """The pixels of each cell that are clear of its lines: at least its middle one."""
        inset = self.thickness / 2 + max(1, BLUR * (self.pitch - self.thickness))
        cores = []
        for start, stop in pairwise(self.lines):
            middle = min(max(floor((start + stop) / 2), 0), limit - 1)
            first, last = max(ceil(start + inset), 0), min(floor(stop - inset), limit)
            cores.append(range(min(first, middle), max(last, middle + 1)))
        return cores


class Cells(NamedTuple):
    """Each cell's colour, row by row, and how well they redraw the picture."""

    colours: list[Colour]
    grounds: list[Colour]  # the same, with the colour round each marker in place of its own
    strays: int  # cells with a small mark that is no marker
    misfits: int  # cells that are not as they would be redrawn


def read_cells(picture: Surface, across: Axis, down: Axis, is_lossy: bool) -> Cells | None:
    """The colour in the middle of each cell, or that of its marker. None if there are too many."""
    columns, rows = across.cores(picture.get_width()), down.cores(picture.get_height())
    middles = palette.merged(_middles(picture, columns, rows), is_lossy)
    if middles is None:
        return None
    main = palette.main_colours(middles)
    most = min(max(NEAR, gap(main[0], main[-1]) // 2), 72)
    drawn = gathered(picture, *([n for core in cores for n in core] for cores in (columns, rows)))
    numbers = ([n for n, core in enumerate(cores) for _ in core] for cores in (columns, rows))
    redrawn = gathered(painted(middles, (len(columns), len(rows))), *numbers)
    wrong = far(difference(drawn, redrawn), (0, 0, 0), most)
    cells, grounds = middles.copy(), middles.copy()
    strays = misfits = 0
    has_room = min(across.pitch, down.pitch) >= SMALL_PITCH
    for index, rect, share in _differing(wrong, columns, rows):
        marker = _marker(drawn.subsurface(rect), middles[index], most) if has_room else None
        if marker:
            cells[index], grounds[index] = marker
        elif share <= STRAY and has_room:
            strays += 1
        else:
            misfits += 1
    # A mark in the colour of other cells' ground, such as a letter in ink, is not one of them.
    counts = Counter(grounds)
    common = [each for each in counts if 8 * counts[each] > len(grounds)]
    for index, (own, ground) in enumerate(zip(cells, grounds, strict=True)):
        if own != ground and any(gap(own, each) <= NEAR for each in common):
            cells[index] = ground
            strays += 1
    if 3 * sum(map(ne, cells, grounds)) > 2 * len(cells):
        misfits += 1  # what is in nearly every cell is a pattern that a finer grid would show
    is_faint = cells != grounds and min(across.pitch, down.pitch) < 2 * SMALL_PITCH
    tokens = palette.merged(cells, is_lossy or is_faint)  # blur dilutes a small marker
    return Cells(tokens, grounds, strays, misfits) if tokens else None


def _middles(picture: Surface, columns: list[range], rows: list[range]) -> list[Colour]:
    """The colour at each cell's middle: a mean of nine pixels, if the cells are large."""
    steps = (-1, 0, 1) if min(len(columns[0]), len(rows[0])) >= 5 else (0,)
    samples = []
    for right in steps:
        across = [core[min(len(core) // 2 + right, len(core) - 1)] for core in columns]
        for lower in steps:
            down = [core[min(len(core) // 2 + lower, len(core) - 1)] for core in rows]
            samples.append(gathered(picture, across, down))
    return colours(transform.average_surfaces(samples))


def _differing(
    wrong: Mask, columns: list[range], rows: list[range]
) -> list[tuple[int, Rect, float]]:
    """The number, the place in `wrong` and the wrong share of each cell with more than specks."""
    found = []
    top, width = 0, wrong.get_size()[0]
    for y, row in enumerate(rows):
        if wrong.overlap(Mask((width, len(row)), fill=True), (0, top)):
            shapes = {size: Mask((size, len(row)), fill=True) for size in set(map(len, columns))}
            left = 0
            for x, size in enumerate(map(len, columns)):
                share = wrong.overlap_area(shapes[size], (left, top)) / (size * len(row))
                if share > SPECK:
                    found.append((y * len(columns) + x, Rect(left, top, size, len(row)), share))
                left += size
        top += len(row)
    return found


def _marker(cell: Surface, middle: Colour, most: int) -> tuple[Colour, Colour] | None:
    """The colour of a shape in the centre of a cell, and that of the cell's corners. None if
    what is in the cell is not such a shape."""
    width, height = cell.get_size()
    corners = colours(gathered(cell, (0, width - 1), (0, height - 1)))
    ground = min(corners, key=lambda own: sum(gap(own, other) for other in corners))
    is_solid = gap(middle, ground) > most
    shape = far(cell, middle if is_solid else ground, most)
    if is_solid:
        shape.invert()
    x, y = shape.centroid()
    if max(abs(x + 0.75 - width / 2) / width, abs(y + 0.75 - height / 2) / height) > OFF_CENTRE:
        return None
    if not shape.count():
        return None
    # The ground shows in the middle of a ring or a letter.
    own = middle if is_solid else commonest(c for c in colours(cell) if gap(c, ground) > most)
    if sum(gap(corner, ground) <= most for corner in corners) < 3:
        return None
    neither = far(cell, own, most).overlap_area(far(cell, ground, most), (0, 0))
    return (own, ground) if neither <= 0.45 * width * height else None
