"""Short messages that float over a screen."""

from pygame import FRect

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import INK, RED, TEXT
from game.ui.widgets.error_text import error_text

SIZE, WIDEST = 15, 640
PADDING, MARGIN = 14, 6
MOST_DEFECTS = 3
TAG_SIZE, TAG_HEIGHT, TAG_PADDING = 17, 28, 11


def draw_notice(canvas: Canvas, text: str, area: FRect) -> None:
    box = _measure(canvas, text, area).move_to(midtop=(area.centerx, area.top + MARGIN))
    _draw(canvas, text, box, TEXT, INK)


def draw_error(canvas: Canvas, text: str, area: FRect) -> None:
    """Draws an error. Of a long list of defects, only the first and last lines are shown."""
    text = error_text(text)
    lines = text.splitlines()
    if len(lines) > MOST_DEFECTS:
        text = "\n".join([lines[0], f"({len(lines) - 2} more lines)", lines[-1]])
    box = _measure(canvas, text, area).move_to(midbottom=(area.centerx, area.bottom - MARGIN))
    _draw(canvas, text, box, RED, TEXT)


def place_tag(canvas: Canvas, text: str, subject: FRect, area: FRect) -> FRect:
    """The box for a few words about `subject`, within an area: above it, or else beside it. It is
    never below, where a hand or the mouse pointer would hide it."""
    area = area.inflate(-2 * MARGIN, -2 * MARGIN)
    box = FRect(0, 0, canvas.width(text, TAG_SIZE) + 2 * TAG_PADDING, TAG_HEIGHT)
    box.midbottom = subject.midtop
    if box.top < area.top:
        if subject.centerx > area.centerx:
            box.right = subject.left
        else:
            box.left = subject.right
    return box.clamp(area)


def draw_tag(canvas: Canvas, text: str, box: FRect) -> None:
    canvas.pill(box, INK)
    canvas.text(text, box.center, TAG_SIZE)


def _measure(canvas: Canvas, text: str, area: FRect) -> FRect:
    widest = min(area.width - 2 * (MARGIN + PADDING), WIDEST)
    width = max(canvas.width(line, SIZE) for line in canvas.lines(text, SIZE, widest))
    height = min(canvas.height(text, SIZE, widest) + PADDING, area.height - 2 * MARGIN)
    return FRect(0, 0, width + 2 * PADDING, height)


def _draw(canvas: Canvas, text: str, box: FRect, back: str, ink: str) -> None:
    canvas.panel(box, back)
    canvas.fit(text, box.inflate(-PADDING, -MARGIN), SIZE, ink)
