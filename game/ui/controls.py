"""Turns input from keyboard, mouse, touch, gamepad and page into what a scene understands."""

from collections.abc import Hashable
from typing import Protocol, runtime_checkable

import pygame
from pygame import Event

from game.maze import MOVE_NAMES
from game.ui import dispatch
from game.ui.drawing.board.john import STEP_SECONDS
from game.ui.host import Back, Focused, Held, Input, Pressed, Released, TouchCancelled, Unplugged
from game.ui.keys import Key
from game.ui.pointers import Pointers
from game.ui.router import Router
from game.ui.scenes.base.scene import Scene
from game.ui.widgets.actions import REDO_KEYS, UNDO_KEYS

# The wait before a held key repeats. Turning a corner with a key still down keeps up the pace.
FIRST_REPEAT_SECONDS, TURN_SECONDS = 0.22, STEP_SECONDS * 1.4
REPEATING = {*UNDO_KEYS, *REDO_KEYS, *MOVE_NAMES.values()}


@runtime_checkable
class LimitsRepeats(Protocol):
    """A scene in which a held key stops somewhere, and only a new press goes further."""

    def repeats(self, key: str) -> bool: ...


class Controls:
    def __init__(self, router: Router) -> None:
        self.pointers = Pointers(router.context)
        self._router = router
        self._scene: Scene | None = None  # the one that has had the input so far
        self._held: dict[Hashable, str] = {}  # by what holds it down; the last one repeats
        self._until_repeat = 0.0
        self._ignored: set[Hashable] = set()  # held since an earlier scene, until released

    def update(self, seconds: float) -> None:
        """Repeats the held key. The system's own repeat is uneven, and stops with two keys down."""
        scene = self._top()
        self.pointers.update(seconds)
        self._until_repeat -= seconds
        if self._held and self._until_repeat <= 0:
            self._until_repeat = max(self._until_repeat + STEP_SECONDS, 0)
            *_, key = self._held.values()
            if key in REPEATING and (not isinstance(scene, LimitsRepeats) or scene.repeats(key)):
                dispatch.press(scene, key, repeat=True)

    def handle(self, event: Input) -> None:
        scene = self._top()
        match event:
            case Key():
                self._release(event.source)
                if key := event.name(scene.typing):
                    self._hold(event.source, key)
            case Held():
                self._hold(event.source, event.key)
            case Released():
                self._release(event.source)
            case Unplugged():
                self._forget_keys()
            case TouchCancelled():
                self.pointers.cancel(scene)
            case Pressed():
                if button := scene.button(event.action):
                    dispatch.activate(scene, button.action)
                    scene.refresh()
            case Focused():
                scene.focus_on(event.action)
            case Back():
                self._router.back()
            case _:
                self._handle_pygame(scene, event)

    def _handle_pygame(self, scene: Scene, event: Event) -> None:
        match event.type:
            case pygame.QUIT:
                self._router.ask_to_quit()
            case pygame.WINDOWEXPOSED:
                scene.refresh()
            case pygame.WINDOWFOCUSLOST:
                self._forget_keys()
                self.pointers.cancel(scene)
            case pygame.TEXTINPUT:
                scene.type(event.text)
            case _:
                self.pointers.handle(scene, event)

    def _top(self) -> Scene:
        """The scene that takes input. What was held for another does not carry over to it."""
        if self._scene is not self._router.top:
            self._scene = self._router.top
            self._ignored.update(self._held)
            self._held.clear()
            self.pointers.abandon_gesture()
        return self._scene

    def _hold(self, source: Hashable, key: str) -> None:
        """Notes that something now holds a key down."""
        scene = self._top()
        if source in self._ignored or self._held.get(source) == key:
            return
        self._until_repeat = TURN_SECONDS if self._held else FIRST_REPEAT_SECONDS
        self._held.pop(source, None)
        self._held[source] = key
        dispatch.press(scene, key)

    def _release(self, source: Hashable) -> None:
        self._held.pop(source, None)
        self._ignored.discard(source)

    def _forget_keys(self) -> None:
        """Treats every key as released, for when no release event will come."""
        self._held.clear()
        self._ignored.clear()
