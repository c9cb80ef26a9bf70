"""The editor's one line of analysis, and its title: two buttons that are mostly text."""

from typing import NamedTuple

from pygame import FRect

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import FAINT, GOLD, TEXT, Palette
from game.ui.widgets.buttons import GAP, TOUCH

STRIP_HEIGHT, WIDEST_LINE = TOUCH + 2 * GAP, 860
PADDING, ICON_SIZE, ICON_ROOM = 12, 18, 28
LINE_SIZE, LEAST_LINE_SIZE, FIGURE_SIZE, TITLE_SIZE = 15, 10, 17, 19
ROOM_FOR_GRADE = 620


class Line(NamedTuple):
    par: str
    text: str
    colour: str
    grade: str


def line_place(strip: FRect) -> FRect:
    width = min(strip.width - 2 * GAP, WIDEST_LINE)
    return FRect(0, 0, width, TOUCH).move_to(center=strip.center)


def draw_line(canvas: Canvas, box: FRect, line: Line, is_open: bool, palette: Palette) -> None:
    canvas.panel(box, palette.bar)
    left, right, y = box.left + PADDING, box.right - ICON_ROOM - GAP, box.centery
    canvas.icon("down" if is_open else "up", (right + ICON_ROOM / 2, y), ICON_SIZE, FAINT)
    if line.par:
        left = canvas.text(line.par, (left, y), FIGURE_SIZE, GOLD, "midleft").right + PADDING
    if line.grade and box.width >= ROOM_FOR_GRADE:
        for text, colour in ("Analysis", FAINT), (line.grade, GOLD):
            right = canvas.text(text, (right, y), LINE_SIZE, colour, "midright").left - 2 * PADDING
    words = FRect(left, box.top + 2, right - left, box.height - 4)
    canvas.fit(line.text, words, LINE_SIZE, line.colour, left=True, least=LEAST_LINE_SIZE)


def title_place(canvas: Canvas, title: str, room: FRect) -> FRect:
    width = canvas.width(title, TITLE_SIZE) + ICON_ROOM + 2 * PADDING
    return FRect(room.left, GAP, max(min(width, room.width), TOUCH), TOUCH)


def draw_title(canvas: Canvas, box: FRect, title: str, palette: Palette) -> None:
    """Draws as much of a title as fits, and a mark that says that it opens a menu."""
    canvas.panel(box, palette.bar)
    width = box.width - ICON_ROOM - PADDING
    canvas.text(title, (box.left + PADDING, box.centery), TITLE_SIZE, TEXT, "midleft", width)
    canvas.icon("down", (box.right - ICON_ROOM / 2 - 2, box.centery), ICON_SIZE, FAINT)
