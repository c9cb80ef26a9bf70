"""The layers of the art: each top-level group of the SVG sheets in assets/art.

They are read with expat, which is built into the browser's Python. ElementTree would add 34 kB to
the download, and its import to every start.
"""

from functools import cache
from xml.parsers import expat

from game import bundled

Attributes = dict[str, str]

NOT_STYLE = ("xmlns", "id", "version", "viewBox", "width", "height")  # of a sheet's own attributes
ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", '"': "&quot;"})


@cache
def layers() -> dict[str, str]:
    """The SVG of every layer, by its id."""
    found: dict[str, str] = {}
    for sheet in (bundled.folder("game.assets") / "art").glob("*.svg"):
        found |= read_layers(sheet.read_bytes())
    return found


def read_layers(sheet: bytes) -> dict[str, str]:
    """The shapes in each top-level group that has an id, styled as the sheet is."""
    reader = _SheetReader()
    parser = expat.ParserCreate()
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.Parse(sheet, True)
    return reader.layers


class _SheetReader:
    """Writes out the elements of each layer as expat reports them."""

    def __init__(self) -> None:
        self.layers: dict[str, str] = {}
        self._style: Attributes = {}
        self._depth = 0  # how many elements are open
        self._layer: str | None = None  # the id of the layer that is open
        self._tags: list[str] = []

    def start(self, element: str, attributes: Attributes) -> None:
        if self._depth == 0:
            self._style = {key: value for key, value in attributes.items() if key not in NOT_STYLE}
        elif self._depth == 1 and element == "g":
            self._layer = attributes.get("id")
            attributes = self._style | attributes
        if self._layer:
            self._tags.append(f"<{element}{_written(attributes)}>")
        self._depth += 1

    def end(self, element: str) -> None:
        self._depth -= 1
        if not self._layer:
            return
        self._tags.append(f"</{element}>")
        if self._depth == 1:
            self.layers[self._layer] = "".join(self._tags)
            self._layer = None
            self._tags = []


def _written(attributes: Attributes) -> str:
    return "".join(f' {key}="{value.translate(ESCAPES)}"' for key, value in attributes.items())
