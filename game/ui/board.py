"""A level on screen: the ground and routes, kept in painted chunks, and what stands on them."""

from collections.abc import Collection, Iterable
from itertools import product
from time import perf_counter

import pygame
from pygame import FRect, Rect, Surface

from game.maze import MOVES, Cell, Level
from game.ui import art
from game.ui.camera import Camera, Spot
from game.ui.canvas import Canvas, Point
from game.ui.lanes import Lane
from game.ui.terrain import MARGIN, SMALLEST_DETAIL, Terrain
from game.ui.theme import BLUE, RED, TEXT, Palette

CHUNK_PIXELS = 200
PAINTING_SECONDS = 0.012  # a frame; chunks past this show flat until a later one


class Board:
    """The cost of a frame depends on the size of the view, never on that of the level."""

    def __init__(self, level: Level, palette: Palette, solid: bool = False) -> None:
        self.level, self.palette, self._solid = level, palette, solid
        self.camera = Camera(level, start_whole=solid)
        self.rect = FRect(0, 0, 1, 1)
        self.patience = PAINTING_SECONDS
        self._terrain = Terrain(level, solid)
        self._overview = self._terrain.overview(palette)
        self._minimap: Surface | None = None
        self._lanes: list[Lane] = []
        self._marks: Collection[Cell] = ()
        self._chunks: dict[Cell, Surface] = {}
        self._unpainted = False
        self._tile, self._origin = 0, (0, 0)

    @property
    def unfinished(self) -> bool:
        """Whether another frame would show more."""
        return self._unpainted or any(lane.unfinished for lane in self._lanes)

    def place(self, canvas: Canvas, rect: FRect) -> None:
        self.rect = rect
        self.camera.view, self.camera.scale = canvas.pixels(rect), canvas.scale

    def decorate(self, lanes: list[Lane], wasted: Collection[Cell] = ()) -> None:
        """Sets the routes to show, and the cells to mark as wasted steps."""
        self._lanes, self._marks = lanes, wasted
        self._chunks.clear()

    def change(self, level: Level) -> None:
        """Shows another level in this one's place, repainting only where it differs."""
        old, self.level, self.camera.level = self.level, level, level
        self._terrain, self._minimap = Terrain(level, self._solid), None
        self._overview = self._terrain.overview(self.palette)
        if (old.width, old.height) != (level.width, level.height):
            self._chunks.clear()
            return
        changed = [
            (row, column)
            for row, (was, now) in enumerate(zip(old.rows, level.rows, strict=True))
            if was != now
            for column in range(level.width)
            if was[column] != now[column]
        ]
        self._repaint(changed, spread=True)

    def pixel(self, at: Point) -> tuple[float, float]:
        return at[0] * self.camera.scale, at[1] * self.camera.scale

    def cell_at(self, at: Point) -> Cell:
        return self.camera.cell_at(self.pixel(at))

    def draw(self, surface: Surface) -> None:
        """Draws the ground and the routes, and clips the surface to the board until `finish`."""
        view, tile = self.camera.view, self.camera.tile
        if tile != self._tile:
            self._chunks.clear()
        self._tile, self._origin = tile, self.camera.origin
        for lane in self._lanes:
            self._repaint(lane.advance())
        (x, y), side = self._origin, self._cells * tile
        rows = range((view.top - y) // side, (view.bottom - 1 - y) // side + 1)
        columns = range((view.left - x) // side, (view.right - 1 - x) // side + 1)
        surface.set_clip(view)
        deadline, self._unpainted = perf_counter() + self.patience, False
        for key in product(rows, columns):
            if key not in self._chunks and perf_counter() < deadline:
                self._chunks[key] = self._paint_chunk(key)
            self._unpainted |= key not in self._chunks
            surface.blit(
                self._chunks.get(key) or self._flat(key), (x + key[1] * side, y + key[0] * side)
            )
        if len(self._chunks) > 3 * len(rows) * len(columns):
            self._chunks = {
                k: v for k, v in self._chunks.items() if k[0] in rows and k[1] in columns
            }

    def stamp(self, surface: Surface, names: str, spots: Iterable[Spot], size: float = 1) -> None:
        """Draws a sprite on each of some spots. It never shrinks to a speck."""
        image = art.sprite(names, self.size(size), self.palette)
        for spot in spots:
            self.put(surface, image, spot)

    def size(self, tiles: float = 1) -> int:
        return round(max(self._tile, 11 * self.camera.scale) * tiles)

    def put(self, surface: Surface, image: Surface, spot: Spot) -> None:
        x, y = self.centre(spot)
        surface.blit(image, (x - image.width // 2, y - image.height // 2))

    def centre(self, spot: Spot) -> tuple[int, int]:
        x, y = self._origin
        return x + round((spot[1] + 0.5) * self._tile), y + round((spot[0] + 0.5) * self._tile)

    def badge(
        self, canvas: Canvas, text: str, cell: Cell, colour: str = BLUE, corner: int = 1
    ) -> None:
        """A short label at a cell's top right corner, or with corner -1, its bottom left."""
        x, y = self.centre((cell[0] - 0.3 * corner, cell[1] + 0.3 * corner))
        if self.camera.view.collidepoint(x, y):
            size = min(max(self._tile / canvas.scale * 0.26, 10), 18)
            box = FRect(0, 0, max(size * 1.45, size * 0.62 * len(text) + 7), size * 1.45)
            box.center = x / canvas.scale, y / canvas.scale
            canvas.panel(box.inflate(3, 3), TEXT, 99)
            canvas.panel(box, colour, 99)
            canvas.text(text, box.center, size)

    def number(
        self,
        canvas: Canvas,
        chests: Iterable[Cell],
        first: int = 1,
        colour: str = BLUE,
        corner: int = 1,
    ) -> None:
        for number, chest in enumerate(chests, first):
            self.badge(canvas, str(number), chest, colour, corner)

    def minimap_rect(self) -> FRect:
        """Where the minimap is: empty unless part of the level is out of view."""
        side = min(self.rect.width * 0.3, self.rect.height * 0.34, 150) * self.camera.zoomed
        shape = FRect(0, 0, self.level.width + 2, self.level.height + 2)
        box = shape.fit(FRect(0, 0, side, side))
        box.topright = self.rect.right - 10, self.rect.top + 10
        return box

    def look_through_minimap(self, at: Point) -> None:
        box = self.minimap_rect()
        if box:
            cells = (self.level.width + 2) / box.width
            self.camera.look_at(((at[1] - box.top) * cells - 1.5, (at[0] - box.left) * cells - 1.5))

    def finish(self, canvas: Canvas, john: Spot, chests: Iterable[Cell]) -> None:
        """Draws the minimap, if one is needed, and lifts the clip."""
        area = self.minimap_rect()
        if box := canvas.pixels(area):
            if self._minimap is None or self._minimap.size != box.size:
                self._minimap = self._terrain.miniature(self.palette, box.size)
            canvas.panel(area.inflate(8, 8), self.palette.bar, 6)
            canvas.surface.blit(self._minimap, box)
            step = box.width / (self.level.width + 2)

            def at(spot: Spot) -> Point:
                return box.left + (spot[1] + 1.5) * step, box.top + (spot[0] + 1.5) * step

            view = self.camera.view
            seen = Rect(at(self.camera.spot_at(view.topleft)), (0, 0))
            seen.size = (
                round(view.width / self._tile * step),
                round(view.height / self._tile * step),
            )
            pygame.draw.rect(canvas.surface, RED, seen.clip(box), max(canvas.px(1.5), 1))
            for names, size, spots in ("coin", 8, chests), ("john-D", 16, [john]):
                image = art.sprite(names, canvas.px(size))
                canvas.surface.fblits([(image, image.get_rect(center=at(spot))) for spot in spots])
        canvas.surface.set_clip(None)

    @property
    def _cells(self) -> int:
        """The side of a chunk, in cells."""
        return max(min(CHUNK_PIXELS // self._tile, 32), 1)

    def _flat(self, key: Cell) -> Surface:
        cells = self._cells
        piece = Surface((cells, cells)).convert()
        piece.fill(self.palette.void)
        piece.blit(self._overview, (-key[1] * cells - MARGIN, -key[0] * cells - MARGIN))
        return pygame.transform.scale_by(piece, self._tile)

    def _paint_chunk(self, key: Cell) -> Surface:
        cells = self._cells
        flat = self._tile < SMALLEST_DETAIL
        chunk = self._flat(key) if flat else Surface((cells * self._tile,) * 2, 0, self._overview)
        rows, columns = (range(index * cells, (index + 1) * cells) for index in key)
        for cell in product(rows, columns):
            self._paint(chunk, cell, cells)
        return chunk

    def _paint(self, chunk: Surface, cell: Cell, cells: int) -> None:
        tile = self._tile
        at = cell[1] % cells * tile, cell[0] % cells * tile
        if tile < SMALLEST_DETAIL:
            for lane in self._lanes:
                if cell in lane.pieces and lane.pieces[cell].total():
                    chunk.fill(lane.style.colour, (at, (tile, tile)))
            return
        chunk.blit(self._terrain.tile(cell, tile, self.palette), at)
        if cell in self._marks:
            chunk.blit(art.sprite("wasted", tile), at)
        for lane in self._lanes:
            for image in lane.sprites(cell, tile):
                chunk.blit(image, at)

    def _repaint(self, changed: Collection[Cell], spread: bool = False) -> None:
        """Brings chunks up to date: cell by cell for a small change, else by starting afresh.
        With `spread`, the neighbours too, since walls join and cast shadows."""
        if not self._chunks:
            return
        if len(changed) > 2000:
            self._chunks.clear()
            return
        if spread:
            changed = {
                (r + down, c + right)
                for r, c in changed
                for down, right in (*MOVES.values(), (0, 0))
            }
        cells = self._cells
        for cell in changed:
            key = cell[0] // cells, cell[1] // cells
            if self._tile < SMALLEST_DETAIL or len(changed) > 200:
                self._chunks.pop(key, None)
            elif key in self._chunks:
                self._paint(self._chunks[key], cell, cells)
