"""Tiled maps, as XML or JSON. A token is a tile's global id, so no tileset is needed."""

import base64
import json
import struct
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

from game.design.legend import ReadOptions, Source
from game.importing.cells import ID_BITS
from game.maze import MAX_SIDE, Cell, InputError
from game.maze.errors import excerpt
from game.maze.formats.safe_xml import XmlReader
from game.maze.formats.table import decoded
from game.maze.level import extent, require_size

EMPTY = 0
ID_BYTES = 4
SQUARE_GRIDS = ("orthogonal", "isometric")
ZLIB_OR_GZIP = zlib.MAX_WBITS + 32
FARTHEST = 2**31  # of a row or a column
MOST_LAYERS = 1000
MOST_CELLS = 32 * MAX_SIDE**2  # in all the layers
# In JSON. Each takes far more memory than its text.
MOST_PARTS = 600_000  # lists, objects and strings
MOST_VALUES = MOST_CELLS + MOST_PARTS
TOO_WIDE = f"a grid has at most {MAX_SIDE} rows and columns, and this map's tiles spread further"

# A part of a map, with the names that JSON has. An XML element's numbers are text.
Node = dict[str, Any]


class Layer(NamedTuple):
    name: str
    visible: bool
    node: Node


def read_tmx(data: bytes, name: str, options: ReadOptions) -> Source:
    return _read(lambda: _node(XmlReader("map").parse(data.lstrip())), name, options.layer)


def read_tmj(data: bytes, name: str, options: ReadOptions) -> Source:
    if data.count(b"[") + data.count(b"{") + data.count(b'"') // 2 > MOST_PARTS:
        raise InputError(f"a map has at most {MOST_PARTS:,} lists, objects and strings")
    if data.count(b",") > MOST_VALUES:
        raise InputError(f"a map has at most {MOST_VALUES:,} values")
    text = decoded(data, name)
    return _read(lambda: json.loads(text), name, options.layer)


def _read(parse: Callable[[], Node], name: str, chosen: str | None) -> Source:
    try:
        return _source(parse(), name, chosen)
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"this Tiled map is damaged: {error} is missing") from None
    except (TypeError, AttributeError, RecursionError, ArithmeticError):
        raise InputError("this is not laid out as a Tiled map is") from None
    except (ValueError, ExpatError, ElementTree.ParseError, zlib.error, LookupError) as error:
        raise InputError(f"this Tiled map is damaged: {error}") from None


def _node(element: ElementTree.Element) -> Node:
    """An XML element, in the shape that it has in JSON."""
    node: Node = dict(element.attrib)
    if element.tag in ("map", "group"):
        layers = (child for child in element if child.tag in ("layer", "objectgroup", "group"))
        node["layers"] = list(map(_node, layers))
    elif element.tag == "objectgroup":
        node["objects"] = [child.attrib for child in element.iterfind("object")]
    elif (data := element.find("data")) is not None:
        node |= data.attrib | _node(data)
    elif chunks := element.findall("chunk"):
        node["chunks"] = list(map(_node, chunks))
    elif element.tag != "layer":
        tiles = [tile.get("gid", EMPTY) for tile in element.iterfind("tile")]
        node["data"] = tiles or element.text or ""
    return node


def _source(tiled: Node, name: str, chosen: str | None) -> Source:
    if tiled.get("type") == "tileset":
        raise InputError("this is a Tiled tileset: import a map that is drawn with it")
    orientation = tiled.get("orientation", SQUARE_GRIDS[0])
    if orientation not in SQUARE_GRIDS:
        raise InputError(f"this map is {excerpt(orientation)}; a maze needs square cells")
    fixed = None if _is_on(tiled.get("infinite", False)) else _stated_extent(tiled)
    layers = _with_unique_names(list(islice(_layers(tiled, visible=True), MOST_LAYERS + 1)))
    if len(layers) > MOST_LAYERS:
        raise InputError(f"a map has at most {MOST_LAYERS:,} layers")
    used, notes = _choose(layers, chosen)
    patches = [patch for layer in used for patch in layer.node.get("chunks", [layer.node])]
    sizes = (abs(int(patch.get("width", 0)) * int(patch.get("height", 0))) for patch in patches)
    if sum(sizes) > MOST_CELLS:
        raise InputError(f"the layers of a map hold at most {MOST_CELLS:,} tiles in all")
    tiles: dict[Cell, int] = {}
    for layer in used:
        placed = _objects(layer.node, tiled) if "objects" in layer.node else _tiles(layer)
        # No more than a full grid is taken at a time, so that `tiles` stays small.
        for first in placed:
            tiles.update(chain([first], islice(placed, MAX_SIDE**2)))
            if len(tiles) > MAX_SIDE**2:
                raise InputError(TOO_WIDE)
    if not fixed and not tiles:
        raise InputError("this map has no tiles")
    rows, columns = fixed or extent(tiles)  # an infinite map is cut to its tiles
    require_size(len(rows), len(columns))
    tokens = tuple(tuple(str(tiles.get((row, x), EMPTY)) for x in columns) for row in rows)
    names = tuple(layer.name for layer in layers) if len(layers) > 1 else ()
    return Source(name, tokens, layers=names, notes=notes)


