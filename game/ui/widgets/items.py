"""An action as a line of a menu, which grows to hold all of its label and its value."""

from pygame import FRect

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.thumbnails import draw_thumbnail
from game.ui.drawing.theme import GOLD, INK, Palette
from game.ui.widgets.actions import Action

LABEL_SIZE, VALUE_SIZE = 16, 15
ICON_SIZE, ICON_ROOM = 21, 30
PICTURE, PICTURE_ROOM = 60, 66
PADDING, MARGIN, SPACE = 14, 6, 10
LEAST_HEIGHT = 46


def item_height(canvas: Canvas, action: Action, width: float) -> float:
    width -= 2 * PADDING + _indent(action)
    height = canvas.height(action.label, LABEL_SIZE, width)
    if not _is_one_line(canvas, action, width):
        height += canvas.height(action.value, VALUE_SIZE, width)
    if action.picture:
        height = max(height, PICTURE)
    return max(height + 2 * MARGIN, LEAST_HEIGHT)


def draw_item(canvas: Canvas, action: Action, box: FRect, ink: str, palette: Palette) -> None:
    left = box.left + PADDING
    if action.picture and (level := action.picture()):
        place = FRect(box.left + MARGIN, box.centery - PICTURE / 2, PICTURE, PICTURE)
        draw_thumbnail(canvas, level, place, palette)
    elif action.icon:
        canvas.icon(action.icon, (left + ICON_SIZE / 2, box.centery), ICON_SIZE, ink)
    left += _indent(action)
    width = box.right - PADDING - left
    value_ink = INK if ink == INK else GOLD
    if _is_one_line(canvas, action, width):
        canvas.text(action.label, (left, box.centery), LABEL_SIZE, ink, "midleft")
        canvas.text(action.value, (left + width, box.centery), VALUE_SIZE, value_ink, "midright")
        return
    parts = (action.label, LABEL_SIZE, ink), (action.value, VALUE_SIZE, value_ink)
    top = box.centery - sum(canvas.height(text, size, width) for text, size, _ in parts) / 2
    for text, size, colour in parts:
        area = FRect(left, top, width, canvas.height(text, size, width))
        canvas.paragraph(canvas.lines(text, size, width), area, size, colour, left=True)
        top = area.bottom


def _indent(action: Action) -> float:
    if action.picture:
        return PICTURE_ROOM
    return ICON_ROOM if action.icon else 0


def _is_one_line(canvas: Canvas, action: Action, width: float) -> bool:
    label, value = canvas.width(action.label, LABEL_SIZE), canvas.width(action.value, VALUE_SIZE)
    return label + SPACE + value <= width
