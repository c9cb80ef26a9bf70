"""The editor's board: painting, and what the solver makes of it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.design import edits
from game.design.difficulty import Difficulty, assess
from game.maze import CHEST, FLOOR, JOHN, WALL, Cell, InputError, Level, Move, neighbour, place
from game.solver import Job
from game.ui import stages
from game.ui.board import Board
from game.ui.buttons import UNDO_KEYS, Button, figures, frame, redo_button, undo_button
from game.ui.camera import Spot
from game.ui.canvas import Canvas, Point
from game.ui.coach import PAR_SECONDS, Coach, arrivals
from game.ui.drafts import Draft
from game.ui.host import Origin
from game.ui.lanes import BEST, Lane
from game.ui.scene import Drag
from game.ui.scenes.editor_menu import EditorMenu
from game.ui.scenes.play import Play
from game.ui.scenes.viewer import Viewer
from game.ui.theme import BAD, FAINT, GOLD, palette_for

if TYPE_CHECKING:
    from game.ui.app import App

BRUSHES = {
    WALL: ("Wall", "wall"),
    FLOOR: ("Floor", "floor"),
    CHEST: ("Chest", "chest"),
    JOHN: ("John", "legs-0 john-D"),
}
SHAPES = {"Pen": "p", "Line": "l", "Box": "b", "Fill": "f"}
NOTE_HEIGHT = 46


class Editor(Viewer):
    """A stroke changes only `level`; the draft takes it, as one undo, when the stroke ends."""

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app, palette_for(""))
        self.draft, self.level = draft, draft.level
        self.menu = EditorMenu(self)
        self.board = Board(self.level, self.palette, solid=True)
        self.show_route = True
        self._lane = Lane(BEST)
        self.board.decorate([self._lane])
        self._brush, self._shape = WALL, "Pen"
        self._ink = WALL  # of the stroke under way: a pen that starts on its own symbol erases
        self._anchor: Cell | None = None  # where that stroke began
        self._cursor, self._cursor_shown = self.level.john, False
        self.analyse()

    def change(self, level: Level) -> None:
        """Makes a change that one undo takes back."""
        self._anchor = None
        self.draft.change(level)
        self._settle()

    def analyse(self) -> None:
        self._coach = Coach(self.level)
        self._difficulty: Difficulty | None = None
        self._order: list[Cell] = []
        self.jobs["solve"] = self._solve()
        self.refresh()

    def take(self, level: Level, origin: Origin) -> bool:
        self.menu.leave_for(partial(stages.edit, self.app, level, origin))
        return True

    def may_quit(self) -> bool:
        return self.menu.may_quit()

    def enter(self) -> None:
        stages.remember(self.app, "draft", self.draft.name)

    def interest(self) -> Spot:
        return self._cursor

    # Strokes.

    def grab(self, drag: Drag) -> None:
        cell = self.board.cell_at(drag.at)
        if (
            not self.on_minimap(drag)
            and self.board.rect.collidepoint(drag.at)
            and cell in self.level
        ):
            self._cursor_shown = not drag.finger
            self._begin(cell)

    def pull(self, drag: Drag, by: Point) -> None:
        if self._anchor:
            self._extend(self._inside(self.board.cell_at(drag.at)))
        elif not self.on_minimap(drag):
            self.pan(by)

    def release(self, drag: Drag, cancelled: bool) -> None:
        self.change(self.draft.level if cancelled else self.level)

    def hover(self, at: Point) -> None:
        cell = self.board.cell_at(at)
        shown = cell in self.level and self.board.rect.collidepoint(at)
        if not self._anchor and (shown != self._cursor_shown or (shown and cell != self._cursor)):
            self._cursor, self._cursor_shown, self.stale = self._inside(cell), shown, True

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        self.focus, self._cursor_shown = None, True
        start, cell = self._cursor, self._inside(neighbour(self._cursor, move))
        if self._anchor:
            self._extend(cell)
        else:
            self._cursor = cell
            if shift:
                self._paint(self.level, [start, cell], self._brush)
                self.change(self.level)
        self.board.camera.follow(cell)

    def key(self, name: str) -> None:
        if name in ("enter", "space"):
            ending, self._cursor_shown = self._anchor is not None, True
            if not ending:
                self._begin(self._cursor)
            if ending or self._shape in ("Pen", "Fill"):
                self.change(self.level)
        elif name in ("ctrl+s", "ctrl+o"):
            self.menu.save() if name == "ctrl+s" else self.app.host.open_file(self.app)
        else:
            super().key(name)

    def press(self, name: str, repeat: bool = False) -> None:
        if self._anchor and name in ("escape", *UNDO_KEYS.split()):  # only backs out of the stroke
            self.change(self.draft.level)
            self.refresh()
        else:
            super().press(name, repeat)

    def wanted_keys(self) -> set[str]:
        return super().wanted_keys() | {"ctrl+s", "ctrl+o"}

    def leave(self) -> None:
        self._anchor = None
        self._show(self.draft.level)

    def _begin(self, cell: Cell) -> None:
        erasing = self._shape == "Pen" and self.level[cell] == self._brush != JOHN
        self._ink, self._anchor, self._cursor = FLOOR if erasing else self._brush, cell, cell
        filling = self._shape == "Fill" and self._ink != JOHN
        self._paint(self.level, edits.region(self.level, cell) if filling else [cell], self._ink)

    def _extend(self, cell: Cell) -> None:
        last, self._cursor = self._cursor, cell
        if cell == last or self._anchor is None:
            return
        if self._ink == JOHN or (
            self._ink == CHEST and self._shape == "Pen"
        ):  # carried, not smeared
            self._paint(self.draft.level, [cell], self._ink)
        elif self._shape == "Pen":
            self._paint(self.level, edits.line(last, cell), self._ink)
        elif self._shape != "Fill":
            outline = edits.line if self._shape == "Line" else edits.rectangle
            self._paint(self.draft.level, outline(self._anchor, cell), self._ink)
        self.stale = True

    def _paint(self, level: Level, cells: list[Cell], symbol: str) -> None:
        try:
            self._show(edits.paint(level, cells, symbol))
        except InputError as error:
            self.app.tell(f"{str(error).capitalize()}.")

    def _inside(self, cell: Cell) -> Cell:
        return min(max(cell[0], 0), self.level.height - 1), min(
            max(cell[1], 0), self.level.width - 1
        )

    def _travel(self, action: Callable[[], None]) -> None:
        self._anchor = None
        action()
        self._settle()

    def _settle(self) -> None:
        self._show(self.draft.level)
        self.enter()

    def _show(self, level: Level) -> None:
        if level != self.level:
            self.level = level
            self.board.change(level)
            self._cursor = self._inside(self._cursor)
            self.analyse()

    def _solve(self) -> Job[None]:
        """A first route at once, then the proven one, then the difficulty."""
        coach, solver = self._coach, self._coach.solver
        for seconds in 0.02, PAR_SECONDS:
            yield from coach.study(seconds)
            moves = (
                "" if coach.trouble or not self.show_route else (yield from solver.route()).moves
            )
            self._order = [*(yield from arrivals(solver.start, moves))]
            self._lane.show(solver.level.john, moves)
            self.refresh()
            if not coach.par or coach.par.proven:
                break
        if coach.par and self.level.chests:
            self._difficulty = yield from assess(solver)

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        draft = self.draft
        tools = [
            *(
                Button(
                    label,
                    partial(setattr, self, "_brush", symbol),
                    icon,
                    str(number),
                    symbol == self._brush,
                )
                for number, (symbol, (label, icon)) in enumerate(BRUSHES.items(), 1)
            ),
            undo_button(partial(self._travel, draft.undo), bool(draft.past)),
            redo_button(partial(self._travel, draft.redo), bool(draft.future)),
            *(
                Button(
                    shape,
                    partial(setattr, self, "_shape", shape),
                    shape.lower(),
                    key,
                    shape == self._shape,
                )
                for shape, key in SHAPES.items()
            ),
            Button("Level", self.menu.level, "text", "e"),
            Button("Test", self._test, "play", "t", primary=True),
        ]
        back = Button(
            "Levels", partial(self.menu.leave_for, partial(stages.choose, self.app)), "levels"
        )
        files = Button("Files and sharing", self.menu.files, "menu", "escape")
        self._frame = frame(canvas.rect, back, files, tools, 400)
        self.middle = self._frame.middle.copy()
        self.middle.height -= NOTE_HEIGHT if self.middle.width < 640 else 30
        self.board.place(canvas, self.middle)
        return [*tools, *self.view_buttons(), back, files]

    def paint(self, canvas: Canvas) -> None:
        board, surface, level, trouble = self.board, canvas.surface, self.level, self._coach.trouble
        board.draw(surface)
        board.stamp(surface, "chest", level.chests)
        board.stamp(surface, "shadow legs-0 john-D", [level.john])
        board.stamp(surface, "cut-off", trouble.chests if trouble else [])
        board.number(canvas, self._order)
        board.stamp(surface, "cursor", [self._cursor] * self._cursor_shown)
        board.finish(canvas, level.john, level.chests)

    def paint_bars(self, canvas: Canvas) -> None:
        parts, board, level, trouble = self._frame, self.board, self.level, self._coach.trouble
        parts.draw_note(
            canvas, board.rect, self._note(), self.palette, BAD if trouble else FAINT, 14
        )
        parts.draw(canvas, self.palette)
        parts.draw_title(canvas, (level.title or "Untitled") + " *" * self.draft.unsaved)
        figures(canvas, parts.info, self._figures())

    def status(self) -> str:
        shown = ". ".join(f"{name} {value}" for name, value, _ in self._figures())
        under = BRUSHES[self.level[self._cursor]][0].lower()
        tool = f"{self._shape} with {BRUSHES[self._brush][0].lower()}"
        return (
            f"Editor. {shown}. {self._note()} {tool}. Cursor on {under} at {place(self._cursor)}."
        )

    def _figures(self) -> list[tuple[str, str, str]]:
        level, rated = self.level, self._difficulty
        return [
            ("Size", f"{level.width}x{level.height}", FAINT),
            self._coach.par_figure,
            (rated.grade.title(), str(rated.score), GOLD) if rated else ("Difficulty", "-", FAINT),
        ]

    def _note(self) -> str:
        if self._coach.trouble:
            return self._coach.warning
        if not self.level.chests:
            return "Paint some walls, then place a few chests."
        return f"{self._difficulty.reasons.capitalize()}." if self._difficulty else ""

    def _test(self) -> None:
        self.app.push(Play(self.app, stages.Stage(self.draft.level, "test")))
