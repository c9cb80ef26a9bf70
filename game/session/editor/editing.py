"""The editor's tools: brushes, gestures, commands on the selection, and resizing."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from game.design.drawing import clips, side_effects
from game.design.drawing.blueprint import floor_frame
from game.design.drawing.floating import Floating
from game.design.drawing.rectangle import Edge, Rectangle
from game.design.drawing.symmetry import Symmetry
from game.design.edits import Turn
from game.maze import MOVES, Cell, Move
from game.maze.tiles import KIND_OF, TileKind
from game.session.editor import strokes
from game.session.editor.brushes import Brush
from game.session.editor.gesture import EdgeDrag, Gesture
from game.session.editor.open_draft import OpenDraft
from game.session.editor.selecting import MoveDrag, SelectDrag, stretched
from game.session.editor.strokes import LockStroke, Shape, Stroke
from game.session.session import Session
from game.session.store.draft import Draft


class Tool(Enum):
    """What a press on the board does."""

    BRUSH = auto()
    SELECT = auto()
    LOCK = auto()


class Editing(OpenDraft):
    """A draft with the tools that change it. Every command cancels a gesture under way."""

    def __init__(self, session: Session, draft: Draft) -> None:
        super().__init__(session, draft)
        self.tool, self.shape, self.symmetry = Tool.BRUSH, Shape.PEN, Symmetry.NONE
        self.shows_route = True
        self._brush = Brush()

    # Tools.

    @property
    def brush(self) -> TileKind:
        return self._brush.kind

    @brush.setter
    def brush(self, kind: TileKind) -> None:
        self._brush.kind = kind

    @property
    def missing_half(self) -> str | None:
        """The brush's symbol, if it would complete a key and gate or a pair of tunnels."""
        return self._brush.missing_half(self.draft.level) if self.tool is Tool.BRUSH else None

    def is_placing(self, symbol: str) -> bool:
        """Whether a symbol is half of a pair that the brush is about to complete."""
        if self.missing_half and side_effects.PARTNERS[self.missing_half] == symbol:
            return True
        is_drawn = isinstance(self._gesture, Stroke) and self._gesture.symbol == symbol
        return is_drawn and KIND_OF[symbol] in (TileKind.KEY, TileKind.TUNNEL)

    def choose(self, choice: TileKind | Tool) -> None:
        """Takes up a brush or another tool. Only the select tool keeps the selection."""
        self._withdraw_notice()
        if isinstance(choice, TileKind):
            self._brush.choose(choice, self.draft.level)
        self.tool = choice if isinstance(choice, Tool) else Tool.BRUSH
        if self.tool is not Tool.SELECT:
            self._selection.select(None)
        if not isinstance(self._gesture, Stroke):
            self.cancel_stroke()

    # Gestures.

    def begin_stroke(self, cell: Cell, shape: Shape | None = None) -> None:
        """Presses on a cell. With the select tool that begins a move inside the selection, and a
        new selection outside it."""
        self.cancel_stroke()
        self.cursor = Rectangle.of(self.level).nearest(cell)
        with self._telling_refusal():
            self._gesture = self._gesture_at(self.cursor, shape or self.shape)
        self._extend()

    def move_cursor(self, cell: Cell) -> None:
        """Moves the cursor as near to a cell as the level goes, and any gesture with it."""
        cell = Rectangle.of(self.level).nearest(cell)
        if cell != self.cursor:
            self.cursor = cell
            self._extend()

    def end_stroke(self) -> None:
        """Ends a gesture of any kind."""
        gesture = self._gesture
        if isinstance(gesture, SelectDrag):
            self._select(gesture.area)
        elif isinstance(gesture, MoveDrag):
            self._drop(gesture.floating)
        elif gesture:
            self.tell(*gesture.side_effects())
            self._revise(gesture.blueprint)
            if isinstance(gesture, Stroke):
                self._brush.note_painted(gesture.symbol, self.level)

    def press(self) -> None:
        """The keyboard's press at the cursor. It is a whole stroke of the pen or the fill; any
        other gesture begins at one press and ends at the next."""
        if self.stroking:
            self.end_stroke()
            return
        self.begin_stroke(self.cursor)
        if self.tool is not Tool.SELECT and self.shape in (Shape.PEN, Shape.FILL):
            self.end_stroke()

    def paint_to(self, cell: Cell) -> None:
        """Moves the cursor, and paints or locks on the way, as one change. With the select tool it
        stretches the selection instead."""
        if self.tool is Tool.SELECT:
            start = self.cursor
            self.cancel_stroke()
            self.move_cursor(cell)
            self._select(stretched(self.selection, start, self.cursor))
        elif self.tool is Tool.LOCK:
            self.cancel_stroke()
            unlocked = replace(self.draft.blueprint, locks=frozenset())  # so that it only locks
            stroke = LockStroke(unlocked, self.cursor, Shape.LINE, self.symmetry)
            self.move_cursor(cell)
            stroke.reach(self.cursor)
            self._revise(replace(unlocked, locks=self.locks | stroke.blueprint.locks))
        else:
            if self.brush in (TileKind.KEY, TileKind.TUNNEL):  # only where it arrives
                self.move_cursor(cell)
                if self.level[self.cursor] in self.brush.symbols:
                    return
            self.begin_stroke(self.cursor, Shape.LINE)
            self.move_cursor(cell)
            self.end_stroke()

    # The selection. With none, a command that needs one does nothing.

    def select_all(self) -> None:
        self.tool = Tool.SELECT
        self._select(Rectangle.of(self.draft.level))

    def move_selection(self, move: Move) -> None:
        """Moves what is selected by one cell, and the cursor too if it is inside."""
        if contents := self._contents():
            old = contents.area
            self._drop(contents.moved(*MOVES[move]))
            if self.selection and self.cursor in old:
                self.cursor = self.selection.absolute(old.relative(self.cursor))

    def copy(self) -> str | None:
        """Stores what is selected for `paste`, and returns it as text for the system clipboard."""
        contents = self._contents()
        if contents is None:
            return None
        text = clips.as_text(contents.clip)
        self.session.drafts.clipboard = text
        return text

    def cut(self) -> str | None:
        """As `copy`, and then deletes it."""
        if text := self.copy():
            self._remove(is_cut=True)
        return text

    def delete_selection(self) -> None:
        """Leaves floor, but for John. A pair that loses one half loses both."""
        if self._contents():
            self._remove(is_cut=False)

    def paste(self, text: str = "", at_cursor: bool = True) -> None:
        """Pastes at the cursor or in a clear place, and selects the result, ready to be moved. It
        takes `text`, from the system clipboard, if that is a grid, or else what was last copied."""
        self.cancel_stroke()
        clip = clips.from_other_text(text) or clips.from_text(self.session.drafts.clipboard)
        if clip is None:
            self.tell("There is nothing to paste: select some cells and copy them first.")
        else:
            floating = self._selection.to_paste(self.draft.blueprint, clip, self.cursor, at_cursor)
            self._drop(floating, "Pasted: drag it into place.")

    # The selection, or with none the whole level.

    def turn(self, turn: Turn = Turn.ROTATE) -> None:
        """Turns a quarter clockwise, unless it is given another turn."""
        contents = self._contents()
        if contents and contents.area != Rectangle.of(self.level):
            with self._telling_refusal():
                self._drop(contents.turned(turn))
            return
        self.cursor = turn.cell(self.cursor, self.level.height, self.level.width)
        self._revise(self.draft.blueprint.turned(turn))
        if contents:
            self.select_all()

    def mirror(self) -> None:
        """Exchanges left and right."""
        self.turn(Turn.MIRROR)

    def flip(self) -> None:
        """Exchanges top and bottom."""
        self.turn(Turn.FLIP)

    # The level's size.

    def resize(self, width: int, height: int) -> None:
        """Cuts or extends the level at its right and bottom. Raises InputError."""
        self._reframe(Rectangle(0, 0, height, width))

    def move_edge(self, edge: Edge, outward: int) -> None:
        """Moves an edge out by so many cells, or in if negative."""
        self._reframe(Rectangle.of(self.draft.level).extended(edge, outward))

    def begin_resize(self, edge: Edge) -> None:
        """Begins a gesture that `drag_edge` goes on with, and `end_stroke` ends."""
        self.deselect()
        self._gesture = EdgeDrag(self.draft.blueprint, edge)

    def drag_edge(self, outward: int) -> None:
        """Shows the dragged edge so many cells out from where it began, or in if negative."""
        if isinstance(self._gesture, EdgeDrag):
            self._gesture.extend(outward)
            self._follow_level()

    @property
    def can_crop(self) -> bool:
        return floor_frame(self.draft.level) != Rectangle.of(self.draft.level)

    def crop(self) -> None:
        """Removes the outer rows and columns that are all wall."""
        if self.can_crop:
            self._reframe(floor_frame(self.draft.level))
        else:
            self.tell("There is nothing to crop: no edge is all wall.")

    def _reframe(self, frame: Rectangle) -> None:
        self.deselect()
        blueprint = self.draft.blueprint.reframed(frame)
        self.cursor = frame.relative(frame.nearest(self.cursor))
        self.tell(*side_effects.of_reframing(self.draft.level, frame, blueprint.level))
        self._revise(blueprint)

    def _gesture_at(self, cell: Cell, shape: Shape) -> Gesture:
        blueprint, area = self.draft.blueprint, self._selection.area
        if self.tool is Tool.BRUSH:
            symbol = self._brush.symbol_for(cell, blueprint.level)
            return strokes.begin(blueprint, cell, self.brush, shape, symbol, self.symmetry)
        if self.tool is Tool.LOCK:
            return LockStroke(blueprint, cell, shape, self.symmetry)
        if area is None or cell not in area:
            return SelectDrag(blueprint, cell, has_selection=area is not None)
        if area == Rectangle.of(blueprint.level):  # which cannot move, and has no outside to press
            return SelectDrag(blueprint, cell, has_selection=True)
        return MoveDrag(blueprint, cell, self._selection.contents(blueprint))

    def _extend(self) -> None:
        if self._gesture:
            with self._telling_refusal():
                self._gesture.reach(self.cursor)
            self._follow_level()

    def _contents(self) -> Floating | None:
        """Cancels any gesture, and returns what is selected."""
        self.cancel_stroke()
        return self._selection.contents(self.draft.blueprint) if self._selection.area else None

    def _drop(self, floating: Floating, *advice: str) -> None:
        """Puts a clip in the draft and selects it, unless that is refused."""
        self._withdraw_notice()
        with self._telling_refusal():
            dropped = self._selection.drop(floating)
            self.tell(*advice, *floating.side_effects(dropped.level))
            self._revise(dropped)
            self.tool = Tool.SELECT

    def _remove(self, is_cut: bool) -> None:
        before = self.draft.blueprint
        removed = "".join(self._selection.contents(before).clip)
        after = self._selection.remove(before, is_cut)
        how = "cut" if is_cut else "deleted"
        self._withdraw_notice()
        self.tell(*side_effects.on_partners(removed, how, before.level, after.level))
        self._revise(after)

    def _travel(self, through_history: Callable[[], None]) -> None:
        super()._travel(through_history)
        self._brush.switch_to_missing_half(self.level)
