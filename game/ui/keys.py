"""Keys by the names that scenes know them by: "z", "ctrl+z", "shift+left"."""

from collections.abc import Hashable
from typing import NamedTuple

WALKING = {"w": "up", "a": "left", "s": "down", "d": "right"}
# Outside text, the number pad's digits from 1 to 9 are arrows or nothing, so that a slip onto a
# corner key is no shortcut. Its 0 goes with its + and -, which zoom.
NUMBER_PAD = {"8": "up", "4": "left", "2": "down", "6": "right"} | dict.fromkeys("13579", "")
SIGNS = "+", "-", "?", "/"  # shortcuts that some layouts have on the row of digits


class Key(NamedTuple):
    """A key that has just gone down. The system's repeats are not among these."""

    source: Hashable  # the same when it is released
    symbol: str  # what it is on the player's layout: a character, or a name such as "enter"
    place: str  # the character that a US keyboard has there, if that is a shortcut anywhere
    command: bool = False  # Control, or Command on a Mac
    shift: bool = False
    alt: bool = False
    on_number_pad: bool = False

    def name(self, typing: bool = False) -> str | None:
        """Its name, if it has one. Outside text, WASD and the number pad count as arrows."""
        name = self._plain_name()
        if not self.command and not typing:
            name = WALKING.get(self.place, name)
            if self.on_number_pad:
                name = NUMBER_PAD.get(name, name)
        if not name or self.alt:
            return None
        is_character = len(name) == 1  # which some layouts need Shift to type
        if self.shift and (self.command or not is_character):
            name = f"shift+{name}"
        return f"ctrl+{name}" if self.command else name

    def _plain_name(self) -> str:
        """The key's symbol. On a layout with non-Latin letters, or with the digits behind Shift,
        it is the character that a US keyboard has in its place."""
        if not self.symbol or not self.symbol.isascii():
            return self.place
        if self.place.isdigit() and self.symbol not in SIGNS:
            return self.place
        return "+" if self.symbol == "=" else self.symbol
