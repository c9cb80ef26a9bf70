"""A token in a legend: its colour or text, how many cells hold it, and the tile that it is."""

from typing import NamedTuple

from pygame import FRect

from game.design.legend import label
from game.maze.tiles import GATES, KEYS, TUNNELS
from game.ui.drawing.board.sketch import ink_on, short_name
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground import pairs
from game.ui.drawing.theme import BAD, FAINT, INK, MUTED, RED, TEXT, Palette

SWATCH, TILE, INSET = 30, 28, 6
NAME_SIZE, COUNT_SIZE = 14, 12


class TokenChip(NamedTuple):
    token: str
    colour: str
    count_of_cells: int
    symbol: str | None
    icon: str  # of the symbol's tile

    def draw(self, canvas: Canvas, box: FRect, palette: Palette, selected: bool) -> None:
        canvas.panel(box, TEXT if selected else palette.button)
        swatch = FRect(box.left + INSET, box.centery - SWATCH / 2, SWATCH, SWATCH)
        canvas.panel(swatch.inflate(2, 2), MUTED, 7)
        canvas.panel(swatch, self.colour, 6)
        canvas.fit(short_name(self.token), swatch, NAME_SIZE + 2, ink_on(self.colour))
        tile = FRect(box.right - INSET - TILE, box.centery - TILE / 2, TILE, TILE)
        left = swatch.right + INSET
        width = tile.left - left - 2
        ink, faint = (INK, INK) if selected else (TEXT, FAINT)
        count = f"\u00d7{self.count_of_cells}"
        if short_name(self.token).strip():
            canvas.text(count, (left, box.centery), NAME_SIZE, faint, "midleft", width)
        else:
            name = FRect(left, box.centery - 18, width, 20)
            canvas.fit(label(self.token), name, NAME_SIZE, ink, left=True)
            canvas.text(count, (left, box.centery + 10), COUNT_SIZE, faint, "midleft", width)
        self._draw_tile(canvas, tile, unset_colour=RED if selected else BAD)

    def _draw_tile(self, canvas: Canvas, box: FRect, unset_colour: str) -> None:
        if self.symbol is None:
            canvas.text("?", box.center, TILE - 4, unset_colour)
        elif self.symbol in (*KEYS, *GATES, *TUNNELS):
            canvas.blit(pairs.sprite(self.symbol, canvas.px(box.width)), box.center)
        else:
            canvas.icon(self.icon, box.center, box.width)
