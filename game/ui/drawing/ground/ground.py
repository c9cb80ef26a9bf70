"""The ground of a level and the routes on it, kept painted in square chunks of cells."""

from collections.abc import Collection
from functools import lru_cache
from itertools import product
from math import inf
from time import perf_counter

import pygame
from pygame import Rect, Surface

from game.maze import MOVES, Cell, Level, neighbour
from game.maze.colours import standing_out
from game.maze.rules import FIRM_GROUND
from game.ui.drawing import art
from game.ui.drawing.ground.lanes import Lane
from game.ui.drawing.ground.terrain import MARGIN, SMALLEST_DETAIL, Terrain
from game.ui.drawing.ground.trail import Trail
from game.ui.drawing.theme import PALE, Palette

CHUNK_PIXELS, MOST_CHUNK_CELLS = 200, 32  # along a side
PAINTING_SECONDS = 0.012  # a frame; chunks past this show flat until a later one
SMALL_LEVEL = 1024  # cells; up to this many, all that is in view is painted however long it takes
VIEWS_KEPT = 3  # chunks out of view are dropped once there are enough to fill it so many times
# How many changed cells it takes for their chunks, or for all chunks, to be painted afresh.
MANY_CELLS, TOO_MANY_CELLS = 200, 2000
DASH = 3  # cells
FLAT_CONTRAST = 2.5  # of a route with the floor, where a tile has no room for a casing


