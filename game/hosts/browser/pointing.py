"""The page's mouse, touch and wheel events as pygame's, whether or not a button is under them.

The scene decides what a gesture means, as on the desktop. A button's own `click` counts only when
no gesture led to it, as from a screen reader or voice control.
"""

from time import monotonic
from typing import Any

import js
import pygame
from pygame import Event

from game.hosts.browser.buttons import action_of
from game.hosts.browser.events import Inbox, on
from game.hosts.browser.focus import PageFocus
from game.ui.host import Pressed, TouchCancelled

BUTTONS = {0: pygame.BUTTON_LEFT, 1: pygame.BUTTON_MIDDLE, 2: pygame.BUTTON_RIGHT}
LEFT_BIT, RIGHT_BIT, MIDDLE_BIT = 1, 2, 4
NOTCH = 100, 3, 1  # of the wheel, by its `deltaMode`: in pixels, in lines and in pages
DUPLICATE_SECONDS = 0.1  # a click this soon after a release comes from the same press


class Pointing:
    def __init__(self, inbox: Inbox, focus: PageFocus) -> None:
        self._inbox, self._focus = inbox, focus
        self._mouse_at = 0.0, 0.0
        self._buttons: set[int] = set()  # of the mouse, that went down on the game
        self._fingers: set[int] = set()
        self._duplicate_until = 0.0
        self._released_on: Any = None
        on(focus.element, "mousedown", self._on_mouse_down)
        on(js.window, "mousemove", self._on_mouse_move)
        on(js.window, "mouseup", self._on_mouse_up)
        on(js.document.documentElement, "mouseleave", self._on_mouse_leave)
        on(focus.element, "wheel", self._on_wheel, capture=True)
        on(focus.element, "pointerdown", self._on_finger_down)
        on(js.window, "pointermove", self._on_finger_move)
        on(js.window, "pointerup", self._on_finger_up)
        on(js.window, "pointercancel", self._on_finger_cancel)
        on(
            focus.element, "touchstart", self._prevent_default
        )  # or a tap would come again, as a mouse's
        on(focus.element, "contextmenu", self._prevent_default)
        on(focus.element, "click", self._on_click)

    def _prevent_default(self, event: Any) -> bool:
        """Stops the browser acting on an event outside the text field. Returns whether it did."""
        if event.target == self._focus.field:
            return False
        event.preventDefault()
        return True

    def _on_mouse_down(self, event: Any) -> None:
        # A screen reader simulates a press on its button, at a place where the button may not be.
        simulated = js.document.elementFromPoint(event.clientX, event.clientY) != event.target
        if event.button in BUTTONS and not simulated and self._prevent_default(event):
            self._focus.reset()
            self._buttons.add(event.button)
            self._inbox.put(_mouse_button(pygame.MOUSEBUTTONDOWN, event))

    def _on_mouse_move(self, event: Any) -> None:
        was, at = self._mouse_at, _pixel(event)
        self._mouse_at = at
        held = event.buttons
        buttons = held & LEFT_BIT, held & MIDDLE_BIT, held & RIGHT_BIT
        moved = at[0] - was[0], at[1] - was[1]
        self._inbox.put(Event(pygame.MOUSEMOTION, pos=at, rel=moved, buttons=buttons))

    def _on_mouse_up(self, event: Any) -> None:
        if event.button in self._buttons:
            self._buttons.remove(event.button)
            self._release(_mouse_button(pygame.MOUSEBUTTONUP, event), event.target)

    def _on_mouse_leave(self, event: Any) -> None:
        self._inbox.put(Event(pygame.WINDOWLEAVE))

    def _on_wheel(self, event: Any) -> None:
        if event.ctrlKey:  # the browser's own zoom, which SDL's handler would prevent
            event.stopPropagation()
        elif self._prevent_default(event):
            self._on_mouse_move(event)
            notches = -event.deltaY / NOTCH[event.deltaMode]
            self._inbox.put(Event(pygame.MOUSEWHEEL, precise_y=notches))

    def _on_finger_down(self, event: Any) -> None:
        if event.pointerType in ("touch", "pen") and self._prevent_default(event):
            self._focus.reset()
            self._fingers.add(event.pointerId)
            self._inbox.put(_finger(pygame.FINGERDOWN, event))

    def _on_finger_move(self, event: Any) -> None:
        if event.pointerId in self._fingers:
            self._inbox.put(_finger(pygame.FINGERMOTION, event))

    def _on_finger_up(self, event: Any) -> None:
        if event.pointerId in self._fingers:
            self._fingers.remove(event.pointerId)
            self._release(_finger(pygame.FINGERUP, event), event.target)

    def _on_finger_cancel(self, event: Any) -> None:
        if event.pointerId in self._fingers:
            self._fingers.clear()
            self._inbox.put(TouchCancelled())

    def _release(self, event: Event, target: Any) -> None:
        self._inbox.handle_now(event)
        self._released_on, self._duplicate_until = target, monotonic() + DUPLICATE_SECONDS

    def _on_click(self, event: Any) -> None:
        # A pen's click, whose `detail` is over 0, can land on a button that its release just made.
        could_be_duplicate = event.target == self._released_on or event.detail > 0
        is_duplicate = could_be_duplicate and monotonic() < self._duplicate_until
        self._duplicate_until = 0.0
        action = action_of(event.target)
        if action is not None and not is_duplicate:
            self._inbox.handle_now(Pressed(action))


def _pixel(event: Any) -> tuple[float, float]:
    density = js.devicePixelRatio
    return event.clientX * density, event.clientY * density


def _mouse_button(kind: int, event: Any) -> Event:
    return Event(kind, pos=_pixel(event), button=BUTTONS[event.button], clicks=event.detail)


def _finger(kind: int, event: Any) -> Event:
    x, y = event.clientX / js.innerWidth, event.clientY / js.innerHeight
    return Event(kind, finger_id=event.pointerId, x=x, y=y)
