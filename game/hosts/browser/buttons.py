"""A transparent HTML button over each drawn one, for screen readers and the Tab key."""

from typing import Any

import js
from pygame import Rect

from game.ui.host import Control


class Buttons:
    """The page's button elements. Each one's `value` is its action's id."""

    def __init__(self, parent: Any) -> None:
        self._parent = parent
        self._elements: dict[str, Any] = {}
        self._shown: dict[str, Control] = {}
        self._density = 0.0

    def element(self, action: str) -> Any:
        return self._elements[action]

    def show(self, controls: tuple[Control, ...], density: float) -> None:
        """Updates only the elements that have changed, so that a screen reader keeps its place."""
        wanted = {control.id: control for control in controls}
        for action in self._elements.keys() - wanted.keys():
            self._elements.pop(action).remove()
        for action, control in wanted.items():
            was = self._shown.get(action)
            if was is None:
                self._elements[action] = _new_button(action)
            if was is None or was._replace(box=control.box) != control:
                _describe(self._elements[action], control)
            if was is None or was.box != control.box or density != self._density:
                place(self._elements[action], control.box, density)
                self._elements[action].classList.toggle("away", not control.box)
        if list(wanted) != list(self._shown):
            self._put_in_order(list(wanted))
        self._shown, self._density = wanted, density

    def _put_in_order(self, actions: list[str]) -> None:
        for index, action in enumerate(actions):
            there = self._parent.children.item(index)
            if there != self._elements[action]:
                self._parent.insertBefore(self._elements[action], there)


def action_of(element: Any) -> str | None:
    """The id of the action that an element stands for, if it is a button."""
    return str(element.value) if element.tagName == "BUTTON" else None


def place(element: Any, box: Rect, density: float) -> None:
    """Positions an element over a box, which is given in the canvas's pixels."""
    left, top, width, height = (pixels / density for pixels in box)
    element.style.cssText = f"left:{left}px;top:{top}px;width:{width}px;height:{height}px"


def _new_button(action: str) -> Any:
    button = js.document.createElement("button")
    button.value = action
    button.tabIndex = 0  # without which Safari's Tab passes over buttons
    return button


def _describe(button: Any, control: Control) -> None:
    button.textContent = control.label
    button.disabled = not control.enabled
    pressed = "" if control.on is None else str(control.on).lower()
    for name, value in ("aria-pressed", pressed), ("aria-description", control.value):
        if value:
            button.setAttribute(name, value)
        else:
            button.removeAttribute(name)
