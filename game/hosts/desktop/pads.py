"""Gamepads on the desktop, where each make numbers its buttons in its own way."""

import pygame
from pygame import Event
from pygame._sdl2 import controller

from game.hosts.pads import Pads, axis_inputs
from game.ui.host import Held, Input, Released

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "enter",
    pygame.CONTROLLER_BUTTON_B: "backspace",
    pygame.CONTROLLER_BUTTON_X: "h",
    pygame.CONTROLLER_BUTTON_Y: "b",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "shift+tab",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "tab",
    pygame.CONTROLLER_BUTTON_START: "escape",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
FULL_TILT = 32768
XBOX_START = 7


class MappedPads(Pads):
    """Reads a pad through SDL's game controller mappings, or as an Xbox pad if it has none."""

    def __init__(self) -> None:
        super().__init__({XBOX_START: "escape"})
        controller.init()
        self._mapped: dict[int, controller.Controller] = {}

    def open(self, index: int) -> int:
        instance = super().open(index)
        if controller.is_controller(index):
            self._mapped[instance] = controller.Controller(index)
        return instance

    def read(self, event: Event) -> list[Input]:
        match event.type:
            case pygame.CONTROLLERBUTTONDOWN if key := BUTTONS.get(event.button):
                return [Held(("mapped button", event.button), key)]
            case pygame.CONTROLLERBUTTONUP:
                return [Released(("mapped button", event.button))]
            case pygame.CONTROLLERAXISMOTION:
                return axis_inputs("mapped stick", event.axis, event.value / FULL_TILT)
            case pygame.JOYDEVICEREMOVED:
                self._mapped.pop(event.instance_id, None)
        if getattr(event, "instance_id", None) in self._mapped:
            return []  # a mapped pad sends everything by number too
        return super().read(event)
