"""Turns pygame's events from keyboard, mouse, touch and gamepad into what a scene understands."""

from collections.abc import Hashable
from contextlib import suppress
from math import dist

import pygame
from pygame import Event

from game.maze import MOVE_NAMES
from game.ui.drawing.canvas import Point
from game.ui.drawing.john import STEP_SECONDS
from game.ui.keys import key_name
from game.ui.router import Router
from game.ui.scenes.scene import Scene
from game.ui.widgets.actions import REDO_KEYS, UNDO_KEYS

# The wait before a held key repeats. Turning a corner with a key still down keeps up the pace.
FIRST_REPEAT_SECONDS, TURN_SECONDS = 0.22, STEP_SECONDS * 1.4
REPEATING = {*UNDO_KEYS, *REDO_KEYS, *MOVE_NAMES.values()}
MOST_NOTCHES = 3  # of the wheel, in one event
AXES = ("left", "right"), ("up", "down")  # each one's negative end, and its positive
STICK_RELEASED, STICK_PUSHED = 0.4, 0.7  # between the two, a stick keeps its state


class Controls:
    def __init__(self, router: Router) -> None:
        self._router, self._context = router, router.context
        self._scene: Scene | None = None  # the one that has had the input so far
        self._held: dict[Hashable, str] = {}  # by what holds it down; the last one repeats
        self._until_repeat = 0.0
        self._spent: set[Hashable] = set()  # held since an earlier scene
        self._fingers: dict[int, Point] = {}
        self._pinched = False
        self._pointer: Point = 0, 0
        self._pads: dict[int, pygame.joystick.JoystickType] = {}

    def update(self, seconds: float) -> None:
        """Repeats the held key. The system's own repeat is uneven, and stops with two keys down."""
        scene = self._top()
        self._until_repeat -= seconds
        if self._held and self._until_repeat <= 0:
            self._until_repeat = max(self._until_repeat + STEP_SECONDS, 0)
            *_, key = self._held.values()
            if key in REPEATING:
                scene.press(key, repeat=True)

    def handle(self, event: Event) -> None:
        scene = self._top()
        match event.type:
            case pygame.KEYDOWN:  # always a new press: pygame drops the system's repeats
                self._release(event.scancode)
                if key := key_name(event, scene.typing):
                    self._hold(event.scancode, key)
            case pygame.KEYUP if event.key in (pygame.K_LMETA, pygame.K_RMETA):
                self._let_go()  # browsers on macOS report no other release while Command is down
            case pygame.KEYUP:
                self._release(event.scancode)
            case pygame.TEXTINPUT:
                scene.type(event.text)
            case pygame.WINDOWFOCUSLOST:
                self._held.clear()
                self._spent.clear()
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP | pygame.MOUSEMOTION:
                if not getattr(event, "touch", False):  # a tap also comes as a finger event
                    self._mouse(scene, event)
            case pygame.MOUSEWHEEL:
                notches = min(max(event.precise_y, -MOST_NOTCHES), MOST_NOTCHES)
                scene.wheel(notches, self._pointer)
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP:
                self._finger(scene, event)
            case _:
                self._gamepad(event)

    def _top(self) -> Scene:
        """The scene that takes input. What was held for another does not carry over to it."""
        if self._scene is not self._router.top:
            self._scene = self._router.top
            self._let_go()
        return self._scene

    def _hold(self, source: Hashable, key: str) -> None:
        """Notes that something now holds a key down."""
        scene = self._top()
        if source in self._spent or self._held.get(source) == key:
            return
        self._until_repeat = TURN_SECONDS if self._held else FIRST_REPEAT_SECONDS
        self._held.pop(source, None)
        self._held[source] = key
        scene.press(key)

    def _release(self, source: Hashable) -> None:
        self._held.pop(source, None)
        self._spent.discard(source)

    def _let_go(self) -> None:
        """Makes whatever is held count for nothing until it is pressed again."""
        self._spent.update(self._held)
        self._held.clear()

    def _point(self, pixel: tuple[float, float]) -> Point:
        scale = self._context.canvas.scale
        return pixel[0] / scale, pixel[1] / scale

    def _mouse(self, scene: Scene, event: Event) -> None:
        at = self._pointer = self._point(event.pos)
        if event.type == pygame.MOUSEMOTION:
            _, middle, right = event.buttons
            if middle or right:
                scene.pan(self._point(event.rel))
            else:
                scene.pointer_move(at)
        elif event.button == pygame.BUTTON_LEFT:
            if event.type == pygame.MOUSEBUTTONDOWN:
                scene.pointer_down(at, finger=False)
            else:
                scene.pointer_up(at)

    def _finger(self, scene: Scene, event: Event) -> None:
        """One finger is a pointer. A second turns both into a pinch until all are lifted."""
        area, fingers = self._context.canvas.rect, self._fingers
        at = event.x * area.width, event.y * area.height
        if event.type == pygame.FINGERDOWN:
            fingers[event.finger_id] = at
            self._pinched = len(fingers) > 1
            if self._pinched:
                scene.pointer_cancel()
            else:
                scene.pointer_down(at, finger=True)
            return
        was = fingers.pop(event.finger_id, None)
        if was is None:
            return
        if event.type == pygame.FINGERUP:
            if not self._pinched:
                scene.pointer_up(at)
            return
        if not self._pinched:
            scene.pointer_move(at)
        elif fingers:
            other, *_ = fingers.values()
            _pinch(scene, was, at, other)
        fingers[event.finger_id] = at

    def _gamepad(self, event: Event) -> None:
        match event.type:
            case pygame.JOYDEVICEADDED:
                with suppress(pygame.error):  # unplugged again already
                    self._pads[event.device_index] = pygame.joystick.Joystick(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._let_go()
            case pygame.JOYBUTTONDOWN if key := self._context.host.pad.get(event.button):
                self._hold(("button", event.button), key)
            case pygame.JOYBUTTONUP:
                self._release(("button", event.button))
            case pygame.JOYHATMOTION:
                right, up = event.value
                self._tilt("hat", 0, right)
                self._tilt("hat", 1, -up)
            case pygame.JOYAXISMOTION if event.axis < len(AXES):
                self._tilt("stick", event.axis, event.value)

    def _tilt(self, device: str, axis: int, value: float) -> None:
        negative, positive = AXES[axis]
        if abs(value) <= STICK_RELEASED:
            self._release((device, axis))
        elif abs(value) >= STICK_PUSHED:
            self._hold((device, axis), positive if value > 0 else negative)


def _pinch(scene: Scene, was: Point, at: Point, other: Point) -> None:
    """Follows one finger's move, with the other still."""
    middle = (at[0] + other[0]) / 2, (at[1] + other[1]) / 2
    scene.pan(((at[0] - was[0]) / 2, (at[1] - was[1]) / 2))
    scene.zoom(max(dist(at, other), 1) / max(dist(was, other), 1), middle)
