"""The main menu, and how to play."""

from functools import partial

from game.maze import Level
from game.maze.formats import Rewritten
from game.maze.tiles import TileKind, kinds_of
from game.session.files import Origin
from game.session.shelf import title_of
from game.session.store import exports
from game.session.store.settings import Setting
from game.session.worlds import credit_of
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu, Message
from game.ui.scenes.base.scene import Context
from game.ui.scenes.base.tile_rules import TILE_RULES
from game.ui.scenes.files.opening import pick_file
from game.ui.scenes.files.saving import save_file
from game.ui.scenes.select.other_packs import leave_actions
from game.ui.widgets.actions import Action

SHORT_ABOUT = 120  # characters; more about the pack would push the menu off a small screen
RULES = "Collect every chest in as few steps as you can. Par, the fewest, earns three stars."
STUCK = "If you get stuck, the game says so."
KEYS_HELP = """Arrows or WASD walk; with Shift, to the next junction.
Point at a cell to count the steps, and click to walk there.
Wheel zooms, drag pans.
Z undo, Y redo, R restart, O your own best run.
H a hint, and more with each press.
C the way to the next chest, B best route, G walk it.
L levels, M sound, P par meter, Esc menu, Tab buttons."""
TOUCH_HELP = """Swipe to take a step, or tap a cell to walk there.
Press and hold to count the steps without walking.
Pinch to zoom, and drag with two fingers to look around.
Hint tells a little more with each tap, and Route shows the whole way."""


class MainMenu(Menu):
    def __init__(self, context: Context, first: list[Action], level: Level | None = None) -> None:
        """`first` are the screen's own actions, for the top. `level` is the one in play."""
        pack = context.session.pack
        is_own = context.session.shelved is None
        super().__init__(context, pack.info.game_title if is_own else title_of(pack))
        self._first, self._level = first, level
        self._about = "\n".join(filter(None, [pack.info.description, credit_of(pack)]))
        lines = [self._about] if len(self._about) <= SHORT_ABOUT else []
        if self.session.records.unsaved():
            lines.insert(0, "Progress cannot be saved here. Export it to keep it.")
        self.body = "\n".join(filter(None, lines))

    def actions(self) -> list[Action]:
        context = self.context
        about = Action("about", "About", opener(Message, context, self.title, self._about), "info")
        transfers = [
            Action("export", "Export progress", self._export, "save"),
            Action("import", "Import progress", partial(pick_file, context), "open"),
        ]
        return [
            *leave_actions(context),
            *self._first,
            Action("help", "How to play", partial(how_to_play, context, self._level), "help"),
            self._switch(Setting.SOUND, "Sound", "sound", "m"),
            self._switch(Setting.METER, "Par meter", "meter", "p"),
            self._switch(Setting.TRAIL, "Trail", "trail"),
            self._switch(Setting.LESS_MOTION, "Less motion", "motion"),
            *([] if self.session.is_play_through else transfers),
            *([about] if len(self._about) > SHORT_ABOUT else []),
        ]

    def _switch(self, setting: Setting, label: str, icon: str, *keys: str) -> Action:
        settings = self.session.settings
        on = self.context.less_motion if setting is Setting.LESS_MOTION else settings[setting]
        toggle = partial(settings.toggle, setting)
        return Action(setting.value, label, toggle, icon, keys, on, value="on" if on else "off")

    def _export(self) -> None:
        save_file(
            self.context,
            Origin(exports.FILE_NAME),
            content=lambda name, held: Rewritten(exports.export(self.session.records), lost=()),
            done=lambda _: self.context.tell("Progress exported."),
        )


def how_to_play(context: Context, level: Level | None) -> None:
    """Shows the rules, with those of a level's tiles, and the controls."""
    present = kinds_of(level.tiles if level else ())
    tiles = [rule for kind, rule in TILE_RULES.items() if kind in present]
    if present & {TileKind.ICE, TileKind.CURRENT, TileKind.TUNNEL}:
        tiles.append(STUCK)
    controls = TOUCH_HELP if context.touch else KEYS_HELP
    paragraphs = filter(None, [RULES, "\n".join(tiles), controls])
    Message(context, "How to play", "\n\n".join(paragraphs)).open()
