"""The page's key events as the game's keys. Tab and the browser's shortcuts are left alone."""

from collections.abc import Callable
from string import ascii_uppercase, digits
from typing import Any

import js

from game.hosts.browser.events import Inbox, on
from game.hosts.browser.focus import PageFocus
from game.ui.host import Released, Typed
from game.ui.keys import Key

NAMES = {
    "ArrowUp": "up",
    "ArrowDown": "down",
    "ArrowLeft": "left",
    "ArrowRight": "right",
    "Enter": "enter",
    " ": "space",
    "Escape": "escape",
    "Backspace": "backspace",
    "Delete": "delete",
    "Home": "home",
    "End": "end",
    "PageUp": "pageup",
    "PageDown": "pagedown",
}
PLACES = {
    **{f"Key{letter}": letter.lower() for letter in ascii_uppercase},
    **{f"Digit{digit}": digit for digit in digits},
    "BracketLeft": "[",
    "BracketRight": "]",
}


class Keyboard:
    def __init__(self, inbox: Inbox, stage: PageFocus, typed: Callable[[Typed], None]) -> None:
        self.shortcuts: frozenset[str] = frozenset()  # those that the game has a use for
        self._inbox, self._stage, self._typed = inbox, stage, typed
        self._taken: set[str] = set()  # the keys that went down for the game, and are still down
        on(js.window, "keydown", self._on_down, capture=True)
        on(js.window, "keyup", self._on_up, capture=True)
        on(stage.field, "input", lambda _: typed(Typed(stage.field.value)))

    def _on_down(self, event: Any) -> None:
        key, field = _key_of(event), self._stage.field
        if not event.repeat:
            self._taken.discard(_source(event))
        if key.source in self._taken:  # a repeat must not press a button, or type in a new field
            event.preventDefault()
        elif event.target == field:
            self._on_field_key(event, key)
        elif not field.hidden and len(key.symbol) == 1 and not key.command:
            field.focus()  # which then gets the character
        elif self._is_for_the_game(key):
            event.preventDefault()
            if not event.repeat:  # or else it went down somewhere else
                self._taken.add(_source(event))
                self._inbox.act_on(key)

    def _is_for_the_game(self, key: Key) -> bool:
        name = key.name()
        return name in self.shortcuts if key.command else name is not None

    def _on_field_key(self, event: Any, key: Key) -> None:
        name = key.name(typing=True)
        if name in ("enter", "escape") and not event.isComposing:
            event.preventDefault()
            if not event.repeat:
                self._typed(Typed(self._stage.field.value, name))

    def _on_up(self, event: Any) -> None:
        source = _source(event)
        if source in self._taken:
            event.preventDefault()  # Firefox would click the button in focus as Space comes up
        # Browsers on macOS report no other release while Command is down.
        released = set(self._taken) if event.key == "Meta" else {source}
        self._taken -= released
        for each in released:
            self._inbox.put(Released(each))


def _source(event: Any) -> str:
    """An on-screen keyboard's keys have no place."""
    return str(event.code or event.key)


def _key_of(event: Any) -> Key:
    symbol = event.key.lower() if len(event.key) == 1 else ""
    return Key(
        _source(event),
        NAMES.get(event.key, symbol),
        PLACES.get(event.code, ""),
        command=bool(event.ctrlKey or event.metaKey),
        shift=event.shiftKey,
        alt=event.altKey,
    )
