"""Where each world stands on the map, and the trails between them.

The main trail winds down the map in bands, left to right and then back. A band is a row of main
worlds, with rows for their side paths: over it in the first band, and under it in the others.
Each world has a box of its own in a row, so no two can overlap.
"""

from collections.abc import Callable
from itertools import pairwise
from math import ceil, sin
from typing import NamedTuple

from pygame import FRect

from game.ui.drawing.canvas import Point

Branches = dict[int, list[int]]  # the main trail's stops by number, each with its side paths
Curve = tuple[Point, Point, Point, Point]  # the control points of a cubic Bezier curve
Measure = Callable[[int, float], Point]  # the size of a stop's label, given the most width

EDGE_SHARE, LEAST_EDGE, MOST_EDGE = 0.07, 28, 90  # at each side, where the main trail turns
TOP, FOOT = 22, 24
COLUMN, SIDE_COLUMN, WIDEST_COLUMN, LEAST_COLUMNS = 170, 145, 340, 2
BOX_GAP = 8
LEAST_GUTTER, USUAL_GUTTER, MOST_GUTTER = 16, 34, 70  # between rows
LEAST_LANDMARK, USUAL_LANDMARK, MOST_LANDMARK = 76, 104, 170
LANDMARK_IN_COLUMN, SIDE_SCALE = 0.66, 0.66
BOX_WIDTH = 1.7  # landmarks; John stands on one side, and the relic on the other
SWAY, SWAY_RATE = 20, 2.4  # how far stops stray down from their row; radians from each to the next
GROUND = 0.72  # how far down a landmark the main trail meets it
BEND = 0.3  # of a stretch of trail's length


class Stop(NamedTuple):
    """A world, or the X at the end of the main trail."""

    box: FRect
    landmark: FRect
    label: FRect
    is_side: bool

    @property
    def ground(self) -> Point:
        return self.landmark.centerx, self.landmark.top + GROUND * self.landmark.height


class Layout(NamedTuple):
    size: Point
    stops: tuple[Stop, ...]  # one for each world, in their order, and then the X
    main_trail: tuple[Curve, ...]
    side_trails: tuple[Curve, ...]


class _Row(NamedTuple):
    centres: dict[int, float]  # how far across each of its stops is
    pitch: float  # the width that each may take
    is_side: bool


def lay_out(branches: Branches, window: Point, measure: Measure) -> Layout:
    """A map as wide as a window, and as tall too unless its worlds need more."""
    width, height = window
    edge = min(max(EDGE_SHARE * width, LEAST_EDGE), MOST_EDGE)
    rows, parents = _rows(branches, edge, width - 2 * edge)
    labels = {stop: measure(stop, row.pitch - BOX_GAP) for row in rows for stop in row.centres}
    under = [max(labels[stop][1] for stop in row.centres) + SWAY for row in rows]
    scales = [SIDE_SCALE if row.is_side else 1 for row in rows]
    room = height - TOP - FOOT - sum(under)
    narrowest = min(row.pitch for row in rows if not row.is_side)
    side, gutter = _sizes(room, scales, narrowest)
    spare = max(room - side * sum(scales) - gutter * (len(rows) - 1), 0)
    stops, top = {}, TOP + spare / 2
    for row, scale, below in zip(rows, scales, under, strict=True):
        for stop, x in row.centres.items():
            sway = SWAY * (1 + sin(SWAY_RATE * stop)) / 2
            stops[stop] = _stop((x, top + sway), side * scale, labels[stop], row)
        top += side * scale + below + gutter
    main = [stops[stop] for stop in branches]
    return Layout(
        (width, max(top - gutter + FOOT, height)),
        tuple(stops[stop] for stop in sorted(stops)),
        tuple(_stretch(*pair, turn, width, edge) for turn, pair in enumerate(pairwise(main))),
        tuple(_side_trail(stops[parent], stops[stop]) for stop, parent in parents.items()),
    )


