"""Asking the generator for a level."""

from collections.abc import Callable, Iterable
from functools import partial

from game.design.budget import THOROUGH
from game.design.difficulty import GRADES
from game.design.features import Feature, in_order, shortfalls
from game.design.generator import generate
from game.design.layouts import STYLES
from game.maze import MAX_CHESTS, InputError, Level
from game.maze.level import parse_size
from game.session.modes import fresh_seed
from game.solver import Job
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu, Waiting
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action
from game.ui.widgets.brushes import BRUSHES

CHECKING_SECONDS = 1.0  # for proving that the tiles matter


class CustomMaze(Menu):
    def __init__(self, context: Context, then: Callable[[Level], object]) -> None:
        super().__init__(context, "Custom maze")
        self._then = then
        self._style, self._grade = "braided", "medium"
        self._width, self._height, self._chests = 13, 13, 6
        self._seed = fresh_seed()
        self._features: set[Feature] = set()

    def actions(self) -> list[Action]:
        tiles = ", ".join(in_order(self._features)) or "none"
        choose_tiles = opener(_FeaturesMenu, self.context, self._features)
        return [
            Action("style", "Style", self._next_style, value=self._style),
            Action("grade", "Difficulty", self._next_grade, value=self._grade),
            Action("tiles", "Tiles", choose_tiles, value=tiles),
            self._field("size", "Size", f"{self._width}x{self._height}", self._set_size),
            self._field("chests", "Chests", str(self._chests), self._set_chests),
            self._field("seed", "Seed", self._seed, self._set_seed),
            Action("generate", "Generate", self._generate, "dice", ("enter",), primary=True),
        ]

    def _field(self, name: str, label: str, value: str, accept: Callable[[str], None]) -> Action:
        ask = opener(Prompt, self.context, label, value, lambda text: accept(text.strip()))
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
        Waiting(self.context, self._make_level(), self._then).open()

    def _make_level(self) -> Job[Level]:
        size, features = (self._width, self._height), self._features
        level = yield from generate(
            *size, self._chests, self._seed, self._style, self._grade, features, THOROUGH
        )
        if missed := (yield from shortfalls(level, features, CHECKING_SECONDS)):
            self.context.tell(f"In this maze, {'; '.join(missed)}.")
        return level


class _FeaturesMenu(Menu):
    """Switches for the members of a set."""

    def __init__(self, context: Context, chosen: set[Feature]) -> None:
        super().__init__(context, "Tiles")
        self._chosen = chosen

    def actions(self) -> list[Action]:
        switches = []
        for feature in Feature:
            icon = BRUSHES[feature.kind].icon
            toggle, on = partial(self._toggle, feature), feature in self._chosen
            value = "on" if on else "off"
            switches.append(Action(feature, feature.title(), toggle, icon, on=on, value=value))
        return [*switches, Action("done", "Done", self.close, primary=True)]

    def _toggle(self, feature: Feature) -> None:
        self._chosen ^= {feature}


def _after(choice: str, choices: Iterable[str]) -> str:
    """The next choice, and after the last the first."""
    ring = list(choices)
    return ring[(ring.index(choice) + 1) % len(ring)]
