"""Asking the generator for a level."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from game.design.difficulty import GRADES
from game.design.generator import generate
from game.design.layouts import STYLES
from game.maze import MAX_CHESTS, InputError, Level
from game.maze.level import parse_size
from game.ui.buttons import Button
from game.ui.scenes.dialog import Dialog, wait
from game.ui.scenes.menus import item
from game.ui.scenes.prompt import Prompt
from game.ui.stages import fresh_seed

if TYPE_CHECKING:
    from game.ui.app import App


def custom_maze(app: App, then: Callable[[Level], object]) -> None:
    request = {
        "Style": "braided",
        "Difficulty": "medium",
        "Size": "13x13",
        "Chests": "6",
        "Seed": fresh_seed(),
    }

    def cycle(name: str, choices: Iterable[str]) -> None:
        ring = [*choices] * 2
        request[name] = ring[ring.index(request[name]) + 1]

    def ask(name: str, check: Callable[[str], object]) -> None:
        def accept(text: str) -> None:
            check(text.strip())
            request[name] = text.strip()

        app.push(Prompt(app, name, request[name], accept))

    def make() -> None:
        style, grade, size, chests, seed = request.values()
        wait(app, generate(*parse_size(size), int(chests), seed, style, grade), then)

    actions = {
        "Style": partial(cycle, "Style", STYLES),
        "Difficulty": partial(cycle, "Difficulty", GRADES),
        "Size": partial(ask, "Size", parse_size),
        "Chests": partial(ask, "Chests", _check_count),
        "Seed": partial(ask, "Seed", str),
    }

    def options() -> list[Button]:
        rows = [item(name, action, value=request[name]) for name, action in actions.items()]
        return [*rows, Button("Generate", make, "dice", "enter", primary=True)]

    app.push(Dialog(app, "Custom maze", options=options))


def _check_count(text: str) -> None:
    if not (text.isdecimal() and len(text) < 4 and 1 <= int(text) <= MAX_CHESTS):
        raise InputError(f"Type a number from 1 to {MAX_CHESTS}.")
