"""Where a pack's worlds and levels lie on its screen, and where a dragged one would go."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.ui.drawing.canvas import Point
from game.ui.widgets.buttons import TOUCH, grid

SPACE = 8  # inside a world's band, and between its levels
MARGIN, BETWEEN_BANDS, WIDEST = 10, 12, 1180
CURVE_HEIGHT, LOW_CURVE_HEIGHT, LOW_WINDOW, NARROW_FLAGS = 92, 56, 400, 80
NARROWEST_TILE, NARROWEST_PHONE_TILE, TILE_HEIGHT = 128, 104, 138
WIDE, SIDE_HEADING = 600, 184  # in a wide band the heading is at the side, and otherwise on top
TOP_HEADING, EMPTY_HEIGHT = 56, 52
MARKER = 4  # the thickness of the line that shows where something would go


class Slot(NamedTuple):
    """A place in a pack: a world's number and a level's number in it, both from 0."""

    world: int
    level: int


class Band(NamedTuple):
    """The places of one world's parts."""

    whole: FRect
    heading: FRect
    add: FRect
    shelf: FRect  # the area that its levels lie in
    tiles: list[FRect]


class Layout:
    def __init__(self, window: FRect, counts: Sequence[int]) -> None:
        """Lays out the curve and the flags, and under them worlds with so many levels each."""
        area = window.inflate(min(WIDEST - window.width, -2 * MARGIN), -MARGIN)
        self.is_wide = area.width >= WIDE
        self._shelf_width = area.width - 2 * SPACE - (SIDE_HEADING + SPACE if self.is_wide else 0)
        narrowest = NARROWEST_TILE if self.is_wide else NARROWEST_PHONE_TILE
        self.columns = max(int((self._shelf_width + SPACE) // (narrowest + SPACE)), 1)
        self.bands: list[Band] = []
        height = CURVE_HEIGHT if window.height >= LOW_WINDOW else LOW_CURVE_HEIGHT
        width = SIDE_HEADING + SPACE if self.is_wide else NARROW_FLAGS
        self.flags = FRect(area.topleft, (width, height))
        self.curve = FRect(area.left + width + SPACE, area.top, area.width - width - SPACE, height)
        bottom = self.curve.bottom
        for count in counts:
            whole = FRect(area.left, bottom + BETWEEN_BANDS, area.width, 0)
            self.bands.append(self._band(whole, count))
            bottom = self.bands[-1].whole.bottom
        self.foot = FRect(area.left, bottom, area.width, TOUCH)  # for a line of text

    def _band(self, whole: FRect, count: int) -> Band:
        left, top, right = whole.left + SPACE, whole.top + SPACE, whole.right - SPACE
        if self.is_wide:
            heading = FRect(left, top, SIDE_HEADING, TILE_HEIGHT - TOUCH - SPACE)
            add = FRect(left, heading.bottom + SPACE, SIDE_HEADING, TOUCH)
            shelf = FRect(heading.right + SPACE, top, self._shelf_width, TILE_HEIGHT)
        else:
            heading = FRect(left, top, self._shelf_width - TOP_HEADING - SPACE, TOP_HEADING)
            add = FRect(right - TOP_HEADING, top, TOP_HEADING, TOP_HEADING)
            shelf = FRect(left, heading.bottom + SPACE, self._shelf_width, EMPTY_HEIGHT)
        if count:
            shelf.height = ceil(count / self.columns) * (TILE_HEIGHT + SPACE) - SPACE
        whole.height = shelf.bottom + SPACE - whole.top
        return Band(whole, heading, add, shelf, grid(count, shelf, self.columns, SPACE))

    def gap_for_level(self, at: Point) -> tuple[Slot, FRect]:
        """The gap between levels that is nearest a point: the slot after it, and a line in it."""
        x, y = at
        above = sum(band.whole.bottom + BETWEEN_BANDS / 2 < y for band in self.bands)
        world = min(above, len(self.bands) - 1)
        shelf, tiles = self.bands[world].shelf, self.bands[world].tiles
        if not tiles:
            return Slot(world, 0), FRect(shelf.topleft, (MARKER, shelf.height))
        row = int((min(max(y, shelf.top), shelf.bottom) - shelf.top) // (TILE_HEIGHT + SPACE))
        in_row = tiles[row * self.columns :][: self.columns]
        before = sum(tile.centerx < x for tile in in_row)
        edge = in_row[before - 1].right + SPACE / 2 if before else shelf.left - SPACE / 2
        line = FRect(edge - MARKER / 2, in_row[0].top, MARKER, TILE_HEIGHT)
        return Slot(world, row * self.columns + before), line

    def gap_for_world(self, at: Point) -> tuple[int, FRect]:
        """The gap between worlds that is nearest a point: the world after it, and a line in it."""
        before = sum(band.whole.centery < at[1] for band in self.bands)
        first = self.bands[0].whole
        edge = self.bands[before - 1].whole.bottom if before else first.top - BETWEEN_BANDS
        return before, FRect(first.left, edge + (BETWEEN_BANDS - MARKER) / 2, first.width, MARKER)
