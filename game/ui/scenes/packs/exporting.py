"""Taking a pack from its screen: to play it, as a zip, or as a link."""

from functools import partial

from game.maze import InputError
from game.maze.file_names import safe_name
from game.maze.formats import Rewritten
from game.maze.pack_file.archive import write_zip
from game.maze.pack_file.linking import UNTITLED, pack_to_fragment
from game.session.files import File, Origin
from game.session.packs.checks import read_back
from game.session.packs.pack_draft import PackDraft
from game.ui.host import Fetch, Part
from game.ui.scenes.base.dialogs import Message, Question
from game.ui.scenes.base.scene import Context
from game.ui.scenes.files.fetching import WithPart
from game.ui.scenes.files.saving import save_file
from game.ui.scenes.files.sharing import show_text
from game.ui.scenes.packs.playtest import play_through
from game.ui.widgets.actions import Action, Command
from game.ui.widgets.error_text import error_text

PAST_A_LIMIT = (
    "Make the pack smaller first. If you save it anyway, the zip has every file, "
    "but the game will not open it whole."
)


def _refuse(context: Context, error: InputError) -> None:
    Message(context, "That cannot be done", error_text(error)).open()


def _when_writable(context: Context, pack: PackDraft, write: Command) -> None:
    """A pack with a workbook waits for the importers, since writing it reads that again."""
    if pack.has_workbooks and context.host.parts[Part.IMPORTERS] is not Fetch.DONE:
        WithPart(context, Part.IMPORTERS, write, "Writing the pack.").open()
    else:
        write()


def play_pack(context: Context, pack: PackDraft) -> None:
    try:
        playable = pack.pack()
    except InputError as error:
        _refuse(context, error)
    else:
        play_through(context, playable)


def save_pack(context: Context, pack: PackDraft, then: Command | None = None) -> None:
    _when_writable(context, pack, partial(_save, context, pack, then))


def _save(context: Context, pack: PackDraft, then: Command | None) -> None:
    def saved(file: File) -> None:
        context.go.close_cards()
        context.tell(f"Saved {file.origin.file_name}.")
        if then:
            then()

    contents = pack.contents()
    try:
        whole = Rewritten(write_zip(contents), lost=())
    except InputError as error:
        _refuse(context, error)
        return
    name = safe_name(contents.name, UNTITLED)
    save = partial(save_file, context, Origin(f"{name}.zip"), lambda *_: whole, saved)
    try:
        read_back(whole.data, contents)
    except InputError as error:
        body = f"{error_text(error)}\n\n{PAST_A_LIMIT}"
        Question(
            context, "Too large to open again", body, [Action("save", "Save anyway", save)]
        ).open()
    else:
        save()


def ask_before_quitting(context: Context, pack: PackDraft) -> bool:
    """Offers to save a pack that storage has refused, and returns whether it did."""
    if pack.at_risk:
        choices = [
            Action("save", "Save", partial(save_pack, context, pack, context.go.quit)),
            Action("go", "Quit and lose it", context.go.quit),
        ]
        Question(context, "Save first?", "This pack cannot be stored here.", choices).open()
    return pack.at_risk


def share_pack(context: Context, pack: PackDraft) -> None:
    """Shows the pack's link to copy, or with no public site its code."""
    _when_writable(context, pack, partial(_share, context, pack))


def _share(context: Context, pack: PackDraft) -> None:
    if not pack.outline.levels:
        Message(context, "Nothing to share yet", "Add a level to the pack first.").open()
        return
    try:
        fragment = pack_to_fragment(pack.contents())
    except InputError as error:
        save = Action("save", "Save", partial(save_pack, context, pack), "save")
        Message(context, "Too large for a link", error_text(error), [save]).open()
        return
    if site := context.host.site:
        text, body = f"{site}#{fragment}", "Anyone can open this link. It holds the whole pack."
    else:
        text, body = fragment, "A friend can paste this into their game: Levels, then Open."
    show_text(context, "Share this pack", text, body)
