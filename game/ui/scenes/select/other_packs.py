"""The packs on the shelf, and the ways out of any pack that is not the site's own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.session.shelf import Shelved, title_of
from game.session.worlds import main_entries
from game.ui.drawing.looks import world_palette
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Picker, Question
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action


def leave_actions(context: Context) -> list[Action]:
    """The way back from a play-through or a pack on the shelf, if the player is in one."""
    if context.session.is_play_through:
        return [Action("leave", "Back to the pack", context.go.end_play_through, "exit")]
    if context.session.shelved:
        label = f"Back to {context.session.own_pack.info.game_title}"
        return [Action("leave", label, partial(context.go.switch_pack, None), "exit")]
    return []


def leave_tools(context: Context) -> list[Action]:
    """The same, with a label that fits a toolbar."""
    label = "End test" if context.session.is_play_through else "Home"
    return [replace(each, label=label) for each in leave_actions(context)]


def shelf_actions(context: Context) -> list[Action]:
    """The way to the list of packs, unless there is none to list."""
    if context.session.shelf.is_empty():
        return []
    return [Action("shelf", "Packs you have played", opener(_ShelfList, context), "map")]


class _ShelfList(Picker):
    def __init__(self, context: Context) -> None:
        packs = context.session.shelf.packs()
        items = [_item(context, each, context.go.switch_pack) for each in packs]
        super().__init__(context, "Packs you have played", items)
        self._packs = packs

    def actions(self) -> list[Action]:
        remove = Action("remove", "Remove a pack", self._pick_to_remove, "bin")
        return [*super().actions(), self.closing(remove)] if self._packs else []

    def _pick_to_remove(self) -> None:
        context = self.context
        items = [_item(context, each, partial(_ask_to_remove, context)) for each in self._packs]
        Picker(context, "Remove which pack?", items).open()


def _item(context: Context, shelved: Shelved, pick: Callable[[Shelved], object]) -> Action:
    pack, solved = shelved.pack, context.session.solved_in(shelved)
    first = main_entries(pack)[0]
    return Action(
        shelved.key,
        title_of(pack),
        partial(pick, shelved),
        value=f"{solved} of {len(pack.entries)}",
        picture=lambda: first.level,
        picture_palette=world_palette(pack.info, first.world),
    )


def _ask_to_remove(context: Context, shelved: Shelved) -> None:
    session, title = context.session, title_of(shelved.pack)

    def remove() -> None:
        session.shelf.remove(shelved)
        if session.shelved and session.shelved.key == shelved.key:
            context.go.switch_pack(None)
        else:
            context.go.close_cards()
        context.tell(f"{title} is removed.")

    body = f"To play {title} again you will need its file or link."
    Question(context, "Remove this pack?", body, [Action("remove", "Remove", remove, "bin")]).open()
