"""The tiles that a token can be set to, and the cards over the preview of an import."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from game.maze import FLOOR, MAX_CHESTS, WALL, InputError, counted
from game.maze.tiles import GATE_OF, ICE, PLAIN_KINDS, TileKind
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


def tile_actions(import_: ImportSession, tiles: Mapping[str, Tool]) -> list[Action]:
    actions = []
    for symbol, (name, icon, key) in tiles.items():
        on = import_.legend.get(import_.token) == symbol
        keys = (key,) if key else ()
        actions.append(Action(name, name, partial(import_.set, symbol), icon, keys, on))
    return actions


def other_tile_actions(context: Context, import_: ImportSession) -> list[Action]:
    actions = tile_actions(import_, RIDES)
    keys = import_.key_choices()
    for brush, symbols in (
        (TileKind.KEY, keys),
        (TileKind.GATE, [GATE_OF[key] for key in keys]),
        (TileKind.TUNNEL, import_.tunnel_choices()),
    ):
        tool = BRUSHES[brush]
        on = import_.legend.get(import_.token) in brush.symbols
        choose = partial(_set_one_of, context, import_, tool, symbols)
        actions.append(Action(tool.label, tool.label, choose, tool.icon, (tool.key,), on))
    return actions


def _set_one_of(context: Context, import_: ImportSession, tool: Tool, symbols: list[str]) -> None:
    """Asks which key, gate or tunnel it is, once there is more than one to choose from."""
    if len(symbols) == 1:
        import_.set(symbols[0])
        return
    lines = []
    for symbol in symbols:
        name, choose = f"{tool.label} {symbol.upper()}", partial(import_.set, symbol)
        lines.append(Action(name, name, choose, tool.icon))
    Menu(context, f"Which {tool.label.lower()}?", choices=lines).open()


def choose_rest(context: Context, import_: ImportSession) -> None:
    lines = []
    for symbol in WALL, FLOOR:
        name, icon, _ = PLAIN_TILES[symbol]
        lines.append(Action(name, name, partial(import_.set_rest, symbol), icon))
    body = f"One tile for {counted(len(import_.unset), 'unset token')}."
    Menu(context, "Set the rest", body, lines).open()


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
