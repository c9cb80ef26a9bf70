"""A map's layers: their names, which are read, and the tiles in them."""

import base64
import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from game.importing.cells import ID_BITS
from game.importing.tiled.documents import Node, is_on
from game.importing.tiled.geometry import point_in
from game.importing.tiled.limits import FARTHEST, MOST_LAYERS, TOO_WIDE
from game.importing.tiled.remarks import Remarks
from game.maze import MAX_SIDE, Cell, InputError
from game.maze.errors import excerpt

EMPTY = 0
ID_BYTES = 4
ZLIB_OR_GZIP = zlib.MAX_WBITS + 32


class Layer(NamedTuple):
    name: str  # no other layer of the map has it
    node: Node
    offset: complex  # in pixels, with that of each group that it is in
    groups: tuple["Layer", ...]  # those that it is in, the outermost first

    @property
    def is_group(self) -> bool:
        return "layers" in self.node

    @property
    def is_picture(self) -> bool:
        return not self.node.keys() & {"layers", "objects", "data", "chunks"}

    @property
    def patches(self) -> list[Node]:
        """Its rectangles of tiles."""
        return list(self.node.get("chunks", [self.node] if "data" in self.node else []))

    def is_in(self, name: str) -> bool:
        """Whether it has this name, or is in a group that has."""
        return any(layer.name == name for layer in (*self.groups, self))

    def shows(self, chosen: str | None) -> bool:
        """Whether Tiled draws it, given that the chosen layer and its groups are shown."""
        for layer in (self, *reversed(self.groups)):
            if layer.name == chosen:
                break
            if not is_on(layer.node.get("visible", True)) or not float(
                layer.node.get("opacity", 1)
            ):
                return False
        return True


def layers_of(tiled: Node) -> list[Layer]:
    """Every layer from the bottom up, with each group before the layers in it."""
    seen = Counter[str]()

    def unique(name: str) -> str:
        seen[name] += 1
        return name if seen[name] == 1 else unique(f"{name} ({seen[name]})")

    def walk(nodes: list[Node], offset: complex, groups: tuple[Layer, ...]) -> Iterator[Layer]:
        for node in nodes:
            moved = offset + point_in(node, "offsetx", "offsety")
            layer = Layer(unique(str(node.get("name", ""))), node, moved, groups)
            yield layer
            yield from walk(node.get("layers", []), moved, (*groups, layer))

    layers = list(islice(walk(tiled["layers"], 0, ()), MOST_LAYERS + 1))
    if len(layers) > MOST_LAYERS:
        raise InputError(f"a map has at most {MOST_LAYERS:,} layers")
    return layers


def layers_to_read(layers: list[Layer], chosen: str | None, remarks: Remarks) -> list[Layer]:
    """The layers of tiles or objects that show, in the chosen layer or group or else in the map.
    If none shows, it is the hidden ones."""
    if chosen is not None and all(layer.name != chosen for layer in layers):
        names = ", ".join(repr(layer.name) for layer in layers)
        raise InputError(f"there is no layer {chosen!r}; the layers are {names}")
    wanted = []
    for layer in layers:
        if layer.is_group:
            continue
        if chosen is not None and not layer.is_in(chosen):
            remarks.add("layers that were not chosen are left out", layer.name)
        elif layer.is_picture:
            remarks.add("image layers are left out", layer.name)
        else:
            wanted.append(layer)
    if not wanted and chosen is not None:
        raise InputError(f"layer {chosen!r} has no tiles or objects, and images are not read")
    if not wanted:
        raise InputError("this map has no layer of tiles or objects")
    shown = [layer for layer in wanted if layer.shows(chosen)]
    heading = "hidden layers are left out" if shown else "every layer is hidden, so all are read"
    for layer in wanted:
        if not layer.shows(chosen):
            remarks.add(heading, layer.name)
    return shown or wanted


def tiles_in(layer: Layer, shift: Cell) -> Iterator[tuple[Cell, int]]:
    """The global id in each cell that has a tile, moved by so many rows and columns."""
    for patch in layer.patches:
        top, left = int(patch.get("y", 0)) + shift[0], int(patch.get("x", 0)) + shift[1]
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
