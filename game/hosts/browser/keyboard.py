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
PHYSICAL_KEYS = {
    **{f"Key{letter}": letter.lower() for letter in ascii_uppercase},
    **{f"Digit{digit}": digit for digit in digits},
    "BracketLeft": "[",
    "BracketRight": "]",
}
INPUT_METHOD_KEY_CODE = 229


class Keyboard:
    def __init__(self, inbox: Inbox, focus: PageFocus, typed: Callable[[Typed], None]) -> None:
        self.shortcuts: frozenset[str] = frozenset()  # those that the game has a use for
        self._inbox, self._focus, self._typed = inbox, focus, typed
        self._taken: set[str] = set()  # the keys that went down for the game, and are still down
        on(js.window, "keydown", self._on_down, capture=True)
        on(js.window, "keyup", self._on_up, capture=True)
        on(focus.field, "input", lambda _: typed(Typed(focus.field.value)))

    def _on_down(self, event: Any) -> None:
        key, field = _key_of(event), self._focus.field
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
            if not event.repeat:  # a repeat here is of a key that went down somewhere else
                self._taken.add(_source(event))
                self._inbox.handle_now(key)

    def _is_for_the_game(self, key: Key) -> bool:
        name = key.name()
        return name in self.shortcuts if key.command else name is not None

    def _on_field_key(self, event: Any, key: Key) -> None:
        name = key.name(typing=True)
        if name in ("enter", "escape") and not _is_composing(event):
            event.preventDefault()
            if not event.repeat:
                self._typed(Typed(self._focus.field.value, name))

    def _on_up(self, event: Any) -> None:
        source = _source(event)
        if source in self._taken:
            event.preventDefault()  # Firefox would click the button in focus as Space comes up
        # Browsers on macOS report no other release while Command is down.
        released = set(self._taken) if event.key == "Meta" else {source}
        self._taken -= released
        for each in released:
            self._inbox.put(Released(each))


def _is_composing(event: Any) -> bool:
    """Whether a key is for an input method, as in typing Japanese. Safari ends the composition
    before it sends the key that ended it, so there only `keyCode` tells (WebKit bug 165004)."""
    return bool(event.isComposing or event.keyCode == INPUT_METHOD_KEY_CODE)


def _source(event: Any) -> str:
    """What pairs a key's press with its release. An on-screen keyboard's keys have no `code`."""
    return str(event.code or event.key)


def _key_of(event: Any) -> Key:
    symbol = event.key.lower() if len(event.key) == 1 else ""
    return Key(
        _source(event),
        NAMES.get(event.key, symbol),
        PHYSICAL_KEYS.get(event.code, ""),
        command=bool(event.ctrlKey or event.metaKey),
        shift=event.shiftKey,
        alt=event.altKey,
        on_number_pad=event.code.startswith("Numpad"),
    )
