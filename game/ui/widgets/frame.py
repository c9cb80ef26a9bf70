"""The header, toolbar and middle that the main screens share."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import FRect

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import Palette
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import GAP, TOUCH, Button, ButtonStyle, grid, icon_button
from game.ui.widgets.figures import Figure, draw_figures

HEADER, SECOND_LINE = 56, 42
TITLE_SIZE, LEAST_TITLE_SIZE = 22, 12
ROOMY_TITLE, NARROWEST_TITLE = 170, 80
FIGURE_WIDTH, STACKED_FIGURE_WIDTH = 130, 72
LOW_SCREEN = 480  # a lower one has one line of header, and its tools in one row or at the side
LEAST_WIDTH_FOR_SIDE, MOST_FOR_SIDE = 440, 0.36  # the second is a share of the width
SIDE_TOOL_WIDTH, SIDE_TOOL_HEIGHT = 62, 68
BOTTOM_TOOL_WIDTH, BOTTOM_TOOL_HEIGHT, LOW_TOOL_HEIGHT = 88, 54, 46


class Frame:
    def __init__(
        self,
        screen: FRect,
        corners: list[Action],
        tools: list[Action],
        figures: list[Figure],
        show_more: Callable[[list[Action]], object],
    ) -> None:
        """`corners` are the action at the header's left, and then any from its right inwards.
        Tools that have no room are `hidden`, behind one that calls `show_more` with them."""
        self._figures, self._show_more = figures, show_more
        self._low = screen.height < LOW_SCREEN
        lefts = GAP, *(screen.width - count * (GAP + TOUCH) for count in range(1, len(corners)))
        self.corners = [
            icon_button(action, left, GAP) for action, left in zip(corners, lefts, strict=False)
        ]
        self._arrange_header(screen)
        top = self._header.bottom
        self.middle = FRect(0, top, screen.width, max(screen.height - top, 1))
        self.hidden: list[Action] = []
        if not tools:
            self.tools: list[Button] = []
            self._toolbar = FRect(0, 0, 0, 0)
        elif self._low and screen.width >= LEAST_WIDTH_FOR_SIDE:
            self.tools = self._tools_at_side(tools)
        else:
            self.tools = self._tools_at_bottom(tools)

    def holds_title(self, canvas: Canvas, title: str) -> bool:
        if not self.title.width:
            return False
        return canvas.size_to_fit(title, self.title, TITLE_SIZE, LEAST_TITLE_SIZE) is not None

    def draw(self, canvas: Canvas, title: str, palette: Palette) -> None:
        canvas.fill(self._header, palette.bar)
        canvas.fill(self._toolbar, palette.bar)
        if self._figures:
            draw_figures(canvas, self._info, self._figures)
        if self.title.width:
            beside_figures = self._header.height == HEADER
            canvas.fit(title, self.title, TITLE_SIZE, left=beside_figures, least=LEAST_TITLE_SIZE)

    def _arrange_header(self, screen: FRect) -> None:
        """The figures go beside the title, or under it, or on a low screen in its place."""
        self._header = FRect(0, 0, screen.width, HEADER)
        self.title = between = self._header.inflate(-2 * (HEADER + GAP), -GAP)
        width: float = FIGURE_WIDTH * len(self._figures)
        if between.width < width + ROOMY_TITLE and self._figures:
            if not self._low:
                self._info = FRect(GAP, HEADER - 4, screen.width - 2 * GAP, SECOND_LINE)
                self._header.height = self._info.bottom
                return
            width = STACKED_FIGURE_WIDTH * len(self._figures)
            if between.width < width + NARROWEST_TITLE:
                width = between.width
        self._info = FRect(between.right - width, 0, width, HEADER)
        self.title.width -= width

    def _tools_at_side(self, tools: list[Action]) -> list[Button]:
        middle, rows = self.middle, _how_many_fit(self.middle.height)
        tools = self._limit(tools, rows * int(middle.width * MOST_FOR_SIDE // SIDE_TOOL_WIDTH))
        columns = ceil(len(tools) / rows)
        width = columns * SIDE_TOOL_WIDTH + GAP
        middle.width -= width
        self._toolbar = FRect(middle.topright, (width, middle.height))
        height = min(middle.height - GAP, ceil(len(tools) / columns) * SIDE_TOOL_HEIGHT)
        area = FRect(middle.right + GAP, middle.top, width - 2 * GAP, height)
        return _buttons(tools, area, columns)

    def _tools_at_bottom(self, tools: list[Action]) -> list[Button]:
        middle, in_a_row = self.middle, _how_many_fit(self.middle.width)
        tools = self._limit(tools, in_a_row if self._low else 2 * in_a_row)
        rows = ceil(len(tools) / in_a_row)
        columns = ceil(len(tools) / rows)
        crowded = self._low or rows > 1
        pitch = (LOW_TOOL_HEIGHT if crowded else BOTTOM_TOOL_HEIGHT) + GAP
        middle.height -= rows * pitch + GAP
        self._toolbar = FRect(middle.bottomleft, (middle.width, rows * pitch + GAP))
        width = min(columns * BOTTOM_TOOL_WIDTH, middle.width - 2 * GAP)
        return _buttons(tools, self._toolbar.inflate(width - middle.width, -2 * GAP), columns)

    def _limit(self, tools: list[Action], room: int) -> list[Action]:
        """The tools to show: all if there is room, or else the first, any primary, and More."""
        if len(tools) <= room:
            return tools
        primary_first = sorted(tools, key=lambda tool: not tool.primary)
        self.hidden = primary_first[max(room - 1, 0) :]
        more = Action("more tools", "More", partial(self._show_more, self.hidden), "more")
        return [*(tool for tool in tools if tool not in self.hidden), more]


def _buttons(tools: list[Action], area: FRect, columns: int) -> list[Button]:
    places = grid(len(tools), area, columns)
    return [
        Button(tool, ButtonStyle.TOOL, place) for tool, place in zip(tools, places, strict=True)
    ]


def _how_many_fit(length: float) -> int:
    return max(int((length - GAP) // (TOUCH + GAP)), 1)
