"""A card that asks for text."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from pygame import FRect

from game.maze import MOVES, InputError, Move
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.host import Typed
from game.ui.scenes.dialog import Dialog
from game.ui.theme import BAD, INK, TEXT

if TYPE_CHECKING:
    from game.ui.app import App


class Prompt(Dialog):
    """Asks for text. `accept` may raise InputError, which is shown, and the text stays."""

    typing = True

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        accept: Callable[[str], object],
        body: str = "",
        lines: int = 1,
        verb: str = "OK",
    ) -> None:
        super().__init__(
            app, title, body, lambda: [Button(verb, self._submit, keys="enter", primary=True)]
        )
        self.text, self._accept, self._rows = text, accept, lines
        self.content_height = max(lines * 21, 30) + 26
        self._caret = len(text)
        self._selected = bool(text)  # so typing replaces it

    def arrange(self, canvas: Canvas) -> list[Button]:
        buttons = super().arrange(canvas)
        buttons[-1].keys = "escape"
        return buttons

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        box = FRect(self.content.topleft, (self.content.width, self.content.height - 12))
        canvas.panel(box, TEXT, 8)
        if self.app.host.text_field(canvas.pixels(box), self.text, self._rows):
            return
        caret_row = self.text.count("\n", 0, self._caret)
        top = 0 if self._selected else max(caret_row - self._rows + 1, 0)
        for row, line in enumerate(self.text.split("\n")[top : top + self._rows], top):
            column = self._caret - self.text.rfind("\n", 0, self._caret) - 1
            y = box.centery if self._rows == 1 else box.top + 17 + 21 * (row - top)
            here = row == caret_row and not self._selected
            self._paint_line(
                canvas,
                FRect(box.left + 10, y - 10, box.width - 20, 21),
                line,
                column if here else None,
            )

    def _paint_line(self, canvas: Canvas, box: FRect, line: str, caret: int | None) -> None:
        """A line of the text, scrolled so that the caret is in view."""
        line, start = re.sub(r"[\x00-\x1f]", " ", line), max((caret or 0) - 120, 0)
        while canvas.width(line[start : caret or 0], 16) > box.width - 24:
            start += 1
        shown = line[start : start + 200]
        if self._selected:
            canvas.fill(
                FRect(box.topleft, (min(canvas.width(shown, 16), box.width), 21)), "#b9d2ff"
            )
        canvas.text(shown, box.midleft, 16, INK, "midleft", box.width)
        if caret is not None:
            canvas.fill(FRect(box.left + canvas.width(line[start:caret], 16), box.top, 2, 20), INK)

    def leave(self) -> None:
        self.app.host.text_field(None)

    def typed(self, news: Typed) -> None:
        self.text = news.text
        if news.key:
            self.focus = None
            self.press(news.key)

    def type(self, text: str) -> None:
        if self._selected:
            self.text, self._caret, self._selected = "", 0, False
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)
        self.refresh()

    def key(self, name: str) -> None:
        if name in ("backspace", "delete"):
            at = self._caret - (name == "backspace")
            if at >= 0 and not self._selected:
                self.text, self._caret = self.text[:at] + self.text[at + 1 :], at
            self.type("")
        elif name in ("home", "end"):
            self._place_caret(0 if name == "home" else len(self.text))
        elif name == "ctrl+v":
            pasted = self.app.host.paste()
            self.type(pasted if self._rows > 1 else " ".join(pasted.splitlines()))
        elif name == "ctrl+a":
            self._selected = True

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        self._place_caret(self._caret + MOVES[move][1])

    def _place_caret(self, at: int) -> None:
        self._caret, self._selected = min(max(at, 0), len(self.text)), False

    def _submit(self) -> None:
        self.close()
        try:
            self._accept(self.text)
        except InputError as error:
            self.body, self.body_colour = str(error), BAD
            self.app.push(self)
