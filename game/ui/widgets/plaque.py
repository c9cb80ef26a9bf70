"""The label under a landmark on the map: a world's name and its stars."""

from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.ui.drawing.canvas import LINE_HEIGHT, Canvas, Point
from game.ui.drawing.map.chart import SEPIA
from game.ui.drawing.theme import GOLD, INK, TEXT

MAIN_SIZE, SIDE_SIZE, LEAST_SIZE, MOST_LINES = 16, 13, 12, 3
STARS_SIZE, STARS_HEIGHT = 12, 14
ACROSS, DOWN = 9, 3  # padding
RADIUS, RIM, LIT_RIM, FOCUS_RIM = 8, 1.5, 3, 6
NARROWEST = 64
RAGGED = 1.15  # how much more room text takes when it is wrapped


class Plaque(NamedTuple):
    title: str
    stars: str = ""
    is_side: bool = False
    is_gilded: bool = False  # gold on dark, for what is fully earned

    @property
    def _size(self) -> int:
        return SIDE_SIZE if self.is_side else MAIN_SIZE

    def measure(self, canvas: Canvas, most_width: float) -> Point:
        """Its size. Lines are estimated, since wrapping a hundred names would stall a frame; a
        name that needs more is drawn smaller, and in the end cut short."""
        needed = max(canvas.width(self.title, self._size) + 1, NARROWEST)
        width = min(needed, most_width - 2 * ACROSS)
        lines = 1 if needed <= width else min(ceil(RAGGED * needed / width), MOST_LINES)
        height = lines * self._size * LINE_HEIGHT + (STARS_HEIGHT if self.stars else 0)
        return width + 2 * ACROSS, height + 2 * DOWN + 1

    def draw(self, canvas: Canvas, box: FRect, focused: bool, lit: bool) -> None:
        back, ink, count_ink = (SEPIA, GOLD, TEXT) if self.is_gilded else (TEXT, INK, SEPIA)
        rims = [(FOCUS_RIM + RIM, INK), (FOCUS_RIM, GOLD)] if focused else []
        rims.append((LIT_RIM if lit else RIM, SEPIA))
        for rim, colour in (*rims, (0, back)):
            canvas.panel(box.inflate(2 * rim, 2 * rim), colour, RADIUS + rim)
        name = box.inflate(-2 * ACROSS, -2 * DOWN)
        if self.stars:
            name.height -= STARS_HEIGHT
            at = box.centerx + STARS_SIZE * 0.6, name.bottom + STARS_HEIGHT / 2 - 1
            count = canvas.text(self.stars, at, STARS_SIZE, count_ink)
            canvas.icon("star", (count.left - STARS_SIZE * 0.8, at[1]), STARS_SIZE + 2)
        canvas.fit(self.title, name, self._size, ink, least=LEAST_SIZE)
