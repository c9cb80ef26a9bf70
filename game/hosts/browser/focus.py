"""What can have the keyboard's focus: the board, the text field and the buttons."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import js
from pygame import Rect

from game.hosts.browser.buttons import Buttons, action_of, place
from game.hosts.browser.events import Inbox, on
from game.ui.host import Control, Focused


class PageFocus:
    """The page's focus follows the game's, and the game is told when the player moves it."""

    def __init__(self, inbox: Inbox) -> None:
        self.element, self.field, self._board, buttons = (
            js.document.getElementById(name) for name in ("stage", "field", "board", "buttons")
        )
        self._inbox = inbox
        self._buttons = Buttons(buttons)
        self._shown: tuple[tuple[Control, ...], float] = (), 0
        self._focus: str | None = None  # the action whose button has the page's focus
        self._moving_focus = False
        self.reset()
        on(self.element, "focusin", lambda event: self._on_focus(action_of(event.target)))
        on(self.element, "focusout", self._on_focus_out)

    def show(self, controls: tuple[Control, ...], focus: str | None, density: float) -> None:
        if (controls, density) == self._shown and focus == self._focus:
            return
        self._shown = controls, density
        had_focus = js.document.activeElement
        with self._unreported():
            self._buttons.show(controls, density)
            if focus != self._focus or had_focus != js.document.activeElement:
                self._focus = focus
                self._target().focus()

    def reset(self) -> None:
        """Focuses the text field if it is shown, and otherwise the board."""
        self._focus = None
        with self._unreported():
            self._target().focus()

    def show_field(self, box: Rect, text: str, lines: int) -> None:
        field = self.field
        place(field, box, js.devicePixelRatio)
        if field.hidden:
            field.value, field.rows, field.hidden = text, lines, False
            self.reset()
            field.select()
            field.scrollTop = 0

    def hide_field(self) -> None:
        with self._unreported():
            self.field.hidden = True
        self.reset()

    def _target(self) -> Any:
        """The element that should have the focus."""
        if self._focus is not None:
            return self._buttons.element(self._focus)
        return self._board if self.field.hidden else self.field

    @contextmanager
    def _unreported(self) -> Iterator[None]:
        """Within this, the game is not told that the focus has moved, since it moved it itself."""
        was, self._moving_focus = self._moving_focus, True
        try:
            yield
        finally:
            self._moving_focus = was

    def _on_focus(self, action: str | None) -> None:
        if not self._moving_focus and action != self._focus:
            self._focus = action
            self._inbox.put(Focused(action))

    def _on_focus_out(self, event: Any) -> None:
        if not event.relatedTarget:
            self._on_focus(None)
