"""Buttons: how they are drawn, laid out in a grid, and reached with the arrow keys."""

from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.maze import MOVES, Move
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.thumbnails import draw_thumbnail
from game.ui.drawing.theme import FAINT, GOLD, INK, MUTED, TEXT, Palette
from game.ui.widgets.actions import Action

TOUCH = 44  # the least width and height of a button
GAP = 6
TOOL_SIZE, LEAST_TOOL_SIZE, KEY_SIZE = 12, 8, 11
WIDE_TOOL = 64  # a narrower one has no room to show its key
# In choosing where an arrow key takes the focus: what counts as ahead, and the cost of straying.
LEAST_AHEAD, SIDEWAYS_COST = 4, 2.5
LABEL_SIZE, VALUE_SIZE = 16, 15
ICON_SIZE, ICON_ROOM = 21, 30
PICTURE, PICTURE_ROOM = 60, 66
PADDING, MARGIN, SPACE = 14, 6, 10
LEAST_HEIGHT = 46


class ButtonStyle(Enum):
    WIDE = auto()  # its label in the middle
    ITEM = auto()  # a line of a menu
    TOOL = auto()  # an icon over a small label
    ICON = auto()
    OWN = auto()  # the scene draws it


class Button(NamedTuple):
    action: Action
    style: ButtonStyle
    place: FRect
    window: FRect | None = None  # the area that it scrolls in, if it does

    @property
    def rect(self) -> FRect:
        """The part that is in view, which may be empty."""
        return self.place if self.window is None else self.place.clip(self.window)

    def draw(self, canvas: Canvas, palette: Palette, show_key: bool) -> None:
        back, ink = self._colours(palette)
        canvas.panel(self.place, back)
        if self.style is ButtonStyle.ICON:
            canvas.icon(self.action.icon, self.place.center, 22, ink)
        elif self.style is ButtonStyle.TOOL:
            self._draw_tool(canvas, ink, show_key)
        elif self.style is ButtonStyle.ITEM:
            draw_item(canvas, self.action, self.place, ink, palette)
            if show_key and self.action.shows_key:
                self._draw_key(canvas, ink)
        else:
            self._draw_wide(canvas, ink)

    def _colours(self, palette: Palette) -> tuple[str, str]:
        """The colours of the button's background, and of its icon and label."""
        if not self.action.enabled:
            return palette.card, MUTED
        if self.action.primary:
            return GOLD, INK
        if self.action.on:
            return TEXT, INK
        return palette.button, TEXT

    def _draw_tool(self, canvas: Canvas, ink: str, show_key: bool) -> None:
        action, box = self.action, self.place
        canvas.icon(action.icon, (box.centerx, box.centery - 8), 23, ink, action.icon_palette)
        label = FRect(box.left + 1, box.centery + 6, box.width - 2, 16)
        canvas.fit(action.label, label, TOOL_SIZE, ink, least=LEAST_TOOL_SIZE)
        key = action.keys[0] if action.keys else ""
        if show_key and box.width >= WIDE_TOOL and len(key) == 1:
            self._draw_key(canvas, ink)

    def _draw_key(self, canvas: Canvas, ink: str) -> None:
        corner, colour = (self.place.right - 7, self.place.top + 11), FAINT if ink == TEXT else ink
        canvas.text(self.action.keys[0].title(), corner, KEY_SIZE, colour, "midright")

    def _draw_wide(self, canvas: Canvas, ink: str) -> None:
        """The icon and the label, together in the middle; if they do not fit, the label alone."""
        action, inside = self.action, self.place.inflate(-2 * GAP, -GAP)
        width = ICON_ROOM + canvas.width(action.label, LABEL_SIZE)
        if action.icon and width <= inside.width:
            left, y = inside.centerx - width / 2, inside.centery
            canvas.icon(action.icon, (left + ICON_SIZE / 2, y), ICON_SIZE, ink)
            canvas.text(action.label, (left + ICON_ROOM, y), LABEL_SIZE, ink, "midleft")
        else:
            canvas.fit(action.label, inside, LABEL_SIZE, ink)


def draw_ring(canvas: Canvas, rect: FRect, palette: Palette, focused: bool, lit: bool) -> None:
    """Behind a button: a gold ring for the keyboard's focus, and a thin one under the mouse."""
    if focused:
        canvas.panel(rect.inflate(10, 10), GOLD, 17)
        canvas.panel(rect.inflate(5, 5), palette.bar, 14.5)
    elif lit:
        canvas.panel(rect.inflate(3, 3), FAINT, 13.5)


def icon_button(action: Action, left: float, top: float) -> Button:
    return Button(action, ButtonStyle.ICON, FRect(left, top, TOUCH, TOUCH))


def grid(count: int, area: FRect, columns: int, gap: float = GAP) -> list[FRect]:
    """Places for so many buttons, in rows that fill an area."""
    rows = max(ceil(count / columns), 1)
    width, height = (area.width + gap) / columns, (area.height + gap) / rows
    places = []
    for index in range(count):
        row, column = divmod(index, columns)
        corner = area.left + column * width, area.top + row * height
        places.append(FRect(corner, (width - gap, height - gap)))
    return places


def nearest(buttons: list[Button], start: Button, move: Move) -> Button:
    """The nearest button in a direction from one, or that one if there is none."""
    down, right = MOVES[move]
    found, least = start, float("inf")
    for button in buttons:
        x = button.place.centerx - start.place.centerx
        y = button.place.centery - start.place.centery
        ahead, sideways = x * right + y * down, abs(x * down + y * right)
        cost = ahead + SIDEWAYS_COST * sideways
        if ahead > LEAST_AHEAD and cost < least:
            found, least = button, cost
    return found


def button_height(canvas: Canvas, action: Action, style: ButtonStyle, width: float) -> float:
    if style is not ButtonStyle.ITEM:
        return LEAST_HEIGHT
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
        draw_thumbnail(canvas, level, place, action.picture_palette or palette)
    elif action.icon:
        canvas.icon(
            action.icon, (left + ICON_SIZE / 2, box.centery), ICON_SIZE, ink, action.icon_palette
        )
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
