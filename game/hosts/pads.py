"""Gamepads, as keys that are held and released."""

from collections.abc import Hashable
from contextlib import suppress

import pygame
from pygame import Event

from game.ui.host import Held, Input, Released, Unplugged

# The buttons that are numbered alike everywhere: A, B, X, Y and the shoulders.
COMMON_BUTTONS = {0: "enter", 1: "backspace", 2: "h", 3: "b", 4: "shift+tab", 5: "tab"}
AXES = ("left", "right"), ("up", "down")  # each one's negative end, and its positive
STICK_RELEASED, STICK_PUSHED = 0.4, 0.7  # between the two, a stick keeps its state


class Pads:
    """Pads as SDL's joystick interface gives them, with buttons that go by number."""

    def __init__(self, buttons: dict[int, str]) -> None:
        pygame.joystick.init()
        self._buttons = COMMON_BUTTONS | buttons
        self._open: dict[int, pygame.joystick.JoystickType] = {}  # only an open pad sends events

    def read(self, event: Event) -> list[Input]:
        """What an event means, if it is a pad's."""
        match event.type:
            case pygame.JOYDEVICEADDED:
                with suppress(pygame.error):  # unplugged again already
                    self.open(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._open.pop(event.instance_id, None)
                return [Unplugged()]
            case pygame.JOYBUTTONDOWN if key := self._buttons.get(event.button):
                return [Held(("button", event.button), key)]
            case pygame.JOYBUTTONUP:
                return [Released(("button", event.button))]
            case pygame.JOYHATMOTION:
                right, up = event.value
                return axis_inputs("hat", 0, right) + axis_inputs("hat", 1, -up)
            case pygame.JOYAXISMOTION:
                return axis_inputs("stick", event.axis, event.value)
        return []

    def open(self, index: int) -> int:
        """Opens a pad, and returns the id that its events have."""
        pad = pygame.joystick.Joystick(index)
        self._open[pad.get_instance_id()] = pad
        return pad.get_instance_id()


def axis_inputs(device: Hashable, axis: int, value: float) -> list[Input]:
    """The key held or released when one axis of a stick or a hat is at `value`, from -1 to 1."""
    if axis >= len(AXES):
        return []
    negative, positive = AXES[axis]
    if abs(value) <= STICK_RELEASED:
        return [Released((device, axis))]
    if abs(value) >= STICK_PUSHED:
        return [Held((device, axis), positive if value > 0 else negative)]
    return []
