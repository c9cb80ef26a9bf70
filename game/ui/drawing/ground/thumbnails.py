"""A level in small, for lists."""

from functools import lru_cache

from pygame import FRect, Surface

from game.maze import Level
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.terrain import Terrain
from game.ui.drawing.theme import Palette


def draw_thumbnail(canvas: Canvas, level: Level, box: FRect, palette: Palette) -> None:
    width, height = max(canvas.px(box.width), 1), max(canvas.px(box.height), 1)
    canvas.blit(_thumbnail(level, palette, width, height), box.center)


@lru_cache(maxsize=60)
def _thumbnail(level: Level, palette: Palette, width: int, height: int) -> Surface:
    return Terrain(level).thumbnail(palette, width, height)
