"""The preview of another tool's maze, in which each token is given its tile."""

from dataclasses import replace
from enum import Enum
from functools import partial

from pygame import FRect

from game.design.legend import label
from game.maze import MAX_SIDE, MOVES, Level, Move
from game.maze.level import parse_size
from game.maze.pack_info import ExtraMode
from game.session.editor.import_session import ImportSession
from game.session.files import File
from game.session.modes import Standalone
from game.session.store.last_import import Reading
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.sketch import SketchBoard
from game.ui.drawing.board.sketch_over_source import SourceBoard
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.looks import other_palette
from game.ui.drawing.theme import BAD, FAINT, GOLD, GOOD, INK
from game.ui.host import Part
from game.ui.scenes.base.board_scene import BoardScene
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu, Message, Question
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import SCROLL_A_NOTCH, Context
from game.ui.scenes.files import import_words as words
from game.ui.scenes.files.fetching import WithPart
from game.ui.scenes.files.import_cards import (
    PLAIN_TILES,
    ScatterCard,
    choose_rest,
    other_tile_actions,
    tile_actions,
)
from game.ui.scenes.files.import_crop import CropScreen
from game.ui.scenes.files.import_file import ImportedFile
from game.ui.scenes.files.import_tokens import TokenList
from game.ui.widgets.actions import Action, Command, undo_action
from game.ui.widgets.buttons import GAP, TOUCH, Button, ButtonStyle
from game.ui.widgets.figures import Figure
from game.ui.widgets.frame import LOW_SCREEN
from game.ui.widgets.gestures import Drag

NOTE_SIZE, LEAST_BANNER_SIZE = 14, 12
ROOM_FOR_EVERY_TILE = 1200  # on a narrower screen, or a low one, most tiles share one button
ROOM_FOR_BANNER = 220  # the least height of a middle that has the reader's notes at its top


class View(Enum):
    """What the preview of a picture or a sheet shows, in the order that its button goes through."""

    BOTH = "Both"
    SOURCE = "Source"
    RESULT = "Result"


def show(context: Context, file: File) -> None:
    """Opens a file's preview in place of any other, with any choices that were kept for it.
    Raises InputError."""
    imported = ImportedFile(file, context.host)
    import_ = ImportSession(imported.read, context.last_import.choices_for(file))
    context.go.close_cards()
    while isinstance(context.go.screen, ImportPreview | CropScreen):
        context.go.close(context.go.screen)
    context.go.open(ImportPreview(context, imported, import_))


