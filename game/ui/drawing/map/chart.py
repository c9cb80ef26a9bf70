"""The part of a map that keeps still, painted in strips that are kept while they are near view."""

from collections.abc import Iterable
from math import ceil, cos, hypot, sin, tau
from time import perf_counter

import pygame
from pygame import FRect, Surface

from game.maze.colours import mix
from game.solver import Job
from game.ui.drawing import art
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.emblems import Emblem
from game.ui.drawing.map.layout import Layout, Stop
from game.ui.drawing.map.scenery import COMPASS, Patch, Scenery, patch_under, survey
from game.ui.drawing.theme import Palette

Emblems = tuple[Emblem, ...]  # one for each stop

PARCHMENT, PAPER, SCORCH, SEPIA = "#f3e2b3", "#e6cd96", "#b98d55", "#5b3d26"
SEA, RHUMB, TRAIL = "#9cc7bd", "#8fbab0", "#b8352c"
# From the sea inward: how far each band of colour reaches past the coast.
SHORES = (17, "#a8d0c3"), (8, "#bcdcc9"), (2, "#7a5a38"), (0, "#e4c98f"), (-6, PARCHMENT)
WASH, WASH_SIZE = 0.2, 0.66  # how much of a world's colour tints its land, and how far
MAIN_DOT, SIDE_DOT = 6.5, 3.8
RHUMBS = 16
MARGIN, RULE, TEAR, TEAR_PITCH = 13, 1.5, 5, 17
RELIC_SIZE, LEAST_RELIC, RELIC_ASIDE = 0.44, 32, 0.62  # the first and last are in landmarks
STRIP, SPARE_STRIPS = 256, 2  # its height, and how many are kept on each side of those in view
SECONDS_A_FRAME = 0.014


class Chart:
    def __init__(self, layout: Layout, emblems: Emblems, scale: float, table: str) -> None:
        """An emblem's relic is empty until it is won. `table` is the colour round the parchment."""
        self.source = layout, emblems, scale, table
        self._layout, self._emblems, self._scale, self._table = self.source
        self.unfinished = True
        self._scenery: Scenery | None = None
        self._strips: dict[int, Surface] = {}
        self._job: Job[None] | None = None
        self._near = range(0)  # the strips in view, and those that scrolling would show next

    def draw(self, canvas: Canvas, window: FRect, top: float) -> None:
        """Draws what shows in a window when the map's top is at `top`. A strip that there is no
        time to paint is left as sea until a later call."""
        pitch, origin = canvas.px(STRIP), canvas.px(top)
        box = canvas.pixels(window)
        shown = range(max(box.top - origin, 0) // pitch, ceil((box.bottom - origin) / pitch))
        kept = range(shown.start - SPARE_STRIPS, shown.stop + SPARE_STRIPS)
        self._strips = {number: strip for number, strip in self._strips.items() if number in kept}
        if self._near:  # the first frame is busy enough with laying out and lettering
            self._work(shown, canvas.surface)
        self._near = range(max(kept.start, 0), min(kept.stop, ceil(self._layout.size[1] / STRIP)))
        for number in shown:
            place = pygame.Rect(box.left, origin + number * pitch, box.width, pitch)
            if strip := self._strips.get(number):
                canvas.surface.blit(strip, place)
            else:
                canvas.surface.fill(SEA, place.clip(box))
        self.unfinished = any(number not in self._strips for number in shown)

    def paint_ahead(self, canvas: Canvas) -> None:
        """Spends an idle frame on the strips that are just out of view."""
        self._work(self._near, canvas.surface)

    def _work(self, wanted: range, like: Surface) -> None:
        until = perf_counter() + SECONDS_A_FRAME
        for number in wanted:
            while number not in self._strips and perf_counter() < until:
                self._job = self._job or self._paint(number, like)
                try:
                    next(self._job)
                except StopIteration:
                    self._job = None

    def _paint(self, number: int, like: Surface) -> Job[None]:
        if self._scenery is None:
            self._scenery = yield from survey(self._layout)
        width, pitch = ceil(self._layout.size[0] * self._scale), round(STRIP * self._scale)
        strip = _Strip(Surface((width, pitch), 0, like), number * pitch, self._scale)
        stops = list(zip(self._layout.stops, self._emblems, strict=True))
        yield from _paint_sea(strip, self._layout, self._scenery)
        yield from _paint_land(strip, self._scenery, stops)
        _paint_margin(strip, self._layout.size, self._table)
        yield
        yield from _paint_marks(strip, self._scenery, stops)
        self._strips[number] = strip.surface


_latest: list[Chart] = []


def chart_of(layout: Layout, emblems: Emblems, scale: float, table: str) -> Chart:
    """The chart that was last asked for, if it is the same, so that it is painted only once."""
    if not (_latest and _latest[0].source == (layout, emblems, scale, table)):
        _latest[:] = [Chart(layout, emblems, scale, table)]
    return _latest[0]


class _Strip:
    """A surface that is drawn on in the map's own units."""

    def __init__(self, surface: Surface, top: int, scale: float) -> None:
        self.surface, self._top, self._scale = surface, top, scale
        self.area = FRect(0, top / scale, surface.width / scale, surface.height / scale)

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale - self._top) for x, y in points]

    def polygon(self, points: Iterable[Point], colour: str) -> None:
        corners = [(round(x), round(y)) for x, y in self.pixels(points)]
        pygame.draw.polygon(self.surface, colour, corners)
        pygame.draw.aalines(self.surface, colour, True, corners)

    def patches(self, patches: Iterable[Patch], grown: float, colour: str) -> Job[None]:
        for patch in patches:
            if patch.box.scale_by(1.2).inflate(2 * grown, 2 * grown).colliderect(self.area):
                self.polygon(patch.outline(grown), colour)
                yield

    def sprite(self, names: str, box: FRect, palette: Palette) -> Job[None]:
        if box.colliderect(self.area):
            self._put(art.sprite(names, round(box.width * self._scale), palette, SEPIA), box.center)
            yield

    def dots(self, dots: list[Point], size: float, colour: str) -> None:
        disc = art.disc(colour, round(size * self._scale))
        near = self.area.inflate(0, 2 * size)
        for dot in filter(near.collidepoint, dots):
            self._put(disc, dot)

    def _put(self, image: Surface, centre: Point) -> None:
        x, y = (round(along * self._scale) for along in centre)
        self.surface.blit(image, image.get_rect(center=(x, y - self._top)))


