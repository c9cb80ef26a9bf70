"""The mouse and fingers. A gesture belongs to the scene where it began, a double click too."""

from math import dist

import pygame
from pygame import Event

from game.ui import dispatch
from game.ui.drawing.canvas import Point
from game.ui.scenes.base.scene import Context, Scene

OFF_SCREEN = -1, -1
MOST_NOTCHES = 3  # of the wheel, in one event
DOUBLE_SECONDS, DOUBLE_SLOP = 0.4, 24  # how soon and how near a second tap is half of a double one


class Pointers:
    def __init__(self, context: Context) -> None:
        self.until_single = 0.0  # seconds, left in which another tap would make a double tap
        self._context = context
        self._fingers: dict[int, Point] = {}
        self._pinched = False
        self._panning = False  # whether the middle or right button went down on this scene
        self._mouse_at: Point = 0, 0
        self._pressed_at: Point = 0, 0
        self._pressed_here = False  # whether the last single press was on this scene

    def update(self, seconds: float) -> None:
        self.until_single = max(self.until_single - seconds, 0)

    def handle(self, scene: Scene, event: Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP | pygame.MOUSEMOTION:
                if not getattr(event, "touch", False):  # a tap also comes as a finger event
                    self._mouse(scene, event)
            case pygame.MOUSEWHEEL:
                notches = min(max(event.precise_y, -MOST_NOTCHES), MOST_NOTCHES)
                scene.wheel(notches, self._mouse_at)
            case pygame.WINDOWLEAVE if scene.drag is None:
                dispatch.pointer_move(scene, OFF_SCREEN)
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP:
                self._finger(scene, event)

    def abandon_gesture(self) -> None:
        """Ignores the rest of any gesture that is under way."""
        self._fingers.clear()
        self._panning = self._pressed_here = False

    def cancel(self, scene: Scene) -> None:
        self._fingers.clear()
        dispatch.pointer_cancel(scene)

    def _press(self, scene: Scene, at: Point, finger: bool, clicks: int | None = None) -> None:
        """`clicks` is the system's own count, where it keeps one, which follows its settings."""
        if clicks is None:
            double = self.until_single > 0 and dist(at, self._pressed_at) <= DOUBLE_SLOP
        else:
            double = clicks > 1
        self.until_single, self._pressed_at = DOUBLE_SECONDS, at
        if self._pressed_here or not double:
            self._pressed_here = True
            dispatch.pointer_down(scene, at, finger)

    def _point(self, pixel: tuple[float, float]) -> Point:
        scale = self._context.canvas.scale
        return pixel[0] / scale, pixel[1] / scale

    def _mouse(self, scene: Scene, event: Event) -> None:
        at = self._mouse_at = self._point(event.pos)
        down = event.type == pygame.MOUSEBUTTONDOWN
        if event.type == pygame.MOUSEMOTION:
            _, middle, right = event.buttons
            if self._panning and (middle or right):
                scene.pan(self._point(event.rel))
            else:
                dispatch.pointer_move(scene, at)
        elif event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT):
            self._panning = down
        elif event.button == pygame.BUTTON_LEFT:
            if down:
                self._press(scene, at, finger=False, clicks=getattr(event, "clicks", None))
            else:
                dispatch.pointer_up(scene, at)

    def _finger(self, scene: Scene, event: Event) -> None:
        """One finger is a pointer. A second turns both into a pinch until all are lifted."""
        area, fingers = self._context.canvas.rect, self._fingers
        at = event.x * area.width, event.y * area.height
        if event.type == pygame.FINGERDOWN:
            fingers[event.finger_id] = at
            self._pinched = len(fingers) > 1
            if self._pinched:
                dispatch.pointer_cancel(scene)
            else:
                self._press(scene, at, finger=True)
            return
        was = fingers.pop(event.finger_id, None)
        if was is None:
            return
        if event.type == pygame.FINGERUP:
            if not self._pinched and scene.drag:
                dispatch.pointer_up(scene, at)
            return
        if not self._pinched:
            if scene.drag:
                dispatch.pointer_move(scene, at)
        elif fingers:
            other, *_ = fingers.values()
            _pinch(scene, was, at, other)
        fingers[event.finger_id] = at


def _pinch(scene: Scene, was: Point, at: Point, other: Point) -> None:
    """Follows one finger's move, with the other still."""
    middle = (at[0] + other[0]) / 2, (at[1] + other[1]) / 2
    scene.pan(((at[0] - was[0]) / 2, (at[1] - was[1]) / 2))
    scene.zoom(max(dist(at, other), 1) / max(dist(was, other), 1), middle)
