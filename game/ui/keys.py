"""Keys by the names that scenes know them by: "z", "ctrl+z", "shift+left"."""

import pygame
from pygame import Event

NAMES = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_SPACE: "space",
    pygame.K_ESCAPE: "escape",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_EQUALS: "+",
}
BY_POSITION = {
    pygame.KSCAN_W: "up",
    pygame.KSCAN_A: "left",
    pygame.KSCAN_S: "down",
    pygame.KSCAN_D: "right",
}
PRINTABLE = range(ord("!"), ord("~") + 1)


def key_name(event: Event, typing: bool) -> str | None:
    """The name of a key that is pressed, if it has one. WASD count by position, as arrows."""
    command = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META))
    name = NAMES.get(event.key)
    if name is None and event.key in PRINTABLE:
        name = chr(event.key)
    if not command and not typing:
        name = BY_POSITION.get(event.scancode, name)
    if name is None or event.mod & pygame.KMOD_ALT:
        return None
    is_character = len(name) == 1  # which some layouts need Shift to type
    if event.mod & pygame.KMOD_SHIFT and (command or not is_character):
        name = f"shift+{name}"
    return f"ctrl+{name}" if command else name
