"""Opening what the player brings: a file, pasted text or a link."""

from functools import partial
from pathlib import PurePath

from game.maze import Level
from game.maze.classify import (
    BrokenLevel,
    Content,
    Export,
    Levels,
    Link,
    OtherMaze,
    ZippedPack,
    classify,
)
from game.maze.classify.foreign import is_workbook
from game.maze.links import from_link, is_pack_link, link_in
from game.session.files import File
from game.session.modes import Standalone
from game.session.store.last_import import Interrupted
from game.ui.host import Part, Transfers
from game.ui.scenes.base.card import Choices, opener
from game.ui.scenes.base.dialogs import Menu, Message, Picker
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.scenes.files.fetching import REFUSAL, WithPart
from game.ui.widgets.actions import Action
from game.ui.widgets.error_text import error_text

PASTE_LINES, PASTED_NAME = 6, "Pasted maze"


class OpenMenu(Menu):
    def __init__(self, context: Context, more: Choices = ()) -> None:
        """`more` are other places to open a level from."""
        body = "Packs and other tools' mazes open too. You can also drop a file on the game."
        super().__init__(context, "Open a level", body, more)

    def actions(self) -> list[Action]:
        return [
            Action("file", "From a file", partial(pick_file, self.context), "open"),
            Action("paste", "Paste text or a link", opener(_Paste, self.context), "copy"),
            *super().actions(),
        ]


class _Paste(Prompt):
    """Asks for text to open. Text that is no level can then be imported as another maze."""

    def __init__(self, context: Context) -> None:
        body, accept = "Paste a level's text, a link or a code.", partial(open_text, context)
        super().__init__(context, "Paste a level", "", accept, body, PASTE_LINES, "Open")

    def actions(self) -> list[Action]:
        offer = Action("import", "Import it", self._import)
        return [*super().actions(), offer] if self.was_refused else super().actions()

    def _import(self) -> None:
        _import(self.context, _as_file(self.box.text))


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
    if is_pack_link(link):
        context.go.open_pack(link)
        return
    shared = from_link(link)
    context.go.play(Standalone.of(shared.run.level, challenge=shared if shared.run.won else None))


def open_text(context: Context, text: str) -> None:
    """Opens what was pasted. Raises InputError."""
    match classify(text, "text"):
        case Link():
            open_link(context, link_in(text))
        case BrokenLevel(error):
            raise error
        case content:
            _open(context, content, _as_file(text), is_pasted=True)


def open_file(context: Context, file: File) -> None:
    """Raises InputError."""

    def classify_and_open() -> None:
        _open(context, classify(file.data, file.origin.file_name), file)

    if is_workbook(file.data, file.name):  # whose reader comes with the importers
        WithPart(context, Part.IMPORTERS, classify_and_open).open()
    else:
        classify_and_open()


def resume_import(context: Context) -> None:
    """Brings back the preview that was open when the game was closed, or says how to."""
    match context.last_import.interrupted():
        case Interrupted(file=File() as file):
            _ResumingImport(context, Part.IMPORTERS, partial(_preview, context, file)).open()
        case Interrupted(file_name):
            context.last_import.note_closed()
            context.tell(f"Open {file_name} again to go on importing it. Its legend is kept.")


class _ResumingImport(WithPart):
    def closed(self) -> None:
        """If it was cancelled, the next visit does not try again."""
        self.context.last_import.note_closed()


def _open(context: Context, content: Content, file: File, is_pasted: bool = False) -> None:
    match content:
        case Levels([level]):
            _open_level(context, level, None if is_pasted else file)
        case Levels(levels):
            _pick_level(context, levels)
        case Export():
            summary = context.session.import_progress(file.data)
            context.go.close_cards()
            context.go.sync()
            Message(context, "Progress imported", summary).open()
        case ZippedPack():
            context.go.open_pack(file)
        case OtherMaze():
            _import(context, file)
        case BrokenLevel(error) | Link(error):
            offer = Action("import", "Import it", partial(_import, context, file))
            Message(context, REFUSAL, error_text(error), [offer]).open()


def _as_file(text: str) -> File:
    return File(PASTED_NAME, text.encode(errors="replace"))


def _import(context: Context, file: File) -> None:
    WithPart(context, Part.IMPORTERS, partial(_preview, context, file)).open()


def _preview(context: Context, file: File) -> None:
    from game.ui.scenes.files import import_preview  # a page fetches it with the importers

    import_preview.show(context, file)


def _pick_level(context: Context, levels: list[Level]) -> None:
    items = []
    for number, level in enumerate(levels, 1):
        choose, size = partial(_open_level, context, level), f"{level.width}x{level.height}"
        items.append(Action(f"maze {number}", f"Maze {number}", choose, value=size))
    Picker(context, "Which maze?", items).open()


def _open_level(context: Context, level: Level, file: File | None = None) -> None:
    if not context.go.offer_level(level, file):
        context.go.play(Standalone.of(level, PurePath(file.name).stem if file else ""))