class ImportPreview(BoardScene):
    board: SketchBoard | SourceBoard

    def __init__(self, context: Context, imported: ImportedFile, import_: ImportSession) -> None:
        self.palette = other_palette(context.session.pack.info)
        self.import_, self._imported, self._file = import_, imported, imported.file
        self._backdrop = imported.backdrop(import_)
        self._view = View.BOTH
        super().__init__(context, self._new_board())
        self._tokens = TokenList(import_, self.scroller)
        import_.on_choice = self._follow_choice

    def _new_board(self) -> SketchBoard | SourceBoard:
        import_ = self.import_
        if self._backdrop and (import_.failure or self._view is not View.RESULT):
            return SourceBoard(self._backdrop, import_.source, self.palette)
        return SketchBoard(import_.source, import_.sketch.rows, self.palette)

    def _follow_choice(self) -> None:
        self._store()
        if self.board.source is not self.import_.source:
            self._backdrop = self._imported.backdrop(self.import_)
            self.board = self._new_board()
            self._tokens = TokenList(self.import_, self.scroller)

    @property
    def _has_editor(self) -> bool:
        """In a pack that offers no editor, the result is played."""
        return ExtraMode.EDITOR in self.session.pack.info.modes

    def point_of_interest(self) -> Spot:
        """The first cell of the selected token."""
        token, rows = self.import_.token, self.import_.source.tokens
        cell = next((number, row.index(token)) for number, row in enumerate(rows) if token in row)
        return self.board.spot_of(cell) if isinstance(self.board, SourceBoard) else cell

    def enter(self) -> None:
        self._store()

    def closed(self) -> None:
        self.context.last_import.note_closed()

    def _store(self) -> None:
        self.context.last_import.note(self._file, self.import_.choices)

    def _leave(self) -> None:
        self.go.close(self)
        self.context.last_import.forget()

    def sync(self) -> None:
        self.recolour(other_palette(self.session.pack.info))

    def accept_level(self, level: Level, file: File | None) -> bool:
        self.go.close(self)
        return self.go.offer_level(level, file)

    # Input.

    def shortcuts(self) -> dict[str, Command]:
        """A tile's key works whether or not there is room for its button."""
        tiles = [] if self.import_.failure else other_tile_actions(self.context, self.import_)
        return super().shortcuts() | {key: tile.run for tile in tiles for key in tile.keys}

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        """Goes through the tokens; with Shift, moves a close view."""
        down, right = MOVES[move]
        if shift:
            self.pan((-right * SCROLL_A_NOTCH, -down * SCROLL_A_NOTCH))
        elif self.focus or self.import_.failure:
            super().move(move, shift, repeat)
        else:
            self.import_.pick_next(down + right)

    def drag_move(self, drag: Drag, by: Point) -> None:
        if self.scroller.window.collidepoint(drag.start):
            self.scroll(-by[1])
        elif drag.moved:
            self.pan(by)

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        cell = self.cell_under(drag.start)
        if cell and not (cancelled or drag.moved):
            self.import_.pick(cell)

    def wheel(self, notches: float, at: Point) -> None:
        if self.scroller.window.collidepoint(at):
            self.scroll(-notches * SCROLL_A_NOTCH)
        else:
            super().wheel(notches, at)

    # What the buttons do.

    def _next_view(self) -> None:
        views = list(View)
        self._view = views[(views.index(self._view) + 1) % len(views)]
        if self._view is not View.SOURCE:  # which keeps the board, and its zoom, from BOTH
            self.board = self._new_board()

    def _choose_layer(self) -> None:
        lines, chosen = [], self.import_.choices.reading.layer
        for number, layer in enumerate([None, *self.import_.source.layers]):
            name = "As first read" if layer is None else label(layer)
            change = partial(self._read_again, Reading(layer))
            lines.append(Action(f"layer {number}", name, change, on=layer == chosen))
        Menu(self.context, "Which layer?", choices=lines).open()

    def _ask_size(self) -> None:
        reading = self.import_.choices.reading

        def accept(text: str) -> None:
            size = "{}x{}".format(*parse_size(text)) if text.strip() else ""
            self._read_again(reading._replace(size=size))

        body = (
            f"Cells across x cells down, up to {MAX_SIDE}x{MAX_SIDE}. If the walls are thin lines, "
            "count the rooms. Leave it empty to have the size found for you."
        )
        Prompt(self.context, "Size", reading.size, accept, body).open()

    def _crop(self) -> None:
        assert self._backdrop is not None
        reading = self.import_.choices.reading

        def accept(crop: str) -> None:
            self._read_again(reading._replace(crop=crop))

        frame = self.import_.source.frame
        self.go.open(CropScreen(self.context, self._backdrop, frame, reading.crop, accept))

    def _read_again(self, reading: Reading) -> None:
        WithPart(self.context, Part.IMPORTERS, partial(self.import_.read_again, reading)).open()

    def _create(self) -> None:
        level = self.import_.level
        assert level is not None
        if self._has_editor:
            draft = self.session.drafts.of(level)  # at once: an open editor may first ask to save
            if not self.accept_level(level, None):
                self.go.edit(draft)
        elif not self.accept_level(level, None):
            self.go.play(Standalone.of(level))

    def _cancel(self) -> None:
        if self.import_.past:
            body, choices = (
                "What you have set is not kept.",
                [Action("leave", "Leave", self._leave)],
            )
            Question(self.context, "Leave the import?", body, choices).open()
        else:
            self._leave()

    def _explain(self) -> None:
        body = words.about(self.import_, self._file.origin.file_name, self._backdrop is not None)
        Message(self.context, "About this import", body).open()

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        import_, notes = self.import_, self._notes()
        self.board.show(import_.sketch.rows)
        corners = [
            Action("back", "Back", self._cancel, "left", ("escape",)),
            Action("help", "About this import", self._explain, "help", ("h",), primary=bool(notes)),
        ]
        title = self._name()
        frame = self.arrange_frame(canvas, title, corners, self._tools(canvas), self._figures())
        if not frame.holds_title(canvas, title):
            self._title = ""  # or it would take the note's room
        if import_.failure:
            self.scroller.place(FRect(0, 0, 0, 0), 0)
        chips = [] if import_.failure else self._tokens.arrange(frame.middle)
        note, colour = self._note()
        banner = self._arrange_banner(frame.middle) if notes else []
        if notes and not banner:
            note = f"{note} {notes}"
        area, about = self.arrange_note(canvas, note, colour, NOTE_SIZE, steady=not import_.failure)
        zooms = self.arrange_board(canvas, area)
        return [*frame.tools, *zooms, *banner, *about, *frame.corners, *chips]

    def _arrange_banner(self, middle: FRect) -> list[Button]:
        """Takes room for the reader's notes from the top of the middle, if it has enough."""
        if middle.height < ROOM_FOR_BANNER:
            return []
        place = FRect(middle.left + GAP, middle.top + GAP, middle.width - 2 * GAP, TOUCH)
        middle.height -= TOUCH + 2 * GAP
        middle.top += TOUCH + 2 * GAP
        action = Action("notes", "Notes", self._explain, value=self._notes())
        return [Button(action, ButtonStyle.OWN, place)]

    def _tools(self, canvas: Canvas) -> list[Action]:
        context, import_ = self.context, self.import_
        undo = undo_action(import_.undo, bool(import_.past))
        if import_.failure:
            return [*self._reading_tools(), undo]
        tools, others = tile_actions(import_, PLAIN_TILES), other_tile_actions(context, import_)
        is_roomy = canvas.rect.width >= ROOM_FOR_EVERY_TILE and canvas.rect.height >= LOW_SCREEN
        if is_roomy and not self._backdrop:  # whose own tools take that room
            tools += others
        else:
            show_tiles = opener(Menu, context, "Tiles", choices=others)
            tools.append(Action("tiles", "Tiles", show_tiles, "tile-key", ("t",)))
        unset, scattered = bool(import_.unset), import_.choices.scatter is not None
        rest, scatter = (
            partial(choose_rest, context, import_),
            opener(ScatterCard, context, import_),
        )
        tools.append(Action("rest", "The rest", rest, "fill", ("r",), enabled=unset))
        tools.append(Action("scatter", "Scatter", scatter, "dice", ("c",), on=scattered))
        if self._backdrop:
            view = self._view.value
            tools.append(Action("view", "View", self._next_view, "eye", ("v",), value=view))
        ready = not import_.sketch.errors and (self._has_editor or not import_.flaws)
        create = Action("create", "Create", self._create, "check", ("enter",), primary=True)
        return [*tools, *self._reading_tools(), undo, replace(create, enabled=ready)]

    def _reading_tools(self) -> list[Action]:
        """Those that have the file read again."""
        tools, reading = [], self.import_.choices.reading
        if self._imported.is_picture:
            tools.append(
                Action("size", "Size", self._ask_size, "levels", ("g",), bool(reading.size))
            )
        if self._backdrop:
            tools.append(Action("crop", "Crop", self._crop, "box", ("x",), bool(reading.crop)))
        if self.import_.source.layers:
            tools.append(Action("layer", "Layer", self._choose_layer, "copy", ("l",)))
        return tools

    def paint(self, canvas: Canvas) -> None:
        if isinstance(self.board, SourceBoard):
            self.board.is_bare = self._view is View.SOURCE
        self.board.draw(canvas, self.import_.token)

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        if not self.import_.failure:
            self._tokens.draw(canvas, self.palette, partial(self.draw_ring, canvas))
        if banner := self.button("notes"):
            box = banner.place
            canvas.fill(box.inflate(2 * GAP, 2 * GAP), self.palette.void)
            self.draw_ring(canvas, banner)
            canvas.panel(box, GOLD)
            canvas.icon("info", (box.left + TOUCH / 2, box.centery), TOUCH / 2, INK)
            text = FRect(box.left + TOUCH, box.top, box.width - TOUCH - GAP, box.height)
            canvas.fit(banner.action.value, text, NOTE_SIZE, INK, True, LEAST_BANNER_SIZE)

    def status(self) -> str:
        import_ = self.import_
        parts = [f"Import of {self._name()}.", *(f"{figure}." for figure in self._figures())]
        parts += [self._note()[0], self._notes()]
        if not import_.failure:
            parts.append(f"Token {label(import_.token)}: {words.summary(import_, import_.token)}.")
        return " ".join(filter(None, parts))

    def _name(self) -> str:
        return self._file.origin.file_name if self.import_.failure else self.import_.source.title

    def _figures(self) -> list[Figure]:
        if self.import_.failure:
            return []
        source, unset = self.import_.source, len(self.import_.unset)
        size = Figure("Size", f"{source.width}x{source.height}", FAINT)
        return [size, Figure("Unset", str(unset), BAD if unset else GOOD)]

    def _notes(self) -> str:
        return words.notes(self.import_.source)

    def _note(self) -> tuple[str, str]:
        return words.next_step(self.import_, self._has_editor)
