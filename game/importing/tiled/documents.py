"""Tiled's maps, tilesets and templates, parsed from XML or JSON into the shape that JSON has."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

from game.importing.tiled.limits import MOST_BYTES, MOST_PARTS, MOST_VALUES, Allowance
from game.maze import InputError
from game.maze.formats.safe_xml import XmlReader
from game.maze.formats.table import decoded

# A part of a document, with the names that JSON has. An XML element's numbers are text.
Node = dict[str, Any]

LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")


class Parser:
    """Parses a map and the files that it names, which share the limits."""

    def __init__(self) -> None:
        self._xml = XmlReader("map")
        self._bytes = Allowance(MOST_BYTES, "bytes, with its tilesets and templates")
        self._parts = Allowance(MOST_PARTS, "lists, objects and strings")
        self._values = Allowance(MOST_VALUES, "values")

    def xml(self, data: bytes) -> Node:
        self._bytes.spend(len(data))
        return _node(self._xml.parse(data.lstrip()))

    def json(self, data: bytes, name: str) -> Node:
        self._bytes.spend(len(data))
        self._parts.spend(data.count(b"[") + data.count(b"{") + data.count(b'"') // 2)
        self._values.spend(data.count(b","))
        node: Node = json.loads(decoded(data, name))
        return node


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    """Turns the errors of reading a malformed document into an InputError about `what`."""
    try:
        yield
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{what} is damaged: {error} is missing") from None
    except (TypeError, AttributeError, RecursionError, ArithmeticError):
        raise InputError(f"{what} is not laid out as a Tiled map's files are") from None
    except (ValueError, ExpatError, ElementTree.ParseError, zlib.error, LookupError) as error:
        raise InputError(f"{what} is damaged: {error}") from None


def is_on(value: object) -> bool:
    return value not in (False, "0", "false")


def _node(element: ElementTree.Element) -> Node:
    node: Node = dict(element.attrib)
    match element.tag:
        case "map" | "group":
            node["layers"] = [_node(child) for child in element if child.tag in LAYER_TAGS]
            node["tilesets"] = list(map(_node, element.iterfind("tileset")))
        case "objectgroup":
            node["objects"] = list(map(_node, element.iterfind("object")))
        case "template":
            node |= {child.tag: _node(child) for child in element}
        case "object":
            node |= {child.tag: child.get("points", True) for child in element}
        case "tileset":
            node["tiles"] = list(map(_tile, element.iterfind("tile")))
            node |= {child.tag: child.attrib for child in element.iterfind("tileoffset")}
        case "layer" if (data := element.find("data")) is not None:
            node |= _node(data)
        case "data" if chunks := element.findall("chunk"):
            node["chunks"] = list(map(_node, chunks))
        case "data" | "chunk":
            tiles = [tile.get("gid", 0) for tile in element.iterfind("tile")]
            node["data"] = tiles or element.text or ""
    return node


def _tile(element: ElementTree.Element) -> Node:
    image = element.find("image")
    sizes = {} if image is None else {f"image{key}": size for key, size in image.items()}
    return sizes | element.attrib