def _paint_sea(strip: _Strip, layout: Layout, scenery: Scenery) -> Job[None]:
    """The sea, with rhumb lines that run out from the compass."""
    strip.surface.fill(SEA)
    reach = hypot(*layout.size)
    for x, y in (box.center for sprite, box in scenery.decorations if sprite == COMPASS):
        for angle in (tau * line / RHUMBS for line in range(RHUMBS)):
            if part := strip.area.clipline(x, y, x + reach * cos(angle), y + reach * sin(angle)):
                pygame.draw.aalines(strip.surface, RHUMB, False, strip.pixels(part))
    yield


def _paint_land(strip: _Strip, scenery: Scenery, stops: list[tuple[Stop, Emblem]]) -> Job[None]:
    for grown, colour in SHORES:
        yield from strip.patches(scenery.land, grown, colour)
    for stop, emblem in stops[:-1]:
        wash = Patch(patch_under(stop).box.scale_by(WASH_SIZE))
        yield from strip.patches([wash], 0, mix(PARCHMENT, emblem.palette.top, WASH))


def _paint_margin(strip: _Strip, size: Point, table: str) -> None:
    """A ruled margin round the sea, and the parchment's torn edge."""
    bands = (MARGIN + RULE, 0, SEPIA), (MARGIN, 0, PAPER), (2.5, TEAR, SCORCH), (0, TEAR, table)
    width, height = size
    top, bottom = strip.area.top, strip.area.bottom
    across = range(0, ceil(width) + TEAR_PITCH, TEAR_PITCH)
    down = range(int(top // TEAR_PITCH) * TEAR_PITCH, ceil(bottom) + TEAR_PITCH, TEAR_PITCH)
    for depth, tear, colour in bands:
        left = _edge(down, depth, tear)
        strip.polygon([(x, y) for y, x in left], colour)
        strip.polygon([(width - x, y) for y, x in left], colour)
        if top < MARGIN + RULE:
            strip.polygon(_edge(across, depth, tear), colour)
        if bottom > height - MARGIN - RULE:
            strip.polygon([(x, height - y) for x, y in _edge(across, depth, tear)], colour)


def _edge(steps: range, depth: float, tear: float) -> list[Point]:
    """A band along an edge, as distances along it and in from it. Its inner side is ragged."""
    ragged = [(along, depth + tear * abs(sin(along * 0.9) * sin(along * 0.13))) for along in steps]
    return [(steps[0], -MARGIN), *ragged, (steps[-1], -MARGIN)]


def _paint_marks(strip: _Strip, scenery: Scenery, stops: list[tuple[Stop, Emblem]]) -> Job[None]:
    """The trails, decorations, landmarks and relics."""
    strip.dots(scenery.side_dots, SIDE_DOT, SEPIA)
    strip.dots(scenery.main_dots, MAIN_DOT, TRAIL)
    yield
    for sprite, box in scenery.decorations:
        yield from strip.sprite(sprite, box, stops[-1][1].palette)
    *worlds, (end, cross) = stops
    yield from strip.sprite(cross.landmark, end.landmark.move_to(center=end.ground), cross.palette)
    for stop, (landmark, relic, palette) in worlds:
        yield from strip.sprite(landmark, stop.landmark, palette)
        if relic:
            side = max(RELIC_SIZE * stop.landmark.width, LEAST_RELIC)
            foot = stop.landmark.centerx + RELIC_ASIDE * stop.landmark.width, stop.landmark.bottom
            yield from strip.sprite(relic, FRect(0, 0, side, side).move_to(midbottom=foot), palette)
