"""Short messages that float over a screen."""

from pygame import FRect

from game.ui.drawing.canvas import LINE_HEIGHT, Canvas
from game.ui.drawing.theme import INK, RED, TEXT

SIZE, WIDEST, MOST_LINES = 15, 640, 4
PADDING, MARGIN = 14, 6


def draw_notice(canvas: Canvas, text: str, area: FRect) -> None:
    lines, box = _measure(canvas, text, area)
    box.midtop = area.centerx, area.top + MARGIN
    canvas.panel(box, TEXT)
    canvas.paragraph(lines, box, SIZE, INK)


def draw_error(canvas: Canvas, text: str, area: FRect) -> None:
    lines, box = _measure(canvas, text, area)
    box.midbottom = area.centerx, area.bottom - MARGIN
    canvas.panel(box, RED)
    canvas.paragraph(lines, box, SIZE)


def _measure(canvas: Canvas, text: str, area: FRect) -> tuple[list[str], FRect]:
    widest = min(area.width - 44, WIDEST)
    lines = canvas.lines(text, SIZE, widest)[:MOST_LINES]
    width = max(canvas.width(line, SIZE) for line in lines) + 2 * PADDING
    height = len(lines) * SIZE * LINE_HEIGHT + PADDING
    return lines, FRect(0, 0, min(width, area.width - 2 * MARGIN), height)
