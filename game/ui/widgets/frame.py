"""The header, toolbar and middle that the main screens share."""

from math import ceil

from pygame import FRect

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import Palette
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import GAP, TOUCH, Button, Look, grid, icon_button

HEADER, INFO_HEIGHT = 56, 42
TITLE_SIZE, LEAST_TITLE_WIDTH = 22, 170
LOW_SCREEN = 520  # under this height, a wide screen has its tools at the side
SIDE_TOOL_WIDTH, SIDE_TOOL_HEIGHT = 62, 68
BOTTOM_TOOL_WIDTH, BOTTOM_TOOL_HEIGHT = 88, 60


class Frame:
    """`info` is room for figures: beside the title, or under it where the screen is narrow."""

    def __init__(
        self, screen: FRect, corners: list[Action], tools: list[Action], info_width: float = 0
    ) -> None:
        """`corners` are the actions at the header's left and, if there is a second, its right."""
        lefts = GAP, screen.width - GAP - TOUCH
        self.corners = [
            icon_button(action, left, GAP) for action, left in zip(corners, lefts, strict=False)
        ]
        self._header = FRect(0, 0, screen.width, HEADER)
        self.title = self._header.inflate(-2 * (HEADER + GAP), 0)
        if info_width and self.title.width < info_width + LEAST_TITLE_WIDTH:
            self.info = FRect(GAP, HEADER - 4, screen.width - 2 * GAP, INFO_HEIGHT)
            self._header.height = self.info.bottom
        else:
            self.title.width -= info_width
            self.info = FRect(self.title.right, 0, info_width, HEADER)
        top = self._header.bottom
        self.middle = FRect(0, top, screen.width, max(screen.height - top, 1))
        if screen.height < LOW_SCREEN and screen.width > screen.height:
            places = self._toolbar_at_side(len(tools))
        else:
            places = self._toolbar_at_bottom(len(tools))
        self.tools = [
            Button(tool, Look.TOOL, place) for tool, place in zip(tools, places, strict=True)
        ]

    def draw(self, canvas: Canvas, palette: Palette) -> None:
        canvas.fill(self._header, palette.bar)
        canvas.fill(self._toolbar, palette.bar)

    def draw_title(self, canvas: Canvas, title: str) -> None:
        box = self.title
        if self.info.width and self.info.top == box.top:
            canvas.text(title, box.midleft, TITLE_SIZE, anchor="midleft", width=box.width)
        else:
            canvas.text(title, box.center, TITLE_SIZE, width=box.width)

    def draw_note(
        self, canvas: Canvas, board: FRect, note: str, palette: Palette, colour: str, size: float
    ) -> None:
        """Text in the room that is left under a board."""
        strip = FRect(board.bottomleft, (board.width, self.middle.bottom - board.bottom))
        canvas.fill(strip, palette.void)
        if note:
            box = strip.inflate(-16, 0)
            has_two_lines = strip.height > 2.6 * size
            lines = canvas.lines(note, size, box.width)[:2] if has_two_lines else [note]
            canvas.paragraph(lines, box, size, colour)

    def _toolbar_at_side(self, count: int) -> list[FRect]:
        middle = self.middle
        columns = ceil(count / _how_many_fit(middle.height))
        width = columns * SIDE_TOOL_WIDTH + GAP
        middle.width -= width
        self._toolbar = FRect(middle.topright, (width, middle.height))
        height = min(middle.height - GAP, ceil(count / columns) * SIDE_TOOL_HEIGHT)
        return grid(count, FRect(middle.right + GAP, middle.top, width - 2 * GAP, height), columns)

    def _toolbar_at_bottom(self, count: int) -> list[FRect]:
        middle = self.middle
        rows = ceil(count / _how_many_fit(middle.width))
        columns = ceil(count / rows)
        height = rows * BOTTOM_TOOL_HEIGHT + 10
        middle.height -= height
        self._toolbar = FRect(middle.bottomleft, (middle.width, height))
        width = min(columns * BOTTOM_TOOL_WIDTH, middle.width - 2 * GAP)
        return grid(count, self._toolbar.inflate(width - middle.width, -16), columns)


def _how_many_fit(length: float) -> int:
    return max(int((length - GAP) // (TOUCH + GAP)), 1)
