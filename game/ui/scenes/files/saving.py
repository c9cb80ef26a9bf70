"""The cards that save a file: as a download, or to a path that the player types."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from game.maze import InputError
from game.maze.formats.table import named_format
from game.session.files import Conflict, Content, File, Origin, Save, plan_save
from game.ui.host import Disk, Transfers
from game.ui.scenes.base.dialogs import Question
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action, Command
from game.ui.widgets.error_text import error_text

CONFLICTS = {Conflict.CHANGED: "has changed since it was opened", Conflict.EXISTS: "already exists"}

Done = Callable[[File], object]


def save_file(context: Context, origin: Origin, content: Content, done: Done) -> None:
    """Saves to a file, or to one that the player picks if it is only a suggested name."""
    files = context.host.files
    if isinstance(files, Transfers):
        _download(context, files, origin.name, content, done)
    else:
        _SaveToDisk(context, files, origin, content, done).start()


def _download(context: Context, files: Transfers, name: str, content: Content, done: Done) -> None:
    as_maze = partial(_download, context, files, _as_maze(name), content, done)
    try:
        save = plan_save(Origin(name), content, name)
    except InputError:  # no other name can be typed here, and a .maze holds any level
        choices = [Action("maze", "Save as .maze", as_maze)]
        Question(context, "Save in another format?", _why_unfit(name), choices).open()
        return

    def download() -> None:
        files.download(save.file)
        done(save.file)

    _check_loss(context, save, download, as_maze)


def _why_unfit(name: str) -> str:
    if named_format(name):
        return f"The format of {name} holds only wall, floor, chests and John."
    return f"The name {name} does not end as a level file's does."


def _check_loss(context: Context, save: Save, write: Command, as_maze: Command) -> None:
    """Writes, asking first if the file's format cannot hold all of the level's text."""
    if not save.lost:
        write()
        return
    choices = [Action("maze", "Save as .maze", as_maze), Action("grid", "Save without", write)]
    body = f"This format has no place for the level's {' or '.join(save.lost)}."
    Question(context, "Save only the grid?", body, choices).open()


def _as_maze(name: str) -> str:
    return str(PurePath(name).with_suffix(".maze"))


class _SaveToDisk:
    def __init__(
        self, context: Context, disk: Disk, origin: Origin, content: Content, done: Done
    ) -> None:
        self._context, self._disk = context, disk
        self._origin, self._content, self._done = origin, content, done
        self._suffix = PurePath(origin.name).suffix  # for a name that is typed without one

    def start(self) -> None:
        name = self._origin.name
        if not PurePath(name).is_absolute():
            self._ask(name)
            return
        try:
            self._save_at(name)
        except InputError as error:
            self._ask(_as_maze(name), error_text(error))

    def _ask(self, name: str, error: str = "") -> None:
        self._suffix = PurePath(name).suffix or self._suffix
        body = error or f"A name or path, from {self._disk.path('.')}"
        Prompt(self._context, "Save as", name, self._save, body, verb="Save").open()

    def _save(self, typed: str) -> None:
        path = self._disk.path(typed if PurePath(typed).suffix else typed.strip() + self._suffix)
        self._save_at(path)

    def _save_at(self, path: str) -> None:
        there = self._disk.read(path) if self._disk.exists(path) else None
        save = plan_save(self._origin, self._content, path, there)
        write = partial(self._write, save.file)
        if save.conflict:
            write = partial(self._ask_to_replace, save.file, CONFLICTS[save.conflict])
        _check_loss(self._context, save, write, partial(self._ask, _as_maze(path)))

    def _ask_to_replace(self, file: File, why: str) -> None:
        choices = [
            Action("rename", "Save under another name", partial(self._ask, file.name)),
            Action("replace", "Replace it", partial(self._write, file)),
        ]
        body = f"{file.origin.file_name} {why}."
        Question(self._context, "Replace the file?", body, choices).open()

    def _write(self, file: File) -> None:
        try:
            self._disk.write(file)
        except OSError as error:
            self._ask(file.name, f"It was not saved: {error.strerror}.")
        else:
            self._done(file)
