"""What every screen has: buttons, keyboard focus, a pointer, and work in the background."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import dist
from time import perf_counter
from typing import TYPE_CHECKING

from game.maze import MOVE_NAMES, MOVES, Level, Move
from game.solver import Job
from game.ui.buttons import Button
from game.ui.canvas import Canvas, Point
from game.ui.host import Origin
from game.ui.theme import GOLD, Palette

if TYPE_CHECKING:
    from game.ui.app import App

ARROWS = {name: move for move, name in MOVE_NAMES.items()}
TAP_SLOP = 12


@dataclass
class Drag:
    """A pointer that is down."""

    start: Point
    at: Point
    finger: bool
    button: str | None  # the label of the button that it went down on
    moved: bool = False


class Scene(ABC):
    """A scene says what its buttons are in `arrange`, and calls `refresh` when that may change."""

    typing = False  # whether letters are text

    def __init__(self, app: App, palette: Palette) -> None:
        self.app, self.palette = app, palette
        self.stale = True  # whether the picture is out of date
        self.whole = True  # and whether that goes for more than its middle
        self.middle = app.canvas.rect  # the part that messages float over
        self.focus: str | None = None
        self.drag: Drag | None = None
        self.jobs: dict[str, Job[object]] = {}
        self.hovered: str | None = None
        self._buttons: list[Button] | None = None

    @abstractmethod
    def arrange(self, canvas: Canvas) -> list[Button]:
        """Lays the screen out, and returns its buttons in the order that Tab visits them."""

    @abstractmethod
    def paint(self, canvas: Canvas) -> None:
        """Draws the middle of the screen, but for its buttons."""

    def paint_bars(self, canvas: Canvas) -> None:
        """Draws the rest, which changes only with a `refresh`."""

    @abstractmethod
    def status(self) -> str:
        """The screen in words."""

    def update(self, seconds: float) -> None:
        """Lets time pass."""

    def enter(self) -> None:
        """Called each time the scene comes to the top."""

    def leave(self) -> None:
        """Called each time another takes its place."""

    def may_quit(self) -> bool:
        return True

    def take(self, level: Level, origin: Origin) -> bool:
        """Offers a level that the player opened. Unless the scene takes it, it is played."""
        return False

    # Input that no button takes. A scene overrides what it has a use for.

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        """An arrow key. Moves the focus to the nearest button that way."""
        buttons, current = [b for b in self.buttons if b.enabled], self._button(self.focus)
        if current is None:
            self.focus = next((b.label for b in buttons if b.primary), buttons[0].label)
            return
        down, right = MOVES[move]
        costs = {}
        for button in buttons:
            x, y = (
                button.rect.centerx - current.rect.centerx,
                button.rect.centery - current.rect.centery,
            )
            if (ahead := x * right + y * down) > 4:
                costs[button.label] = ahead + 2.5 * abs(x * down + y * right)
        self.focus = min(costs, key=costs.__getitem__, default=self.focus)

    def key(self, name: str) -> None: ...
    def type(self, text: str) -> None: ...
    def hover(self, at: Point) -> None: ...
    def grab(self, drag: Drag) -> None: ...
    def pull(self, drag: Drag, by: Point) -> None: ...
    def release(self, drag: Drag, cancelled: bool) -> None: ...
    def pan(self, by: Point) -> None: ...
    def zoom(self, factor: float, at: Point) -> None: ...

    # What the loop and the controls call.

    @property
    def buttons(self) -> list[Button]:
        if self._buttons is None:
            self._buttons = self.arrange(self.app.canvas)
        return self._buttons

    def refresh(self) -> None:
        self._buttons, self.stale, self.whole = None, True, True

    def work(self, seconds: float) -> None:
        """Advances the background jobs in turn, for about this long."""
        deadline = perf_counter() + seconds
        while self.jobs and perf_counter() < deadline:
            name, job = next(iter(self.jobs.items()))
            self.jobs[name] = self.jobs.pop(name)
            try:
                next(job)
            except StopIteration:
                if self.jobs.get(name) is job:
                    del self.jobs[name]
                self.refresh()

    def draw(self, canvas: Canvas) -> None:
        """Draws the middle, and the bars around it only if they may have changed."""
        buttons = self.buttons
        self.paint(canvas)
        if self.whole:
            self.paint_bars(canvas)
        for button in buttons:
            if self.whole or button.rect.colliderect(self.middle):
                if button.label == self.focus:
                    self.draw_focus(canvas, button)
                button.draw(canvas, self.palette, button.label == self.hovered, not self.app.touch)
        self.whole = False

    def draw_focus(self, canvas: Canvas, button: Button) -> None:
        canvas.panel(button.rect.inflate(10, 10), GOLD, 17)
        canvas.panel(button.rect.inflate(5, 5), self.palette.bar, 14.5)

    def announcement(self) -> str:
        button = self._button(self.focus)
        named = (
            f" Button: {button.label} {button.value or 'on' * button.on}".rstrip() + "."
            if button
            else ""
        )
        return self.status() + named

    def wanted_keys(self) -> set[str]:
        """The shortcuts that the game takes from the browser. Shift+Tab with nothing in focus is
        left to it, as the keyboard's way out of the game."""
        return {key for b in self.buttons for key in b.keys.split()} | {
            "shift+tab" if self.focus else ""
        }

    def press(self, name: str, repeat: bool = False) -> None:
        buttons, focused = [b for b in self.buttons if b.enabled], self._button(self.focus)
        if move := ARROWS.get(name.removeprefix("shift+")):
            self.move(move, name.startswith("shift+"), repeat)
        elif name in ("tab", "shift+tab"):
            labels = [None, *(button.label for button in buttons)]
            at = labels.index(self.focus) if self.focus in labels else 0
            self.focus = labels[(at + (1 if name == "tab" else -1)) % len(labels)]
        elif focused and focused.enabled and name in ("enter", "space"):
            self._activate(focused)
        elif button := next((b for b in buttons if name in b.keys.split()), None):
            button.action()
        else:
            self.key(name)
        self.refresh()

    def pointer_down(self, at: Point, finger: bool) -> None:
        self.pointer_cancel()
        self.app.touch, self.focus = finger, None
        self.drag = Drag(at, at, finger, self._label_at(at))
        self.hovered = self.drag.button
        if self.drag.button is None:
            self.grab(self.drag)
        self.refresh()

    def pointer_move(self, at: Point) -> None:
        if drag := self.drag:
            by, drag.at = (at[0] - drag.at[0], at[1] - drag.at[1]), at
            drag.moved |= dist(drag.start, at) > TAP_SLOP
            if drag.button is None:
                self.pull(drag, by)
        else:
            if self.hovered != (label := self._label_at(at)):
                self.hovered = label
                self.refresh()
            self.hover(at)

    def pointer_up(self, at: Point) -> None:
        self.pointer_move(at)
        if drag := self.drag:
            self.drag = self.hovered = None
            if drag.button is None:
                self.release(drag, cancelled=False)
            elif drag.button == self._label_at(at) and (button := self._button(drag.button)):
                self._activate(button)
            self.refresh()

    def pointer_cancel(self) -> None:
        drag, self.drag, self.hovered = self.drag, None, None
        if drag and drag.button is None:
            self.release(drag, cancelled=True)
        self.refresh()

    def _activate(self, button: Button) -> None:
        if button.enabled:
            self.app.sound("click")
            button.action()

    def _button(self, label: str | None) -> Button | None:
        return next((button for button in self.buttons if button.label == label), None)

    def _label_at(self, at: Point) -> str | None:
        return next((b.label for b in reversed(self.buttons) if b.rect.collidepoint(at)), None)
