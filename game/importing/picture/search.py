"""Trying grids on a picture, from its outermost box inwards, until one redraws it."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import ceil, floor

from pygame import Rect, Surface

from game.design.legend import NEAR, Colour, GridNotFound, gap
from game.importing.picture import exact, palette
from game.importing.picture.boxes import FAINT, Box, boxes
from game.importing.picture.cells import Axis
from game.importing.picture.lattices import SMALL_PITCH, Lattice, changes, lattices
from game.importing.picture.readings import (
    CAPTION_NOTE,
    MARGIN_NOTE,
    RULED_NOTE,
    Reading,
    read_grid,
)
from game.importing.picture.surfaces import commonest, transposed
from game.maze import MAX_SIDE, counted

ADVICE = "give its cells across and down with --size, and the part that is the maze with --crop"
FEWEST_CELLS = 2  # each way, for lines to be a pattern
MOST_ASPECT = 2.3  # a cell's longer side over its shorter; a terminal's is about 2
MOST_ROOM_ASPECT = 1.7
MOST_OPENINGS = 2  # in a border that is plainly a wall
ROOMS_NOTE = "if its corridors are rooms between thin walls, give --size {}x{}"
RING_NOTE = "the plain cells round the outer wall are kept: if they are a margin, give --size {}x{}"
NO_RING_NOTE = "if the margin is cells of the maze, give --size {}x{}"


def find_maze(picture: Surface, is_lossy: bool) -> Reading:
    """The reading that redraws a picture. Raises GridNotFound if there is none, or two."""
    blocks = None if is_lossy else exact.exact_reading(picture, picture.get_rect())
    if blocks and exact.is_certain(blocks):
        return _square(blocks)
    fallback = blocks if blocks and exact.is_likely(blocks) else None
    marked = None  # it may hold a caption, which an inner box would leave out
    for box in boxes(picture):
        if marked and not box.has_caption:
            continue  # this box leaves out no caption, so it could only cut cells off
        fitting = list(_fitting(picture, box, is_lossy))
        if fallback and (thin := next((each for each in fitting if each.is_thin), None)):
            fallback = fallback.noting(ROOMS_NOTE.format(*thin.size))
        readings = [each for each in fitting if not fallback or _is_better(each, fallback)]
        if clean := [each for each in readings if not _may_hold_a_caption(each, box)]:
            return _noting_margin(_only(clean), box)
        if readings and not marked:
            marked = _noting_margin(_only(readings), box)
        if box.margin and not fallback and not is_lossy:
            blocks = exact.exact_reading(picture, box.rect)
            if blocks and exact.is_certain(blocks) and _is_closed(blocks):
                return _noting_margin(blocks, box)
    if marked:
        return marked
    if fallback:
        return _square(fallback)
    raise GridNotFound(
        f"no grid of at most {MAX_SIDE}x{MAX_SIDE} cells fits this picture of "
        f"{picture.get_width()}x{picture.get_height()} pixels: {ADVICE}"
    )


def find_maze_of_size(
    picture: Surface, size: tuple[int, int], is_lossy: bool, is_cropped: bool
) -> Reading:
    """The reading with so many cells, or rooms, that redraws a picture. Failing that, a cropped
    picture is divided evenly, since the designer has then said where every cell is."""
    side = picture.get_width() // size[0]
    is_tiny = (side * size[0], side * size[1]) == picture.get_size() and side <= 2
    if is_tiny and (blocks := exact.exact_reading(picture, picture.get_rect(), side)):
        return blocks
    even = None
    for box in boxes(picture):
        for reading in _fitting(picture, box, is_lossy):
            for each in reading, without_margin(reading):
                if each.size == size:
                    return _noting_margin(each, box)
        if box.rect.width >= size[0] and box.rect.height >= size[1]:
            across, down = _divided(box.rect, size)
            divided = read_grid(picture, across, down, is_lossy)
            if divided and divided.agrees and (not box.margin or _is_closed(divided)):
                return _noting_margin(divided, box)
            even = even if box.margin else divided
    if even and is_cropped:
        unlike = counted(even.misfits + even.strays, "cell")
        return even.noting(f"the grid fits badly, in {unlike}: check it against the picture")
    raise GridNotFound(
        f"no grid of {size[0]}x{size[1]} cells fits this picture: check --size, and give the "
        "part that is the maze with --crop"
    )


def _divided(rect: Rect, size: tuple[int, int]) -> list[Axis]:
    return [
        Axis([start + length * n / cells for n in range(cells + 1)])
        for start, length, cells in zip(rect.topleft, rect.size, size, strict=True)
    ]


def _fitting(picture: Surface, box: Box, is_lossy: bool) -> Iterator[Reading]:
    """The readings that fill a box and redraw it, the likeliest first."""
    seen = box.rect.inflate(4, 4).clip(box.around)  # with the box's own edges
    part = picture.subsurface(seen)
    columns = lattices(changes(part))[:2]
    rows = lattices(changes(transposed(part)))[:2] if columns else []
    for across, down in sorted(product(columns, rows), key=lambda p: -p[0].score - p[1].score):
        across = across._replace(origin=across.origin + seen.left)
        down = down._replace(origin=down.origin + seen.top)
        reading = _filling(picture, box, across, down, is_lossy)
        is_fit = reading and reading.agrees and reading.aspect < _most_aspect(reading)
        if reading and is_fit and _has_walls(reading):
            yield reading


def _has_walls(reading: Reading) -> bool:
    """If nearly all cells are one colour, the walls were probably taken for ruled lines."""
    cells = reading.cells
    if RULED_NOTE in reading.notes and len(set(reading.ring())) == 1:  # which may be a margin
        cells = [cell for row in reading.rows[1:-1] for cell in row[1:-1]]
    return reading.is_thin or 8 * cells.count(commonest(cells)) < 7 * len(cells)


def _most_aspect(reading: Reading) -> float:
    """Rooms twice as long as they are wide are likelier to be two rooms each."""
    return MOST_ROOM_ASPECT if reading.is_thin else MOST_ASPECT


def _may_hold_a_caption(reading: Reading, box: Box) -> bool:
    """Whether a reading has stray marks, or takes in a window's page as its outer cells."""
    is_page = commonest(reading.ring()) not in palette.main_colours(reading.cells)
    return bool(reading.strays) or (box.has_caption and is_page)


