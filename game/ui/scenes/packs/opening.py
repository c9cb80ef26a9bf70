"""Opening a pack's zip or link, which offers to play it or to edit it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.maze import counted
from game.maze.pack_file.archive import has_workbooks, read_zip
from game.maze.pack_file.contents import PackContents
from game.maze.pack_file.linking import link_has_workbooks, pack_from_link
from game.maze.pack_info import ExtraMode
from game.session.files import File
from game.session.shelf import Shelved, title_of
from game.session.worlds import worlds_of
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.thumbnails import draw_thumbnail
from game.ui.drawing.looks import world_palette
from game.ui.drawing.theme import TEXT
from game.ui.host import Part
from game.ui.scenes.base.card import UNDER_BODY, Card
from game.ui.scenes.base.scene import Context
from game.ui.scenes.files.fetching import WithPart
from game.ui.scenes.packs.pack_list import pack_drafts
from game.ui.scenes.packs.pack_screen import show_pack
from game.ui.widgets.actions import ACCEPT_KEYS, Action
from game.ui.widgets.buttons import GAP, grid
from game.ui.widgets.error_text import error_text
from game.ui.widgets.frame import LOW_SCREEN

READING = "Reading the pack."
OTHER_VERSION = (
    "You have played another version. Updating replaces it, "
    "and keeps your results on the levels that have not changed."
)
MOST_NAMED = 20  # broken files and warnings
MOST_PICTURES, PICTURES_HEIGHT = 3, 96


def open_pack(context: Context, source: File | str) -> None:
    """Opens a zip or a link. Raises InputError."""

    def read() -> None:
        if isinstance(source, str):
            _Offer(context, pack_from_link(source)).open()
        else:
            _Offer(context, read_zip(source.data, source.origin.file_name)).open()

    # A workbook's reader comes with the importers.
    if link_has_workbooks(source) if isinstance(source, str) else has_workbooks(source.data):
        WithPart(context, Part.IMPORTERS, read, READING).open()
    else:
        read()


class _Offer(Card):
    """Says what a pack is, and what is broken in it. Nothing is stored until the player chooses."""

    columns = 2

    def __init__(self, context: Context, contents: PackContents) -> None:
        self._contents, self._pack = contents, contents.pack()
        super().__init__(context, title_of(self._pack))
        self._worlds = worlds_of(self._pack)
        self._same = self.session.shelf.find(self._pack)
        # What is left of a broken pack never takes the place of a whole one.
        is_new_and_whole = not (self._same or contents.broken)
        self._other = self.session.shelf.other_version(self._pack) if is_new_and_whole else None
        self.body, self.body_colour = self._words(), TEXT

    def actions(self) -> list[Action]:
        play = self._play_actions() if self._pack.entries else []
        is_editable = ExtraMode.EDITOR in self.session.own_pack.info.modes
        edit = [Action("edit", "Edit", self._edit, "pen", ("e",))] if is_editable else []
        offered = [*edit, *play] if self._contents.broken else [*play, *edit]
        if not offered:
            return [Action("ok", "OK", self.close, keys=ACCEPT_KEYS, primary=True)]
        first, *rest = offered
        first = replace(first, keys=(*ACCEPT_KEYS, *first.keys), primary=True)
        return list(map(self.closing, [first, *rest]))

    def _play_actions(self) -> list[Action]:
        play = Action("play", "Play", partial(self._play, self._same or self._other), "play")
        if self._other:
            keep_both = Action("both", "Keep both", partial(self._play, None), "copy")
            return [replace(play, label="Update and play"), keep_both]
        return [replace(play, label="Play the rest") if self._contents.broken else play]

    def _play(self, in_place_of: Shelved | None) -> None:
        self.go.switch_pack(self.session.shelf.put(self._pack, in_place_of))

    def _edit(self) -> None:
        if ExtraMode.EDITOR not in self.session.pack.info.modes:
            self.go.switch_pack(None)
        show_pack(self.context, pack_drafts(self.context).of(self._contents))

    def _words(self) -> str:
        contents = self._contents
        paragraphs = [self._summary(), contents.info.description]
        if contents.broken:
            first_defects = [error.partition("\n")[0] for error in contents.broken.values()]
            count = f"It has {counted(len(first_defects), 'broken file')}:"
            paragraphs = [f"{self._summary()} {count}", *_first_few(first_defects)]
        elif self._other:
            paragraphs.insert(1, OTHER_VERSION)
        return "\n\n".join(filter(None, [*paragraphs, *_first_few(contents.warnings)]))

    def _summary(self) -> str:
        pack = self._pack
        if not pack.entries:
            return "There is no level to play."
        words = counted(len(pack.entries), "level")
        if len(self._worlds) > 1:
            words += f" in {len(self._worlds)} worlds"
        if pack.info.author:
            words += f", by {pack.info.author.rstrip('.')}"
        if self._same and (solved := self.session.solved_in(self._same)):
            words += f". You have solved {solved}"
        return f"{words}."

    def content_height(self, screen: FRect) -> float:
        return PICTURES_HEIGHT if self._worlds and screen.height >= LOW_SCREEN else 0

    def paint(self, canvas: Canvas) -> None:
        """Over the words is the first level of each of the first worlds, in its own look."""
        super().paint(canvas)
        if not self.content.height:
            return
        shown = self._worlds[:MOST_PICTURES]
        row = FRect(self.content.topleft, (self.content.width, self.content.height - UNDER_BODY))
        for world, box in zip(shown, grid(len(shown), row, len(shown)), strict=True):
            palette = world_palette(self._pack.info, world.folder)
            canvas.panel(box, palette.void)
            draw_thumbnail(canvas, world.entries[0].level, box.inflate(-2 * GAP, -2 * GAP), palette)


def _first_few(messages: Sequence[str]) -> list[str]:
    more = [f"And {len(messages) - MOST_NAMED} more."] if len(messages) > MOST_NAMED else []
    return [*map(error_text, messages[:MOST_NAMED]), *more]
