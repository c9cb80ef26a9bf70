"""An action with a place and a look."""

from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.maze import MOVES, Move
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import FAINT, GOLD, INK, MUTED, TEXT, Palette
from game.ui.widgets.actions import Action

TOUCH = 44  # the least width and height of a button
GAP = 6
LABEL_SIZE, VALUE_SIZE, TOOL_SIZE, KEY_SIZE = 16, 15, 12, 11
PADDING, ICON_ROOM = 14, 30
WIDE_TOOL = 64  # a narrower one has no room to show its key
# In choosing where an arrow key takes the focus: what counts as ahead, and the cost of straying.
LEAST_AHEAD, SIDEWAYS_COST = 4, 2.5


class Look(Enum):
    WIDE = auto()  # its label in the middle
    ITEM = auto()  # a line of a menu
    TOOL = auto()  # an icon over a small label
    ICON = auto()
    OWN = auto()  # the scene draws it


class Button(NamedTuple):
    action: Action
    look: Look
    rect: FRect

    def draw(self, canvas: Canvas, palette: Palette, lit: bool, show_key: bool) -> None:
        back, ink = self._colours(palette)
        if lit and self.action.enabled:
            canvas.panel(self.rect.inflate(3, 3), FAINT, 13.5)
        canvas.panel(self.rect, back)
        if self.look is Look.ICON:
            canvas.icon(self.action.icon, self.rect.center, 22, ink)
        elif self.look is Look.TOOL:
            self._draw_tool(canvas, ink, show_key)
        else:
            self._draw_line(canvas, ink)

    def _colours(self, palette: Palette) -> tuple[str, str]:
        """Of the panel, and of what is on it."""
        if not self.action.enabled:
            return palette.card, MUTED
        if self.action.primary:
            return GOLD, INK
        if self.action.on:
            return TEXT, INK
        return palette.button, TEXT

    def _draw_tool(self, canvas: Canvas, ink: str, show_key: bool) -> None:
        action, box = self.action, self.rect
        canvas.icon(action.icon, (box.centerx, box.centery - 8), 23, ink)
        canvas.text(action.label, (box.centerx, box.centery + 15), TOOL_SIZE, ink, width=box.width)
        key = action.keys[0] if action.keys else ""
        if show_key and box.width >= WIDE_TOOL and len(key) == 1:
            colour = FAINT if ink == TEXT else ink
            canvas.text(key.upper(), (box.right - 10, box.top + 11), KEY_SIZE, colour)

    def _draw_line(self, canvas: Canvas, ink: str) -> None:
        action, box = self.action, self.rect
        icon_room = ICON_ROOM if action.icon else 0
        room = box.width - 20 - icon_room
        if action.value:
            right = box.right - PADDING, box.centery
            colour = INK if ink == INK else GOLD
            value = canvas.text(action.value, right, VALUE_SIZE, colour, "midright", room / 2)
            room -= value.width + 10
        left = box.left + PADDING
        if self.look is Look.WIDE:
            width = icon_room + min(canvas.width(action.label, LABEL_SIZE), room)
            left = box.centerx - width / 2
        if action.icon:
            canvas.icon(action.icon, (left + 10, box.centery), 21, ink)
        canvas.text(action.label, (left + icon_room, box.centery), LABEL_SIZE, ink, "midleft", room)


def draw_focus(canvas: Canvas, rect: FRect, palette: Palette) -> None:
    """The ring round the button that has the keyboard's focus."""
    canvas.panel(rect.inflate(10, 10), GOLD, 17)
    canvas.panel(rect.inflate(5, 5), palette.bar, 14.5)


def icon_button(action: Action, left: float, top: float) -> Button:
    return Button(action, Look.ICON, FRect(left, top, TOUCH, TOUCH))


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
        x = button.rect.centerx - start.rect.centerx
        y = button.rect.centery - start.rect.centery
        ahead, sideways = x * right + y * down, abs(x * down + y * right)
        cost = ahead + SIDEWAYS_COST * sideways
        if ahead > LEAST_AHEAD and cost < least:
            found, least = button, cost
    return found
