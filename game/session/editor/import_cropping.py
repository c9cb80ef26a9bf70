"""A crop while it is being dragged: its handles, and how far each may move."""

from math import ceil, floor
from typing import NamedTuple

from game.design.legend import Crop, Frame


class Handle(NamedTuple):
    """An edge, a corner, or the whole crop. Each way, -1 is its start, 1 its end and 0 neither."""

    across: int
    down: int

    @property
    def name(self) -> str:
        sides = ("top", "", "bottom")[self.down + 1], ("left", "", "right")[self.across + 1]
        if not any(sides):
            return "whole crop"
        return f"{' '.join(sides).strip()} {'corner' if all(sides) else 'edge'}"


WHOLE = Handle(0, 0)
TOP_LEFT, BOTTOM_RIGHT = Handle(-1, -1), Handle(1, 1)


def round_grid(frame: Frame) -> Crop:
    """The least crop that holds all of a grid that is inside its file."""
    left, top = floor(frame.column_edges[0]), floor(frame.row_edges[0])
    right, bottom = ceil(frame.column_edges[-1]), ceil(frame.row_edges[-1])
    return inside(Crop(left, top, right - left, bottom - top), frame.whole)


def inside(crop: Crop, whole: Crop) -> Crop:
    """The part of a crop that is in the file, and at least one pixel or cell."""
    from_corner = moved(whole, TOP_LEFT, crop.left - whole.left, crop.top - whole.top, whole)
    right = crop.left + crop.width - whole.left - whole.width
    down = crop.top + crop.height - whole.top - whole.height
    return moved(from_corner, BOTTOM_RIGHT, right, down, whole)


def moved(crop: Crop, handle: Handle, right: int, down: int, whole: Crop) -> Crop:
    """The crop after a handle has moved, as far as keeps it in the file and not empty."""
    if handle == WHOLE:
        left = min(max(crop.left + right, whole.left), whole.left + whole.width - crop.width)
        top = min(max(crop.top + down, whole.top), whole.top + whole.height - crop.height)
        return crop._replace(left=left, top=top)
    left, width = _resized(crop.left, crop.width, handle.across, right, whole.left, whole.width)
    top, height = _resized(crop.top, crop.height, handle.down, down, whole.top, whole.height)
    return Crop(left, top, width, height)


def _resized(start: int, length: int, side: int, by: int, first: int, room: int) -> tuple[int, int]:
    end = start + length
    if side < 0:
        start = min(max(start + by, first), end - 1)
    elif side > 0:
        end = max(min(end + by, first + room), start + 1)
    return start, end - start
