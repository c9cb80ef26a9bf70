"""One draft being edited: the tool, the cursor, the selection, the gesture, and the analysis."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto

from game.design.drawing import clips
from game.design.drawing.blueprint import Blueprint, floor_frame
from game.design.drawing.floating import Floating
from game.design.drawing.rectangle import Edge, Rectangle
from game.design.drawing.symmetry import Symmetry
from game.design.edits import Turn
from game.maze import MOVES, Cell, InputError, Level, Move
from game.maze.tiles import TileKind
from game.session.editor import strokes
from game.session.editor.analysis import Analysis
from game.session.editor.brushes import Brush
from game.session.editor.gesture import EdgeDrag, Gesture
from game.session.editor.selecting import MoveDrag, SelectDrag, Selection, stretched
from game.session.editor.strokes import LockStroke, Shape, Stroke
from game.session.job_queue import JobQueue
from game.session.session import Session
from game.session.store import draft_history
from game.session.store.draft import Draft
from game.session.store.places import Place, PlaceKind


class Tool(Enum):
    """What a press on the board does."""

    BRUSH = auto()
    SELECT = auto()
    LOCK = auto()


class Editing:
    """A gesture changes only `level`, `locks` and `selection`; the draft takes it, as one undo,
    when it ends. Every other command cancels it. A refusal is told as a notice."""

    def __init__(self, session: Session, draft: Draft) -> None:
        self.session, self.draft = session, draft
        self.tool, self.shape, self.symmetry = Tool.BRUSH, Shape.PEN, Symmetry.NONE
        self.cursor = draft.level.john
        self.shows_route = True
        self.jobs = JobQueue()
        self._brush, self._selection = Brush(), Selection()
        self._gesture: Gesture | None = None
        self._analyse()

    # What the board shows.

    @property
    def level(self) -> Level:
        return self._shown.level

    @property
    def locks(self) -> frozenset[Cell]:
        return self._shown.locks

    @property
    def selection(self) -> Rectangle | None:
        if isinstance(self._gesture, SelectDrag):
            return self._gesture.area
        if isinstance(self._gesture, MoveDrag):
            return self._gesture.floating.area
        return self._selection.area

    @property
    def frame(self) -> Rectangle | None:
        """While an edge is dragged, where `level` lies in the cells of the draft's level."""
        return self._gesture.frame if isinstance(self._gesture, EdgeDrag) else None

    @property
    def stroking(self) -> bool:
        """Whether a gesture of any kind is under way."""
        return self._gesture is not None

    @property
    def _shown(self) -> Blueprint:
        return (self._gesture or self.draft).blueprint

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

    def choose(self, choice: TileKind | Tool) -> None:
        """Takes up a brush or another tool. Only the select tool keeps the selection."""
        if isinstance(choice, TileKind):
            self._brush.choose(choice, self.draft.level)
        self.tool = choice if isinstance(choice, Tool) else Tool.BRUSH
        if self.tool is not Tool.SELECT:
            self._selection.select(None)
        if not isinstance(self._gesture, Stroke):
            self.cancel_stroke()

    # The draft.

    def note_place(self) -> None:
        self.session.places.note(Place(PlaceKind.DRAFT, self.draft.name))
        self.session.drafts.note_open(self.draft)

    def sync(self) -> None:
        """Loads another tab's changes to the draft, unless a gesture is under way."""
        if not self.stroking:
            self.draft.sync()
            self._follow_level()

    def change(self, level: Level) -> None:
        """Makes a change that one undo takes back."""
        self._revise(self.draft.blueprint.with_level(level))

    def adopt(self, generated: Level) -> None:
        """Takes a generated level's grid, and its title unless the draft has one of its own.
        No other change sets both, so the history tells a generated title from a typed one.
        The pin and locks go with the old grid."""
        draft, level = self.draft, self.draft.level
        is_own = level.title and not draft_history.title_came_with_grid(draft.blueprint, draft.past)
        title = level.title if is_own else generated.title
        self.deselect()
        self._revise(Blueprint(replace(level, rows=generated.rows, title=title), look=draft.look))

    def set_pin(self, moves: str | None) -> None:
        """Pins the intended route, or with None unpins it."""
        self._revise(replace(self.draft.blueprint, pin=moves or None))

    def set_look(self, name: str | None) -> None:
        """Chooses one of `BUILT_IN_LOOKS` to draw in, or with None the pack's own."""
        self._revise(replace(self.draft.blueprint, look=name))

    def unlock_all(self) -> None:
        self._revise(replace(self.draft.blueprint, locks=frozenset()))

    def undo(self) -> None:
        self.draft.undo()
        self._after_travel()

    def redo(self) -> None:
        self.draft.redo()
        self._after_travel()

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
            self._revise(gesture.blueprint)
            if isinstance(gesture, Stroke):
                self._brush.note_painted(gesture.symbol, self.level)

    def cancel_stroke(self) -> None:
        self._gesture = None
        self._follow_level()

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

    def deselect(self) -> None:
        self._select(None)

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
            self._revise(self._selection.remove(self.draft.blueprint, is_cut=True))
        return text

    def delete_selection(self) -> None:
        """Leaves floor, but for John. A pair that loses one half loses both."""
        if self._contents():
            self._revise(self._selection.remove(self.draft.blueprint, is_cut=False))

    @property
    def can_paste(self) -> bool:
        """Whether anything has been copied, in any draft or tab."""
        return bool(self.session.drafts.clipboard)

    def paste(self, text: str = "") -> None:
        """Pastes at the cursor, and selects the result, ready to be moved. It takes `text`, from
        the system clipboard, if that is a grid, and otherwise what was last copied."""
        self.cancel_stroke()
        clip = clips.from_other_text(text) or clips.from_text(self.session.drafts.clipboard)
        if clip is None:
            self._tell("There is nothing to paste: select some cells and copy them first.")
        else:
            floating = self._selection.to_paste(self.draft.blueprint, clip, self.cursor)
            if self._drop(floating) and floating.lost_a_half(self.level):
                self._tell("A key, gate or tunnel was left out, since its other half is missing.")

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
            self._tell("There is nothing to crop: no edge is all wall.")

    def _reframe(self, frame: Rectangle) -> None:
        self.deselect()
        blueprint = self.draft.blueprint.reframed(frame)
        self.cursor = frame.relative(frame.nearest(self.cursor))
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

    def _select(self, area: Rectangle | None) -> None:
        self.cancel_stroke()
        self._selection.select(area)

    def _contents(self) -> Floating | None:
        """Cancels any gesture, and returns what is selected."""
        self.cancel_stroke()
        return self._selection.contents(self.draft.blueprint) if self._selection.area else None

    def _drop(self, floating: Floating) -> bool:
        """Puts a clip in the draft and selects it. Returns False if that is refused."""
        with self._telling_refusal():
            self._revise(self._selection.drop(floating))
            self.tool = Tool.SELECT
            return True
        return False

    @contextmanager
    def _telling_refusal(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            cause = str(error).removesuffix(".")
            self._tell(f"{cause[:1].upper()}{cause[1:]}.")

    def _tell(self, notice: str) -> None:
        self.session.notices.append(notice)

    def _revise(self, blueprint: Blueprint) -> None:
        self.draft.revise(blueprint)
        self._after_change()

    def _after_travel(self) -> None:
        self._selection.select(None)
        self._after_change()
        self._brush.switch_to_missing_half(self.level)

    def _after_change(self) -> None:
        self.cancel_stroke()
        self.note_place()  # storing a draft may have renamed it

    def _follow_level(self) -> None:
        """Keeps the cursor and the selection inside the level, and the analysis up to date."""
        self.cursor = Rectangle.of(self.level).nearest(self.cursor)
        area = self._selection.area
        if area and (area.bottom, area.right) not in self.level:
            self._selection.select(None)
        if self.level != self.analysis.level:
            self._analyse()

    def _analyse(self) -> None:
        self.analysis = Analysis(self.level)
        self.jobs.start("analysis", self.analysis.work_out())
