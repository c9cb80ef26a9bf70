"""A picture or a sheet, with the grid that was read from it and a mark for each cell's reading."""

from bisect import bisect_right
from functools import lru_cache
from itertools import product
from math import ceil

import pygame
from pygame import Color, FRect, Rect, Surface

from game.design.legend import UNNAMED, Source
from game.maze import FLOOR, MAX_SIDE, WALL, Cell
from game.maze.tiles import FLOWS, ICE
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.sketch import (
    FEW_CELLS,
    FIGURES,
    UncheckedLevel,
    figure,
    ink_on,
    selection_ring,
    token_colours,
    unset_cell,
)
from game.ui.drawing.board.sketch_backdrop import Backdrop, dim_outside, draw_grid
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground import pairs
from game.ui.drawing.text import label
from game.ui.drawing.theme import GOLD, ICE_COLOURS, WATER_COLOURS, Palette

SMALLEST_MARKED = 9  # layout units; smaller cells are tinted with their reading instead
SMALLEST_RING = 11  # layout units
MARK_SHARE, FIGURE_SHARE = 0.36, 0.7  # of a cell's side
SMALLEST_EDGED_MARK = 6  # pixels
THIN_SHARE = 0.6  # of the mean side; a narrower cell is a thin wall, with a mark scaled by this
STRIPES_A_MARK = 5
TINT = 128  # its opacity
TILES_WITH_NO_GRID = 32  # along the longer side


