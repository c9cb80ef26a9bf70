"""Finding the cells of a picture, from the runs of rows and of columns that look alike."""

from math import gcd
from statistics import mean
from typing import NamedTuple

from game.maze import MAX_SIDE

FEWEST_WALLS = 3  # thin lines each way, for them to be a pattern
LEAST_PITCH = 2.5  # pixels a cell; below this, a size that is not whole cannot be measured
MARGIN_NOTE = "the margin is left out"


class Bands(NamedTuple):
    """The runs of like rows, or like columns, and whether each is one colour from end to end."""

    spans: list[range]
    plain: list[bool]

    @property
    def inner(self) -> list[range]:
        """All but the plain ones at the ends, which may be margin."""
        start = 1 if self.plain[0] else 0
        stop = -1 if self.plain[-1] else None
        return self.spans[start:stop]


class Lattice(NamedTuple):
    """The pixel in the middle of each column of cells and of each row, and how they were found."""

    across: list[int]
    down: list[int]
    notes: tuple[str, ...]

    @property
    def pitch(self) -> float:
        """Pixels from one cell to the next, along the longer side."""
        middles = max(self.across, self.down, key=len)
        return (middles[-1] - middles[0]) / max(len(middles) - 1, 1)


def even(across: Bands, down: Bands) -> Lattice | None:
    """Square cells of a whole number of pixels, within any margin."""
    pitch = gcd(*map(len, across.inner + down.inner)) or gcd(*map(len, across.spans + down.spans))
    return _cells(across, down, pitch, slack=0)


def uneven(across: Bands, down: Bands) -> Lattice | None:
    """Cells that differ by a pixel or so, as stretching to any size leaves them."""
    pitches = [_pitch(bands.inner) for bands in (across, down)]
    if min(pitches) < LEAST_PITCH:
        return None
    return _cells(across, down, *pitches, slack=1)


def thin_walled(across: Bands, down: Bands, least_ratio: float) -> Lattice | None:
    """Thin lines between wide cells: walls, which get cells of their own, or else a ruled grid.
    A cell is at least so many times as wide as a line."""
    columns, rows = _alternating(across, least_ratio), _alternating(down, least_ratio)
    if not columns or not rows:
        return None
    note = "the walls are thin lines: each is one cell, and so is each space between them"
    if _is_ruled(across, columns) and _is_ruled(down, rows):
        note = "the lines between the cells are left out"
        columns, rows = columns[1::2], rows[1::2]
    if max(len(columns), len(rows)) > MAX_SIDE:
        return None
    return Lattice(_middles(columns, 0), _middles(rows, 0), (note,))


def _alternating(bands: Bands, least_ratio: float) -> list[range]:
    """The spans, less any margin, if they are thin and wide by turns, and thin at both ends."""
    for spans in bands.spans, bands.inner:
        thin, wide = [len(span) for span in spans[::2]], [len(span) for span in spans[1::2]]
        if len(thin) < FEWEST_WALLS or len(thin) == len(wide):
            continue
        wobble = 1 if min(wide) > 3 else 0
        is_regular = max(thin) - min(thin) <= wobble and max(wide) - min(wide) <= wobble
        if is_regular and min(wide) > max(thin) + wobble and min(wide) >= least_ratio * min(thin):
            return spans
    return []


def _is_ruled(bands: Bands, spans: list[range]) -> bool:
    """Whether every thin line is unbroken."""
    plain = dict(zip(bands.spans, bands.plain, strict=True))
    return all(plain[span] for span in spans[::2])


def _pitch(spans: list[range]) -> float:
    """The size of a cell if each span is a whole number of them, to a pixel or so; or else 0."""
    lengths = sorted(map(len, spans))
    if not lengths:
        return 0
    pitch = mean(length for length in lengths if length <= lengths[0] + 1 + lengths[0] // 4)
    pixels = cells = 0
    for length in lengths:  # the short ones refine the pitch that the long ones are measured by
        count = round(length / pitch)
        if abs(length - count * pitch) > max(1, pitch / 4):
            return 0
        pixels, cells = pixels + length, cells + count
        if count > 1:
            pitch = pixels / cells
    return pixels / cells


def _cells(across: Bands, down: Bands, *pitches: float, slack: int) -> Lattice | None:
    """Cells of a width and a height. The plain bands at the ends are cells too if all of them
    measure a whole number of cells, and fit in a level; if not they are margin."""
    wide, high = pitches[0], pitches[-1]
    size = f"a cell is {wide:.3g} by {high:.3g} pixels"
    notes = ("each pixel is one cell" if wide == high == 1 else size,)
    ends = [
        (bands.spans[end], pitch)
        for bands, pitch in ((across, wide), (down, high))
        for end in (0, -1)
    ]
    if all(abs(len(span) - max(1, round(len(span) / side)) * side) <= slack for span, side in ends):
        whole = Lattice(_middles(across.spans, wide), _middles(down.spans, high), notes)
        if _fits(whole):
            return whole
    inner = Lattice(_middles(across.inner, wide), _middles(down.inner, high), (*notes, MARGIN_NOTE))
    return inner if _fits(inner) else None


def _fits(lattice: Lattice) -> bool:
    return 0 < len(lattice.across) <= MAX_SIDE and 0 < len(lattice.down) <= MAX_SIDE


def _middles(spans: list[range], pitch: float) -> list[int]:
    """The middle pixel of each cell of a size in some spans. With a size of 0, each is one cell."""
    middles = []
    for span in spans:
        cells = max(1, round(len(span) / pitch)) if pitch else 1
        middles += [span[len(span) * (2 * cell + 1) // (2 * cells)] for cell in range(cells)]
    return middles
