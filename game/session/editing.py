"""One draft being edited: the brush, the cursor, the stroke under way, and its analysis."""

from game.design import edits
from game.maze import WALL, Cell, InputError, Level
from game.session.analysis import Analysis
from game.session.draft import Draft
from game.session.places import Kind, Place
from game.session.session import Session
from game.session.strokes import Shape, Stroke
from game.session.workload import Workload


class Editing:
    """A stroke changes only `level`; the draft takes it, as one undo, when the stroke ends."""

    def __init__(self, session: Session, draft: Draft) -> None:
        self.session, self.draft = session, draft
        self.brush, self.shape = WALL, Shape.PEN
        self.cursor = draft.level.john
        self.shows_route = True
        self.jobs = Workload()
        self._stroke: Stroke | None = None
        self._analyse()

    @property
    def level(self) -> Level:
        return self._stroke.level if self._stroke else self.draft.level

    @property
    def stroking(self) -> bool:
        return self._stroke is not None

    def note_place(self) -> None:
        self.session.places.note(Place(Kind.DRAFT, self.draft.name))
        self.session.drafts.note_open(self.draft)

    def catch_up(self) -> None:
        """Takes on what another tab has made of the draft, unless a stroke is under way."""
        if not self.stroking:
            self.draft.catch_up()
            self._keep_up()

    def change(self, level: Level) -> None:
        """Makes a change that one undo takes back."""
        self.draft.change(level)
        self._settle()

    def undo(self) -> None:
        self.draft.undo()
        self._settle()

    def redo(self) -> None:
        self.draft.redo()
        self._settle()

    def begin_stroke(self, cell: Cell) -> None:
        self.cursor = cell
        self._stroke = Stroke(self.draft.level, cell, self.brush, self.shape)
        self._reach(self._stroke)

    def move_cursor(self, cell: Cell) -> None:
        """Moves the cursor as near to a cell as the level goes, and any stroke with it."""
        cell = self._nearest_inside(cell)
        if cell != self.cursor:
            self.cursor = cell
            if self._stroke:
                self._reach(self._stroke)

    def end_stroke(self) -> None:
        if self.stroking:
            self.change(self.level)

    def cancel_stroke(self) -> None:
        self._stroke = None
        self._keep_up()

    def paint(self, cells: list[Cell]) -> None:
        """Puts the brush's symbol in some cells, as one change."""
        try:
            self.change(edits.paint(self.level, cells, self.brush))
        except InputError as error:
            self._refuse(error)

    def _reach(self, stroke: Stroke) -> None:
        try:
            stroke.reach(self.cursor)
        except InputError as error:
            self._refuse(error)
        self._keep_up()

    def _refuse(self, error: InputError) -> None:
        self.session.notices.append(f"{str(error).capitalize()}.")

    def _settle(self) -> None:
        self.cancel_stroke()
        self.note_place()  # storing a draft may have renamed it

    def _keep_up(self) -> None:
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
