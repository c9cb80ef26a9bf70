"""One draft being edited: the brush, the cursor, the stroke under way, and its analysis."""

from dataclasses import replace

from game.design import edits, pairs
from game.maze import Cell, InputError, Level
from game.maze.tiles import FLOWS, GATE_OF, KEY_OF, KEYS, TileKind
from game.session.editor import strokes
from game.session.editor.analysis import Analysis
from game.session.editor.strokes import Shape, Stroke
from game.session.job_queue import JobQueue
from game.session.session import Session
from game.session.store import draft_history
from game.session.store.draft import Draft
from game.session.store.places import Place, PlaceKind


class Editing:
    """A stroke changes only `level`; the draft takes it, as one undo, when the stroke ends."""

    def __init__(self, session: Session, draft: Draft) -> None:
        self.session, self.draft = session, draft
        self.brush, self.shape = TileKind.WALL, Shape.PEN
        self._key = KEYS[0]  # whose gates the gate brush paints
        self._current = edits.CURRENTS["R"]  # the last drawn, which a press repeats
        self.cursor = draft.level.john
        self.shows_route = True
        self.jobs = JobQueue()
        self._stroke: Stroke | None = None
        self._analyse()

    @property
    def level(self) -> Level:
        return self._stroke.level if self._stroke else self.draft.level

    @property
    def stroking(self) -> bool:
        return self._stroke is not None

    @property
    def missing_half(self) -> str | None:
        """The brush's symbol, if it would complete a key and gate or a pair of tunnels."""
        level = self.draft.level
        if self.brush is TileKind.GATE and self._key in pairs.keys_without_gates(level):
            return GATE_OF[self._key]
        if self.brush is TileKind.KEY and pairs.missing_keys(level):
            return pairs.next_key(level)
        if self.brush is TileKind.TUNNEL and pairs.lone_tunnels(level):
            return pairs.next_tunnel(level)
        return None

    def choose(self, brush: TileKind) -> None:
        """Selects a brush. Gates are for a key that has none, or else for the last key used."""
        self.brush = brush
        level = self.draft.level
        if waiting := pairs.keys_without_gates(level):
            self._key = waiting[0]
        elif level.keys and self._key not in level.keys:
            self._key = max(level.keys)

    def note_place(self) -> None:
        self.session.places.note(Place(PlaceKind.DRAFT, self.draft.name))
        self.session.drafts.note_open(self.draft)

    def sync(self) -> None:
        """Loads another tab's changes to the draft, unless a stroke is under way."""
        if not self.stroking:
            self.draft.sync()
            self._update_analysis()

    def change(self, level: Level) -> None:
        """Makes a change that one undo takes back."""
        self.draft.change(level)
        self._after_change()

    def adopt(self, generated: Level) -> None:
        """Takes a generated level's grid, and its title unless the draft has one of its own.
        No other change sets both, so the history tells a generated title from a typed one."""
        level = self.draft.level
        is_own = level.title and not draft_history.title_came_with_grid(level, self.draft.past)
        title = level.title if is_own else generated.title
        self.change(replace(level, rows=generated.rows, title=title))

    def resize(self, width: int, height: int) -> None:
        level = self.draft.level
        self.change(pairs.without_leftovers(level, edits.resize(level, width, height)))

    def undo(self) -> None:
        self.draft.undo()
        self._after_change()
        self._switch_to_missing_half()

    def redo(self) -> None:
        self.draft.redo()
        self._after_change()
        self._switch_to_missing_half()

    def begin_stroke(self, cell: Cell, shape: Shape | None = None) -> None:
        self.cursor = cell
        try:
            symbol = self._symbol_for(cell)
        except InputError as error:
            self._tell_error(error)
            return
        shape = shape or self.shape
        self._stroke = strokes.begin(self.draft.level, cell, self.brush, shape, symbol)
        self._extend(self._stroke)

    def move_cursor(self, cell: Cell) -> None:
        """Moves the cursor as near to a cell as the level goes, and any stroke with it."""
        cell = self._nearest_inside(cell)
        if cell != self.cursor:
            self.cursor = cell
            if self._stroke:
                self._extend(self._stroke)

    def end_stroke(self) -> None:
        if self._stroke is None:
            return
        symbol = self._stroke.symbol
        self.change(self.level)
        if symbol in FLOWS:
            self._current = symbol
        elif symbol in KEY_OF:
            self._key = KEY_OF[symbol]
        elif symbol in self.level.keys:
            self._key = symbol
        self._switch_to_missing_half()

    def cancel_stroke(self) -> None:
        self._stroke = None
        self._update_analysis()

    def paint_to(self, cell: Cell) -> None:
        """Moves the cursor, and paints on the way, as one change."""
        if self.brush in (TileKind.KEY, TileKind.TUNNEL):  # only where it arrives
            self.move_cursor(cell)
            if self.level[self.cursor] in self.brush.symbols:
                return
        self.begin_stroke(self.cursor, Shape.LINE)
        self.move_cursor(cell)
        self.end_stroke()

    def _symbol_for(self, cell: Cell) -> str:
        """The symbol that a press on a cell paints. Raises InputError if none is left."""
        level = self.draft.level
        if self.brush is TileKind.CURRENT:
            return self._current
        if self.brush is TileKind.GATE:
            return GATE_OF[self._key]
        if level[cell] in self.brush.symbols:
            return level[cell]
        if self.brush is TileKind.KEY:
            return pairs.next_key(level)
        if self.brush is TileKind.TUNNEL:
            return pairs.next_tunnel(level)
        return self.brush.symbols[0]

    def _switch_to_missing_half(self) -> None:
        """Selects the gate brush if the last key has no gate, or the key brush if it is gone."""
        level = self.draft.level
        if self.brush is TileKind.KEY and self._key in pairs.keys_without_gates(level):
            self.brush = TileKind.GATE
        elif self.brush is TileKind.GATE and self._key not in level.keys:
            self.brush = TileKind.KEY

    def _extend(self, stroke: Stroke) -> None:
        try:
            stroke.reach(self.cursor)
        except InputError as error:
            self._tell_error(error)
        self._update_analysis()

    def _tell_error(self, error: InputError) -> None:
        cause = str(error)
        self.session.notices.append(f"{cause[:1].upper()}{cause[1:]}.")

    def _after_change(self) -> None:
        self.cancel_stroke()
        self.note_place()  # storing a draft may have renamed it

    def _update_analysis(self) -> None:
        if self.level != self.analysis.level:
            self.cursor = self._nearest_inside(self.cursor)
            self._analyse()

    def _analyse(self) -> None:
        self.analysis = Analysis(self.level)
        self.jobs.start("analysis", self.analysis.work_out())

    def _nearest_inside(self, cell: Cell) -> Cell:
        row = min(max(cell[0], 0), self.level.height - 1)
        column = min(max(cell[1], 0), self.level.width - 1)
        return row, column
