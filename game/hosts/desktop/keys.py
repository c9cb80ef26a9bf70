"""SDL's key events as the game's keys."""

import sys
from string import ascii_lowercase, digits

import pygame
from pygame import Event

from game.ui.keys import Key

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
    pygame.K_KP_DIVIDE: "/",
}
NUMBER_PAD = {  # with Num Lock, and without
    pygame.K_KP0: ("0", ""),
    pygame.K_KP1: ("1", "end"),
    pygame.K_KP2: ("2", "down"),
    pygame.K_KP3: ("3", "pagedown"),
    pygame.K_KP4: ("4", "left"),
    pygame.K_KP5: ("5", ""),
    pygame.K_KP6: ("6", "right"),
    pygame.K_KP7: ("7", "home"),
    pygame.K_KP8: ("8", "up"),
    pygame.K_KP9: ("9", "pageup"),
    pygame.K_KP_PERIOD: (".", "delete"),
}
PLACES: dict[int, str] = {
    getattr(pygame, f"KSCAN_{character.upper()}"): character
    for character in ascii_lowercase + digits
} | {pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]"}
PRINTABLE = range(ord("!"), ord("~") + 1)


def key_of(event: Event) -> Key:
    return Key(
        event.scancode,
        _symbol(event),
        PLACES.get(event.scancode, ""),
        command=bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)),
        shift=bool(event.mod & pygame.KMOD_SHIFT),
        alt=bool(event.mod & pygame.KMOD_ALT),
        on_number_pad=event.key in NUMBER_PAD,
    )


def _symbol(event: Event) -> str:
    if event.key in NUMBER_PAD:
        locked, unlocked = NUMBER_PAD[event.key]
        is_locked = event.mod & pygame.KMOD_NUM or sys.platform == "darwin"  # a Mac has no such key
        return locked if is_locked else unlocked
    if event.key in PRINTABLE:
        return chr(event.key)
    return NAMES.get(event.key, "")
