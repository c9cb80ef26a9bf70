"""The geometry round a map's stops: the dots of its trails, its land, and its decorations."""

from functools import lru_cache
from itertools import pairwise
from math import cos, dist, hypot, sin, tau
from random import Random
from typing import NamedTuple

from pygame import FRect, Vector2

from game.solver import Job
from game.ui.drawing.canvas import Point
from game.ui.drawing.map.layout import Curve, Layout, Stop

MAIN_DOT_PITCH, SIDE_DOT_PITCH, SAMPLES = 13, 8, 24
TRAIL_CLEARANCE = 12
DOTS_A_PATCH, TRAIL_LAND = 4, 0.46  # the land under the main trail; its radius is in landmarks
MAIN_LAND, SIDE_LAND = (1.12, 0.8), (0.88, 0.56)  # radii, in landmarks
COAST_POINTS = 56
COAST_WAVES = (3, 0.07), (5, 0.05), (9, 0.035), (14, 0.02)  # how many go round, and how high
INLAND, OFFSHORE = 0.88, 1.16  # radii of a patch within which is surely land, and beyond, sea
BORDER, SPOT_PITCH = 22, 30
COMPASS = "map-compass"
# A sprite, its sizes from the one preferred, and how many there may be in each `SHEET` of area.
AT_SEA = (
    (COMPASS, (124, 92, 64), 0),
    ("map-ship", (84, 60), 1),
    ("map-serpent", (92, 64), 1),
    ("map-waves", (36,), 16),
)
ON_LAND = ("map-hills", (52, 38), 6), ("map-trees", (44, 32), 12)
SHEET = 1280 * 660
TRIES_A_SLICE = 60


class Patch(NamedTuple):
    """A piece of land: an ellipse with a wavy edge. The coast is the outline of them all."""

    box: FRect

    def outline(self, grown: float = 0) -> list[Point]:
        (x, y), across, down = self.box.center, self.box.width / 2, self.box.height / 2
        return [
            (x + (reach * across + grown) * right, y + (reach * down + grown) * below)
            for right, below, reach in _wavy_circle(x, y)
        ]

    def radii_to(self, point: Point) -> float:
        """How far a point is from the centre, where 1 is on the ellipse."""
        box = self.box
        return 2 * hypot((point[0] - box.centerx) / box.w, (point[1] - box.centery) / box.h)


@lru_cache(maxsize=256)
def _wavy_circle(x: float, y: float) -> list[tuple[float, float, float]]:
    """Each point's direction and radius, about 1. The waves differ from place to place."""
    points = []
    for number in range(COAST_POINTS):
        angle = tau * number / COAST_POINTS
        waves = sum(high * sin(count * (angle + x) + y) for count, high in COAST_WAVES)
        points.append((cos(angle), sin(angle), 1 + waves))
    return points


class Decoration(NamedTuple):
    sprite: str
    box: FRect


class Scenery(NamedTuple):
    main_dots: list[Point]
    side_dots: list[Point]
    land: list[Patch]
    decorations: list[Decoration]


def survey(layout: Layout) -> Job[Scenery]:
    """The scenery of a layout, which is always the same."""
    scenery = Scenery([], [], [patch_under(stop) for stop in layout.stops], [])
    radius = TRAIL_LAND * layout.stops[-1].landmark.width
    for curve in layout.main_trail:
        dots = dots_along(curve, MAIN_DOT_PITCH)
        scenery.main_dots.extend(dots)
        scenery.land.extend(Patch(_square(dot, 2 * radius)) for dot in dots[::DOTS_A_PATCH])
        yield
    for curve in layout.side_trails:
        scenery.side_dots.extend(dots_along(curve, SIDE_DOT_PITCH))
        yield
    yield from _decorate(layout, scenery)
    return scenery


def patch_under(stop: Stop) -> Patch:
    across, down = SIDE_LAND if stop.is_side else MAIN_LAND
    return Patch(stop.landmark.scale_by(2 * across, 2 * down).move_to(center=stop.ground))


def dots_along(curve: Curve, pitch: float) -> list[Point]:
    """Points on a curve, evenly spaced."""
    dots, ahead = [], 0.0
    for start, end in pairwise(_point_on(curve, step / SAMPLES) for step in range(SAMPLES + 1)):
        length = dist(start, end)
        while ahead < length:
            x, y = start.lerp(end, ahead / length)
            dots.append((x, y))
            ahead += pitch
        ahead -= length
    return dots


def _point_on(curve: Curve, share: float) -> Vector2:
    """By de Casteljau's algorithm."""
    points = [Vector2(point) for point in curve]
    while len(points) > 1:
        points = [start.lerp(end, share) for start, end in pairwise(points)]
    return points[0]


def _decorate(layout: Layout, scenery: Scenery) -> Job[None]:
    """Puts each kind of decoration where it covers nothing, and is well apart from its like."""
    sheet = FRect((0, 0), layout.size).inflate(-2 * BORDER, -2 * BORDER)
    taken = [part for stop in layout.stops for part in (_figures_of(stop), stop.label)]
    taken += [_square(dot, TRAIL_CLEARANCE) for dot in scenery.main_dots + scenery.side_dots]
    sea, land = yield from _spots(sheet, scenery.land)
    for spots, kinds in (sea, AT_SEA), (land, ON_LAND):
        for sprite, sizes, in_a_sheet in kinds:
            wanted = max(round(in_a_sheet * sheet.width * sheet.height / SHEET), 1)
            alike: list[FRect] = []
            for size in sizes:
                for number, (spot, room) in enumerate(spots):
                    if len(alike) == wanted:
                        break
                    if number % TRIES_A_SLICE == 0:
                        yield
                    box = _square(spot, size)
                    fits = room >= size / 2 and sheet.contains(box) and box.collidelist(alike) < 0
                    if fits and box.collidelist(taken) < 0:
                        scenery.decorations.append(Decoration(sprite, box))
                        taken.append(box)
                        alike.append(box.scale_by(3))


_Spots = list[tuple[Point, float]]  # each with about how far it is from the coast


def _spots(sheet: FRect, land: list[Patch]) -> Job[tuple[_Spots, _Spots]]:
    """Scattered points at sea, and points on land, in a shuffled order."""
    random, boxes = Random(0), [patch.box for patch in land]
    at_sea: _Spots = []
    on_land: _Spots = []
    for top in range(int(sheet.top), int(sheet.bottom), SPOT_PITCH):
        for left in range(int(sheet.left), int(sheet.right), SPOT_PITCH):
            spot = left + random.random() * SPOT_PITCH, top + random.random() * SPOT_PITCH
            near = [land[index] for index in _square(spot, 5 * SPOT_PITCH).collidelistall(boxes)]
            reaches = [(patch.radii_to(spot), min(patch.box.size) / 2) for patch in near]
            out = min(((radii - OFFSHORE) * size for radii, size in reaches), default=sheet.width)
            if out > 0:
                at_sea.append((spot, out + TRAIL_CLEARANCE))
            elif (inside := max((INLAND - radii) * size for radii, size in reaches)) > 0:
                on_land.append((spot, inside + TRAIL_CLEARANCE))
        yield
    random.shuffle(at_sea)
    random.shuffle(on_land)
    return at_sea, on_land


def _figures_of(stop: Stop) -> FRect:
    """The room for a landmark, with John and the relic beside it."""
    return stop.landmark.inflate(stop.landmark.width / 2, 0)


def _square(centre: Point, side: float) -> FRect:
    return FRect(0, 0, side, side).move_to(center=centre)
