"""A picture as whole square blocks of pixels, which loses nothing. At worst each is one pixel."""

from collections import Counter
from itertools import groupby, pairwise
from math import gcd
from operator import ne

from pygame import Mask, Rect, Surface

from game.design.legend import NEAR, Colour
from game.importing.picture import palette
from game.importing.picture.readings import Reading, size_note
from game.importing.picture.surfaces import colours, difference, far, gathered
from game.maze import MAX_SIDE

SHORT_RUN, LONG_RUN = 2.3, 4  # mean cells of one colour in a row; a maze of corridors has 2
FEW_CELLS = 24  # a side; too few pixels for a drawing of anything but cells


def exact_reading(picture: Surface, box: Rect, side: int | None = None) -> Reading | None:
    """The largest blocks that are each one colour, or those of a `side`, if they fit a level."""
    part = picture.subsurface(box)
    side = side or _block_side(part)
    if max(box.size) > side * MAX_SIDE:
        return None
    middles = (range(side // 2, length, side) for length in box.size)
    cells = palette.merged(colours(gathered(part, *middles)), is_lossy=False)
    if cells is None:
        return None
    width = box.width // side
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    across = list(map(float, range(box.left, box.right + 1, side)))
    down = list(map(float, range(box.top, box.bottom + 1, side)))
    return Reading(rows, across, down, (size_note(side, side),), is_exact=True)


def _block_side(picture: Surface) -> int:
    """The greatest common divisor of the sides, and of each place where the colour changes."""
    width, height = picture.get_size()
    side = gcd(width, height)
    for right, lower in (1, 0), (0, 1):
        if side * MAX_SIDE < max(width, height) or side == 1:
            return 1
        size = width - right, height - lower
        change = difference(*(picture.subsurface(at, size) for at in ((0, 0), (right, lower))))
        changed = far(change, (0, 0, 0), NEAR)
        line = Mask((1, height) if right else (width, 1), fill=True)
        for n in range(width if right else height):
            if (n + 1) % side and changed.overlap(line, (n * right, n * lower)):
                side = gcd(side, n + 1)
    return side


def is_certain(reading: Reading) -> bool:
    """Whether blocks are surely cells: one has a colour of its own, as John's does, or the
    corridors are one block wide."""
    cells = reading.cells
    counts = Counter(cells)
    has_john = len(counts) > 2 and 1 in counts.values()
    return not palette.is_blurred(cells) and (has_john or _mean_run(reading) < SHORT_RUN)


def is_likely(reading: Reading) -> bool:
    """Whether blocks may be cells, where no coarser grid fits, and not the pixels of a drawing."""
    if max(reading.size) <= FEW_CELLS:
        return True
    if palette.is_blurred(reading.cells):
        return False
    side = reading.column_edges[1] - reading.column_edges[0]
    has_short_runs = _mean_run(reading) < LONG_RUN * min(side, 3)
    return has_short_runs or _has_lone_cells(reading) or _has_narrow_corridors(reading)


def _has_narrow_corridors(reading: Reading) -> bool:
    """Whether walls are often one block thick, and no square of four by four is one colour."""
    runs = [len(list(run)) for row in reading.rows for _, run in groupby(row)]
    width, height = reading.size
    return 4 * runs.count(1) > len(runs) and not any(
        len({own for row in reading.rows[y : y + 4] for own in row[x : x + 4]}) == 1
        for y in range(height - 3)
        for x in range(width - 3)
    )


def _mean_run(reading: Reading) -> float:
    cells = reading.cells
    return len(cells) / (1 + sum(map(ne, cells, cells[1:])))


def _has_lone_cells(reading: Reading) -> bool:
    """Whether blocks of some colour are often unlike all eight round them, as chests are. A
    drawing has such a pixel only by chance, among many more of its colour."""
    lone: Counter[Colour] = Counter()
    for (above, row), (_, below) in pairwise(pairwise(reading.rows)):
        for x in range(1, len(row) - 1):
            own, near = row[x], slice(x - 1, x + 2)
            if row[x - 1] != own != row[x + 1] and own not in above[near] + below[near]:
                lone[own] += 1
    counts = Counter(reading.cells)
    return any(4 * lone[colour] >= counts[colour] for colour in lone)


def oblong_size(reading: Reading) -> tuple[int, int] | None:
    """The cells across and down, if all the blocks pair up one way into cells twice as long."""
    width, height = reading.size
    if width >= 6 and height >= 3 and all(row[::2] == row[1::2] for row in reading.rows):
        return width // 2, height
    if height >= 6 and width >= 3 and reading.rows[::2] == reading.rows[1::2]:
        return width, height // 2
    return None
