"""What each cell of a level looks like: wall, floor, a tile, or the backdrop around them."""

from collections.abc import Container

import pygame
from pygame import Surface

from game.maze import OPEN_MASK, Cell, Level, neighbour
from game.maze.tiles import FLOWS, GATES, ICE, TUNNELS
from game.ui.drawing.ground import pairs, tiles
from game.ui.drawing.ground.tiles import BACKDROP, SOLID, Neighbours, Shores
from game.ui.drawing.ground.treasure import has_many
from game.ui.drawing.theme import ICE_COLOURS, NIGHT, WATER_COLOURS, Palette

MARGIN = 2  # a ring of wall, then one of backdrop
FIRST_CENTRE = 1.5  # cells from the outer edge of the ring of wall to the middle of cell (0, 0)
SMALLEST_DETAIL = 7  # pixels; a smaller tile is a flat colour
BYTE = 8
FLAT_COLOURS = {
    ICE: ICE_COLOURS[0],
    **dict.fromkeys(FLOWS, WATER_COLOURS[0]),
    **dict.fromkeys(TUNNELS, NIGHT),
    **{gate: pairs.colour(gate) for gate in GATES},
}


class Terrain:
    """The pictures of a level's cells, inside a ring of wall. Unless `solid`, wall that touches no
    floor is drawn as backdrop, so that the level's own shape shows."""

    def __init__(self, level: Level, solid: bool = False) -> None:
        self.level, self.has_many = level, has_many(level)
        self.opened: frozenset[str] = frozenset()  # the gates that are drawn open
        self._width = level.width + 2 * MARGIN
        # Masks with a byte a cell are held as integers, so that shifts can dilate the floor.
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
        kinds, width, noise = self._kinds, self._width, tiles.noise(cell)
        index = (row + MARGIN) * width + column + MARGIN
        if not (-MARGIN <= column < width - MARGIN and 0 <= index < len(kinds)):
            return tiles.backdrop(False, noise, size, palette)
        if kinds[index] == BACKDROP:
            under_wall = index >= width and kinds[index - width] == SOLID
            return tiles.backdrop(under_wall, noise, size, palette)
        around = Neighbours(
            kinds[index - width], kinds[index + 1], kinds[index + width], kinds[index - 1]
        )
        if kinds[index] == SOLID:
            return tiles.wall(around, noise, size, palette)
        floor = tiles.floor(around, (row + column) % 2 == 1, noise, size, palette)
        symbol = self.level.rows[row][column]
        if symbol == ICE:
            return tiles.ice(floor, self._shores(cell, [ICE]), noise)
        if symbol in FLOWS:
            return tiles.current(floor, self._shores(cell, FLOWS), FLOWS[symbol])
        return floor

    def gate_or_tunnel(self, cell: Cell, size: int) -> Surface | None:
        """The gate or tunnel in a cell, which goes over any route."""
        if not self.level.tiles:
            return None
        symbol = self.level[cell]
        if symbol in self.opened:
            return pairs.open_gate(symbol, size)
        return pairs.sprite(symbol, size) if symbol in GATES or symbol in TUNNELS else None

    def overview(self, palette: Palette) -> Surface:
        """The ground at a pixel a cell, margin included."""
        size = self._width, len(self._kinds) // self._width
        image = pygame.image.frombytes(self._kinds, size, "P")
        image.set_palette(list(map(pygame.Color, (palette.void, palette.top, palette.floor))))
        image = image.convert()
        if self.level.tiles:
            image.blit(self._flat_tiles(), (MARGIN, MARGIN))
        return image

    def miniature(self, palette: Palette, size: tuple[int, int]) -> Surface:
        """The ground and its ring of wall in flat colours, at any size."""
        image = self.overview(palette)
        trim = 2 * (MARGIN - 1)
        image = image.subsurface(image.get_rect().inflate(-trim, -trim))
        sharp = pygame.transform.scale_by(image, size[0] // image.width + 1)
        return pygame.transform.smoothscale(sharp, size)

    def _shores(self, cell: Cell, pool: Container[str]) -> Shores:
        return tuple(self.level[neighbour(cell, move)] not in pool for move in "URDL")

    def _flat_tiles(self) -> Surface:
        """Ice, currents, tunnels and shut gates at a pixel a cell. The rest is clear."""
        level = self.level
        image = pygame.image.frombytes(level.cells.encode(), (level.width, level.height), "P")
        clear = pygame.Color("black")
        image.set_palette([clear] * 2**BYTE)
        for symbol in level.tiles.intersection(FLAT_COLOURS) - self.opened:
            image.set_palette_at(ord(symbol), pygame.Color(FLAT_COLOURS[symbol]))
        image = image.convert()
        image.set_colorkey(clear)
        return image

    def _with_margin(self, rows: list[bytes]) -> int:
        side, rim = bytes(MARGIN), bytes(MARGIN * self._width)
        return int.from_bytes(rim + b"".join(side + row + side for row in rows) + rim)
