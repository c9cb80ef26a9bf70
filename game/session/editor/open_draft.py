"""A draft that is open in the editor: what its board shows, its history and its analysis."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from game.design.drawing.blueprint import Blueprint
from game.design.drawing.rectangle import Rectangle
from game.maze import Cell, InputError, Level, Run
from game.session.editor.analysis import Analysis
from game.session.editor.gesture import EdgeDrag, Gesture
from game.session.editor.selecting import MoveDrag, SelectDrag, Selection
from game.session.job_queue import JobQueue
from game.session.session import Session
from game.session.store import draft_history
from game.session.store.draft import Draft
from game.session.store.pack_records import DraftsWorld
from game.session.store.places import Place, PlaceKind


class OpenDraft:
    """A gesture changes only `level`, `locks` and `selection`; the draft takes it, as one undo,
    when it ends. A refusal or a side effect is told as a notice."""

    def __init__(self, session: Session, draft: Draft) -> None:
        self.session, self.draft = session, draft
        self.cursor = draft.level.john
        self.world: DraftsWorld | None = None  # if it is edited as a level of a pack
        self.jobs = JobQueue()
        self._selection = Selection()
        self._gesture: Gesture | None = None
        self._told = ""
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
        """Pins the order in which some moves collect the chests, or with None unpins it."""
        order = tuple(Run.of(self.draft.level).while_legal(moves or "").pickups)
        self._revise(replace(self.draft.blueprint, pin=order or None))

    def set_look(self, name: str | None) -> None:
        """Chooses one of `BUILT_IN_LOOKS` to draw in, or with None the pack's own."""
        self._revise(replace(self.draft.blueprint, look=name))

    def unlock_all(self) -> None:
        self._revise(replace(self.draft.blueprint, locks=frozenset()))

    def undo(self) -> None:
        self._travel(self.draft.undo)

    def redo(self) -> None:
        self._travel(self.draft.redo)

    def cancel_stroke(self) -> None:
        self._gesture = None
        self._follow_level()

    def deselect(self) -> None:
        self._select(None)

    def tell(self, *sentences: str) -> None:
        """Shows a notice that holds only until the next undo, or change of tool."""
        if sentences:
            self._told = " ".join(sentences)
            self.session.notices.append(self._told)

    def _select(self, area: Rectangle | None) -> None:
        self.cancel_stroke()
        self._selection.select(area)

    @contextmanager
    def _telling_refusal(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            cause = str(error).removesuffix(".")
            self.tell(f"{cause[:1].upper()}{cause[1:]}.")

    def _withdraw_notice(self) -> None:
        """Takes the editor's last notice off the screen, and leaves any other there."""
        self.session.outdated_notice = self._told

    def _revise(self, blueprint: Blueprint) -> None:
        self.draft.revise(blueprint)
        self._after_change()

    def _travel(self, through_history: Callable[[], None]) -> None:
        before = self.draft.blueprint
        self._withdraw_notice()
        through_history()
        if self.draft.level == before.level and self.draft.pin != before.pin:
            self.tell(f"Your route is {'pinned as it was' if self.draft.pin else 'unpinned'}.")
        self._selection.select(None)
        self._after_change()

    def _after_change(self) -> None:
        self.cancel_stroke()
        self.note_place()  # storing a draft may have renamed it

    def _follow_level(self) -> None:
        """Keeps the cursor and the selection inside the level, and the analysis up to date."""
        self.cursor = Rectangle.of(self.level).nearest(self.cursor)
        area = self._selection.area
        if area and (area.bottom, area.right) not in self.level:
            self._selection.select(None)
        if (self.level, self._shown.pin) != (self.analysis.level, self.analysis.pin):
            self._analyse()

    def _analyse(self) -> None:
        self.analysis = Analysis(self.level, self._shown.pin)
        self.jobs.start("analysis", self.analysis.work_out())