def _filling(
    picture: Surface, box: Box, across: Lattice, down: Lattice, is_lossy: bool
) -> Reading | None:
    """The maze that fills a box. If the margin has the colour of the maze's outer cells, they
    were taken for margin, and the maze is larger than the box."""
    spans = (across, box.rect.left, box.rect.right), (down, box.rect.top, box.rect.bottom)
    limits = (box.around.left, box.around.right), (box.around.top, box.around.bottom)

    def read(numbers: list[range]) -> Reading | None:
        if min(map(len, numbers)) <= FEWEST_CELLS:
            return None
        columns, rows = (
            Axis(list(map(lattice.line, lines)), lattice.thickness)
            for lattice, lines in zip((across, down), numbers, strict=True)
        )
        return read_grid(picture, columns, rows, is_lossy)

    is_flush = all(_is_on_a_line(lattice, end) for lattice, *ends in spans for end in ends)
    if box.margin is None and not is_flush:
        return None
    numbers = [_covering(*span) for span in spans]
    inner = read(numbers)
    if inner is None or box.margin is None:
        return inner
    if not inner.agrees:
        return None
    border = commonest(inner.ring())
    main = palette.main_colours(inner.cells)
    if _is_cut_from_a_maze(picture, box, main):
        return None
    if inner.is_thin:
        is_inside_out = sum(border) > sum(inner.rows[1][1]) and not _is_closed(inner, 4)
        is_part = box.has_caption and not _is_closed(inner, 4)
        return inner if is_flush and not is_inside_out and not is_part else None
    if all(gap(box.margin, colour) > FAINT for colour in main):  # else `boxes` took cells for it
        return inner if is_flush else None
    is_dark = gap(box.margin, min(main, key=sum)) <= FAINT
    if is_flush and gap(border, box.margin) > NEAR and _is_closed(inner):
        # A closed ring on the colour of the walls may also be a corridor within them.
        return None if is_dark and _may_be_corridor(inner, border) else inner
    depths = [
        abs(end - limit) / lattice.pitch
        for (lattice, *ends), around in zip(spans, limits, strict=True)
        for end, limit in zip(ends, around, strict=True)
    ]
    if is_flush and (is_dark or all(0.7 < depth < 1.3 for depth in depths)):
        wider = [range(lines.start - 1, lines.stop + 1) for lines in numbers]
    elif (
        is_dark or box.has_caption or not (gap(border, box.margin) <= NEAR or _is_closed(inner, 4))
    ):
        return None
    else:
        wider = [
            _centred(s[0], n, *ends) for s, n, ends in zip(spans, numbers, limits, strict=True)
        ]
    for lattice, lines, limit in zip((across, down), wider, picture.get_size(), strict=True):
        half = lattice.pitch / 2
        if not lines or lattice.line(lines[0]) < -half or lattice.line(lines[-1]) > limit + half:
            return None
    return read(wider)


