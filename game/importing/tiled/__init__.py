"""Tiled maps, as XML or JSON. Each cell has the token of the topmost tile or object drawn there."""

from collections import Counter
from collections.abc import Iterable

from game.design.legend import ReadOptions, Source
from game.importing.tiled.documents import Node, Parser, is_on, refusing_damage
from game.importing.tiled.geometry import MIDDLE, Extent, Projection, Tracer, cell_at
from game.importing.tiled.layers import EMPTY, Layer, layers_of, layers_to_read, tiles_in
from game.importing.tiled.library import Library
from game.importing.tiled.limits import MOST_CELLS, MOST_LEFT_OUT, TOO_WIDE, Allowance
from game.importing.tiled.objects import ObjectPlacer, Placed
from game.importing.tiled.remarks import Remarks
from game.maze import MAX_SIDE, Cell, InputError
from game.maze.errors import excerpt
from game.maze.level import extent, require_size

SQUARE_GRIDS = ("orthogonal", "isometric")


def read_tmx(data: bytes, name: str, options: ReadOptions) -> Source:
    parser = Parser()
    with refusing_damage("this file"):
        return _source(parser.xml(data), parser, name, options)


def read_tmj(data: bytes, name: str, options: ReadOptions) -> Source:
    parser = Parser()
    with refusing_damage("this file"):
        return _source(parser.json(data, name), parser, name, options)


class Canvas:
    """The topmost token of each cell, and a count of those that are covered or off the map."""

    def __init__(self, fixed: Extent | None) -> None:
        self._fixed = fixed
        self._tokens: dict[Cell, int | str] = {}  # a tile's id is made text only at the end
        self._with_objects: set[Cell] = set()
        self._covered = Counter[int | str]()
        self._outside = Counter[int | str]()

    def draw(self, placed: Iterable[tuple[Cell, int | str]]) -> None:
        tokens = self._tokens
        for cell, token in placed:
            if not self._holds(cell):
                _count(self._outside, token)
                continue
            if cell in tokens:
                _count(self._covered, tokens[cell])
            elif len(tokens) == MAX_SIDE**2:
                raise InputError(TOO_WIDE)
            tokens[cell] = token

    def draw_object(self, placed: Placed) -> None:
        cells = [cell for cell in placed.cells if self._holds(cell)]
        if len(cells) < len(placed.cells):
            self._outside[placed.token] += 1
        if not placed.is_outline:
            self._with_objects.update(cells)
        elif taken := self._with_objects.intersection(cells):
            self._covered[placed.token] += len(taken)
            cells = [cell for cell in cells if cell not in taken]
        self.draw((cell, placed.token) for cell in cells)

    def finished(self, remarks: Remarks) -> tuple[tuple[str, ...], ...]:
        """The rows of tokens. An infinite map is cut to what is drawn on it."""
        for token, times in self._outside.items():
            remarks.add("what lies off the map is left out", str(token), times)
        for token, times in self._covered.items():
            remarks.add("what lies under another token is left out", str(token), times)
        if not self._fixed and not self._tokens:
            raise InputError("this map has no tiles")
        rows, columns = self._fixed or extent(self._tokens)
        require_size(len(rows), len(columns))
        return tuple(tuple(str(self._tokens.get((y, x), EMPTY)) for x in columns) for y in rows)

    def _holds(self, cell: Cell) -> bool:
        return not self._fixed or (cell[0] in self._fixed[0] and cell[1] in self._fixed[1])


def _count(left_out: Counter[int | str], token: int | str) -> None:
    left_out[token] += 1
    if len(left_out) > MOST_LEFT_OUT:
        raise InputError(f"a map has at most {MOST_LEFT_OUT:,} different tiles that do not show")


def _source(tiled: Node, parser: Parser, name: str, options: ReadOptions) -> Source:
    _require_square_map(tiled)
    fixed = None if is_on(tiled.get("infinite", False)) else _stated_extent(tiled)
    remarks, projection, canvas = Remarks(), Projection(tiled), Canvas(fixed)
    layers = layers_of(tiled)
    used = layers_to_read(layers, options.layer, remarks)
    allowed = Allowance(MOST_CELLS, "tiles in all its layers")
    for patch in (patch for layer in used for patch in layer.patches):
        allowed.spend(abs(int(patch.get("width", 0)) * int(patch.get("height", 0))))
    library = Library(tiled, parser, options.read_beside, remarks)
    placer = ObjectPlacer(projection, Tracer(fixed), library, remarks)
    for layer in used:
        if layer.patches:
            canvas.draw(tiles_in(layer, _shift(layer, projection, remarks)))
        for placed in placer.objects_in(layer):
            canvas.draw_object(placed)
    tokens = canvas.finished(remarks)
    names = tuple(layer.name for layer in layers if not layer.is_picture)
    return Source(name, tokens, layers=names if len(names) > 1 else (), notes=remarks.notes())


def _require_square_map(tiled: Node) -> None:
    if tiled.get("type") == "tileset":
        raise InputError("this is a Tiled tileset: import a map that is drawn with it")
    orientation = tiled.get("orientation", SQUARE_GRIDS[0])
    if orientation not in SQUARE_GRIDS:
        raise InputError(f"this map is {excerpt(orientation)}; a maze needs square cells")


def _stated_extent(tiled: Node) -> Extent:
    height, width = int(tiled["height"]), int(tiled["width"])
    require_size(height, width)
    return range(height), range(width)


def _shift(layer: Layer, projection: Projection, remarks: Remarks) -> Cell:
    """The rows and columns by which a layer's offset moves its tiles."""
    offset = projection.in_cells(layer.offset)
    if not (offset.real.is_integer() and offset.imag.is_integer()):
        remarks.add("layers that are offset by part of a cell go to the nearest", layer.name)
    return cell_at(offset + MIDDLE)
