"""The editor's menu of changes to the whole level."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.design import edits
from game.design.generator import trickier
from game.maze import MAX_SIDE, Level
from game.maze.level import FIELDS, parse_size
from game.session.editor.editing import Editing
from game.session.modes import fresh_seed
from game.ui.scenes.base.dialogs import Menu, Waiting
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.scenes.select.custom import CustomMaze
from game.ui.widgets.actions import Action


class LevelMenu(Menu):
    def __init__(self, context: Context, editing: Editing) -> None:
        super().__init__(context, "Level")
        self._editing = editing

    def actions(self) -> list[Action]:
        level = self._editing.level
        size = f"{level.width}x{level.height}"
        route = "shown" if self._editing.shows_route else "hidden"
        fields = [
            Action(name, name.title(), partial(self._ask, name), "text", value=getattr(level, name))
            for name in FIELDS
        ]
        return [
            *fields,
            Action("size", "Size", partial(self._ask_size, size), "fit", value=size),
            Action("rotate", "Rotate", lambda: self._apply(edits.rotate(level)), "rotate"),
            Action("mirror", "Mirror", lambda: self._apply(edits.mirror(level)), "mirror"),
            Action("flip", "Flip", lambda: self._apply(edits.flip(level)), "flip"),
            Action("trickier", "Make it trickier", self._make_trickier, "spark"),
            Action("generate", "Generate", self._generate, "dice"),
            Action("route", "Best route", self._toggle_route, "route", value=route),
        ]

    def _apply(self, level: Level) -> None:
        self.close()
        self._editing.change(level)

    def _ask(self, field: str) -> None:
        level = self._editing.level

        def accept(text: str) -> None:
            change: dict[str, Any] = {field: text}
            self._editing.change(replace(level, **change))

        Prompt(self.context, field.title(), getattr(level, field), accept).open()

    def _ask_size(self, size: str) -> None:
        def accept(text: str) -> None:
            width, height = parse_size(text)
            self.close()
            self._editing.resize(width, height)

        body = f"Width x height, up to {MAX_SIDE}x{MAX_SIDE}."
        Prompt(self.context, "Size", size, accept, body).open()

    def _make_trickier(self) -> None:
        level = self._editing.level

        def done(harder: Level) -> None:
            if harder == level:
                self.context.tell("No trickier place was found. More chests or walls would help.")
            self._apply(harder)

        Waiting(self.context, trickier(level, fresh_seed()), done).open()

    def _generate(self) -> None:
        def adopt(generated: Level) -> None:
            self.close()
            self._editing.adopt(generated)

        CustomMaze(self.context, adopt).open()

    def _toggle_route(self) -> None:
        self._editing.shows_route = not self._editing.shows_route
