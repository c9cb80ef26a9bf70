"""What each cell of a level looks like: wall, floor, or the backdrop around them."""

from itertools import product

import pygame
from pygame import Surface

from game.maze import OPEN_MASK, Cell, Level
from game.ui.drawing import art, tiles
from game.ui.drawing.theme import Palette
from game.ui.drawing.tiles import BACKDROP, SOLID, Around
from game.ui.drawing.treasure import has_many, small_coin

MARGIN = 2  # a ring of wall, then one of backdrop
SMALLEST_DETAIL = 7  # pixels; a smaller tile is a flat colour
BYTE = 8
THUMBNAIL_FIGURE, SMALLEST_FIGURE = 1.15, 8  # tiles, and pixels


class Terrain:
    """A level's ground. A ring of wall closes it in. Unless `solid`, wall that touches no floor is
    backdrop instead, so that a level drawn as a picture shows as one."""

    def __init__(self, level: Level, solid: bool = False) -> None:
        self.level = level
        self._width = level.width + 2 * MARGIN
        # A byte a cell in one big number, so that "beside floor" is a few shifts.
        floor = self._with_margin([row.encode().translate(OPEN_MASK) for row in level.rows])
        if solid:
            shown = self._with_margin([b"\1" * level.width] * level.height)
        else:
            shown = floor | floor << BYTE | floor >> BYTE
            shown |= shown << BYTE * self._width | shown >> BYTE * self._width
        # Floor is always shown, so the sum is BACKDROP, SOLID or OPEN.
        self._kinds = (floor + shown).to_bytes(self._width * (level.height + 2 * MARGIN))

    def tile(self, cell: Cell, size: int, palette: Palette) -> Surface:
        row, column = cell
        kinds, width, luck = self._kinds, self._width, tiles.luck(cell)
        index = (row + MARGIN) * width + column + MARGIN
        if not (-MARGIN <= column < width - MARGIN and 0 <= index < len(kinds)):
            return tiles.backdrop(False, luck, size, palette)
        if kinds[index] == BACKDROP:
            under_wall = index >= width and kinds[index - width] == SOLID
            return tiles.backdrop(under_wall, luck, size, palette)
        around = Around(
            kinds[index - width], kinds[index + 1], kinds[index + width], kinds[index - 1]
        )
        if kinds[index] == SOLID:
            return tiles.wall(around, luck, size, palette)
        return tiles.floor(around, (row + column) % 2 == 1, luck, size, palette)

    def overview(self, palette: Palette) -> Surface:
        """The ground at a pixel a cell, margin included."""
        size = self._width, len(self._kinds) // self._width
        image = pygame.image.frombytes(self._kinds, size, "P")
        image.set_palette(list(map(pygame.Color, (palette.void, palette.top, palette.floor))))
        return image.convert()

    def thumbnail(self, palette: Palette, width: int, height: int) -> Surface:
        """The whole level in its ring of wall, with its chests, as large as fits."""
        level = self.level
        columns, rows = level.width + 2, level.height + 2
        scale = min(width / columns, height / rows)
        if scale < SMALLEST_DETAIL:
            size = max(round(columns * scale), 1), max(round(rows * scale), 1)
            image = self.miniature(palette, size)
        else:
            scale = side = int(scale)
            image = Surface((columns * side, rows * side)).convert()
            for row, column in product(range(rows), range(columns)):
                tile = self.tile((row - 1, column - 1), side, palette)
                image.blit(tile, (column * side, row * side))
        figure_size = max(round(scale * THUMBNAIL_FIGURE), SMALLEST_FIGURE)
        chest = small_coin(scale) if has_many(level) else art.sprite("chest", figure_size)
        john = art.sprite("legs-0 john-D", figure_size)
        for figure, cells in (chest, level.chests), (john, [level.john]):
            for row, column in cells:
                centre = (column + 1.5) * scale, (row + 1.5) * scale
                image.blit(figure, figure.get_rect(center=centre))
        return image

    def miniature(self, palette: Palette, size: tuple[int, int]) -> Surface:
        """The ground and its ring of wall in flat colours, at any size."""
        image = self.overview(palette)
        trim = 2 * (MARGIN - 1)
        image = image.subsurface(image.get_rect().inflate(-trim, -trim))
        sharp = pygame.transform.scale_by(image, size[0] // image.width + 1)
        return pygame.transform.smoothscale(sharp, size)

    def _with_margin(self, rows: list[bytes]) -> int:
        side, rim = bytes(MARGIN), bytes(MARGIN * self._width)
        return int.from_bytes(rim + b"".join(side + row + side for row in rows) + rim)
