"""The whole level in small, in the corner of a board that shows only part of it."""

from collections.abc import Collection

import pygame
from pygame import FRect, Rect, Surface

from game.maze import Cell
from game.ui.drawing import art
from game.ui.drawing.board.camera import Camera, Spot
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground import pairs
from game.ui.drawing.ground.terrain import Terrain
from game.ui.drawing.ground.treasure import has_many, small_coin
from game.ui.drawing.theme import RED, Palette

LONGEST_SIDE, INSET, RIM = 150, 10, 4
MOST_OF_WIDTH, MOST_OF_HEIGHT = 0.3, 0.34  # of the board
COIN_SIZE, KEY_SIZE, JOHN_SIZE = 8, 12, 16
FIRST_CENTRE = 1.5  # cells from the map's edge to the middle of the level's first, past the wall


class Minimap:
    def __init__(self, terrain: Terrain, palette: Palette, camera: Camera) -> None:
        self._terrain, self._palette, self._camera = terrain, palette, camera
        self.hidden = False
        self._picture: Surface | None = None
        self._opened = terrain.opened  # in the picture
        self._has_many = has_many(terrain.level)

    def rect(self, board: FRect) -> FRect:
        """Where it is on a board: empty unless part of the level is out of view."""
        if self.hidden or not self._camera.zoomed:
            return FRect(0, 0, 0, 0)
        level = self._camera.level
        side = min(board.width * MOST_OF_WIDTH, board.height * MOST_OF_HEIGHT, LONGEST_SIDE)
        box = FRect(0, 0, level.width + 2, level.height + 2).fit(FRect(0, 0, side, side))
        box.topright = board.right - INSET, board.top + INSET
        return box

    def look_through(self, board: FRect, at: Point) -> None:
        """Points the camera at the part of the level that is under a point on the map."""
        if box := self.rect(board):
            cell = box.width / (self._camera.level.width + 2)
            row = (at[1] - box.top) / cell - FIRST_CENTRE
            column = (at[0] - box.left) / cell - FIRST_CENTRE
            self._camera.look_at((row, column))

    def draw(self, canvas: Canvas, board: FRect, john: Spot, chests: Collection[Cell]) -> None:
        area, camera = self.rect(board), self._camera
        box = canvas.pixels(area)
        if not box:
            return
        terrain, level = self._terrain, camera.level
        if not self._picture or self._picture.size != box.size or self._opened != terrain.opened:
            self._picture, self._opened = terrain.miniature(self._palette, box.size), terrain.opened
        canvas.panel(area.inflate(2 * RIM, 2 * RIM), self._palette.bar, 6)
        canvas.surface.blit(self._picture, box)
        cell = box.width / (camera.level.width + 2)

        def at(spot: Spot) -> Point:
            row, column = spot
            return box.left + (column + FIRST_CENTRE) * cell, box.top + (row + FIRST_CENTRE) * cell

        shrink = cell / camera.tile
        size = round(camera.view.width * shrink), round(camera.view.height * shrink)
        in_view = Rect(at(camera.spot_at(camera.view.topleft)), size)
        pygame.draw.rect(canvas.surface, RED, in_view.clip(box), max(canvas.px(1.5), 1))
        coin = small_coin(cell) if self._has_many else art.sprite("coin", canvas.px(COIN_SIZE))
        canvas.surface.fblits([(coin, coin.get_rect(center=at(chest))) for chest in chests])
        for symbol, chest in level.keys.items():
            if chest in chests:
                key = pairs.key(symbol, canvas.px(KEY_SIZE))
                canvas.surface.blit(key, key.get_rect(center=at(chest)))
        figure = art.sprite("john-D", canvas.px(JOHN_SIZE))
        canvas.surface.blit(figure, figure.get_rect(center=at(john)))