class SourceBoard(Board):
    """The camera sees a blank level that covers the whole file, with tiles about as large as the
    source's cells. `cell_at` and `centre` are about the source's own cells, which may be uneven."""

    def __init__(self, backdrop: Backdrop, source: Source, palette: Palette) -> None:
        self.source, self._backdrop, self._frame = source, backdrop, source.frame
        whole = backdrop.whole
        longest = max(whole.width, whole.height)
        pitch = longest / TILES_WITH_NO_GRID
        if frame := source.frame:
            pitch = (frame.column_edges[-1] - frame.column_edges[0]) / source.width
        pitch = max(pitch, longest / MAX_SIDE)
        self._tiles = whole.width / pitch, whole.height / pitch  # that the file covers
        blank = (FLOOR * ceil(self._tiles[0]),) * ceil(self._tiles[1])
        super().__init__(UncheckedLevel(blank), palette, solid=True)
        self.minimap.hidden = True
        self.is_bare = False  # whether the file shows with nothing over it
        self._colours = token_colours(source)
        self._rows: tuple[str, ...] = ()
        self._drawn: tuple[object, Surface] | None = None  # what was last asked for, and its image

    def show(self, rows: tuple[str, ...]) -> None:
        self._rows = rows

    def cell_at(self, at: Point) -> Cell:
        """The source's cell at a point. Outside the grid, it is one that the source lacks."""
        (x, y), (xs, ys) = self.pixel(at), self._edges()
        return bisect_right(ys, y) - 1, bisect_right(xs, x) - 1

    def centre(self, spot: Spot) -> tuple[int, int]:
        return _box(*self._edges(), (round(spot[0]), round(spot[1]))).center

    def spot_of(self, cell: Cell) -> Spot:
        """Where one of the source's cells is, for the camera."""
        return self.camera.spot_at(self.centre(cell))

    @property
    def unfinished(self) -> bool:
        """Never: the source takes the place of the ground, and is drawn whole."""
        return False

    def draw(self, canvas: Canvas, selected: str) -> None:
        """Scaling a picture is slow, so the result is kept until something changes."""
        self._tile, surface = self.camera.tile, canvas.surface
        view = self.camera.view.clip(surface.get_rect())
        asked = view, self._place(), self._rows, selected, self.is_bare, self.palette
        if self._drawn and self._drawn[0] == asked:
            surface.blit(self._drawn[1], view)
            return
        with canvas.clipped(self.rect):
            surface.fill(self.palette.void, view)
            self._backdrop.draw(surface, self._place())
            if self._frame and not self.is_bare:
                self._draw_reading(canvas, selected)
        self._drawn = asked, surface.subsurface(view).copy() if view else Surface((0, 0))

    def _place(self) -> FRect:
        """The pixels that the whole file covers."""
        (x, y), tile = self.camera.origin, self.camera.tile
        return FRect(x, y, self._tiles[0] * tile, self._tiles[1] * tile)

    def _edges(self) -> tuple[list[int], list[int]]:
        """The pixels at which columns begin, and rows. With no grid, the file is one cell."""
        place, frame, backdrop = self._place(), self._frame, self._backdrop
        if frame is None:
            box = Rect(place)
            return [box.left, box.right], [box.top, box.bottom]
        return backdrop.columns(place, frame.column_edges), backdrop.rows(place, frame.row_edges)

    def _draw_reading(self, canvas: Canvas, selected: str) -> None:
        surface, source, (xs, ys) = canvas.surface, self.source, self._edges()
        grid = Rect(xs[0], ys[0], xs[-1] - xs[0], ys[-1] - ys[0])
        dim_outside(surface, self._place(), grid)
        side = int(min(grid.width / source.width, grid.height / source.height))
        is_marked = side >= canvas.px(SMALLEST_MARKED)
        if not is_marked:
            self._tint(surface, xs, ys)
        draw_grid(surface, xs, ys)
        is_rare, view = source.counts[selected] <= FEW_CELLS, self.camera.view
        rows, columns = _between(ys, view.top, view.bottom), _between(xs, view.left, view.right)
        for row, column in product(rows, columns):
            token, box = source.tokens[row][column], _box(xs, ys, (row, column))
            room = side if min(box.size) >= side * THIN_SHARE else round(side * THIN_SHARE)
            images = [self._mark(token, self._rows[row][column], room)] if is_marked else []
            if is_rare and token == selected:
                images.append(selection_ring(max(room, canvas.px(SMALLEST_RING)), canvas.px(2)))
            for image in images:
                surface.blit(image, image.get_rect(center=box.center))

    def _tint(self, surface: Surface, xs: list[int], ys: list[int]) -> None:
        """Lays each cell's colour over it, stretching the columns and then the rows."""
        cells = [
            cell
            for pair in zip(self.source.tokens, self._rows, strict=True)
            for cell in zip(*pair, strict=True)
        ]
        pixel = {cell: bytes(Color(self._colour(*cell))) for cell in set(cells)}
        width, height = self.source.width, self.source.height
        small = pygame.image.frombytes(
            b"".join(map(pixel.__getitem__, cells)), (width, height), "RGBA"
        )
        wide = Surface((xs[-1] - xs[0], height))
        for column in range(width):
            strip, size = (
                small.subsurface(column, 0, 1, height),
                (xs[column + 1] - xs[column], height),
            )
            wide.blit(pygame.transform.scale(strip, size), (xs[column] - xs[0], 0))
        for row in range(height if wide.width else 0):
            strip, size = (
                wide.subsurface(0, row, wide.width, 1),
                (wide.width, ys[row + 1] - ys[row]),
            )
            band = pygame.transform.scale(strip, size)
            band.set_alpha(TINT)
            surface.blit(band, (xs[0], ys[row]))

    def _mark(self, token: str, symbol: str, side: int) -> Surface:
        if symbol in FIGURES:
            return figure(symbol, round(side * FIGURE_SHARE))
        return _square(self._colour(token, symbol), symbol, round(side * MARK_SHARE))

    def _colour(self, token: str, symbol: str) -> str:
        """The colour of a cell's tile, or of its token if it has no tile yet."""
        if symbol in FIGURES:
            return GOLD
        if symbol in FLOWS:
            return WATER_COLOURS[0]
        plain = {
            UNNAMED: self._colours[token],
            WALL: self.palette.top,
            FLOOR: self.palette.floor,
            ICE: ICE_COLOURS[0],
        }
        return plain.get(symbol) or pairs.colour(symbol)


@lru_cache(maxsize=500)
def _square(colour: str, symbol: str, size: int) -> Surface:
    """The mark of a cell with no figure. It is striped if the cell has no tile yet."""
    if symbol == UNNAMED:
        image = unset_cell(colour, "", size, max(size // STRIPES_A_MARK, 1)).copy()
    else:
        image = Surface((size, size))
        image.fill(colour)
    if symbol not in (UNNAMED, WALL, FLOOR):
        text = label(symbol, size, ink_on(colour), 2 * size)
        image.blit(text, text.get_rect(center=image.get_rect().center))
    if size >= SMALLEST_EDGED_MARK:
        pygame.draw.rect(image, Color(colour).lerp(ink_on(colour), 0.4), image.get_rect(), 1)
    return image


def _box(xs: list[int], ys: list[int], cell: Cell) -> Rect:
    row, column = cell
    return Rect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row])


def _between(edges: list[int], low: int, high: int) -> range:
    """The columns or rows of which any part lies between two pixels."""
    return range(
        max(bisect_right(edges, low) - 1, 0), min(bisect_right(edges, high), len(edges) - 1)
    )
