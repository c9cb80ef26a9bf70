"""Asking the generator for a level."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from game.design.budget import THOROUGH
from game.design.difficulty import GRADES
from game.design.features import Feature, in_order
from game.design.generator import generate
from game.design.layouts import STYLES
from game.design.shortfalls import shortfalls
from game.maze import MAX_CHESTS, InputError, Level
from game.maze.level import parse_size
from game.session.modes import fresh_seed
from game.session.store.custom import read_settings, write_settings
from game.solver import Job
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu, Waiting
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action
from game.ui.widgets.brushes import BRUSHES

CHECKING_SECONDS = 1.0  # for proving that the tiles matter and the level is sound


class _SettingsMenu(Menu):
    """A menu that shows the stored settings, and stores each change to them."""

    def __init__(self, context: Context, title: str) -> None:
        super().__init__(context, title)
        self.sync()

    def sync(self) -> None:
        self._settings = read_settings(self.session.records)

    def _change(self, **changes: Any) -> None:
        self._settings = self._settings._replace(**changes)
        write_settings(self.session.records, self._settings)


class CustomMaze(_SettingsMenu):
    def __init__(self, context: Context, then: Callable[[Level], object]) -> None:
        super().__init__(context, "Custom maze")
        self._then = then
        self._seed = fresh_seed()

    def actions(self) -> list[Action]:
        settings = self._settings
        tiles = ", ".join(in_order(settings.features)) or "none"
        return [
            Action("style", "Style", self._next_style, value=settings.style),
            Action("grade", "Difficulty", self._next_grade, value=settings.grade),
            Action("tiles", "Tiles", opener(_FeaturesMenu, self.context, "Tiles"), value=tiles),
            self._field("size", "Size", settings.size_text, self._set_size),
            self._field("chests", "Chests", str(settings.chests), self._set_chests),
            self._field("seed", "Seed", self._seed, self._set_seed),
            Action("generate", "Generate", self._generate, "dice", ("enter",), primary=True),
        ]

    def _field(self, name: str, label: str, value: str, accept: Callable[[str], None]) -> Action:
        ask = opener(Prompt, self.context, label, value, lambda text: accept(text.strip()))
        return Action(name, label, ask, value=value)

    def _next_style(self) -> None:
        self._change(style=_after(self._settings.style, STYLES))

    def _next_grade(self) -> None:
        self._change(grade=_after(self._settings.grade, GRADES))

    def _set_size(self, text: str) -> None:
        self._change(size=parse_size(text))

    def _set_chests(self, text: str) -> None:
        if text.lstrip("0") not in map(str, range(1, MAX_CHESTS + 1)):
            raise InputError(f"Type a number from 1 to {MAX_CHESTS}.")
        self._change(chests=int(text.lstrip("0")))

    def _set_seed(self, text: str) -> None:
        self._seed = text

    def _generate(self) -> None:
        Waiting(self.context, self._make_level(), self._then).open()

    def _make_level(self) -> Job[Level]:
        style, grade, size, chests, features = self._settings
        level = yield from generate(*size, chests, self._seed, style, grade, features, THOROUGH)
        if missed := (yield from shortfalls(level, features, CHECKING_SECONDS)):
            self.context.tell(f"In this maze, {'; '.join(missed)}.")
        return level


class _FeaturesMenu(_SettingsMenu):
    """A switch for each kind of tile."""

    def actions(self) -> list[Action]:
        switches = []
        for feature in Feature:
            icon = BRUSHES[feature.kind].icon
            toggle, on = partial(self._toggle, feature), feature in self._settings.features
            value = "on" if on else "off"
            switches.append(Action(feature, feature.title(), toggle, icon, on=on, value=value))
        return [*switches, Action("done", "Done", self.close, primary=True)]

    def _toggle(self, feature: Feature) -> None:
        self._change(features=self._settings.features ^ {feature})


def _after(choice: str, choices: Iterable[str]) -> str:
    """The next choice, and after the last the first."""
    ring = list(choices)
    return ring[(ring.index(choice) + 1) % len(ring)]
