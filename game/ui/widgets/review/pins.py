"""Marks that point at cells of a board, large enough to be seen however small its tiles are."""

from pygame import FRect

from game.maze import Cell
from game.ui.drawing import art
from game.ui.drawing.board.board import Board
from game.ui.drawing.canvas import Canvas

RING_TILES, SMALLEST_RING = 1.35, 20
LABEL_SIZE, LABEL_BOX, OVERLAP = 15, 20, 5


def draw_pin(canvas: Canvas, board: Board, cell: Cell, label: str, colour: str, john: Cell) -> None:
    """Draws a ring round a cell. Any label goes above, or below to stay in view and off John."""
    x, y = board.box(cell).center
    side = max(board.camera.tile / canvas.scale * RING_TILES, SMALLEST_RING)
    canvas.blit(art.sprite("ring", canvas.px(side), ink=colour), (x, y))
    if not label:
        return
    reach = (side + LABEL_BOX) / 2 - OVERLAP
    over = FRect(x - LABEL_BOX / 2, y - reach - LABEL_BOX / 2, LABEL_BOX, LABEL_BOX)
    fits_over = over.top > board.rect.top and not over.colliderect(board.box(john))
    box = over.move_to(center=(x, y - reach if fits_over else y + reach))
    canvas.pill(box, colour)
    canvas.text(label, box.center, LABEL_SIZE)
