"""A level on screen: its ground, seen through a camera, and what stands on it."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

import pygame
from pygame import FRect, Surface

from game.maze import Cell, Level, Move
from game.maze.tiles import GATE_OF, KEYS
from game.ui.drawing import art
from game.ui.drawing.board.camera import Camera, Pixel, Spot
from game.ui.drawing.board.minimap import Minimap
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground import pairs
from game.ui.drawing.ground.ground import Ground
from game.ui.drawing.ground.treasure import is_dense, keys_held
from game.ui.drawing.theme import BLUE, INK, TEXT, Palette

SMALLEST_SPRITE, SMALLEST_LONE_FLAG = 11, 32  # layout units
COIN_SIZE, OPEN_CHEST_SIZE, FLAG_SIZE, FLAG_RAISED = 0.42, 0.8, 1.15, 0.4  # tiles
KEY_AMONG_COINS, RING_SIZE = 0.9, 1.25  # tiles
# Where a badge is, in tiles from the middle of its cell.
TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = (-0.3, 0.3), (0.3, -0.3), (0.3, 0.3)
# A badge's text, as a share of the tile and at its least and most; then its box, in text sizes.
BADGE_SHARE, SMALLEST_BADGE, LARGEST_BADGE = 0.26, 10, 18
BADGE_HEIGHT, DIGIT_WIDTH = 1.45, 0.62
LARGEST_BADGE_SHARE = 0.45  # of a tile, that a badge at its corner may be as high as


class Board:
    def __init__(self, level: Level, palette: Palette, solid: bool = False) -> None:
        """A `solid` board, for the editor, starts with all in view and draws every wall."""
        self.level, self.palette = level, palette
        self.dense = is_dense(level)
        self.camera = Camera(level, start_whole=solid)
        self.ground = Ground(level, palette, solid)
        self.minimap = Minimap(self.ground, self.camera)
        self.rect = FRect(0, 0, 1, 1)
        self._tile, self._origin = 0, (0, 0)  # as last drawn

    @property
    def unfinished(self) -> bool:
        """Whether another frame would show more."""
        return self.ground.unfinished

    def place(self, canvas: Canvas, rect: FRect) -> None:
        self.rect = rect
        self.camera.view, self.camera.scale = canvas.pixels(rect), canvas.scale

    def change(self, level: Level) -> None:
        """Shows another level in this one's place."""
        self.level = self.camera.level = level
        self.dense = is_dense(level)
        self.ground.change(level)

    def recolour(self, palette: Palette) -> None:
        self.palette = palette
        self.ground.recolour(palette)

    def pixel(self, at: Point) -> Pixel:
        return at[0] * self.camera.scale, at[1] * self.camera.scale

    def cell_at(self, at: Point) -> Cell:
        return self.camera.cell_at(self.pixel(at))

    def box(self, cell: Spot) -> FRect:
        """Where a cell was last drawn, in layout units."""
        scale = self.camera.scale
        x, y = self.centre(cell)
        side = self._tile / scale
        return FRect(0, 0, side, side).move_to(center=(x / scale, y / scale))

    def in_view(self) -> tuple[range, range]:
        """The rows and the columns of which any part shows."""
        view = self.camera.view
        top, left = self.camera.cell_at(view.topleft)
        bottom, right = self.camera.cell_at(view.bottomright)
        return range(top, bottom + 1), range(left, right + 1)

    @contextmanager
    def drawing(self, canvas: Canvas, john: Spot, chests: Collection[Cell]) -> Iterator[None]:
        """Draws the ground, then what the caller puts on it, then any minimap, all clipped.
        A gate is open if its key is not among the chests."""
        self._tile, self._origin = self.camera.tile, self.camera.origin
        self.ground.open_gates(frozenset(GATE_OF[key] for key in keys_held(self.level, chests)))
        with canvas.clipped(self.rect):
            self.ground.draw(canvas.surface, self.camera.view, self._origin, self._tile)
            yield
            self.minimap.draw(canvas, self.rect, john, chests)

    def draw_treasure(self, surface: Surface, left: Collection[Cell]) -> None:
        """Draws the chests, shut or open; or on a dense board, a coin or a key for each left."""
        level = self.level
        keys = {chest: level[chest] for chest in left if level[chest] in KEYS} if level.keys else {}
        plain = [chest for chest in left if chest not in keys] if keys else left
        if self.dense:
            self.stamp(surface, "coin", plain, COIN_SIZE)
            for chest, key in keys.items():
                self.put(surface, pairs.sprite(key, self.size(KEY_AMONG_COINS)), chest)
            return
        opened = [chest for chest in level.chests if chest not in left]
        self.stamp(surface, "chest-open", opened, OPEN_CHEST_SIZE)
        self.stamp(surface, "chest", plain)
        for chest, key in keys.items():
            self.put(surface, pairs.key_chest(key, self.size()), chest)

    def flag(
        self, surface: Surface, cell: Cell, colour: str, mirrored: bool = False, alone: bool = False
    ) -> None:
        """Marks where a route ends. A flag that is `alone`, with no route to lead the eye to it,
        stays large on small tiles."""
        least = round(SMALLEST_LONE_FLAG * self.camera.scale) if alone else 0
        side = max(self.size(FLAG_SIZE), least)
        image = art.sprite("flag", side, ink=colour)
        image = pygame.transform.flip(image, flip_x=mirrored, flip_y=False)
        self.put(surface, image, (cell[0] - FLAG_RAISED * side / self.size(FLAG_SIZE), cell[1]))

    def ring(self, surface: Surface, cell: Cell, colour: str) -> None:
        """Points out a chest."""
        self.put(surface, art.sprite("ring", self.size(RING_SIZE), ink=colour), cell)

    def draw_arrow(self, surface: Surface, cell: Cell, move: Move) -> None:
        """Puts the arrow of a move on a cell."""
        self.put(surface, art.pointing("hint", self.size(), move), cell)

    def stamp(self, surface: Surface, names: str, spots: Iterable[Spot], tiles: float = 1) -> None:
        """Draws a sprite on each of some spots."""
        image = art.sprite(names, self.size(tiles), self.palette)
        for spot in spots:
            self.put(surface, image, spot)

    def size(self, tiles: float = 1) -> int:
        """The side in pixels of a sprite so many tiles wide, kept large enough to see."""
        return round(max(self._tile, SMALLEST_SPRITE * self.camera.scale) * tiles)

    def put(self, surface: Surface, image: Surface, spot: Spot) -> None:
        x, y = self.centre(spot)
        surface.blit(image, (x - image.width // 2, y - image.height // 2))

    def centre(self, spot: Spot) -> tuple[int, int]:
        x, y = self._origin
        return x + round((spot[1] + 0.5) * self._tile), y + round((spot[0] + 0.5) * self._tile)

    def badge(
        self,
        canvas: Canvas,
        text: str,
        cell: Cell,
        colour: str,
        corner: Spot = TOP_RIGHT,
        ink: str = TEXT,
    ) -> None:
        """Draws a short label at a corner of a cell; further out if it would hide a small tile."""
        tile = self._tile / canvas.scale
        size = min(max(tile * BADGE_SHARE, SMALLEST_BADGE), LARGEST_BADGE)
        height = size * BADGE_HEIGHT
        push = max(height / (tile * LARGEST_BADGE_SHARE), 1)
        x, y = self.centre((cell[0] + corner[0] * push, cell[1] + corner[1] * push))
        if not self.camera.view.collidepoint(x, y):
            return
        box = FRect(0, 0, max(height, size * DIGIT_WIDTH * len(text) + 7), height)
        box.center = x / canvas.scale, y / canvas.scale
        canvas.pill(box, colour, rim=1.5)
        canvas.text(text, box.center, size, ink)

    def label_tunnel(self, canvas: Canvas, cell: Cell) -> None:
        """If a cell is a tunnel, labels it with its digit, which John would otherwise hide."""
        if cell in self.level.twins:
            digit = self.level[cell]
            self.badge(canvas, digit, cell, pairs.colour(digit), BOTTOM_RIGHT, INK)

    def number(
        self,
        canvas: Canvas,
        chests: Iterable[Cell],
        first: int = 1,
        colour: str = BLUE,
        corner: Spot = TOP_RIGHT,
    ) -> None:
        """Numbers chests in the order given."""
        for number, chest in enumerate(chests, first):
            hides_key = corner == TOP_RIGHT and self.level[chest] in KEYS
            self.badge(canvas, str(number), chest, colour, BOTTOM_RIGHT if hides_key else corner)
