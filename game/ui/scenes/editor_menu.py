"""The editor's menus: changes to the whole level, and files."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

from game.design import edits
from game.design.generator import trickier
from game.maze import Level, Run, format_level
from game.maze.formats import format_for
from game.maze.level import FIELDS, parse_size
from game.ui import drafts, stages
from game.ui.buttons import Button
from game.ui.host import Origin
from game.ui.scenes.custom import custom_maze
from game.ui.scenes.dialog import Dialog, confirm, wait
from game.ui.scenes.menus import item, open_menu, pick, share
from game.ui.scenes.prompt import Prompt

if TYPE_CHECKING:
    from game.ui.scenes.editor import Editor


class EditorMenu:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._app, self._draft = editor, editor.app, editor.draft

    def level(self) -> None:
        app, editor, draft = self._app, self._editor, self._draft

        def options() -> list[Button]:
            level = draft.level
            size = f"{level.width}x{level.height}"
            resize = Prompt(app, "Size", size, self._resize, "Width x height, up to 256x256.")
            return [
                *(
                    item(name.title(), partial(self._ask, name), "text", value=getattr(level, name))
                    for name in FIELDS
                ),
                item("Size", partial(app.push, resize), "fit", value=size),
                item("Rotate", lambda: self._apply(edits.rotate(level)), "rotate"),
                item("Mirror", lambda: self._apply(edits.mirror(level)), "mirror"),
                item("Flip", lambda: self._apply(edits.flip(level)), "flip"),
                item("Make it trickier", self._trickier, "spark"),
                item("Generate", lambda: custom_maze(app, self._adopt), "dice"),
                item(
                    "Best route",
                    self._toggle_route,
                    "route",
                    value="shown" if editor.show_route else "hidden",
                ),
            ]

        app.push(Dialog(app, "Level", options=options))

    def files(self) -> None:
        app = self._app
        fresh = partial(stages.edit, app, Level.blank(11, 9))
        options = [
            item("Save", self.save, "save"),
            item("Save as", partial(self.save, anew=True), "save"),
            item("Share", lambda: share(app, Run.of(self._draft.level)), "share"),
            item("Open", partial(open_menu, app), "open"),
            item("New level", partial(self.leave_for, fresh), "plus"),
            item("Drafts", self._drafts, "copy"),
            item("Delete this draft", self._delete, "bin"),
        ]
        app.push(
            Dialog(
                app,
                "Files and sharing",
                "Your draft is kept as you work." * (not app.progress.failing),
                lambda: options,
            )
        )

    def save(self, then: Callable[[], object] = lambda: None, anew: bool = False) -> None:
        app, draft, level = self._app, self._draft, self._draft.level

        def saved(origin: Origin) -> None:
            draft.saved(origin)
            app.back_to(self._editor)
            file = PurePath(origin.name)
            bare = not format_for(file.name).holds_text and level != Level(level.rows)
            app.tell(
                f"Saved {file.name}."
                + " Its format holds only the grid; the draft has the rest." * bare
            )
            then()

        slug = re.sub(r"[\W_]+", "-", level.title.lower()).strip("-")[:60] or "level"
        origin = draft.origin if draft.origin.name and not anew else Origin(f"{slug}.maze")
        app.host.save_file(app, origin, lambda name: format_level(level, name).encode(), saved)

    def leave_for(self, action: Callable[[], object]) -> None:
        """Does something that leaves the editor, asking first if its file is out of date."""
        if self._draft.unsaved and self._draft.past:
            body = f"{PurePath(self._draft.origin.name).name} lacks your latest changes."
            self._offer_to_save(body, "Keep them as a draft", action)
        else:
            action()

    def may_quit(self) -> bool:
        stop = partial(setattr, self._app, "running", False)
        if self._app.progress.losing_drafts:
            self._offer_to_save("Drafts cannot be stored here.", "Quit and lose them", stop)
        else:
            self.leave_for(stop)
        return not self._app.running

    def _offer_to_save(self, body: str, otherwise: str, then: Callable[[], object]) -> None:
        confirm(self._app, "Save first?", body, {"Save": partial(self.save, then), otherwise: then})

    def _adopt(self, generated: Level) -> None:
        level = self._draft.level
        self._apply(replace(level, rows=generated.rows, title=level.title or generated.title))

    def _apply(self, level: Level) -> None:
        self._app.back_to(self._editor)
        self._editor.change(level)

    def _ask(self, field: str) -> None:
        def accept(text: str) -> None:
            self._editor.change(replace(self._draft.level, **{field: text[:200]}))  # type: ignore[arg-type]

        self._app.push(Prompt(self._app, field.title(), getattr(self._draft.level, field), accept))

    def _resize(self, text: str) -> None:
        self._apply(edits.resize(self._draft.level, *parse_size(text)))

    def _toggle_route(self) -> None:
        self._editor.show_route = not self._editor.show_route
        self._editor.analyse()

    def _trickier(self) -> None:
        def done(level: Level) -> None:
            if level == self._draft.level:
                self._app.tell("No trickier place was found. More chests or walls would help.")
            self._apply(level)

        wait(self._app, trickier(self._draft.level, stages.fresh_seed()), done)

    def _drafts(self) -> None:
        records = drafts.listed(self._app.progress)
        items = []
        for record in records.values():
            first = record["level"].partition("\n")[0]
            title = (
                first.removeprefix("title: ")
                if first.startswith("title: ")
                else PurePath(record["file"]).name or "Untitled"
            )
            seconds = min(max(record["saved"] // 1_000_000, 86_400), 1 << 32)
            items.append((title, f"{datetime.fromtimestamp(seconds):%d %b %H:%M}"))
        names = list(records)
        pick(
            self._app,
            "Drafts",
            items,
            lambda i: self.leave_for(partial(stages.edit, self._app, draft=names[i])),
        )

    def _delete(self) -> None:
        def delete() -> None:
            self._app.progress.remove(f"draft/{self._draft.name}")
            stages.edit(self._app)

        confirm(
            self._app,
            "Delete this draft?",
            "A file that you saved is not touched.",
            {"Delete": delete},
        )
