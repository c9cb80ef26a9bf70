"""The editor's menu of changes to the whole level."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.maze import MAX_SIDE, Level
from game.maze.level import FIELDS, parse_size
from game.maze.pack_info import BUILT_IN_LOOKS
from game.session.editor.editing import Editing
from game.ui.drawing.looks import draft_palette
from game.ui.scenes.base.dialogs import Menu
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.scenes.editor.toolbar import turn_actions
from game.ui.scenes.select.custom import CustomMaze
from game.ui.widgets.actions import Action

USUAL_LOOK = "usual"  # the pack's own


class LevelMenu(Menu):
    def __init__(self, context: Context, editing: Editing) -> None:
        super().__init__(context, "Level")
        self._editing = editing
        editing.deselect()  # or only the selection would turn

    def actions(self) -> list[Action]:
        level = self._editing.level
        size = f"{level.width}x{level.height}"
        route = "shown" if self._editing.shows_route else "hidden"
        in_world = self._editing.world is not None
        look = "its world's" if in_world else self._editing.draft.look or USUAL_LOOK
        can_crop = self._editing.can_crop
        crop = Action("crop", "Crop to the floor", self._editing.crop, "trim", enabled=can_crop)
        fields = [
            Action(name, name.title(), partial(self._ask, name), "text", value=getattr(level, name))
            for name in FIELDS
        ]
        return [
            *fields,
            Action("size", "Size", partial(self._ask_size, size), "fit", value=size),
            self.closing(crop),
            *map(self.closing, turn_actions(self._editing)),
            Action("look", "Look", self._choose_look, "look", value=look, enabled=not in_world),
            Action("generate", "Generate", self._generate, "dice"),
            Action("route", "Best route", self._toggle_route, "route", value=route),
        ]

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

    def _choose_look(self) -> None:
        self.close()
        editing, choices = self._editing, []
        for look in None, *BUILT_IN_LOOKS:
            label, on = (look or USUAL_LOOK).title(), look == editing.draft.look
            choose, palette = (
                partial(editing.set_look, look),
                draft_palette(self.session.pack.info, look),
            )
            about = "" if look else "this game's own colours"
            choices.append(
                Action(label, label, choose, "swatch", on=on, value=about, icon_palette=palette)
            )
        Menu(self.context, "Look", choices=choices).open()

    def _generate(self) -> None:
        def adopt(generated: Level) -> None:
            self.close()
            self._editing.adopt(generated)

        CustomMaze(self.context, adopt).open()

    def _toggle_route(self) -> None:
        self._editing.shows_route = not self._editing.shows_route
