"""A level in small, for lists."""

from functools import lru_cache
from itertools import product

from pygame import FRect, Surface

from game.maze import Level
from game.maze.tiles import KEYS
from game.ui.drawing import art
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground import pairs
from game.ui.drawing.ground.terrain import FIRST_CENTRE, SMALLEST_DETAIL, Terrain
from game.ui.drawing.ground.treasure import small_coin
from game.ui.drawing.theme import Palette

FIGURE_SIZE, SMALLEST_FIGURE = 1.15, 8  # in tiles, and in pixels


def draw_thumbnail(canvas: Canvas, level: Level, box: FRect, palette: Palette) -> None:
    width, height = max(canvas.px(box.width), 1), max(canvas.px(box.height), 1)
    canvas.blit(thumbnail(level, palette, width, height), box.center)


@lru_cache(maxsize=60)
def thumbnail(level: Level, palette: Palette, width: int, height: int) -> Surface:
    """The whole level in its ring of wall, with its chests and John, as large as fits."""
    terrain, columns, rows = Terrain(level), level.width + 2, level.height + 2
    scale = min(width / columns, height / rows)
    if scale < SMALLEST_DETAIL:
        size = max(round(columns * scale), 1), max(round(rows * scale), 1)
        image = terrain.miniature(palette, size)
    else:
        scale = side = int(scale)
        image = Surface((columns * side, rows * side)).convert()
        for row, column in product(range(rows), range(columns)):
            cell, at = (row - 1, column - 1), (column * side, row * side)
            image.blit(terrain.tile(cell, side, palette), at)
            if gate_or_tunnel := terrain.gate_or_tunnel(cell, side):
                image.blit(gate_or_tunnel, at)
    side = max(round(scale * FIGURE_SIZE), SMALLEST_FIGURE)
    chest = small_coin(scale) if terrain.has_many else art.sprite("chest", side)
    figures = {
        cell: pairs.sprite(level[cell], side) if level[cell] in KEYS else chest
        for cell in level.chests
    }
    figures[level.john] = art.sprite("legs-0 john-D", side)
    for (row, column), figure in figures.items():
        centre = (column + FIRST_CENTRE) * scale, (row + FIRST_CENTRE) * scale
        image.blit(figure, figure.get_rect(center=centre))
    return image