def _is_cut_from_a_maze(picture: Surface, box: Box, main: list[Colour]) -> bool:
    """Whether a box is what is left of a maze without a border, or the corridor along one: its
    margin has one of the maze's two colours, and does not go all the way round it."""
    if len(box.margins) < 2 or min(gap(box.margins[-1], colour) for colour in main) > NEAR:
        return False
    sides = [(r.left, r.top, r.right, r.bottom) for r in (box.rect, box.around, picture.get_rect())]
    is_touching = any(own == outer != edge for own, outer, edge in zip(*sides, strict=True))
    return is_touching and gap(*box.margins[-2:]) > NEAR


def _may_be_corridor(reading: Reading, border: Colour) -> bool:
    """Whether a closed ring may be floor. Some walls, but not many, would branch off a wall."""
    inside = reading.ring(1)
    return not 0 < inside.count(border) < len(inside) / 2


def _slack(lattice: Lattice) -> float:
    return lattice.thickness / 2 + min(max(1.5, 0.12 * lattice.pitch), lattice.pitch / 3)


def _is_on_a_line(lattice: Lattice, place: float) -> bool:
    return abs(lattice.line(lattice.nearest(place)) - place) <= _slack(lattice)


def _covering(lattice: Lattice, start: int, stop: int) -> range:
    """The numbers of the lines of the fewest cells that cover a span."""
    first = floor((start + _slack(lattice) - lattice.origin) / lattice.pitch)
    last = ceil((stop - _slack(lattice) - lattice.origin) / lattice.pitch)
    return range(first, last + 1)


def _centred(lattice: Lattice, lines: range, start: int, stop: int) -> range:
    """The lines with the empty cells on one side that make the margins equal, or none if no
    number of cells does."""
    excess = (stop - lattice.line(lines[-1])) - (lattice.line(lines[0]) - start)
    cells = round(excess / lattice.pitch)
    if abs(excess - cells * lattice.pitch) > _slack(lattice):
        return range(0)
    return range(lines.start + min(cells, 0), lines.stop + max(cells, 0))


def _is_closed(reading: Reading, openings: int = MOST_OPENINGS, depth: int = 0) -> bool:
    """Whether a ring of cells is all one colour, but for an entrance and an exit."""
    ring = reading.ring(depth)
    return len(ring) - Counter(ring).most_common(1)[0][1] <= openings


def _is_better(reading: Reading, blocks: Reading) -> bool:
    """Whether a grid is plainly what was drawn, though the picture's blocks could be cells too."""
    counts, kept = Counter(blocks.cells), set(reading.cells)
    scarce = [colour for colour in counts if 50 * counts[colour] < counts.total()]
    if reading.strays or any(all(gap(own, each) > NEAR for each in kept) for own in scarce):
        return False
    edges = reading.column_edges
    first, block = edges[1] - edges[0], blocks.column_edges[1] - blocks.column_edges[0]
    if reading.is_thin:
        # Walls of one block, with up to three between them, are cells beside wide corridors.
        return edges[2] - edges[1] >= 3.9 * first or (first > 1.5 * block and min(reading.size) > 3)
    is_faithful = first >= SMALL_PITCH or _has_the_same_shares(reading, blocks)
    return first > 1.1 * block and len(kept) > 1 and is_faithful


