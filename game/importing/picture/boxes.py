"""Where in a picture the maze may be: the whole, and what lies within each margin or frame."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pygame import Mask, Rect, Surface

from game.design.legend import NEAR, Colour, gap
from game.importing.picture.surfaces import commonest, far, rim

PART = re.compile(rb"\x01(?:\x00{0,6}\x01)*+")  # lines with something on them, and small gaps
MOST_MARGINS = 5
LEAST_SIDE = 8  # pixels
STROKE = 6  # pixels; the thickest line of a tick or a letter
PLAIN_SHARE = 0.45  # of a box's rim in one colour, for that to be a margin; a title bar is not
FAINT = 40  # a difference of colour up to this may be a JPEG's noise


class Box(NamedTuple):
    rect: Rect
    around: Rect  # the box that it lies in
    margins: tuple[Colour, ...] = ()  # the colour of each margin round it, the outermost first
    has_caption: bool = False  # whether something else was drawn on a margin

    @property
    def margin(self) -> Colour | None:
        return self.margins[-1] if self.margins else None


def boxes(picture: Surface) -> Iterator[Box]:
    """The whole picture, then each box within the last. A maze's own border counts as a margin
    here: only its cells can tell the two apart."""
    box = Box(picture.get_rect(), picture.get_rect())
    yield box
    for _ in range(MOST_MARGINS):
        if min(box.rect.size) < LEAST_SIDE:
            return
        margin = _plain_colour(picture, box.rect)
        if margin is None:
            return
        drawn = far(picture.subsurface(box.rect), margin, FAINT)
        rect, has_caption = _main_part(drawn)
        if min(rect.size) < LEAST_SIDE:
            return
        if rect.size == box.rect.size:  # a blurred or thin frame, of no one colour
            if box.margin and gap(margin, box.margin) <= NEAR:
                return
            rect = rect.inflate(-2, -2)
        margins = (*box.margins, margin)
        box = Box(rect.move(box.rect.topleft), box.rect, margins, box.has_caption or has_caption)
        yield box
        if frame := _labelled_frame(drawn, rect):
            box = box._replace(rect=frame.move(box.around.topleft), has_caption=True)
            yield box


def _labelled_frame(drawn: Mask, bounds: Rect) -> Rect | None:
    """The unbroken rectangle round a plot, if only strokes lie outside it, such as ticks and their
    numbers. A solid shape there could be a cell or a marker."""
    row, column = Mask((bounds.width, 1), fill=True), Mask((1, bounds.height), fill=True)
    rows = [drawn.overlap_area(row, (bounds.left, y)) for y in range(bounds.top, bounds.bottom)]
    columns = [
        drawn.overlap_area(column, (x, bounds.top)) for x in range(bounds.left, bounds.right)
    ]
    across = [x for x, inked in enumerate(columns) if inked > 0.7 * bounds.height]
    down = [y for y, inked in enumerate(rows) if inked > 0.7 * bounds.width]
    if not across or not down:
        return None
    frame = Rect(across[0], down[0], across[-1] + 1 - across[0], down[-1] + 1 - down[0])
    frame.move_ip(bounds.topleft)
    if min(frame.size) < LEAST_SIDE or frame.inflate(STROKE, STROKE).contains(bounds):
        return None
    outline = Mask(frame.size, fill=True)
    outline.erase(Mask(frame.inflate(-2, -2).size, fill=True), (1, 1))
    if drawn.overlap_area(outline, frame.topleft) < outline.count() - 4:  # but for its corners
        return None
    solid = drawn.copy()
    solid.erase(Mask(frame.size, fill=True), frame.topleft)
    for step in [(1, 0), (0, 1)] * STROKE:
        solid = solid.overlap_mask(solid, step)
    return None if solid.count() else frame


def _plain_colour(picture: Surface, rect: Rect) -> Colour | None:
    """The colour of most of a box's rim, or else of the rim just within, past any blur."""
    for inset in 0, 2:
        pixels = rim(picture, rect.inflate(-2 * inset, -2 * inset))
        colour = commonest(pixels)
        if sum(gap(pixel, colour) <= NEAR for pixel in pixels) >= PLAIN_SHARE * len(pixels):
            return colour
    return None


def _main_part(drawn: Mask) -> tuple[Rect, bool]:
    """The bounds of what is drawn, less small things that stand apart, and whether there are any.
    Rows come twice, as something beside the maze may have hidden a gap above it."""
    rect, has_caption = drawn.get_rect(), False
    for is_down in True, False, True:
        line = Mask((rect.width, 1) if is_down else (1, rect.height), fill=True)
        first, last = (rect.top, rect.bottom) if is_down else (rect.left, rect.right)
        corners = [(rect.left, n) if is_down else (n, rect.top) for n in range(first, last)]
        inked = [drawn.overlap_area(line, corner) for corner in corners]
        used = bytes(pixels > 1 for pixels in inked)
        runs = sorted((range(*run.span()) for run in PART.finditer(used)), key=len)
        if not runs:
            return Rect(), False
        span = runs.pop()
        # A thin line as long as the maze is its border, beyond a straight corridor.
        longest = max(inked[span.start : span.stop])
        has_border = any(
            len(run) <= LEAST_SIDE and 0.7 < max(inked[run.start : run.stop]) / longest < 1.05
            for run in runs
        )
        # A hairline that wavers is shared between two lines of pixels, as the longest may be.
        has_border |= any(
            len(run) == 2 and 0.7 < sum(inked[run.start : run.stop]) / longest < 2.1 for run in runs
        )
        if has_border or (runs and 3 * len(runs[-1]) > len(span)):
            span = range(used.index(1), used.rindex(1) + 1)
        elif runs:
            has_caption |= len(runs[-1]) > 2
        if is_down:
            rect.top, rect.height = first + span.start, len(span)
        else:
            rect.left, rect.width = first + span.start, len(span)
    return rect, has_caption
