"""Opening what the player brings: a file, pasted text or a link."""

import re
from functools import partial
from pathlib import PurePath

from game.maze import InputError, Level, parse_level, parse_levels
from game.maze.formats import is_workbook
from game.maze.formats.likeness import are_our_cells, is_another_tools
from game.maze.level import FIELDS
from game.maze.links import from_link, link_in
from game.session.attempt import Result
from game.session.files import File
from game.session.modes import Standalone
from game.session.store import exports
from game.ui.host import Transfers
from game.ui.scenes.base.dialogs import Menu, Message, Picker
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.scenes.files.fetching import REFUSAL, WithImporters
from game.ui.widgets.actions import Action

PASTE_LINES, PASTED_NAME = 6, "Pasted maze"
FIELD_LINE = re.compile(rf"^(?:{'|'.join(FIELDS)}):", re.MULTILINE)


class OpenMenu(Menu):
    def __init__(self, context: Context) -> None:
        body = "Another tool's maze opens too. You can also drop a file on the game."
        super().__init__(context, "Open a level", body)

    def actions(self) -> list[Action]:
        return [
            Action("file", "From a file", partial(pick_file, self.context), "open"),
            Action("paste", "Paste text or a link", lambda: _Paste(self.context).open(), "copy"),
        ]


class _Paste(Prompt):
    """Once it has refused a text, it offers to import that."""

    def __init__(self, context: Context) -> None:
        body, accept = "Paste a level's text, a link or a code.", partial(open_text, context)
        super().__init__(context, "Paste a level", "", accept, body, PASTE_LINES, "Open")

    def actions(self) -> list[Action]:
        if not self.was_refused:
            return super().actions()
        return [*super().actions(), Action("import", "Import it", self._import)]

    def _import(self) -> None:
        _import(self.context, _as_file(self.box.text))


class _Defects(Message):
    """Why a file is no level, with an offer to take it for another tool's maze."""

    def __init__(self, context: Context, file: File, error: InputError) -> None:
        super().__init__(context, REFUSAL, str(error))
        self._offer = Action("import", "Import it", partial(_import, context, file))

    def actions(self) -> list[Action]:
        return [*super().actions(), self.closing(self._offer)]


def pick_file(context: Context) -> None:
    """Lets the player choose a file, which arrives in `incoming`."""
    files = context.host.files
    if isinstance(files, Transfers):
        files.pick()
        return

    def read(typed: str) -> None:
        context.host.incoming.append(files.read(files.path(typed)))

    body = "Type its path, or drop the file on this window."
    Prompt(context, "Open a file", "", read, body).open()


def open_link(context: Context, link: str) -> None:
    """Raises InputError."""
    run, helped = from_link(link)
    context.go.play(Standalone.of(run.level, challenge=Result(run, helped) if run.won else None))


def open_text(context: Context, text: str) -> None:
    """Plays a link, or opens a level or another tool's maze, pasted as text. Raises InputError."""
    try:
        level = parse_level(text, "text")
    except InputError:
        is_a_level = "@" in text and FIELD_LINE.search(text)  # whose note may well have a link
        link = None if is_a_level else link_in(text)
        if link is not None:
            open_link(context, link)
        elif is_another_tools(_as_file(text).data, PASTED_NAME):
            _import(context, _as_file(text))
        else:
            raise
    else:
        _open_level(context, level)


def open_file(context: Context, file: File) -> None:
    """Opens a level file or another tool's maze, or imports progress. Raises InputError."""
    if exports.is_export(file):
        summary = context.session.import_progress(file.data)
        context.go.close_cards()
        context.go.sync()
        Message(context, "Progress imported", summary).open()
        return
    if is_workbook(file.data, file.name):
        WithImporters(context, partial(_open_workbook, context, file)).open()
        return
    try:
        levels = parse_levels(file.data, file.origin.file_name)
    except InputError as error:
        if is_another_tools(file.data, file.name):
            _import(context, file)
        else:
            _Defects(context, file, error).open()
    else:
        _open_levels(context, levels, file)


def _as_file(text: str) -> File:
    return File(PASTED_NAME, text.encode(errors="replace"))


def _import(context: Context, file: File) -> None:
    def preview() -> None:
        from game.ui.scenes.files import import_preview  # which a page has only now

        import_preview.show(context, file, import_preview.read(file))

    WithImporters(context, preview).open()


def _open_workbook(context: Context, file: File) -> None:
    """Needs the importers, whichever kind of workbook it is. Raises InputError."""
    from game.ui.scenes.files import import_preview

    try:
        levels = parse_levels(file.data, file.origin.file_name)
    except InputError as error:
        source = import_preview.read(file)
        if are_our_cells(source.counts):
            _Defects(context, file, error).open()
        else:
            import_preview.show(context, file, source)
    else:
        _open_levels(context, levels, file)


def _open_levels(context: Context, levels: list[Level], file: File) -> None:
    if len(levels) == 1:
        _open_level(context, levels[0], file)
        return
    items = [
        Action(
            f"maze {number}",
            f"Maze {number}",
            partial(_open_level, context, level),
            value=f"{level.width}x{level.height}",
        )
        for number, level in enumerate(levels, 1)
    ]
    Picker(context, "Which maze?", items).open()


def _open_level(context: Context, level: Level, file: File | None = None) -> None:
    if not context.go.screen.accept_level(level, file):
        context.go.play(Standalone.of(level, PurePath(file.name).stem if file else ""))
