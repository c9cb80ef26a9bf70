"""The main menu, and how to play."""

from functools import partial

from game.maze.formats import Rewritten
from game.session import exports
from game.session.files import Origin
from game.session.settings import Setting
from game.ui.scenes.dialogs import Menu, Message
from game.ui.scenes.opening import pick_file
from game.ui.scenes.saving import save_file
from game.ui.scenes.scene import Context
from game.ui.widgets.actions import Action

RULES = "Collect every chest in as few steps as you can. Par, the fewest, earns three stars."
KEYS_HELP = """Arrows or WASD walk; with Shift, to the next junction.
Click a cell to walk there. Wheel zooms, drag pans.
Z undo, Y redo, R restart.
H next step, C next chest, B best route, G walk it.
L levels, M sound, P par meter, Esc menu, Tab buttons."""
TOUCH_HELP = """Swipe to take a step, or tap a cell to walk there.
Pinch to zoom, and drag with two fingers to look around.
Hint shows the next step, Chest the way to the next chest, and Route the whole way."""


class MainMenu(Menu):
    def __init__(self, context: Context, first: list[Action]) -> None:
        """`first` are the actions that the screen underneath adds."""
        super().__init__(context, "Treasure Maze")
        self._first = first
        if self.session.records.unsaved():
            self.body = "Progress cannot be saved here. Export it to keep it."

    def actions(self) -> list[Action]:
        context = self.context
        return [
            *self._first,
            Action("help", "How to play", partial(how_to_play, context), "help"),
            self._switch(Setting.SOUND, "Sound", "sound", "m"),
            self._switch(Setting.METER, "Par meter", "meter", "p"),
            self._switch(Setting.CALM, "Less motion", "motion"),
            Action("export", "Export progress", self._export, "save"),
            Action("import", "Import progress", partial(pick_file, context), "open"),
        ]

    def _switch(self, setting: Setting, label: str, icon: str, *keys: str) -> Action:
        settings = self.session.settings
        on = self.context.calm if setting is Setting.CALM else settings[setting]
        toggle = partial(settings.toggle, setting)
        return Action(setting.value, label, toggle, icon, keys, on, value="on" if on else "off")

    def _export(self) -> None:
        save_file(
            self.context,
            Origin(exports.FILE_NAME),
            content=lambda name, held: Rewritten(exports.export(self.session.records), lost=()),
            done=lambda _: self.context.tell("Progress exported."),
        )


def how_to_play(context: Context) -> None:
    controls = TOUCH_HELP if context.touch else KEYS_HELP
    Message(context, "How to play", f"{RULES}\n\n{controls}").open()
