"""Drawing in layout units, which are CSS pixels or a little more, on a surface of any density."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil, floor

from pygame import FRect, Rect, Surface

from game.maze.run import MOST_STARS
from game.ui.drawing import art
from game.ui.drawing.text import label, width_of, wrapped
from game.ui.drawing.theme import NIGHT, PALETTES, TEXT, Palette

Point = tuple[float, float]
LINE_HEIGHT = 1.3
USUAL_WIDTH, USUAL_HEIGHT = 1280, 760  # on a larger window everything grows, but never shrinks
MOST_GROWTH = 1.6
ROUND = 99  # a corner radius that makes a panel's ends half circles
ANY_WIDTH = 2000
LEAST_SIZE = 10  # of text
SMALLEST_LETTER_AREA = 20
HALF_OPAQUE = 128
ROUNDING_ERROR = 0.001  # pixels; text still fits a box that was made from its own width


class Canvas:
    def __init__(self, surface: Surface, density: float) -> None:
        self.surface = surface
        width, height = (side / density for side in surface.size)
        growth = min(width / USUAL_WIDTH, height / USUAL_HEIGHT, MOST_GROWTH)
        self.scale = density * max(growth, 1)
        self.rect = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, rect: FRect) -> Rect:
        left, top = self.px(rect.left), self.px(rect.top)
        return Rect(left, top, self.px(rect.right) - left, self.px(rect.bottom) - top)

    def fill(self, rect: FRect, colour: str) -> None:
        self.surface.fill(colour, self.pixels(rect).clip(self.surface.get_clip()))

    def panel(self, rect: FRect, colour: str, radius: float = 12) -> None:
        """A rectangle with smooth round corners."""
        box = self.pixels(rect)
        r = max(min(self.px(radius), box.width // 2, box.height // 2), 0)
        for part in box.inflate(-2 * r, 0), box.inflate(0, -2 * r):
            self.surface.fill(colour, part.clip(self.surface.get_clip()))
        disc = art.disc(colour, 2 * r)
        for x, across in (box.left, 0), (box.right - r, r):
            for y, down in (box.top, 0), (box.bottom - r, r):
                self.surface.blit(disc, (x, y), (across, down, r, r))

    def pill(self, rect: FRect, colour: str, rim: float = 2) -> None:
        """Draws a panel whose ends are half circles, with a light rim round it."""
        self.panel(rect.inflate(2 * rim, 2 * rim), TEXT, ROUND)
        self.panel(rect, colour, ROUND)

    def blit(self, image: Surface, at: Point, anchor: str = "center") -> FRect:
        box = image.get_rect(**{anchor: (self.px(at[0]), self.px(at[1]))})
        self.surface.blit(image, box)
        return FRect(*(side / self.scale for side in box))

    def icon(
        self,
        names: str,
        centre: Point,
        size: float,
        ink: str = TEXT,
        palette: Palette = PALETTES[0],
    ) -> None:
        self.blit(art.sprite(names, self.px(size), palette, ink), centre)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: str = TEXT,
        anchor: str = "center",
        width: float = ANY_WIDTH,
    ) -> FRect:
        return self.blit(label(text, self.px(size), colour, self.px(width)), at, anchor)

    def width(self, text: str, size: float) -> float:
        return width_of(text, self.px(size)) / self.scale

    def lines(self, text: str, size: float, width: float) -> list[str]:
        return wrapped(text, self.px(size), int(width * self.scale + ROUNDING_ERROR))

    def paragraph(
        self, lines: list[str], box: FRect, size: float, colour: str = TEXT, left: bool = False
    ) -> None:
        """Draws those of some lines that are in view, centred in a box or at its left."""
        pitch, clip = size * LINE_HEIGHT, self.surface.get_clip()
        top = box.centery - len(lines) * pitch / 2
        first = max(floor((clip.top / self.scale - top) / pitch), 0)
        last = min(ceil((clip.bottom / self.scale - top) / pitch), len(lines))
        x, anchor = (box.left, "midleft") if left else (box.centerx, "center")
        for index in range(first, last):
            y = top + (index + 0.5) * pitch
            self.text(lines[index], (x, y), size, colour, anchor, box.width)

    def height(self, text: str, size: float, width: float) -> float:
        """The height of text when it is wrapped to a width."""
        return len(self.lines(text, size, width)) * size * LINE_HEIGHT

    def size_to_fit(self, text: str, box: FRect, size: int, least: int = LEAST_SIZE) -> int | None:
        """The largest font size from `least` to `size` at which text fits in a box, or None.
        A word may be split between lines only at `least`."""
        if len(text) > box.width * box.height / SMALLEST_LETTER_AREA:
            return None
        for tried in range(size, least - 1, -1):
            words_fit = all(self.width(word, tried) <= box.width for word in text.split())
            if (words_fit or tried == least) and self.height(text, tried, box.width) <= box.height:
                return tried
        return None

    def fit(
        self,
        text: str,
        box: FRect,
        size: int,
        colour: str = TEXT,
        left: bool = False,
        least: int = LEAST_SIZE,
    ) -> None:
        """Draws text in a box, wrapped and shrunk to fit. Text that is still too long ends in dots,
        and the caller must show the whole of it elsewhere."""
        size = self.size_to_fit(text, box, size, least) or least
        lines = self.lines(text, size, box.width)
        if len(lines) == 2 and not left:
            lines = self._balanced(lines, text, size, box.width)
        room = max(int(box.height / (size * LINE_HEIGHT)), 1)
        if len(lines) > room:
            lines = [*lines[: room - 1], " ".join(lines[room - 1 : room + 1])]
        self.paragraph(lines, box, size, colour, left)

    def _balanced(self, lines: list[str], text: str, size: int, width: float) -> list[str]:
        """The same number of lines, wrapped narrower so that their lengths are more even."""
        for share in 0.6, 0.7, 0.8:
            narrower = self.lines(text, size, width * share)
            if len(narrower) == len(lines) and " ".join(narrower) == " ".join(lines):
                return narrower
        return lines

    @contextmanager
    def clipped(self, area: FRect | None) -> Iterator[None]:
        """Keeps what is drawn to an area, if one is given."""
        before = self.surface.get_clip()
        if area is not None:
            self.surface.set_clip(self.pixels(area).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def stars(self, earned: int, centre: Point, size: float) -> None:
        for index in range(MOST_STARS):
            at = centre[0] + (index - 1) * size * 1.1, centre[1]
            self.icon("star" if index < earned else "star-empty", at, size)

    def dim(self) -> None:
        """Darkens everything. A blit, since SDL blends a few times faster than pygame fills."""
        overlay = Surface(self.surface.size, 0, self.surface)
        overlay.fill(NIGHT)
        overlay.set_alpha(HALF_OPAQUE)
        self.surface.blit(overlay)
