"""A draft and its file: saving it, leaving it, and the editor's menu for both."""

from collections.abc import Collection
from functools import partial

from game.session.files import File, Origin
from game.session.store.draft import Draft
from game.session.store.drafts import NEW_LEVEL
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu, Picker, Question
from game.ui.scenes.base.scene import Context
from game.ui.scenes.files.opening import OpenMenu
from game.ui.scenes.files.saving import save_file
from game.ui.scenes.files.sharing import refuse_if_flawed, share_level
from game.ui.widgets.actions import Action, Command


def pack_to_return_to(context: Context, packs: Collection[str]) -> str:
    """The name of one of a draft's packs, if it has any: of several, the one shown last."""
    return context.last_pack if context.last_pack in packs else next(iter(packs), "")


class DraftFiles:
    def __init__(self, context: Context, draft: Draft) -> None:
        self._context, self.draft = context, draft

    def save(self, then: Command | None = None) -> None:
        if self.draft.has_own_file:
            self._save_to(self.draft.origin, then)
        else:
            self.save_as(then)

    def save_as(self, then: Command | None = None) -> None:
        self._save_to(Origin(self.draft.suggested_name), then)

    def leave_for(self, command: Command) -> None:
        """Does something that leaves the editor, asking first if its file is out of date."""
        if not self._guard_file(command):
            command()

    def guard_quit(self) -> bool:
        """Asks first if quitting would lose something, and returns whether it did."""
        go = self._context.go
        if self._context.session.drafts.at_risk:
            self._offer_to_save("Drafts cannot be stored here.", "Quit and lose them", go.quit)
            return True
        return self._guard_file(go.quit)

    def _guard_file(self, then: Command) -> bool:
        if not self.draft.asks_before_leaving:
            return False
        body = f"{self.draft.origin.file_name} lacks your latest changes."
        self._offer_to_save(body, "Keep them as a draft", then)
        return True

    def _offer_to_save(self, body: str, otherwise: str, then: Command) -> None:
        choices = [Action("save", "Save", partial(self.save, then)), Action("go", otherwise, then)]
        Question(self._context, "Save first?", body, choices).open()

    def _save_to(self, origin: Origin, then: Command | None) -> None:
        context, draft = self._context, self.draft
        if refuse_if_flawed(context, draft.level, "Not ready to save"):
            return

        def saved(file: File) -> None:
            draft.saved(file)
            context.go.close_cards()
            context.tell(f"Saved {file.origin.file_name}.")
            if then:
                then()

        save_file(context, origin, draft.content, saved)


class FilesMenu(Menu):
    def __init__(self, context: Context, files: DraftFiles) -> None:
        super().__init__(context, "Files and sharing")
        self._files, self._drafts = files, self.session.drafts
        if not self.session.records.unsaved():
            self.body = "Your draft is kept as you work."

    def actions(self) -> list[Action]:
        context, files = self.context, self._files
        return [
            Action("save", "Save", files.save, "save"),
            Action("save as", "Save as", files.save_as, "save"),
            Action("share", "Share", lambda: share_level(context, files.draft.level), "share"),
            Action("open", "Open", opener(OpenMenu, context), "open"),
            Action("new", "New level", self._new, "plus"),
            Action("drafts", "Drafts", self._list_drafts, "copy"),
            Action("delete", "Delete this draft", self._ask_to_delete, "bin"),
        ]

    def _new(self) -> None:
        self._files.leave_for(lambda: self.go.edit(self._drafts.of(NEW_LEVEL)))

    def _switch_to(self, name: str) -> None:
        self._files.leave_for(lambda: self.go.edit(self._drafts.open(name)))

    def _list_drafts(self) -> None:
        items = []
        for name, title, saved, level in self._drafts.listed():
            is_open = name == self._files.draft.name
            label, switch = title or "Untitled", partial(self._switch_to, name)
            when = "open now" if is_open else f"{saved:%d %b %H:%M}"
            items.append(Action(name, label, switch, on=is_open, value=when, picture=level))
        Picker(self.context, "Drafts", items).open()

    def _ask_to_delete(self) -> None:
        body = "This cannot be undone. A file that you saved is not touched."
        if packs := self._drafts.packs_using(self._files.draft):
            titles = " and ".join(f'"{title}"' for title in packs.values())
            body = f"It is a level of {titles}, and will be gone from there too. {body}"
        choices = [Action("delete", "Delete", self._delete)]
        Question(self.context, "Delete this draft?", body, choices).open()

    def _delete(self) -> None:
        pack = pack_to_return_to(self.context, self._drafts.packs_using(self._files.draft))
        self._drafts.delete(self._files.draft)
        self.context.tell("The draft is deleted.")
        if pack:
            self.go.edit_pack(pack)
        else:
            self.go.edit(self._drafts.open())
