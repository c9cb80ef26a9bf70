"""Turns pygame's events from keyboard, mouse, touch and gamepad into what a scene understands."""

from __future__ import annotations

from contextlib import suppress
from math import dist
from typing import TYPE_CHECKING

import pygame
from pygame import Event

from game.maze import MOVE_NAMES
from game.ui.canvas import Point
from game.ui.john import STEP_SECONDS

if TYPE_CHECKING:
    from game.ui.app import App

REPEAT_DELAY = 0.22
REPEATING = {"z", "y", "u", "backspace", "ctrl+z", "ctrl+y", "ctrl+shift+z", *MOVE_NAMES.values()}
BY_POSITION = {
    pygame.KSCAN_W: "up",
    pygame.KSCAN_A: "left",
    pygame.KSCAN_S: "down",
    pygame.KSCAN_D: "right",
}
NAMES = {
    pygame.K_UP: "up", pygame.K_DOWN: "down", pygame.K_LEFT: "left", pygame.K_RIGHT: "right",
    pygame.K_RETURN: "enter", pygame.K_KP_ENTER: "enter", pygame.K_SPACE: "space",
    pygame.K_ESCAPE: "escape", pygame.K_TAB: "tab", pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_HOME: "home", pygame.K_END: "end", pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown", pygame.K_KP_PLUS: "+", pygame.K_KP_MINUS: "-",
    pygame.K_EQUALS: "+",
}  # fmt: skip
STICK = ("left", "right"), ("up", "down")


def key_name(event: Event, typing: bool) -> str:
    """A key as scenes name it: "z", "ctrl+z", "shift+left". WASD count by position, as arrows."""
    command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)
    name = NAMES.get(event.key) or (chr(event.key) if 32 < event.key < 127 else "")
    if not command and not typing:
        name = BY_POSITION.get(event.scancode, name)
    if not name or event.mod & pygame.KMOD_ALT:
        return ""
    shift = event.mod & pygame.KMOD_SHIFT and (command or len(name) > 1)
    return f"{'ctrl+' if command else ''}{'shift+' if shift else ''}{name}"


class Controls:
    def __init__(self, app: App) -> None:
        self._app = app
        self._held: dict[object, str] = {}  # by what holds it down; the last one repeats
        self._until_repeat = 0.0
        self._spent: set[object] = set()  # held since an earlier scene
        self._fingers: dict[int, Point] = {}
        self._pinched = False
        self._pointer: Point = 0, 0
        self._pads: dict[int, pygame.joystick.JoystickType] = {}

    def let_go(self) -> None:
        """Makes whatever is held count for nothing until it is pressed again."""
        self._spent.update(self._held)
        self._held.clear()

    def update(self, seconds: float) -> None:
        """Repeats the held key. The system's own repeat is uneven, and stops with two keys down."""
        self._until_repeat -= seconds
        if self._held and self._until_repeat <= 0:
            self._until_repeat = max(self._until_repeat + STEP_SECONDS, 0)
            if (name := next(reversed(self._held.values()))) in REPEATING:
                self._app.scene.press(name, repeat=True)

    def handle(self, event: Event) -> None:
        app = self._app
        match event.type:
            case pygame.KEYDOWN:  # always a new press: pygame drops the system's repeats
                self._hold(event.scancode, "")
                self._hold(event.scancode, key_name(event, app.scene.typing))
            case pygame.KEYUP if event.key in (pygame.K_LMETA, pygame.K_RMETA):
                self.let_go()  # browsers on macOS report no other release while Command is down
            case pygame.KEYUP:
                self._hold(event.scancode, "")
            case pygame.TEXTINPUT:
                app.scene.type(event.text)
            case pygame.WINDOWFOCUSLOST:
                self._held.clear()
                self._spent.clear()
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP | pygame.MOUSEMOTION:
                if not getattr(event, "touch", False):  # a tap also comes as a finger event
                    self._mouse(event)
            case pygame.MOUSEWHEEL:
                app.scene.zoom(1.15 ** min(max(event.precise_y, -3), 3), self._pointer)
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP:
                self._finger(event)
            case _:
                self._gamepad(event)

    def _hold(self, source: object, name: str) -> None:
        """Notes that something now holds a key down, or with no name, has let it go."""
        if not name:
            self._held.pop(source, None)
            self._spent.discard(source)
        elif source not in self._spent and self._held.get(source) != name:
            # Turning a corner with a key still down keeps up the pace; a first press waits.
            self._until_repeat = STEP_SECONDS * 1.4 if self._held else REPEAT_DELAY
            self._held.pop(source, None)
            self._held[source] = name
            self._app.scene.press(name)

    def _point(self, pixel: tuple[float, float]) -> Point:
        scale = self._app.canvas.scale
        return pixel[0] / scale, pixel[1] / scale

    def _mouse(self, event: Event) -> None:
        scene, at = self._app.scene, self._point(event.pos)
        self._pointer = at
        if event.type == pygame.MOUSEMOTION:
            if any(event.buttons[1:]):
                scene.pan(self._point(event.rel))
            else:
                scene.pointer_move(at)
        elif event.button == pygame.BUTTON_LEFT:
            if event.type == pygame.MOUSEBUTTONDOWN:
                scene.pointer_down(at, finger=False)
            else:
                scene.pointer_up(at)

    def _finger(self, event: Event) -> None:
        """One finger is a pointer. A second turns both into a pinch until all are lifted."""
        scene, area, fingers = self._app.scene, self._app.canvas.rect, self._fingers
        at = event.x * area.width, event.y * area.height
        if event.type == pygame.FINGERDOWN:
            fingers[event.finger_id] = at
            self._pinched = len(fingers) > 1
            if self._pinched:
                scene.pointer_cancel()
            else:
                scene.pointer_down(at, finger=True)
        elif (was := fingers.pop(event.finger_id, None)) is None:
            return
        elif event.type == pygame.FINGERUP:
            if not self._pinched:
                scene.pointer_up(at)
        else:
            if not self._pinched:
                scene.pointer_move(at)
            elif other := next(iter(fingers.values()), None):
                middle = (at[0] + other[0]) / 2, (at[1] + other[1]) / 2
                scene.pan(((at[0] - was[0]) / 2, (at[1] - was[1]) / 2))
                scene.zoom(max(dist(at, other), 1) / max(dist(was, other), 1), middle)
            fingers[event.finger_id] = at

    def _gamepad(self, event: Event) -> None:
        match event.type:
            case pygame.JOYDEVICEADDED:
                with suppress(pygame.error):  # unplugged again already
                    self._pads[event.device_index] = pygame.joystick.Joystick(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self.let_go()
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                down = event.type == pygame.JOYBUTTONDOWN
                self._hold(
                    ("button", event.button), self._app.host.pad.get(event.button, "") * down
                )
            case pygame.JOYHATMOTION:
                for axis, value in enumerate((event.value[0], -event.value[1])):
                    self._hold(("hat", axis), STICK[axis][value > 0] if value else "")
            case pygame.JOYAXISMOTION if event.axis < 2 and not 0.4 < abs(event.value) < 0.7:
                pushed = abs(event.value) >= 0.7  # between the two, a stick keeps its state
                self._hold(("stick", event.axis), STICK[event.axis][event.value > 0] * pushed)
