"""The tilesets and templates that a map's objects refer to, in the map or in files beside it."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from game.importing.cells import ID_BITS
from game.importing.tiled.documents import Node, Parser, refusing_damage
from game.importing.tiled.geometry import point_in
from game.importing.tiled.limits import MOST_FILES, MOST_TEMPLATE_BYTES, Allowance
from game.importing.tiled.remarks import Remarks
from game.maze.classify.foreign import TEXT_START
from game.maze.errors import excerpt

NO_TILESET = "tilesets not found, whose objects are taken to have Tiled's usual alignment"
NO_TEMPLATE = "templates not found, whose objects are taken to be tiles with the usual alignment"


class Tile(NamedTuple):
    """What a tileset says of one tile. The defaults stand for a tileset that is not found."""

    gid: int | None = None  # None if the map does not list its tileset
    size: complex = 0  # of its picture
    offset: complex = 0
    alignment: str = "unspecified"


class Tileset(NamedTuple):
    usual: Tile
    sizes: dict[int, complex]  # of the tiles that have pictures of their own

    def tile(self, number: int, gid: int | None) -> Tile:
        return self.usual._replace(gid=gid, size=self.sizes.get(number) or self.usual.size)


class Library:
    """Reads each file once, and only if an object needs it."""

    def __init__(
        self,
        tiled: Node,
        parser: Parser,
        read_beside: Callable[[str], bytes | None],
        remarks: Remarks,
    ) -> None:
        self._parser, self._read_beside, self._remarks = parser, read_beside, remarks
        self._listed = {int(entry.get("firstgid", 1)): entry for entry in tiled.get("tilesets", [])}
        self._firsts = sorted(self._listed)
        self._path_of = {
            first: posixpath.normpath(entry["source"])
            for first, entry in self._listed.items()
            if "source" in entry
        }
        self._first_of = {path: first for first, path in self._path_of.items()}
        self._files: dict[str, tuple[Node, int]] = {}
        self._tilesets: dict[int | str, Tileset] = {}  # by path, or by first id if in the map
        self._allowed_files = Allowance(MOST_FILES, "tileset and template files")
        self._allowed_uses = Allowance(MOST_TEMPLATE_BYTES, "bytes of templates, counting each use")

    def resolved(self, placed: Node) -> tuple[Node, Tile | None]:
        """An object with all that it takes from its template, and its tile if it has one."""
        tile = self._tile_with(gid) if (gid := _gid(placed)) else None
        if "template" not in placed:
            return placed, tile
        path = posixpath.normpath(placed["template"])
        template, length = self._file(path, NO_TEMPLATE)
        self._allowed_uses.spend(length)
        if not template:
            return placed, tile or Tile()
        with refusing_damage(excerpt(path)):
            base = template["object"]
            if not tile and _gid(base):
                # A template numbers its tile from a first id of its own, not the map's.
                entry, folder = template["tileset"], posixpath.dirname(path)
                source = posixpath.normpath(posixpath.join(folder, entry["source"]))
                number, first = _gid(base) - int(entry["firstgid"]), self._first_of.get(source)
                tile = self._tileset(source).tile(number, first + number if first else None)
            return base | placed, tile

    def _tile_with(self, gid: int) -> Tile:
        index = bisect_right(self._firsts, gid)
        if not index:
            return Tile(gid)
        first = self._firsts[index - 1]
        return self._tileset(self._path_of.get(first, first)).tile(gid - first, gid)

    def _tileset(self, key: int | str) -> Tileset:
        if key not in self._tilesets:
            if isinstance(key, int):
                self._tilesets[key] = _tileset_in(self._listed[key])
            else:
                with refusing_damage(excerpt(key)):
                    self._tilesets[key] = _tileset_in(self._file(key, NO_TILESET)[0])
        return self._tilesets[key]

    def _file(self, path: str, if_missing: str) -> tuple[Node, int]:
        """A file's content and length. A missing file is noted, and its node is empty."""
        if path not in self._files:
            self._allowed_files.spend(1)
            data = self._read_beside(path)
            with refusing_damage(excerpt(path)):
                if data is None:
                    self._remarks.add(if_missing, posixpath.basename(path))
                    self._files[path] = {}, 0
                elif re.match(TEXT_START + rb"\{", data):
                    self._files[path] = self._parser.json(data, path), len(data)
                else:
                    self._files[path] = self._parser.xml(data), len(data)
        return self._files[path]


def _tileset_in(node: Node) -> Tileset:
    tiles = node.get("tiles", [])
    # Old releases of Tiled write JSON with the tiles by id, and not in a list.
    pairs = tiles.items() if isinstance(tiles, dict) else ((tile["id"], tile) for tile in tiles)
    sizes = {
        int(number): point_in(tile, "width", "height")
        or point_in(tile, "imagewidth", "imageheight")
        for number, tile in pairs
    }
    usual = Tile(
        size=point_in(node, "tilewidth", "tileheight"),
        offset=point_in(node.get("tileoffset", {})),
        alignment=node.get("objectalignment", "unspecified"),
    )
    return Tileset(usual, sizes)


def _gid(placed: Node) -> int:
    """An object's tile, or 0. Flips mirror the picture within its box, so they move nothing."""
    return int(placed.get("gid", 0)) & ID_BITS