class Ground:
    """A cache of painted chunks, so that a frame's cost depends on the view, not on the level."""

    def __init__(self, level: Level, palette: Palette, solid: bool) -> None:
        self.terrain = Terrain(level, solid)
        self.trail = Trail()
        self.seconds_a_frame = PAINTING_SECONDS
        self.small_level = SMALL_LEVEL
        self.palette, self._solid = palette, solid
        self._overview = self.terrain.overview(palette)
        self._lanes: list[Lane] = []
        self._wasted: Collection[Cell] = ()
        self._chunks: dict[Cell, Surface] = {}
        self._unpainted = True
        self._tile = 0

    @property
    def unfinished(self) -> bool:
        """Whether another frame would show more."""
        laying = self.trail.unfinished or any(lane.unfinished for lane in self._lanes)
        return self._unpainted or laying

    def set_lanes(self, lanes: list[Lane], wasted: Collection[Cell] = ()) -> None:
        """Sets the routes to show, and the cells to mark as wasted steps."""
        self._lanes, self._wasted = lanes, wasted
        self.invalidate()

    def invalidate(self) -> None:
        """Drops every painted chunk, so that each is painted again when next in view."""
        self._chunks.clear()

    def recolour(self, palette: Palette) -> None:
        self.palette, self._overview = palette, self.terrain.overview(palette)
        self.invalidate()

    def change(self, level: Level) -> None:
        """Shows another level in this one's place, repainting only where it differs."""
        self.open_gates(frozenset())
        old = self.terrain.level
        self.terrain = Terrain(level, self._solid)
        self._overview = self.terrain.overview(self.palette)
        if (old.width, old.height) != (level.width, level.height):
            self.invalidate()
            return
        changed = changed_cells(old, level)
        # Walls join and cast shadows, so a change shows in the cells beside it too.
        beside = [neighbour(cell, move) for cell in changed[:TOO_MANY_CELLS] for move in MOVES]
        self._repaint({*changed, *beside})

    def open_gates(self, gates: frozenset[str]) -> None:
        """Shows these gates open, and the others shut."""
        terrain = self.terrain
        if changed := gates ^ terrain.opened:
            terrain.opened = gates
            self._overview = terrain.overview(self.palette)
            self._repaint([cell for gate in changed for cell in terrain.level.find(gate)])

    def draw(self, surface: Surface, view: Rect, origin: tuple[int, int], tile: int) -> None:
        if tile != self._tile:
            self.invalidate()
            self._tile = tile
        self._repaint(self.trail.advance())
        for lane in self._lanes:
            self._repaint(lane.advance())
        x, y = origin
        side = self._chunk_cells * tile
        rows = range((view.top - y) // side, (view.bottom - 1 - y) // side + 1)
        columns = range((view.left - x) // side, (view.right - 1 - x) // side + 1)
        in_view = list(product(rows, columns))
        level = self.terrain.level
        is_small = level.width * level.height <= self.small_level
        deadline = inf if is_small else perf_counter() + self.seconds_a_frame
        for key in in_view:
            if key not in self._chunks and perf_counter() < deadline:
                self._chunks[key] = self._paint_chunk(key)
            chunk = self._chunks.get(key) or self._flat_chunk(key)
            surface.blit(chunk, (x + key[1] * side, y + key[0] * side))
        self._unpainted = any(key not in self._chunks for key in in_view)
        if len(self._chunks) > VIEWS_KEPT * len(in_view):
            self._chunks = {key: self._chunks[key] for key in in_view if key in self._chunks}

    @property
    def _chunk_cells(self) -> int:
        return max(min(CHUNK_PIXELS // self._tile, MOST_CHUNK_CELLS), 1)

    def _flat_chunk(self, key: Cell) -> Surface:
        cells = self._chunk_cells
        piece = Surface((cells, cells)).convert()
        piece.fill(self.palette.void)
        piece.blit(self._overview, (-key[1] * cells - MARGIN, -key[0] * cells - MARGIN))
        return pygame.transform.scale_by(piece, self._tile)

    def _paint_chunk(self, key: Cell) -> Surface:
        cells = self._chunk_cells
        if self._tile < SMALLEST_DETAIL:
            chunk = self._flat_chunk(key)
        else:
            side = cells * self._tile
            chunk = Surface((side, side), 0, self._overview)
        rows, columns = (range(index * cells, (index + 1) * cells) for index in key)
        for cell in product(rows, columns):
            self._paint_cell(chunk, cell, cells)
        return chunk

    def _paint_cell(self, chunk: Surface, cell: Cell, cells: int) -> None:
        tile, palette = self._tile, self.palette
        at = cell[1] % cells * tile, cell[0] % cells * tile
        if tile < SMALLEST_DETAIL:
            if self.trail.sides(cell) and self.terrain.level[cell] in FIRM_GROUND:
                chunk.fill(palette.speck, (at, (tile, tile)))
            if colours := [lane.style.colour for lane in self._lanes if lane.pieces_in(cell)]:
                chunk.fill(_flat_colour(_dash_colour(colours, cell), palette), (at, (tile, tile)))
            return
        chunk.blit(self.terrain.tile(cell, tile, palette), at)
        if trodden := self.trail.sprite(cell, tile, palette.trail):
            chunk.blit(trodden, at)
        if cell in self._wasted:
            layers = "wasted-casing wasted" if palette.casing else "wasted"
            chunk.blit(art.sprite(layers, tile, palette), at)
        for lane in self._lanes:
            for image in lane.sprites(cell, tile, palette.casing):
                chunk.blit(image, at)
        if gate_or_tunnel := self.terrain.gate_or_tunnel(cell, tile):
            chunk.blit(gate_or_tunnel, at)

    def _repaint(self, changed: Collection[Cell]) -> None:
        """Brings chunks up to date: cell by cell for a small change, else by starting afresh."""
        if len(changed) > TOO_MANY_CELLS:
            self.invalidate()
        if not self._chunks:
            return
        cells = self._chunk_cells
        for cell in changed:
            key = cell[0] // cells, cell[1] // cells
            if self._tile < SMALLEST_DETAIL or len(changed) > MANY_CELLS:
                self._chunks.pop(key, None)
            elif key in self._chunks:
                self._paint_cell(self._chunks[key], cell, cells)


def changed_cells(old: Level, new: Level) -> list[Cell]:
    """The cells in which two levels of one size differ."""
    return [
        (row, column)
        for row, (was, now) in enumerate(zip(old.rows, new.rows, strict=True))
        if was != now
        for column in range(new.width)
        if was[column] != now[column]
    ]


@lru_cache(maxsize=32)
def _flat_colour(colour: str, palette: Palette) -> str:
    """A route's colour on a tile that is too small for lanes."""
    return standing_out(colour, palette.floor, FLAT_CONTRAST) if palette.casing else colour


def _dash_colour(colours: list[str], cell: Cell) -> str:
    """The route colour for a tile that is too small for lanes. Routes that share a corridor
    alternate in dashes, so that each shows. A pale route shows only where it is alone."""
    bold = [colour for colour in colours if colour not in PALE.values()] or colours
    return bold[sum(cell) // DASH % len(bold)]
