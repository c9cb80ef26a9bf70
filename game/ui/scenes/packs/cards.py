"""The cards of a pack, a world and a level, on which each is named, moved or removed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.design.packs.outline import DraftWorld
from game.maze.pack_info import ExtraMode
from game.session.packs.pack_draft import PackDraft
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.thumbnails import draw_thumbnail
from game.ui.drawing.theme import FAINT
from game.ui.scenes.base.card import UNDER_BODY, opener
from game.ui.scenes.base.dialogs import Menu, Picker
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.scenes.packs.glance import Glance, colour_of
from game.ui.scenes.packs.look_screen import LookScreen
from game.ui.scenes.packs.ordering import Item, nudge, place_in_words
from game.ui.scenes.packs.pack_list import ask_to_delete
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import Button
from game.ui.widgets.frame import LOW_SCREEN

ABOUT = {  # what each text is for, and how many lines its box has
    "title": ("", 1),
    "author": ("Shown in the game's menu, and at its ending.", 1),
    "description": ("A sentence or two, for the game's page and for links to it.", 3),
    "ending": ("Shown when the main path is finished.", 4),
    "intro": ("A line of story, shown on entering the world.", 3),
    "relic": ("The name of what finishing the world wins.", 1),
}
MODES = {
    ExtraMode.DAILY: ("Daily maze", "sun"),
    ExtraMode.ENDLESS: ("Endless", "endless"),
    ExtraMode.CUSTOM: ("Custom mazes", "dice"),
    ExtraMode.EDITOR: ("Editor and packs", "pen"),
}
LONGEST_VALUE = 60  # characters of a text, on the line that leads to the whole of it
PICTURE_HEIGHT = 150


def open_card(context: Context, pack: PackDraft, item: Item) -> None:
    """Opens the card of a level or a world."""
    if item.level:
        LevelCard(context, pack, item.level).open()
    else:
        WorldCard(context, pack, item.world).open()


def take_out(context: Context, pack: PackDraft, level: str) -> None:
    if pack.outline.world_of(level):
        context.tell(f"{pack.level_title(level)} is out of the pack, and still among your drafts.")
        pack.remove_level(level)


class _PackCard(Menu):
    """A card that shows what is stored of a pack now."""

    def __init__(self, context: Context, pack: PackDraft, title: str = "") -> None:
        super().__init__(context, title)
        self._pack, self._glance = pack, Glance(pack)

    def arrange(self, canvas: Canvas) -> list[Button]:
        if self._glance.report is not self._pack.report:
            self._glance = Glance(self._pack)
            self.repaint_backdrop()
        return super().arrange(canvas)

    def sync(self) -> None:
        self._pack.sync()

    def _field(self, name: str, text: str, accept: Callable[[str, str], object]) -> Action:
        about, lines = ABOUT[name]
        ask = opener(Prompt, self.context, name.title(), text, partial(accept, name), about, lines)
        value = " ".join(text.split())
        if len(value) > LONGEST_VALUE:
            value = f"{value[:LONGEST_VALUE].rstrip()}..."
        return Action(name, name.title(), ask, "text", value=value)


class PackDetails(_PackCard):
    def __init__(self, context: Context, pack: PackDraft) -> None:
        super().__init__(context, pack, "Pack")

    def actions(self) -> list[Action]:
        context, pack, info = self.context, self._pack, self._pack.info
        names = "title", "author", "description", "ending"
        modes = "all" if len(info.modes) == len(ExtraMode) else ", ".join(info.modes) or "none"
        return [
            *(self._field(name, getattr(info, name), pack.set_text) for name in names),
            Action("modes", "Modes", opener(_Modes, context, pack), "dice", value=modes),
            Action("packs", "All packs", partial(self.go.edit_pack, None), "pack"),
            Action("delete", "Delete this pack", partial(ask_to_delete, context, pack), "bin"),
        ]


class _Modes(_PackCard):
    def __init__(self, context: Context, pack: PackDraft) -> None:
        super().__init__(context, pack, "Modes")
        self.body = "What your game offers besides its own levels."

    def actions(self) -> list[Action]:
        switches, offered = [], set(self._pack.info.modes)
        for mode, (label, icon) in MODES.items():
            toggle, on = partial(self._pack.set_modes, offered ^ {mode}), mode in offered
            switches.append(Action(mode, label, toggle, icon, on=on, value="on" if on else "off"))
        return [*switches, Action("done", "Done", self.close, primary=True)]


class WorldCard(_PackCard):
    def __init__(self, context: Context, pack: PackDraft, key: str) -> None:
        super().__init__(context, pack)
        self._key = key

    def actions(self) -> list[Action]:
        pack, key = self._pack, self._key
        world = pack.outline.world(key)
        if world is None:
            self.title, self.body = "World", "It is no longer in the pack."
            return []
        flags = pack.report.world(key)
        self.title = f"World {place_in_words(pack, Item(key))}"
        self.body = " ".join(flag.sentence for flag in flags)
        self.body_colour = colour_of(flags) or FAINT
        info, set_text = world.info, partial(pack.set_world_text, key)
        toggle, side = partial(pack.set_side, key, not info.side), "on" if info.side else "off"
        up, down = (partial(nudge, pack, Item(key), move) for move in "UD")
        return [
            self._field("title", pack.world_title(key), set_text),
            self._look_action(world),
            self._field("intro", info.intro, set_text),
            self._field("relic", info.relic, set_text),
            Action("side", "Side path", toggle, "branch", on=info.side, value=side),
            Action("up", "Move up", up, "up", enabled=world != pack.worlds[0]),
            Action("down", "Move down", down, "down", enabled=world != pack.worlds[-1]),
            self.closing(Action("remove", "Remove", self._remove, "bin")),
        ]

    def _look_action(self, world: DraftWorld) -> Action:
        palette = self._glance.emblems[world.key].palette
        name = "own colours" if isinstance(world.info.look, tuple) else world.info.look or "usual"
        choose = Action("look", "Look", self._choose_look, "swatch", value=name)
        return replace(self.closing(choose), icon_palette=palette)

    def _choose_look(self) -> None:
        if self._pack.outline.world(self._key):
            self.go.open(LookScreen(self.context, self._pack, self._key))

    def _remove(self) -> None:
        self._pack.remove_world(self._key)
        self.context.tell("The world is removed. Undo brings it back.")


class LevelCard(_PackCard):
    def __init__(self, context: Context, pack: PackDraft, name: str) -> None:
        super().__init__(context, pack)
        self._name = name

    def sync(self) -> None:
        super().sync()
        self.jobs.start("report", self._pack.report.work_out())

    def actions(self) -> list[Action]:
        pack, name = self._pack, self._name
        world = pack.outline.world_of(name)
        if world is None:
            self.title, self.body = "Level", "It is no longer in the pack."
            return []
        self._describe(world)
        is_first = world == pack.worlds[0] and name == world.levels[0]
        is_last = world == pack.worlds[-1] and name == world.levels[-1]
        earlier, later = (partial(pack.shift_level, name, by) for by in (-1, 1))
        has_others = len(pack.worlds) > 1
        return [
            Action("edit", "Edit", self._edit, "pen", ("enter", "e"), primary=True),
            Action("earlier", "Move earlier", earlier, "left", enabled=not is_first),
            Action("later", "Move later", later, "right", enabled=not is_last),
            Action("world", "Move to a world", self._ask_for_world, "map", enabled=has_others),
            self.closing(Action("remove", "Take out", self._remove, "minus", ("delete",))),
        ]

    def _describe(self, world: DraftWorld) -> None:
        pack, name = self._pack, self._name
        _, difficulty, flags = pack.report.level(name)
        self._world, self.title = world.key, pack.level_title(name)
        where = f"Level {place_in_words(pack, Item(world.key, name))}"
        rating = f": {difficulty.grade} ({difficulty.score})." if difficulty else "."
        self.body = "\n".join([where + rating, *(flag.sentence for flag in flags)])
        self.body_colour = colour_of(flags) or FAINT

    def content_height(self, screen: FRect) -> float:
        is_shown = screen.height >= LOW_SCREEN and self._pack.outline.world_of(self._name)
        return PICTURE_HEIGHT + UNDER_BODY if is_shown else 0

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.content.height:
            box = FRect(self.content.topleft, (self.content.width, PICTURE_HEIGHT))
            palette = self._glance.emblems[self._world].palette
            draw_thumbnail(canvas, self._pack.level(self._name), box, palette)

    def _edit(self) -> None:
        self.go.edit(self._pack.draft(self._name))

    def _ask_for_world(self) -> None:
        def move_to(key: str) -> None:
            self.go.close_cards()
            self._pack.move_level(self._name, key)

        items = [
            Action(key, title, partial(move_to, key), enabled=key != self._world)
            for key, title in self._glance.titles.items()
        ]
        Picker(self.context, "To which world?", items).open()

    def _remove(self) -> None:
        take_out(self.context, self._pack, self._name)
