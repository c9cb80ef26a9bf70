"""The list of the packs that are being made, and deleting one."""

from functools import partial

from game.maze import counted
from game.session.packs.pack_draft import PackDraft
from game.session.packs.pack_drafts import PackDrafts
from game.ui.scenes.base.dialogs import Picker, Question
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import ButtonStyle

WHAT_A_PACK_IS = (
    "A pack is a whole game of your own: worlds of levels, with a map and an ending. "
    "Make one here, and publish it on the web."
)


def pack_drafts(context: Context) -> PackDrafts:
    return PackDrafts(context.session.records, context.session.drafts)


class PackList(Picker):
    def __init__(self, context: Context) -> None:
        items = []
        for name, title, saved, levels in pack_drafts(context).listed():
            about = f"{counted(levels, 'level')}, {saved:%d %b %H:%M}"
            items.append(Action(name, title, partial(context.go.edit_pack, name), value=about))
        super().__init__(context, "Packs", items)
        self.body = "" if items else WHAT_A_PACK_IS

    def actions(self) -> list[Action]:
        new = Action("new", "New pack", self._ask_for_title, "plus", ("n",), primary=True)
        return [new, *super().actions()]

    def style(self, action: Action) -> ButtonStyle:
        return ButtonStyle.WIDE if action.primary else super().style(action)

    def _ask_for_title(self) -> None:
        def accept(title: str) -> None:
            self.go.edit_pack(pack_drafts(self.context).new(title).name)

        body = "What is your game called? You can change this later."
        Prompt(self.context, "New pack", "My Game", accept, body, verb="Create").open()


def ask_to_delete(context: Context, pack: PackDraft) -> None:
    def delete() -> None:
        pack_drafts(context).delete(pack.name)
        context.go.edit_pack(pack.name)  # which, as it is gone, leads to the list

    body = "The levels that you drew stay among your drafts. A zip that you saved is not touched."
    if pack.has_levels_from_zip:
        body = f"Levels that came from its zip or link go with it, unless you edited them. {body}"
    Question(context, "Delete this pack?", body, [Action("delete", "Delete", delete)]).open()
