"""Vertical scrolling of content that may be taller than its window."""

from pygame import FRect

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import FAINT
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import GAP, Button, ButtonStyle

BAR_WIDTH, BAR_INSET, SHORTEST_BAR = 4, 3, 20


class Scroller:
    def __init__(self) -> None:
        self.window = FRect(0, 0, 0, 0)
        self._spare = 0.0  # how much taller than the window its content is
        self._offset = 0.0

    @property
    def scrolls(self) -> bool:
        return self._spare >= 1

    def place(self, window: FRect, height: float) -> None:
        """Sets where the window is, and the height of its content."""
        self.window, self._spare = window, max(height - window.height, 0)
        self.scroll(0)

    def shifted(self, place: FRect) -> FRect:
        """Where part of the content is now, given where it is at first."""
        return place.move(0, -self._offset)

    def button(self, action: Action, style: ButtonStyle, place: FRect) -> Button:
        return Button(action, style, self.shifted(place), self.window)

    def scroll(self, down: float) -> bool:
        """Scrolls, and returns whether the content moved."""
        before = self._offset
        self._offset = min(max(before + down, 0), self._spare)
        return self._offset != before

    def scroll_to_top(self) -> None:
        self._offset = 0

    def reveal(self, button: Button) -> None:
        """Brings a button into view, or its top if it is too tall."""
        if button.window is not None:
            below = button.place.bottom + GAP - self.window.bottom
            above = button.place.top - GAP - self.window.top
            self.scroll(min(max(below, 0), above))

    def draw(self, canvas: Canvas) -> None:
        if not self.scrolls:
            return
        track = self.window.inflate(0, -2 * BAR_INSET)
        share = self.window.height / (self.window.height + self._spare)
        height = max(track.height * share, SHORTEST_BAR)
        top = track.top + (track.height - height) * self._offset / self._spare
        left = track.right - BAR_INSET - BAR_WIDTH
        canvas.panel(FRect(left, top, BAR_WIDTH, height), FAINT, BAR_WIDTH / 2)
