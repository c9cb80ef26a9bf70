"""Text being typed, for a host that has no text field of its own."""

import re

from pygame import FRect

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import INK, SELECTION

SIZE, LINE = 16, 21
PADDING = 10
MOST_SHOWN = 200  # characters of a line; no box is wider
CARET_ROOM = 24


class TextBox:
    """Text with a caret. At first all of it is selected, so that typing replaces it."""

    def __init__(self, text: str, rows: int) -> None:
        self.text, self.rows = text, rows
        self.caret = len(text)
        self._selected = bool(text)

    def insert(self, text: str) -> None:
        if self.rows == 1:
            text = " ".join(text.splitlines())
        self._drop_selection()
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)

    def delete(self, index: int) -> None:
        """Deletes what is selected, or else one character."""
        if self._selected:
            self._drop_selection()
        elif index >= 0:
            self.text = self.text[:index] + self.text[index + 1 :]
            self.caret = index

    def place_caret(self, index: int) -> None:
        self.caret = min(max(index, 0), len(self.text))
        self._selected = False

    def select_all(self) -> None:
        self._selected = True

    def draw(self, canvas: Canvas, box: FRect) -> None:
        caret_row = self.text.count("\n", 0, self.caret)
        caret_column = self.caret - self.text.rfind("\n", 0, self.caret) - 1
        rows = max(int((box.height - PADDING) // LINE), 1)
        first = 0 if self._selected else max(caret_row - rows + 1, 0)
        top = box.centery - 10 if rows == 1 else box.top + 7
        for index, line in enumerate(self.text.split("\n")[first : first + rows]):
            place = FRect(box.left + PADDING, top + LINE * index, box.width - 2 * PADDING, LINE)
            has_caret = first + index == caret_row and not self._selected
            self._draw_line(canvas, place, line, caret_column if has_caret else None)

    def _draw_line(self, canvas: Canvas, box: FRect, line: str, caret: int | None) -> None:
        """A line of the text, scrolled so that the caret is in view."""
        line = re.sub(r"[\x00-\x1f]", " ", line)
        end = caret or 0
        start = max(end - MOST_SHOWN // 2, 0)
        while canvas.width(line[start:end], SIZE) > box.width - CARET_ROOM:
            start += 1
        shown = line[start : start + MOST_SHOWN]
        if self._selected:
            width = min(canvas.width(shown, SIZE), box.width)
            canvas.fill(FRect(box.topleft, (width, LINE)), SELECTION)
        with canvas.clipped(box):
            canvas.text(shown, box.midleft, SIZE, INK, "midleft")
        if caret is not None:
            x = box.left + canvas.width(line[start:caret], SIZE)
            canvas.fill(FRect(x, box.top, 2, LINE - 1), INK)

    def _drop_selection(self) -> None:
        if self._selected:
            self.text, self.caret, self._selected = "", 0, False
