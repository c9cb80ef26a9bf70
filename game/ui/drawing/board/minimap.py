"""The whole level in small, in the corner of a board that shows only part of it."""

from collections.abc import Collection

import pygame
from pygame import FRect, Rect, Surface

from game.maze import Cell
from game.ui.drawing import art
from game.ui.drawing.board.camera import Camera, Spot
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground import pairs
from game.ui.drawing.ground.ground import Ground
from game.ui.drawing.ground.terrain import FIRST_CENTRE
from game.ui.drawing.ground.treasure import small_coin
from game.ui.drawing.theme import RED

LONGEST_SIDE, INSET, RIM = 150, 10, 4
MOST_OF_WIDTH, MOST_OF_HEIGHT = 0.3, 0.34  # of the board
COIN_SIZE, KEY_SIZE, JOHN_SIZE = 8, 12, 16


class Minimap:
    def __init__(self, ground: Ground, camera: Camera) -> None:
        self._ground, self._camera = ground, camera
        self.hidden = False
        self._picture = Surface((0, 0))
        self._pictured: object = None  # all that `_picture` was made from

    def rect(self, board: FRect) -> FRect:
        """Its place on a board, which is an empty rectangle if it is not shown."""
        if self.hidden or not self._camera.zoomed:
            return FRect(0, 0, 0, 0)
        level = self._camera.level
        side = min(board.width * MOST_OF_WIDTH, board.height * MOST_OF_HEIGHT, LONGEST_SIDE)
        box = FRect(0, 0, level.width + 2, level.height + 2).fit(FRect(0, 0, side, side))
        return box.move_to(topright=(board.right - INSET, board.top + INSET))

    def centre_view_at(self, board: FRect, at: Point) -> None:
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
        terrain, palette, level = self._ground.terrain, self._ground.palette, camera.level
        if self._pictured != (wanted := (terrain, terrain.opened, palette, box.size)):
            self._picture, self._pictured = terrain.miniature(palette, box.size), wanted
        canvas.panel(area.inflate(2 * RIM, 2 * RIM), palette.bar, 6)
        canvas.surface.blit(self._picture, box)
        cell = box.width / (level.width + 2)

        def at(spot: Spot) -> Point:
            row, column = spot
            return box.left + (column + FIRST_CENTRE) * cell, box.top + (row + FIRST_CENTRE) * cell

        shrink = cell / camera.tile
        size = round(camera.view.width * shrink), round(camera.view.height * shrink)
        in_view = Rect(at(camera.spot_at(camera.view.topleft)), size)
        pygame.draw.rect(canvas.surface, RED, in_view.clip(box), max(canvas.px(1.5), 1))
        coin = small_coin(cell) if terrain.has_many else art.sprite("coin", canvas.px(COIN_SIZE))
        marks: list[tuple[Surface, Spot]] = [(coin, chest) for chest in chests]
        for symbol, chest in level.keys.items():
            if chest in chests:
                marks.append((pairs.sprite(symbol, canvas.px(KEY_SIZE)), chest))
        marks.append((art.sprite("john-D", canvas.px(JOHN_SIZE)), john))
        canvas.surface.fblits([(image, image.get_rect(center=at(spot))) for image, spot in marks])
