"""Asking the generator for a level."""

from collections.abc import Callable, Iterable

from game.design.difficulty import GRADES
from game.design.generator import generate
from game.design.layouts import STYLES
from game.maze import MAX_CHESTS, InputError, Level
from game.maze.level import parse_size
from game.session.modes import fresh_seed
from game.ui.scenes.dialogs import Menu, Waiting
from game.ui.scenes.prompt import Prompt
from game.ui.scenes.scene import Context
from game.ui.widgets.actions import Action


class CustomMaze(Menu):
    def __init__(self, context: Context, then: Callable[[Level], object]) -> None:
        super().__init__(context, "Custom maze")
        self._then = then
        self._style, self._grade = "braided", "medium"
        self._width, self._height, self._chests = 13, 13, 6
        self._seed = fresh_seed()

    def actions(self) -> list[Action]:
        return [
            Action("style", "Style", self._next_style, value=self._style),
            Action("grade", "Difficulty", self._next_grade, value=self._grade),
            self._field("size", "Size", f"{self._width}x{self._height}", self._set_size),
            self._field("chests", "Chests", str(self._chests), self._set_chests),
            self._field("seed", "Seed", self._seed, self._set_seed),
            Action("generate", "Generate", self._generate, "dice", ("enter",), primary=True),
        ]

    def _field(self, name: str, label: str, value: str, accept: Callable[[str], None]) -> Action:
        def ask() -> None:
            Prompt(self.context, label, value, lambda text: accept(text.strip())).open()

        return Action(name, label, ask, value=value)

    def _next_style(self) -> None:
        self._style = _after(self._style, STYLES)

    def _next_grade(self) -> None:
        self._grade = _after(self._grade, GRADES)

    def _set_size(self, text: str) -> None:
        self._width, self._height = parse_size(text)

    def _set_chests(self, text: str) -> None:
        if text.lstrip("0") not in map(str, range(1, MAX_CHESTS + 1)):
            raise InputError(f"Type a number from 1 to {MAX_CHESTS}.")
        self._chests = int(text.lstrip("0"))

    def _set_seed(self, text: str) -> None:
        self._seed = text

    def _generate(self) -> None:
        size = self._width, self._height
        job = generate(*size, self._chests, self._seed, self._style, self._grade)
        Waiting(self.context, job, self._then).open()


def _after(choice: str, choices: Iterable[str]) -> str:
    """The next choice, and after the last the first."""
    ring = list(choices)
    return ring[(ring.index(choice) + 1) % len(ring)]
