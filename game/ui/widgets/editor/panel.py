"""The editor's panel: tabs, over rows of text and buttons that scroll."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect, Surface

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import FAINT, Palette
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import GAP, Button, ButtonStyle, button_height, grid
from game.ui.widgets.scroller import Scroller

WIDEST, NARROWEST, SHARE_OF_WIDTH = 360, 210, 0.46  # beside the board
TALLEST, SHARE_OF_HEIGHT = 340, 0.47  # under it
LANDSCAPE = 1.1  # an area that is so many times as wide as high has the panel at its side
TAB_HEIGHT, PADDING = 46, 12
TEXT_SIZE, TEXT_MARGIN = 14, 3
SAMPLE, SAMPLE_ROOM = 30, 40


class Words(NamedTuple):
    """A paragraph. In a legend it follows a sample, which is drawn at a size in pixels."""

    text: str
    colour: str = FAINT
    sample: Callable[[int], Surface] | None = None


class Buttons(NamedTuple):
    """Buttons side by side."""

    actions: list[Action]
    style: ButtonStyle = ButtonStyle.WIDE


Row = Words | Buttons


class Panel:
    def __init__(
        self, canvas: Canvas, area: FRect, tabs: list[Action], rows: list[Row], scroller: Scroller
    ) -> None:
        """Takes the right or the foot of an area. `rest` is what it leaves."""
        self.rect, self.rest = _split(area)
        self._scroller = scroller
        inside = self.rect.inflate(-2 * GAP, -2 * GAP)
        places = grid(len(tabs), FRect(inside.topleft, (inside.width, TAB_HEIGHT)), len(tabs))
        self.buttons = [
            Button(tab, ButtonStyle.TOOL, place) for tab, place in zip(tabs, places, strict=True)
        ]
        top = inside.top + TAB_HEIGHT + GAP
        window = FRect(self.rect.left, top, self.rect.width, self.rect.bottom - top)
        self._rows: list[tuple[Row, FRect]] = []
        width = window.width - 2 * PADDING
        for row in rows:
            box = FRect(window.left + PADDING, top + GAP, width, _height(canvas, row, width))
            self._rows.append((row, box))
            top = box.bottom
        scroller.place(window, top + GAP - window.top)
        for row, box in self._rows:
            if isinstance(row, Buttons):
                places = grid(len(row.actions), box, len(row.actions))
                for action, place in zip(row.actions, places, strict=True):
                    self.buttons.append(scroller.button(action, row.style, place))

    def draw(self, canvas: Canvas, palette: Palette) -> None:
        """Draws all but the buttons."""
        canvas.fill(self.rect, palette.bar)
        with canvas.clipped(self._scroller.window):
            for row, box in self._rows:
                if isinstance(row, Words):
                    _draw_words(canvas, row, self._scroller.shifted(box))


def _split(area: FRect) -> tuple[FRect, FRect]:
    """The panel's part of an area, and the rest."""
    rest = area.copy()
    if area.width > LANDSCAPE * area.height:
        rest.width -= min(max(area.width * SHARE_OF_WIDTH, NARROWEST), WIDEST)
        return FRect(rest.topright, (area.width - rest.width, area.height)), rest
    rest.height -= min(area.height * SHARE_OF_HEIGHT, TALLEST)
    return FRect(rest.bottomleft, (area.width, area.height - rest.height)), rest


def _height(canvas: Canvas, row: Row, width: float) -> float:
    if isinstance(row, Buttons):
        return max(button_height(canvas, action, row.style, width) for action in row.actions)
    if row.sample:
        return max(canvas.height(row.text, TEXT_SIZE, width - SAMPLE_ROOM), SAMPLE)
    return canvas.height(row.text, TEXT_SIZE, width) + 2 * TEXT_MARGIN


def _draw_words(canvas: Canvas, words: Words, box: FRect) -> None:
    if words.sample:
        canvas.blit(words.sample(canvas.px(SAMPLE)), box.midleft, "midleft")
        box = FRect(box.left + SAMPLE_ROOM, box.top, box.width - SAMPLE_ROOM, box.height)
    lines = canvas.lines(words.text, TEXT_SIZE, box.width)
    canvas.paragraph(lines, box, TEXT_SIZE, words.colour, left=True)