def _has_the_same_shares(reading: Reading, blocks: Reading) -> bool:
    """Whether the main colours cover as much of the cells as of the blocks under them. Only the
    middles of small cells are compared with the picture, so walls could be lost between them."""
    left, right = (bisect(blocks.column_edges, reading.column_edges[n] - 0.5) for n in (0, -1))
    top, bottom = (bisect(blocks.row_edges, reading.row_edges[n] - 0.5) for n in (0, -1))
    counts = Counter(own for row in blocks.rows[top:bottom] for own in row[left:right])
    cells = reading.cells
    return all(
        abs(sum(gap(own, cell) <= NEAR for cell in cells) / len(cells) - count / counts.total())
        < 0.08
        for own, count in counts.most_common(2)
    )


def _square(blocks: Reading) -> Reading:
    """The blocks as cells. Raises GridNotFound if they could as well be halves of cells."""
    if oblong := exact.oblong_size(blocks):
        raise _two_grids(oblong, blocks.size)
    return blocks


def _only(readings: list[Reading]) -> Reading:
    """The reading whose cells are near to square. Raises GridNotFound if two are, or if each of
    its cells could as well be two or more square ones."""
    squarest = min(each.aspect for each in readings)
    readings = [each for each in readings if each.aspect < 1.3 * squarest]
    reading = readings[0]
    sizes = list(dict.fromkeys(each.size for each in readings))
    width, height = reading.size
    wide, high = (edges[1] - edges[0] for edges in (reading.column_edges, reading.row_edges))
    times = round(reading.aspect)
    if not reading.is_thin and times > 1 and abs(reading.aspect - times) < 0.02:
        sizes.append((width * times, height) if wide > high else (width, height * times))
    if len(sizes) > 1:
        raise _two_grids(*sizes[:2])
    return reading


def _two_grids(*sizes: tuple[int, int]) -> GridNotFound:
    both = " and ".join(f"{across}x{down}" for across, down in sizes)
    return GridNotFound(f"two grids fit this picture, {both}: {ADVICE}")


def _noting_margin(reading: Reading, box: Box) -> Reading:
    notes = [MARGIN_NOTE] * (box.margin is not None) + [CAPTION_NOTE] * box.has_caption
    return reading.noting(*notes)


def with_margin_settled(reading: Reading) -> Reading:
    """A reading with or without its plain outer cells. If they have a colour of the maze they may
    be margin or floor, so a note gives the other size. An exact picture keeps them."""
    inner = without_margin(reading)
    if inner.size == reading.size or inner.is_thin or reading.rows[0][0] not in inner.cells:
        return inner
    if reading.is_exact:
        return reading.noting(RING_NOTE.format(*inner.size))
    return inner.noting(NO_RING_NOTE.format(*reading.size))


def without_margin(reading: Reading) -> Reading:
    """The maze within a margin that happens to be whole cells wide: plain lines of cells, light
    or of a colour that the maze lacks, round a closed wall with corridors within it."""
    margin, rows = reading.rows[0][0], reading.rows
    down = [y for y, row in enumerate(rows) if set(row) != {margin}]
    across = [x for x, column in enumerate(zip(*rows, strict=True)) if set(column) != {margin}]
    if min(len(across), len(down)) < 5:
        return reading
    inner = reading._replace(
        rows=[row[across[0] : across[-1] + 1] for row in rows[down[0] : down[-1] + 1]],
        column_edges=reading.column_edges[across[0] : across[-1] + 2],
        row_edges=reading.row_edges[down[0] : down[-1] + 2],
    )
    border = commonest(inner.ring())
    is_all_round = set(reading.ring()) == {margin}
    could_be_margin = margin not in inner.cells or (is_all_round and sum(margin) > sum(border))
    if inner.rows == rows:
        return reading
    is_wall = _is_closed(inner) and set(inner.ring()) <= {
        border,
        *palette.main_colours(inner.cells),
    }
    if could_be_margin and is_wall and (inner.is_thin or not _may_be_corridor(inner, border)):
        return without_margin(inner).noting(MARGIN_NOTE)
    return reading
