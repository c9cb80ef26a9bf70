"""What a player can do on a screen, apart from where it is shown."""

from collections.abc import Callable
from dataclasses import dataclass

from game.maze import Level
from game.ui.drawing.theme import PALETTES, Palette

Command = Callable[[], object]

UNDO_KEYS = "z", "u", "backspace", "ctrl+z"
REDO_KEYS = "y", "ctrl+y", "ctrl+shift+z"
ACCEPT_KEYS = "enter", "space"
BACK_KEYS = "escape", "backspace"


@dataclass(frozen=True)
class Action:
    """Something to do. Its id is unique in its scene, and outlasts a change of label or place."""

    id: str
    label: str
    run: Command
    icon: str = ""
    keys: tuple[str, ...] = ()  # its shortcuts; the first is the one to show
    on: bool | None = None  # None unless it is a switch
    enabled: bool = True
    primary: bool = False
    value: str = ""  # a setting, shown beside the label
    picture: Callable[[], Level | None] | None = None  # gives a level to show, in a list
    picture_palette: Palette | None = None  # for that level, if not the list's own
    icon_palette: Palette = PALETTES[0]  # for an icon of wall or floor
    shows_key: bool = False  # as a line of a menu; a tool always does


def undo_action(run: Command, enabled: bool) -> Action:
    return Action("undo", "Undo", run, "undo", UNDO_KEYS, enabled=enabled)


def redo_action(run: Command, enabled: bool) -> Action:
    return Action("redo", "Redo", run, "redo", REDO_KEYS, enabled=enabled)