def _is_on(value: object) -> bool:
    return value not in (False, "0", "false")


def _layers(group: Node, visible: bool) -> Iterator[Layer]:
    """The layers that hold tiles, from the bottom up."""
    for node in group["layers"]:
        shows = visible and _is_on(node.get("visible", True))
        has_tile_objects = any("gid" in each for each in node.get("objects", ()))
        if "layers" in node:
            yield from _layers(node, shows)
        elif "data" in node or "chunks" in node or has_tile_objects:
            yield Layer(str(node.get("name", "")), shows, node)


def _with_unique_names(layers: list[Layer]) -> list[Layer]:
    seen = Counter[str]()
    named = []
    for layer in layers:
        seen[layer.name] += 1
        count = seen[layer.name]
        named.append(layer._replace(name=f"{layer.name} ({count})") if count > 1 else layer)
    return named


def _choose(layers: list[Layer], chosen: str | None) -> tuple[list[Layer], tuple[str, ...]]:
    """The layers to read, and what there is to say of them."""
    if not layers:
        raise InputError("this map has no layer of tiles")
    if chosen is not None:
        named = [layer for layer in layers if layer.name == chosen]
        if not named:
            names = ", ".join(repr(layer.name) for layer in layers)
            raise InputError(f"there is no layer {chosen!r}; the layers are {names}")
        return named, ()
    shown = [layer for layer in layers if layer.visible] or layers
    notes = ["each cell has the topmost tile of the layers"] if len(shown) > 1 else []
    if len(shown) < len(layers):
        hidden = ", ".join(excerpt(layer.name) for layer in layers if not layer.visible)
        notes.append(f"hidden, and so left out: {hidden}")
    return shown, tuple(notes)


def _tiles(layer: Layer) -> Iterator[tuple[Cell, int]]:
    for patch in layer.node.get("chunks", [layer.node]):
        top, left = int(patch.get("y", 0)), int(patch.get("x", 0))
        width, height = int(patch["width"]), int(patch["height"])
        if abs(width * height) > MAX_SIDE**2:
            raise InputError(TOO_WIDE)
        if max(abs(top), abs(left)) > FARTHEST:
            raise InputError(f"layer {layer.name!r} lies further out than Tiled can place it")
        ids = _ids(patch["data"], layer.node, width * height)
        if len(ids) != width * height or min(width, height) < 1:
            raise InputError(f"layer {layer.name!r} does not hold its {width}x{height} tiles")
        for index, tile in enumerate(ids):
            if tile & ID_BITS != EMPTY:
                yield (top + index // width, left + index % width), tile & ID_BITS


def _ids(data: str | list[Any], layer: Node, count: int) -> list[int]:
    """A layer's tile ids, from any encoding. At most `count + 1` are unpacked."""
    if not isinstance(data, str):
        return list(map(int, data))
    if layer.get("encoding") != "base64":
        return list(map(int, data.replace(",", " ").split(maxsplit=count + 1)[: count + 1]))
    packed, compression = base64.b64decode(data), layer.get("compression")
    if compression in ("zlib", "gzip"):
        packed = zlib.decompressobj(ZLIB_OR_GZIP).decompress(packed, (abs(count) + 1) * ID_BYTES)
    elif compression:
        raise InputError(
            f"its layers are packed with {excerpt(compression)}: in the map's properties, "
            "choose CSV, zlib or gzip"
        )
    return list(struct.unpack_from(f"<{min(len(packed) // ID_BYTES, abs(count) + 1)}I", packed))


def _objects(layer: Node, tiled: Node) -> Iterator[tuple[Cell, int]]:
    """Each tile that is placed as an object, in the cell that holds its middle. Its own place is
    that of its bottom left corner; or in an isometric map, where tiles are square, of its foot."""
    is_isometric = tiled.get("orientation") == "isometric"
    high = float(tiled["tileheight"])
    wide = high if is_isometric else float(tiled["tilewidth"])
    for placed in layer["objects"]:
        if "gid" in placed:
            across = -wide if is_isometric else float(placed.get("width", wide))
            down = high if is_isometric else float(placed.get("height", high))
            x, y = float(placed["x"]) + across / 2, float(placed["y"]) - down / 2
            yield (int(y // high), int(x // wide)), int(placed["gid"]) & ID_BITS


def _stated_extent(tiled: Node) -> tuple[range, range]:
    height, width = int(tiled["height"]), int(tiled["width"])
    require_size(height, width)
    return range(height), range(width)
