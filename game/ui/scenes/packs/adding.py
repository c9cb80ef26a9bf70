"""Adding worlds to a pack, and levels to a world."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.maze import Level
from game.maze.pack_info import BUILT_IN_LOOKS
from game.session.packs.pack_draft import PackDraft
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu, Picker
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.scenes.select.custom import CustomMaze
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import ButtonStyle


def add_world(context: Context, pack: PackDraft, then: Callable[[str], object]) -> None:
    """Asks for a title, adds a world in the look that the pack has least, and hands on its key."""

    def accept(title: str) -> None:
        used = [world.info.look for world in pack.worlds]
        then(pack.add_world(title, look=min(BUILT_IN_LOOKS, key=used.count)))

    title = f"World {len(pack.worlds) + 1}"
    Prompt(context, "New world", title, accept, "What is it called?", verb="Add").open()


class AddLevels(Menu):
    def __init__(self, context: Context, pack: PackDraft, world: str) -> None:
        super().__init__(context, "Add levels", f"To {pack.world_title(world)}.")
        self._pack, self._world = pack, world

    def actions(self) -> list[Action]:
        context = self.context
        pick = opener(_DraftPicker, context, self._pack, self._world)
        return [
            Action("new", "Draw a new one", self._draw, "pen", ("n",)),
            self.closing(Action("drafts", "From my drafts", pick, "copy")),
            Action("generate", "Generate one", opener(CustomMaze, context, self._add), "dice"),
        ]

    def _draw(self) -> None:
        self.go.edit(self._pack.new_level(self._world))

    def _add(self, generated: Level) -> None:
        self.go.close_cards()
        self._pack.new_level(self._world, generated)


class _DraftPicker(Picker):
    """The drafts that the pack lacks. Each press puts one in the world, or takes it out again."""

    def __init__(self, context: Context, pack: PackDraft, world: str) -> None:
        self._pack, self._world = pack, world
        items = [
            Action(name, title or "Untitled", partial(self._toggle, name), picture=level)
            for name, title, _, level in context.session.drafts.listed()
            if not pack.outline.world_of(name)
        ]
        super().__init__(context, "From my drafts", items)
        self.body = "Choose them in order." if items else "You have no other drafts yet."

    def actions(self) -> list[Action]:
        added = set(self._pack.outline.levels)
        items = [
            replace(item, on=True, value="added") if item.id in added else item
            for item in super().actions()
        ]
        return [*items, Action("done", "Done", self.close, primary=True)]

    def style(self, action: Action) -> ButtonStyle:
        return ButtonStyle.WIDE if action.primary else super().style(action)

    def _toggle(self, name: str) -> None:
        if self._pack.outline.world_of(name):
            self._pack.remove_level(name)
        else:
            self._pack.add_levels([name], self._world)
        self.repaint_backdrop()
