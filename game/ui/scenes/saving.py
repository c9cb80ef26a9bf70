"""Saving a file: as a download, or to a path that the player types."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from game.maze import InputError
from game.session.files import File, Origin
from game.ui.host import Disk, Transfers
from game.ui.scenes.dialogs import Question
from game.ui.scenes.prompt import Prompt
from game.ui.scenes.scene import Context
from game.ui.widgets.actions import Action

Content = Callable[[str], bytes]  # makes a file's bytes for its name, or raises InputError
Done = Callable[[Origin], object]


def save_file(context: Context, origin: Origin, content: Content, done: Done) -> None:
    """Saves to a file, or to one that the player picks if it is only a suggested name."""
    files = context.host.files
    if isinstance(files, Transfers):
        files.download(File(origin.name, content(origin.name)))
        done(origin)
    else:
        _SaveToDisk(context, files, origin, content, done).start()


class _SaveToDisk:
    """Never replaces a file that is not as it was last seen, without asking."""

    def __init__(
        self, context: Context, disk: Disk, origin: Origin, content: Content, done: Done
    ) -> None:
        self._context, self._disk = context, disk
        self._origin, self._content, self._done = origin, content, done

    def start(self) -> None:
        name = self._origin.name
        if not PurePath(name).is_absolute():
            self._ask(name)
            return
        try:
            self._save(name)
        except InputError as error:
            self._ask(name, str(error))

    def _ask(self, name: str, trouble: str = "") -> None:
        body = trouble or f"A name or path, from {self._disk.path('.')}"
        Prompt(self._context, "Save as", name, self._save, body, verb="Save").open()

    def _save(self, typed: str) -> None:
        if not PurePath(typed).suffix:
            typed = typed.strip() + PurePath(self._origin.name).suffix
        path = self._disk.path(typed)
        file = File(path, self._content(path))
        if not self._disk.exists(path) or self._disk.read(path).origin == self._origin:
            self._write(file)
            return
        why = "has changed since it was opened" if path == self._origin.name else "already exists"
        choices = [
            Action("rename", "Save under another name", partial(self._ask, path)),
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
            self._done(file.origin)