def _rows(branches: Branches, left: float, width: float) -> tuple[list[_Row], dict[int, int]]:
    """The rows from the top down, and the stop from which each side path's trail comes."""
    most = max(int(width // COLUMN), LEAST_COLUMNS)
    columns = ceil(len(branches) / ceil(len(branches) / most))
    side_columns = max(int(width // SIDE_COLUMN), LEAST_COLUMNS)
    pitch = min(width / columns, WIDEST_COLUMN)
    across = [left + width / 2 + (column - (columns - 1) / 2) * pitch for column in range(columns)]
    rows: list[_Row] = []
    parents: dict[int, int] = {}
    for number, band in enumerate(_bands(branches, columns, side_columns)):
        is_leftward = number % 2 == 1
        places = across[::-1] if is_leftward else across
        if 1 < len(band) < columns:  # a short band still ends where the trail turns
            step = (places[-1] - places[0]) / max(len(band) - 1, columns - 1.5)
            places = [places[0] + step * column for column in range(len(band))]
        main = _Row(dict(zip(band, places, strict=False)), pitch, is_side=False)
        pairs = [(stop, parent) for parent in band for stop in branches[parent]]
        band_rows = [main]
        for first in range(0, len(pairs), side_columns):
            some = dict(pairs[first : first + side_columns])
            if first:  # too many for one row: each leads on from one in the row before
                some = dict(zip(some, band_rows[-1].centres, strict=False))
            wanted = {stop: band_rows[-1].centres[parent] for stop, parent in some.items()}
            band_rows.append(_side_row(wanted, left, width, side_columns, is_leftward))
            parents |= some
        rows += band_rows if number else band_rows[::-1]
    return rows, parents


def _bands(branches: Branches, columns: int, side_columns: int) -> list[list[int]]:
    """The main trail's stops, cut where a row is full of them or of their side paths."""
    bands: list[list[int]] = []
    for stop, sides in branches.items():
        band = bands[-1] if bands else []
        taken = sum(len(branches[other]) for other in band)
        if 0 < len(band) < columns and (not sides or taken + len(sides) <= side_columns):
            band.append(stop)
        else:
            bands.append([stop])
    return bands


def _side_row(
    wanted: dict[int, float], left: float, width: float, columns: int, is_leftward: bool
) -> _Row:
    """A row whose stops are near where they are wanted, in order, and a column apart."""
    pitch = width / columns
    order = list(wanted)[::-1] if is_leftward else list(wanted)
    pushed_right, x = [], left - pitch / 2
    for stop in order:
        x = max(wanted[stop] - pitch / 3, x + pitch)
        pushed_right.append(x)
    centres, x = {}, left + width + pitch / 2
    for stop, pushed in zip(order[::-1], pushed_right[::-1], strict=True):
        centres[stop] = x = min(pushed, x - pitch)
    return _Row({stop: centres[stop] for stop in wanted}, pitch, is_side=True)


def _sizes(room: float, scales: list[float], column: float) -> tuple[float, float]:
    """A main landmark's side and the gutter between rows: to fill a height, if they can fit."""
    gutters, widest = len(scales) - 1, LANDMARK_IN_COLUMN * column
    fitting = (room - gutters * LEAST_GUTTER) / sum(scales)
    if fitting < LEAST_LANDMARK:
        return min(USUAL_LANDMARK, widest), USUAL_GUTTER
    side = min(fitting, widest, MOST_LANDMARK)
    return side, min((room - side * sum(scales)) / max(gutters, 1), MOST_GUTTER)


def _stop(top: Point, side: float, label_size: Point, row: _Row) -> Stop:
    landmark = FRect(0, 0, side, side).move_to(midtop=top)
    label = FRect((0, 0), label_size).move_to(midtop=landmark.midbottom)
    width = min(max(label.width, BOX_WIDTH * side), row.pitch - BOX_GAP)
    box = FRect(0, 0, width, side + label.height).move_to(midtop=top)
    return Stop(box, landmark, label, row.is_side)


def _stretch(start: Stop, end: Stop, number: int, width: float, edge: float) -> Curve:
    """The main trail from a stop to the next: a wave along a row, or a turn at the map's edge."""
    (x, y), (end_x, end_y) = start.ground, end.ground
    if end.box.top < start.box.bottom:
        along, aside = (end_x - x) / 3, abs(end_x - x) * BEND * (-1) ** number
        return start.ground, (x + along, y + aside), (end_x - along, end_y - aside), end.ground
    turn = edge * 0.8 if end_x < width / 2 else width - edge * 0.8
    # Half way along, a curve has gone three quarters of the way to its inner control points.
    reach = (8 * turn - x - end_x) / 6
    return start.ground, (reach, y), (reach, end_y), end.ground


def _side_trail(parent: Stop, stop: Stop) -> Curve:
    """A trail through the gutter between two rows."""
    is_under = stop.box.top > parent.box.top
    start = parent.label.center if is_under else parent.landmark.center
    end = stop.landmark.center if is_under else stop.label.center
    gutter = (parent.box.centery + stop.box.centery) / 2
    return start, (start[0], gutter), (end[0], gutter), end
