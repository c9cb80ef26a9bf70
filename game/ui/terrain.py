"""What each cell looks like: walls that join up, floors, and the backdrop around them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import pygame
from pygame import Surface

from game.maze import WALL, Cell, Level
from game.ui import art
from game.ui.theme import Palette

VOID = " "
MARGIN = 2  # a ring of wall, then one of backdrop
FACE = 18  # the height of a wall's front, of a tile's 64
CORNER = 12
SMALLEST_DETAIL = 7  # pixels; a smaller tile is a flat colour


class Terrain:
    """A level's ground. A ring of wall closes it in. Unless `solid`, wall that touches no floor is
    backdrop instead, so that a level drawn as a picture shows as one."""

    def __init__(self, level: Level, solid: bool = False) -> None:
        self._level = level
        self.width = level.width + 2 * MARGIN
        rim = [WALL * level.width] * MARGIN
        text = "".join(WALL * MARGIN + row + WALL * MARGIN for row in (*rim, *level.rows, *rim))
        # A byte a cell in one big number, so that "beside floor" is a few shifts.
        floor = int.from_bytes(text.encode().translate(bytes.maketrans(b"#.@$", b"\0\1\1\1")))
        near = floor | floor << 8 | floor >> 8
        near |= near << 8 * self.width | near >> 8 * self.width
        if solid:
            edge, row = (
                bytes(MARGIN * self.width),
                bytes(MARGIN) + b"\1" * level.width + bytes(MARGIN),
            )
            near = int.from_bytes(edge + row * level.height + edge)
        self.kinds = (floor + near).to_bytes(len(text))  # 0 backdrop, 1 wall, 2 floor
        self._text = self.kinds.translate(bytes.maketrans(b"\0\1\2", b" #.")).decode()

    def tile(self, cell: Cell, size: int, palette: Palette) -> Surface:
        row, column = cell
        luck = (row * 7349 + column * 3371 + row * column * 131) * 2654435761 >> 11 & 31
        index, width, text = (row + MARGIN) * self.width + column + MARGIN, self.width, self._text
        if not (-MARGIN <= column < width - MARGIN and 0 <= index < len(text)):
            return _backdrop(False, luck < 3, size, palette)
        if text[index] == VOID:
            return _backdrop(
                index >= width and text[index - width] == WALL, luck < 3, size, palette
            )
        around = text[index - width] + text[index + 1] + text[index + width] + text[index - 1]
        if text[index] == WALL:
            return _wall(around, 2 if luck < 4 else luck % 2, size, palette)
        shaded = around[0] == WALL, around[3] == WALL
        return _floor(*shaded, (row + column) % 2, min(luck // 3, 3), size, palette)

    def overview(self, palette: Palette) -> Surface:
        """The ground at a pixel a cell, margin included."""
        image = pygame.image.frombytes(self.kinds, (self.width, len(self.kinds) // self.width), "P")
        image.set_palette(list(map(pygame.Color, (palette.void, palette.top, palette.floor))))
        return image.convert()

    def picture(self, palette: Palette, width: int, height: int) -> Surface:
        """The whole level with its chests, as large as fits, for a thumbnail."""
        level = self._level
        scale = min(width / (level.width + 2), height / (level.height + 2))
        if scale < SMALLEST_DETAIL:
            size = round((level.width + 2) * scale) or 1, round((level.height + 2) * scale) or 1
            image = self.miniature(palette, size)
        else:
            scale = tile = int(scale)
            image = Surface(((level.width + 2) * tile, (level.height + 2) * tile)).convert()
            for row, column in product(range(level.height + 2), range(level.width + 2)):
                image.blit(
                    self.tile((row - 1, column - 1), tile, palette), (column * tile, row * tile)
                )
        for names, cells in ("chest", level.chests), ("legs-0 john-D", [level.john]):
            figure = art.sprite(names, max(round(scale * 1.15), 8))
            for row, column in cells:
                image.blit(
                    figure, figure.get_rect(center=((column + 1.5) * scale, (row + 1.5) * scale))
                )
        return image

    def miniature(self, palette: Palette, size: tuple[int, int]) -> Surface:
        """The ground and its ring of wall in flat colours, at any size."""
        image = self.overview(palette)
        image = image.subsurface(image.get_rect().inflate(2 - 2 * MARGIN, 2 - 2 * MARGIN))
        sharp = pygame.transform.scale_by(image, size[0] // image.width + 1)
        return pygame.transform.smoothscale(sharp, size)


def _ground(colour: str, layers: list[str], size: int, palette: Palette) -> Surface:
    tile = Surface((size, size)).convert()
    tile.fill(colour)
    tile.fblits([(art.sprite(layer, size, palette), (0, 0)) for layer in layers])
    return tile


@lru_cache(maxsize=16)
def _backdrop(shaded: bool, adorned: bool, size: int, palette: Palette) -> Surface:
    layers = ["shade-north"] if shaded else [f"{palette.name}-void"] * adorned
    return _ground(palette.void, layers, size, palette)


@lru_cache(maxsize=100)
def _floor(north: bool, west: bool, dark: int, speck: int, size: int, palette: Palette) -> Surface:
    layers = [f"floor-{speck}"] * (speck < 3) + ["shade-north"] * north + ["shade-west"] * west
    return _ground(palette.floor2 if dark else palette.floor, layers, size, palette)


@lru_cache(maxsize=250)
def _wall(around: str, variant: int, size: int, palette: Palette) -> Surface:
    """A wall with these kinds of cell to its north, east, south and west."""
    tile = _ground(palette.speck, [], size, palette)
    half = size // 2
    for side, part in enumerate(
        [(0, 0, size, half), (half, 0, size, size), (0, half, size, size), (0, 0, half, size)]
    ):
        if around[side] == VOID:  # what shows behind a rounded corner
            tile.fill(palette.void, part)
    north, east, south, west = (kind != WALL for kind in around)
    radii = [CORNER * both for both in (north & west, north & east, south & east, south & west)]
    left, right, top, bottom = (
        0 if west else -9,
        64 if east else 73,
        0 if north else -9,
        64 if south else 73,
    )
    body = (
        _block(left, top, right, bottom, radii, palette.side)
        + _block(left, top, right, bottom - FACE * south, radii, palette.rim)
        + _block(
            left + 2.5,
            top + 3.5,
            right - 2.5,
            bottom - (FACE + 1.5) * south,
            [r * 0.8 for r in radii],
            palette.top,
        )
    )
    tile.blit(art.rasterise(body, size))
    for layer in [f"{palette.name}-top-{variant}"] + [f"{palette.name}-face"] * south:
        tile.blit(art.sprite(layer, size, palette))
    return tile


def _block(
    left: float, top: float, right: float, bottom: float, radii: Sequence[float], colour: str
) -> str:
    """An SVG rectangle with its own radius at each corner, clockwise from the top left."""
    a, b, c, d = radii
    return (
        f'<path fill="{colour}" d="M{left} {top + a}q0 {-a} {a} {-a}H{right - b}q{b} 0 {b} {b}'
        f'V{bottom - c}q0 {c} {-c} {c}H{left + d}q{-d} 0 {-d} {-d}Z"/>'
    )
