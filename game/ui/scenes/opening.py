"""Opening what the player brings: a file, pasted text or a link."""

import re
from functools import partial
from pathlib import PurePath

from game.maze import InputError, Level, parse_level, parse_levels
from game.maze.level import FIELDS
from game.maze.links import from_link, link_in
from game.session import exports
from game.session.attempt import Result
from game.session.files import File
from game.session.modes import Loose
from game.ui.host import Transfers
from game.ui.scenes.dialogs import Menu, Message, Picker
from game.ui.scenes.prompt import Prompt
from game.ui.scenes.scene import Context
from game.ui.widgets.actions import Action

PASTE_LINES = 6
FIELD_LINE = re.compile(rf"^(?:{'|'.join(FIELDS)}):", re.MULTILINE)


class OpenMenu(Menu):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Open a level", "You can also drop a file on the game.")

    def actions(self) -> list[Action]:
        return [
            Action("file", "From a file", partial(pick_file, self.context), "open"),
            Action("paste", "Paste text or a link", self._paste, "copy"),
        ]

    def _paste(self) -> None:
        body = "Paste a level's text, a link or a code."
        accept = partial(open_text, self.context)
        Prompt(self.context, "Paste a level", "", accept, body, PASTE_LINES, "Open").open()


def pick_file(context: Context) -> None:
    """Lets the player choose a file, which arrives as news."""
    files = context.host.files
    if isinstance(files, Transfers):
        files.pick()
        return

    def read(typed: str) -> None:
        context.host.news.append(files.read(files.path(typed)))

    body = "Type its path, or drop the file on this window."
    Prompt(context, "Open a file", "", read, body).open()


def open_link(context: Context, link: str) -> None:
    """Raises InputError."""
    run, helped = from_link(link)
    context.go.play(Loose.of(run.level, challenge=Result(run, helped) if run.won else None))


def open_text(context: Context, text: str) -> None:
    """Plays a link, or opens a level pasted as text. Raises InputError."""
    try:
        level = parse_level(text, "text")
    except InputError:
        is_a_level = "@" in text and FIELD_LINE.search(text)  # whose note may well have a link
        link = None if is_a_level else link_in(text)
        if link is None:
            raise
        open_link(context, link)
    else:
        _open_level(context, level)


def open_file(context: Context, file: File) -> None:
    """Opens a level file, or imports progress. Raises InputError."""
    if exports.is_export(file):
        changed = exports.bring_in(context.session.records, file.data)
        context.go.close_cards()
        context.go.catch_up()
        Message(context, "Progress imported", exports.summary(changed)).open()
        return
    levels = parse_levels(file.data, file.origin.file_name)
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
    if not context.go.screen.take(level, file):
        context.go.play(Loose.of(level, PurePath(file.name).stem if file else ""))
