"""The preview of another tool's maze, in which each token is given its tile."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import ceil

from pygame import FRect

from game.design.legend import ReadOptions, Source, label
from game.importing import read_source
from game.maze import FLOOR, MOVES, WALL, InputError, Level, Move, counted
from game.maze.pack_info import ExtraMode
from game.maze.tiles import GATE_OF, TileKind, tile_name
from game.session.editor.import_session import ImportSession
from game.session.files import File
from game.session.modes import Standalone
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.sketch import SketchBoard
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.looks import other_palette
from game.ui.drawing.theme import BAD, FAINT, GOLD, GOOD
from game.ui.scenes.base.board_scene import BoardScene
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu, Message, Question
from game.ui.scenes.base.scene import SCROLL_A_NOTCH, Context
from game.ui.scenes.files.fetching import WithImporters
from game.ui.scenes.files.import_cards import PLAIN_TILES, RIDES, ScatterCard
from game.ui.widgets.actions import Action, Command, undo_action
from game.ui.widgets.brushes import BRUSHES, Tool
from game.ui.widgets.buttons import GAP, TOUCH, Button, ButtonStyle, grid
from game.ui.widgets.error_text import error_text
from game.ui.widgets.figures import Figure
from game.ui.widgets.frame import LOW_SCREEN
from game.ui.widgets.gestures import Drag
from game.ui.widgets.token_chip import TokenChip

NOTE_SIZE = 14
MOST_TOKENS = 2000  # each is a button
ROOM_FOR_EVERY_TILE = 1200  # on a narrower screen, or a low one, most tiles share one button
CHIP_WIDTH, NARROW_CHIP_WIDTH, CHIP_PITCH = 180, 146, TOUCH + GAP
MOST_FOR_CHIPS = 0.36  # of the middle
ICONS = {symbol: tool.icon for symbol, tool in (PLAIN_TILES | RIDES).items()}


def show(context: Context, file: File) -> None:
    """Opens a file's preview in place of any other, with any choices that were kept for it.
    Raises InputError."""
    layer, choices = context.last_import.choices_for(file)
    source = read(file)
    if layer in source.layers:
        source = read(file, layer)
    else:
        layer = None
    context.go.close_cards()
    if isinstance(context.go.screen, ImportPreview):
        context.go.close(context.go.screen)
    context.go.open(ImportPreview(context, file, layer, ImportSession(source, choices)))


def read(file: File, layer: str | None = None) -> Source:
    """Raises InputError, which names the file."""
    name = file.origin.file_name
    try:
        source = read_source(file.data, name, ReadOptions(layer))
    except InputError as error:
        cause = str(error)
        raise InputError(cause if cause.startswith(name) else f"{name}: {cause}") from None
    if len(source.counts) > MOST_TOKENS:
        raise InputError(f"{name} has {len(source.counts)} tokens; a preview lists {MOST_TOKENS}")
    return source


class ImportPreview(BoardScene):
    board: SketchBoard

    def __init__(
        self, context: Context, file: File, layer: str | None, import_: ImportSession
    ) -> None:
        palette = other_palette(context.session.pack.info)
        super().__init__(context, SketchBoard(import_.source, import_.sketch.rows, palette))
        self.import_, self._file = import_, file
        self._layer = layer
        import_.on_choice = self._store
        self._revealed: str | None = None  # the token that the list was last scrolled to

    @property
    def _has_editor(self) -> bool:
        """In a pack that offers no editor, the result is played."""
        return ExtraMode.EDITOR in self.session.pack.info.modes

    def point_of_interest(self) -> Spot:
        """The first cell of the selected token."""
        token, rows = self.import_.token, self.import_.source.tokens
        return next((number, row.index(token)) for number, row in enumerate(rows) if token in row)

    def enter(self) -> None:
        self._store()

    def closed(self) -> None:
        self.context.last_import.note_closed()

    def _store(self) -> None:
        self.context.last_import.note(self._file, self._layer, self.import_.choices)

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
        tiles = {key: tile.run for tile in self._other_tiles() for key in tile.keys}
        return super().shortcuts() | tiles

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        """Goes through the tokens; with Shift, moves a close view."""
        down, right = MOVES[move]
        if shift:
            self.pan((-right * SCROLL_A_NOTCH, -down * SCROLL_A_NOTCH))
        elif self.focus:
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
        if cell and cell in self.board.level and not (cancelled or drag.moved):
            self.import_.pick(cell)

    def wheel(self, notches: float, at: Point) -> None:
        if self.scroller.window.collidepoint(at):
            self.scroll(-notches * SCROLL_A_NOTCH)
        else:
            super().wheel(notches, at)

    # What the buttons do.

    def _pick(self, token: str) -> None:
        self.import_.token = token

    def _set_one_of(self, tool: Tool, symbols: list[str]) -> None:
        """Asks which key, gate or tunnel it is, once there is more than one to choose from."""
        if len(symbols) == 1:
            self.import_.set(symbols[0])
            return
        lines = []
        for symbol in symbols:
            name, choose = f"{tool.label} {symbol.upper()}", partial(self.import_.set, symbol)
            lines.append(Action(name, name, choose, tool.icon))
        Menu(self.context, f"Which {tool.label.lower()}?", choices=lines).open()

    def _choose_rest(self) -> None:
        lines = []
        for symbol in WALL, FLOOR:
            name, icon, _ = PLAIN_TILES[symbol]
            lines.append(Action(name, name, partial(self.import_.set_rest, symbol), icon))
        body = f"One tile for {counted(len(self.import_.unset), 'unset token')}."
        Menu(self.context, "Set the rest", body, lines).open()

    def _choose_layer(self) -> None:
        lines = []
        for number, layer in enumerate([None, *self.import_.source.layers]):
            name = "As first read" if layer is None else label(layer)
            change = partial(self._change_layer, layer)
            lines.append(Action(f"layer {number}", name, change, on=layer == self._layer))
        Menu(self.context, "Which layer?", choices=lines).open()

    def _change_layer(self, layer: str | None) -> None:
        def change() -> None:
            source = read(self._file, layer)
            self.import_.change_source(source)
            self.board = SketchBoard(source, self.import_.sketch.rows, self.palette)
            self._layer, self._revealed = layer, None
            self._store()

        WithImporters(self.context, change).open()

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
        lines = [
            f"{self._file.origin.file_name} has {counted(len(self.import_.tokens), 'token')}. "
            "Choose one in the list or in the maze, and then its tile. "
            "Striped cells have no tile yet.",
            *map(_sentence, self.import_.source.notes),
        ]
        Message(self.context, "About this import", "\n".join(lines)).open()

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        import_ = self.import_
        self.board.show(import_.sketch.rows)
        corners = [
            Action("back", "Back", self._cancel, "left", ("escape",)),
            Action("help", "About this import", self._explain, "help", ("h",)),
        ]
        title = import_.source.title
        frame = self.arrange_frame(canvas, title, corners, self._tools(canvas), self._figures())
        if not frame.holds_title(canvas, title):
            self._title = ""  # or it would take the note's room
        chips = self._arrange_chips(frame.middle)
        area, about = self.arrange_note(canvas, *self._note(), NOTE_SIZE, steady=True)
        zooms = self.arrange_board(canvas, area)
        return [*frame.tools, *zooms, *about, *frame.corners, *chips]

    def _tools(self, canvas: Canvas) -> list[Action]:
        import_ = self.import_
        tools = self._tiles(PLAIN_TILES)
        if canvas.rect.width >= ROOM_FOR_EVERY_TILE and canvas.rect.height >= LOW_SCREEN:
            tools += self._other_tiles()
        else:
            show_tiles = opener(Menu, self.context, "Tiles", choices=self._other_tiles())
            tools.append(Action("tiles", "Tiles", show_tiles, "tile-key", ("t",)))
        unset, scattered = bool(import_.unset), import_.choices.scatter is not None
        tools.append(Action("rest", "The rest", self._choose_rest, "fill", ("r",), enabled=unset))
        scatter = opener(ScatterCard, self.context, import_)
        tools.append(Action("scatter", "Scatter", scatter, "dice", ("c",), on=scattered))
        if import_.source.layers:
            tools.append(Action("layer", "Layer", self._choose_layer, "copy", ("l",)))
        tools.append(undo_action(import_.undo, bool(import_.past)))
        ready = not import_.sketch.errors and (self._has_editor or not import_.flaws)
        create = Action("create", "Create", self._create, "check", ("enter",), primary=True)
        return [*tools, replace(create, enabled=ready)]

    def _tiles(self, tiles: Mapping[str, Tool]) -> list[Action]:
        actions = []
        for symbol, (name, icon, key) in tiles.items():
            on = self.import_.legend.get(self.import_.token) == symbol
            keys = (key,) if key else ()
            actions.append(Action(name, name, partial(self.import_.set, symbol), icon, keys, on))
        return actions

    def _other_tiles(self) -> list[Action]:
        import_, actions = self.import_, self._tiles(RIDES)
        keys = import_.key_choices()
        for brush, symbols in (
            (TileKind.KEY, keys),
            (TileKind.GATE, [GATE_OF[key] for key in keys]),
            (TileKind.TUNNEL, import_.tunnel_choices()),
        ):
            tool = BRUSHES[brush]
            on = import_.legend.get(import_.token) in brush.symbols
            choose = partial(self._set_one_of, tool, symbols)
            actions.append(Action(tool.label, tool.label, choose, tool.icon, (tool.key,), on))
        return actions

    def _arrange_chips(self, middle: FRect) -> list[Button]:
        """Takes room for the tokens from the side of a wide middle, or the foot of a tall one."""
        tokens = self.import_.tokens
        if middle.width > middle.height:
            most = int(middle.width * MOST_FOR_CHIPS // CHIP_WIDTH)
            columns = max(min(most, ceil(len(tokens) * CHIP_PITCH / middle.height)), 1)
            width = columns * (CHIP_WIDTH if most else NARROW_CHIP_WIDTH) + GAP
            middle.width -= width
            window = FRect(middle.topright, (width, middle.height))
        else:
            columns = max(int(middle.width // NARROW_CHIP_WIDTH), 1)
            wanted = ceil(len(tokens) / columns) * CHIP_PITCH + GAP
            height = min(wanted, max(middle.height * MOST_FOR_CHIPS, CHIP_PITCH + GAP))
            middle.height -= height
            window = FRect(middle.bottomleft, (middle.width, height))
        rows = ceil(len(tokens) / columns)
        whole = FRect(window.topleft, (window.width, rows * CHIP_PITCH + GAP))
        self.scroller.place(window, whole.height)
        places = grid(len(tokens), whole.inflate(-2 * GAP, -2 * GAP), columns)
        if self._revealed != self.import_.token:
            self._revealed = token = self.import_.token
            self.scroller.reveal(self._chip(tokens.index(token), places))
        return [self._chip(index, places) for index in range(len(tokens))]

    def _chip(self, index: int, places: list[FRect]) -> Button:
        token = self.import_.tokens[index]
        pick, on = partial(self._pick, token), token == self.import_.token
        action = Action(f"token {index}", label(token), pick, on=on, value=self._summary(token))
        return self.scroller.button(action, ButtonStyle.OWN, places[index])

    def paint(self, canvas: Canvas) -> None:
        self.board.draw(canvas, self.import_.token)

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        import_, window = self.import_, self.scroller.window
        canvas.fill(window, self.palette.card)
        chips = [button for button in self.buttons if button.style is ButtonStyle.OWN]
        with canvas.clipped(window):
            for token, button in zip(import_.tokens, chips, strict=True):
                if not button.rect:
                    continue
                self.draw_ring(canvas, button)
                symbol, cells = import_.legend.get(token), import_.source.counts[token]
                icon = ICONS.get(symbol or "", "")
                chip = TokenChip(token, self.board.colours[token], cells, symbol, icon)
                chip.draw(canvas, button.place, self.palette, token == import_.token)

    def status(self) -> str:
        token = self.import_.token
        figures = ". ".join(map(str, self._figures()))
        note, _ = self._note()
        chosen = f"Token {label(token)}: {self._summary(token)}"
        return f"Import of {self.import_.source.title}. {figures}. {note} {chosen}."

    def _summary(self, token: str) -> str:
        symbol = self.import_.legend.get(token)
        tile = tile_name(symbol) if symbol else "unset"
        return f"{counted(self.import_.source.counts[token], 'cell')}, {tile}"

    def _figures(self) -> list[Figure]:
        source, unset = self.import_.source, len(self.import_.unset)
        size = Figure("Size", f"{source.width}x{source.height}", FAINT)
        return [size, Figure("Unset", str(unset), BAD if unset else GOOD)]

    def _note(self) -> tuple[str, str]:
        """What to do next, and its colour. The reader's notes follow until a token is set."""
        import_, errors = self.import_, self.import_.sketch.errors
        if import_.token not in import_.legend:
            text, colour = f'Which tile is "{label(import_.token)}"?', GOLD
        elif import_.unset:
            text, colour = f"Still to set: {counted(len(import_.unset), 'striped token')}.", GOLD
        elif errors:
            text, colour = " ".join(map(_sentence, errors)), BAD
            if import_.lacks_john:
                text += " Set a token to John, or press Scatter."
        elif not self._has_editor:
            text, colour = "Create starts the level.", FAINT
            if import_.flaws:
                text, colour = _sentence(import_.flaws[0].cause_on_board), BAD
        elif import_.flaws:
            text, colour = (
                f"{_sentence(import_.flaws[0].cause_on_board)} The editor can mend that.",
                GOLD,
            )
        else:
            text, colour = "Create makes this a draft in the editor.", FAINT
        if not import_.past:
            text = " ".join([text, *map(_sentence, import_.source.notes)])
        return text, colour


def _sentence(clause: str) -> str:
    return error_text(f"{clause[:1].upper()}{clause[1:]}.")
