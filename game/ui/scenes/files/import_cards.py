"""The tiles that a token can be set to, and the cards over the preview of an import."""

from dataclasses import replace
from functools import partial

from game.maze import MAX_CHESTS, InputError
from game.maze.tiles import ICE, PLAIN_KINDS, TileKind
from game.session.editor.import_session import ImportSession
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action
from game.ui.widgets.brushes import BRUSHES, Tool

USUAL_CHESTS = 6
PLAIN_TILES = {kind.symbols[0]: BRUSHES[kind] for kind in PLAIN_KINDS}
RIDES = {
    ICE: BRUSHES[TileKind.ICE],
    "^": Tool("Current up", "tile-current-up", ""),
    "_": Tool("Current down", "tile-current-down", ""),
    "<": Tool("Current left", "tile-current-left", ""),
    ">": Tool("Current right", "tile-current", ""),
}


class ScatterCard(Menu):
    def __init__(self, context: Context, import_: ImportSession) -> None:
        body = "Adds chests, and John if there is none, all within his reach."
        super().__init__(context, "Scatter", body)
        self._import = import_
        scattered = import_.choices.scatter
        self._chests = USUAL_CHESTS if scattered is None else scattered

    def actions(self) -> list[Action]:
        ask = opener(Prompt, self.context, "Chests", str(self._chests), self._set_chests)
        count = Action("chests", "Chests", ask, "chest", value=str(self._chests))
        run = partial(self._import.scatter, self._chests)
        throw = Action("throw", "Scatter", run, "dice", ("enter",), primary=True)
        if self._import.choices.scatter is None:
            return [count, self.closing(throw)]
        clear = Action("clear", "Take them away", partial(self._import.scatter, None), "bin")
        return [count, self.closing(clear), self.closing(replace(throw, label="Scatter again"))]

    def _set_chests(self, text: str) -> None:
        if text.strip() not in map(str, range(MAX_CHESTS + 1)):
            raise InputError(f"Type a number from 0 to {MAX_CHESTS}.")
        self._chests = int(text)
