"""Each object's token, and the cells where Tiled draws it."""

from collections.abc import Iterator
from math import cos, radians, sin, tau
from pathlib import PurePosixPath
from typing import NamedTuple

from game.importing.tiled.documents import Node, is_on
from game.importing.tiled.geometry import MIDDLE, Projection, Tracer, cell_at, point_in, scaled
from game.importing.tiled.layers import Layer
from game.importing.tiled.library import Library, Tile
from game.importing.tiled.limits import MOST_CORNERS, MOST_OBJECTS, Allowance
from game.importing.tiled.remarks import Remarks
from game.maze import Cell, InputError

# The point of a tile's box that an object's place gives, as a share of the box.
ANCHORS = {
    "topleft": 0j,
    "top": 0.5,
    "topright": 1,
    "left": 0.5j,
    "center": 0.5 + 0.5j,
    "right": 1 + 0.5j,
    "bottomleft": 1j,
    "bottom": 0.5 + 1j,
    "bottomright": 1 + 1j,
}
SQUARE = (0j, 1 + 0j, 1 + 1j, 1j)
CIRCLE = tuple(MIDDLE + complex(cos(tau * n / 64), sin(tau * n / 64)) / 2 for n in range(64))

IS_HIDDEN = "hidden objects are left out"
IS_CAPTION = "text with no class or name is left out of these layers"
IS_LARGE = "tile objects larger than a cell take only one"
IS_BETWEEN = "objects on the line between two cells take the lower or the right one"
IS_SPREAD = "objects that cover several cells fill them all"


class Placed(NamedTuple):
    token: str
    cells: list[Cell]
    is_outline: bool  # a shape over several cells, through which other objects show


class Figure(NamedTuple):
    """An object before it is turned, in pixels from its own place."""

    middle: complex
    corners: list[complex]  # none, if it takes one cell whatever its size
    is_line: bool = False


class ObjectPlacer:
    """Places the objects of one map."""

    def __init__(
        self, projection: Projection, tracer: Tracer, library: Library, remarks: Remarks
    ) -> None:
        self._projection, self._tracer = projection, tracer
        self._library, self._remarks = library, remarks
        self._objects = Allowance(MOST_OBJECTS, "objects")

    def objects_in(self, layer: Layer) -> Iterator[Placed]:
        """A layer's visible objects, in the order that Tiled draws them."""
        objects = layer.node.get("objects", [])
        self._objects.spend(len(objects))
        if layer.node.get("draworder") != "index":
            objects = sorted(objects, key=lambda each: point_in(each).imag)
        nameless = _unlike_an_id(layer.name)
        for each in objects:
            node, tile = self._library.resolved(each)
            token = _token(node, tile)
            if not is_on(node.get("visible", True)):
                self._remarks.add(IS_HIDDEN, token or layer.name)
            elif "text" in node and not token:
                self._remarks.add(IS_CAPTION, layer.name)
            else:
                token = token or nameless
                figure = self._picture(node, tile, token) if tile else self._shape(node)
                cells = self._cells(figure, node, layer.offset, token)
                yield Placed(token, cells, is_outline=not tile and len(cells) > 1)

    def _cells(self, figure: Figure, node: Node, offset: complex, token: str) -> list[Cell]:
        """The cells that a figure covers, if several. Otherwise, the one that holds its middle."""
        origin = self._projection.drawn(point_in(node)) + offset
        angle = radians(float(node.get("rotation", 0)))
        turn = complex(cos(angle), sin(angle))
        self._tracer.spend(len(figure.corners))
        middle, *corners = (
            self._projection.in_cells(origin + point * turn)
            for point in (figure.middle, *figure.corners)
        )
        trace = self._tracer.along if figure.is_line else self._tracer.inside
        cells = list(dict.fromkeys(trace(corners))) if corners else []
        if len(cells) > 1:
            self._remarks.add(IS_SPREAD, token)
            return cells
        if middle.real.is_integer() or middle.imag.is_integer():
            self._remarks.add(IS_BETWEEN, token)
        return [cell_at(middle)]

    def _picture(self, node: Node, tile: Tile, token: str) -> Figure:
        """A tile object. It is one thing in one cell, as a large tile in a layer is, unless it
        has been stretched, as a wall may be."""
        cell, is_isometric = self._projection.cell_size, self._projection.is_isometric
        own, stated = tile.size or cell, point_in(node, "width", "height")
        size = complex(stated.real or own.real, stated.imag or own.imag)
        stretch = complex(size.real / own.real, size.imag / own.imag)
        anchor = ANCHORS.get(tile.alignment, ANCHORS["bottom" if is_isometric else "bottomleft"])
        corner = scaled(tile.offset, stretch) - scaled(size, anchor)
        if tile.size and not is_isometric and max(stretch.real, stretch.imag) > 1:
            return Figure(corner + size / 2, [corner + scaled(size, each) for each in SQUARE])
        if size.real > cell.real or size.imag > cell.imag:
            self._remarks.add(IS_LARGE, token)
        if is_isometric:  # the picture stands upright, with its cell at its foot
            foot = complex(size.real / 2, size.imag - min(size.imag, cell.imag) / 2)
            return Figure(corner + foot, [])
        return Figure(corner + size / 2, [])

    def _shape(self, node: Node) -> Figure:
        size = point_in(node, "width", "height")
        if points := node.get("polygon") or node.get("polyline"):
            corners = _corners(points)
        elif node.get("point") or not size:
            return Figure(0, [])
        else:
            corners = [scaled(size, each) for each in (CIRCLE if node.get("ellipse") else SQUARE)]
        if "text" not in node:  # which is upright even in an isometric map
            corners = list(map(self._projection.drawn, corners))
        return Figure(sum(corners) / len(corners), corners, is_line=bool(node.get("polyline")))


def _token(node: Node, tile: Tile | None) -> str:
    """An object's tile id, or else its class, its name or its template's name. It may be empty."""
    if tile and tile.gid:
        return str(tile.gid)
    template = PurePosixPath(node["template"]).stem if "template" in node else ""
    name = node.get("class") or node.get("type") or node.get("name") or template
    return _unlike_an_id(str(name)) if name else ""


def _unlike_an_id(name: str) -> str:
    return f"object {name}".strip() if name.isdecimal() or not name else name


def _corners(points: str | list[Node]) -> list[complex]:
    """A polygon's corners, from XML's `x,y x,y` or from JSON's list."""
    listed = points.split(maxsplit=MOST_CORNERS) if isinstance(points, str) else points
    if len(listed) > MOST_CORNERS:
        raise InputError(f"a shape has at most {MOST_CORNERS:,} corners")
    return [
        complex(*map(float, each.split(","))) if isinstance(each, str) else point_in(each)
        for each in listed
    ]
