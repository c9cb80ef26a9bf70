"""The editor's screen. The editing is in the session; this lays it out, and passes input on."""

from functools import partial

from pygame import FRect

from game.design.drawing.rectangle import Edge
from game.maze import MOVE_NAMES, MOVES, Level, Move, neighbour, place
from game.maze.tiles import tile_name
from game.session.editor.editing import Editing
from game.session.editor.inspection import Inspection, Tab
from game.session.files import File
from game.session.modes import Playtest
from game.session.store.pack_records import title_by_place, world_of
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.looks import draft_palette
from game.ui.drawing.theme import Palette
from game.ui.scenes.base.board_scene import BoardScene
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.scene import Context, Scene
from game.ui.scenes.editor import report
from game.ui.scenes.editor.draft_files import DraftFiles, FilesMenu, pack_to_return_to
from game.ui.scenes.editor.level_menu import LevelMenu
from game.ui.scenes.editor.tabs import Tabs
from game.ui.scenes.editor.toolbar import Toolbar
from game.ui.scenes.editor.view import View
from game.ui.scenes.files.opening import pick_file
from game.ui.widgets.actions import (
    ACCEPT_KEYS,
    REDO_KEYS,
    UNDO_KEYS,
    Action,
    Command,
    redo_action,
    undo_action,
)
from game.ui.widgets.buttons import GAP, Button, ButtonStyle
from game.ui.widgets.editor import outlines, strip
from game.ui.widgets.editor.panel import Panel
from game.ui.widgets.figures import par_so_far
from game.ui.widgets.gestures import Drag

EDGES = {"U": Edge.TOP, "D": Edge.BOTTOM, "L": Edge.LEFT, "R": Edge.RIGHT}
LEAST_RESIZE_STEP = 8  # of a drag, for each cell that an edge moves


class Editor(BoardScene):
    def __init__(self, context: Context, editing: Editing) -> None:
        self.editing, self.inspection = editing, Inspection(editing)
        self._view = View(editing, self.inspection, _palette(context, editing))
        super().__init__(context, self._view.board)
        self.jobs = editing.jobs
        self._files = DraftFiles(context, editing.draft)
        self._toolbar = Toolbar(context, editing, self._test)
        self._tabs = Tabs(context, editing, self.inspection, self._toolbar)
        self._panel: Panel | None = None
        self._packs: dict[str, str] = {}  # the titles of those that the draft is in, by name
        self._title_in_pack = ""  # for while it has none of its own
        self._resize_step = 1.0  # of a drag, for each cell; the board's own zoom changes meanwhile

    def enter(self) -> None:
        self.editing.note_place()

    def sync(self) -> None:
        self.editing.sync()
        self._packs = self.session.drafts.packs_using(self.editing.draft)
        records, name = self.session.records, self.editing.draft.name
        self.editing.world = world_of(records, self._pack, name)
        self._title_in_pack = title_by_place(records, self._pack, name)
        self._follow_draft()

    @property
    def _pack(self) -> str:
        return pack_to_return_to(self.context, self._packs)

    def leave(self) -> None:
        self.editing.cancel_stroke()

    def accept_level(self, level: Level, file: File | None) -> bool:
        self._files.leave_for(lambda: self.go.edit(self.session.drafts.of(level, file)))
        return True

    def guard_quit(self) -> bool:
        return self._files.guard_quit()

    def point_of_interest(self) -> Spot:
        return self.editing.cursor

    def update(self, seconds: float) -> None:
        if self.inspection.update(seconds) or self._view.level != self.board.level:
            self.refresh()
        super().update(seconds)

    def _follow_draft(self) -> None:
        """Catches up with what input or a job has changed since the last `update`."""
        self.inspection.update(0)
        self.recolour(_palette(self.context, self.editing))
        self._view.follow_level()

    def _test(self) -> None:
        draft = self.editing.draft
        self.go.play(Playtest(draft.level, draft.look, self.editing.set_pin, self.editing.world))

    # Keys.

    def shortcuts(self) -> dict[str, Command]:
        editing, inspection = self.editing, self.inspection
        keys = super().shortcuts() | self._toolbar.shortcuts()
        keys |= dict.fromkeys(ACCEPT_KEYS, self._press) | dict.fromkeys(REDO_KEYS, editing.redo)
        keys |= {key: tab.run for tab in self._tabs.actions() for key in tab.keys}
        keys |= {"[": partial(inspection.flip, -1), "]": partial(inspection.flip, 1)}
        keys |= {"c": editing.crop, "ctrl+s": self._files.save}
        keys["ctrl+o"] = partial(pick_file, self.context)
        if self._panel:
            page = self.scroller.window.height / 2
            keys |= {"pageup": partial(self.scroll, -page), "pagedown": partial(self.scroll, page)}
        for move, name in MOVE_NAMES.items():
            if editing.selection:
                keys[f"ctrl+{name}"] = partial(editing.move_selection, move)
            else:
                keys[f"ctrl+{name}"] = partial(editing.move_edge, EDGES[move], 1)
                keys[f"ctrl+shift+{name}"] = partial(editing.move_edge, EDGES[move], -1)
        if editing.stroking:
            keys |= dict.fromkeys(("escape", *UNDO_KEYS), editing.cancel_stroke)
        elif inspection.suggestion:
            keys["escape"] = partial(inspection.show_suggestion, None)
        elif editing.selection:
            keys["escape"] = editing.deselect
        return keys

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        editing = self.editing
        self.focus, self._view.shows_cursor = None, True
        onward = neighbour(editing.cursor, move)
        if shift and not editing.stroking:
            editing.paint_to(onward)
        else:
            editing.move_cursor(onward)
        self.board.camera.follow(editing.cursor)

    def _press(self) -> None:
        if self.inspection.suggestion:
            self.inspection.apply_suggestion()
        else:
            self._view.shows_cursor = True
            self.editing.press()

    # The mouse and fingers.

    def drag_start(self, drag: Drag) -> None:
        if not self.board.rect.collidepoint(drag.at) or self.steer_by_minimap(drag):
            return
        if self.inspection.suggestion:  # the board shows a level that is not the draft's
            self.inspection.show_suggestion(None)
        elif edge := outlines.handle_at(self.board, drag.at):
            self._view.lit_edge, self._view.shows_cursor = edge, False
            self._resize_step = max(self.board.box((0, 0)).width, LEAST_RESIZE_STEP)
            self.editing.begin_resize(EDGES[edge])
        elif self._asks_what_if(drag):
            self._view.shows_cursor = True
            self.editing.move_cursor(self.board.cell_at(drag.at))
            self.scroller.scroll_to_top()
            self.refresh()
        elif self._on_level(drag.at):
            self._view.shows_cursor = not drag.finger
            self._view.lit_edge = None
            self.editing.begin_stroke(self.board.cell_at(drag.at))

    def _asks_what_if(self, drag: Drag) -> bool:
        """Whether a press only points at a cell. A finger cannot hover, so its first tap does."""
        if not (drag.finger and self.inspection.tab is Tab.WHAT_IF and self._on_level(drag.at)):
            return False
        return not (self._view.shows_cursor and self.board.cell_at(drag.at) == self.editing.cursor)

    def drag_move(self, drag: Drag, by: Point) -> None:
        if self.editing.frame and self._view.lit_edge:
            down, right = MOVES[self._view.lit_edge]
            out = (drag.at[0] - drag.start[0]) * right + (drag.at[1] - drag.start[1]) * down
            self.editing.drag_edge(round(out / self._resize_step))
        elif self.editing.stroking:
            before = self.editing.cursor
            self.editing.move_cursor(self.board.cell_at(drag.at))
            if self.editing.cursor != before:
                self.refresh()
        elif self._on_panel(drag.start):
            Scene.drag_move(self, drag, by)
        elif not self.steer_by_minimap(drag):
            self.pan(by)

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        self._view.lit_edge = None
        if cancelled:
            self.editing.cancel_stroke()
        else:
            self.editing.end_stroke()

    def wheel(self, notches: float, at: Point) -> None:
        if self._on_panel(at):
            Scene.wheel(self, notches, at)
        else:
            super().wheel(notches, at)

    def hover(self, at: Point) -> None:
        view, editing = self._view, self.editing
        if editing.stroking:
            return
        before = view.shows_cursor, view.lit_edge, editing.cursor
        view.shows_cursor = self._on_level(at)
        is_on_board = self.board.rect.collidepoint(at)
        view.lit_edge = outlines.handle_at(self.board, at) if is_on_board else None
        if view.shows_cursor:
            editing.move_cursor(self.board.cell_at(at))
        if before != (view.shows_cursor, view.lit_edge, editing.cursor):
            self.stale = True
            if self.inspection.tab is Tab.WHAT_IF:  # which speaks of the cursor's cell
                self.refresh()

    def _on_level(self, at: Point) -> bool:
        return self.board.rect.collidepoint(at) and self.board.cell_at(at) in self.editing.level

    def _on_panel(self, at: Point) -> bool:
        return self._panel is not None and self._panel.rect.collidepoint(at)

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        self._follow_draft()
        frame = self.arrange_frame(canvas, "", self._corners(), self._toolbar.actions(canvas.rect))
        area = frame.middle.copy()
        area.height -= strip.STRIP_HEIGHT
        self._line_strip = FRect(area.bottomleft, (area.width, strip.STRIP_HEIGHT))
        self._line = report.line(self.editing, self.inspection)
        is_open, toggle = self.inspection.tab is not None, self.inspection.toggle
        line = Action("analysis", "Analysis", toggle, on=is_open, value=self._line.text)
        room = frame.title.copy()
        room.width = frame.corners[-1].place.left - GAP - room.left
        show_level = opener(LevelMenu, self.context, self.editing)
        title = Action("level", "Level", show_level, keys=("e",), value=self._draft_title())
        self._line_button = Button(line, ButtonStyle.OWN, strip.line_place(self._line_strip))
        self._title_button = Button(
            title, ButtonStyle.OWN, strip.title_place(canvas, title.value, room)
        )
        self._panel = self._arrange_panel(canvas, area)
        zooms = self.arrange_board(canvas, self._panel.rest if self._panel else area)
        levels, *others = frame.corners
        return [
            *frame.tools,
            self._line_button,
            *(self._panel.buttons if self._panel else ()),
            *zooms,
            levels,
            self._title_button,
            *reversed(others),
        ]

    def _arrange_panel(self, canvas: Canvas, area: FRect) -> Panel | None:
        if self.inspection.tab is None:
            self.scroller.place(FRect(0, 0, 0, 0), 0)
            return None
        return self._tabs.arrange(canvas, area, self.palette, self.scroller)

    def _corners(self) -> list[Action]:
        editing = self.editing
        show_files = opener(FilesMenu, self.context, self._files)
        return [
            self._way_out(),
            Action("files", "Files and sharing", show_files, "menu", ("escape",)),
            undo_action(editing.undo, bool(editing.draft.past)),
            *([redo_action(editing.redo, enabled=True)] if editing.draft.future else []),
        ]

    def _way_out(self) -> Action:
        """Leads to the draft's pack, if it is in one, and otherwise to the level select."""
        leave_for, name = self._files.leave_for, self._pack
        if not self._packs:
            return Action("levels", "Levels", partial(leave_for, self.go.choose_level), "levels")
        back = partial(leave_for, partial(self.go.edit_pack, name, self.editing.draft.name))
        return Action("pack", "Back to the pack", back, "left", value=self._packs[name])

    def _draft_title(self) -> str:
        return (self.editing.level.title or self._title_in_pack or "Untitled") + (
            " *" if self.editing.draft.unsaved else ""
        )

    def paint(self, canvas: Canvas) -> None:
        self._view.paint(canvas)

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        if self._panel:
            self._panel.draw(canvas, self.palette)
        canvas.fill(self._line_strip, self.palette.void)
        line, title = self._line_button, self._title_button
        self.draw_ring(canvas, line)
        strip.draw_line(canvas, line.place, self._line, self._panel is not None, self.palette)
        self.draw_ring(canvas, title)
        strip.draw_title(canvas, title.place, title.action.value, self.palette)

    def status(self) -> str:
        editing, inspection = self.editing, self.inspection
        level, settled, cursor = editing.level, inspection.settled, editing.cursor
        rated = settled.difficulty
        marks = report.cell_marks(editing, settled, cursor)
        tile = "John" if cursor == level.john else tile_name(level[cursor])
        grade = report.grade(settled)
        under_cursor = ", ".join([f"{tile} at {place(cursor)}", *marks])
        parts = (
            f"Editor. Size {level.width}x{level.height}.",
            f"{par_so_far(inspection.summarised.coach)}." if level.chests else "",
            f"{grade}." if grade else "",
            report.line(editing, inspection).text,
            f"{rated.reasons.capitalize()}." if rated else "",
            report.idle_sentence(settled),
            self._tabs.status(),
            self._toolbar.status(),
            f"Cursor on {under_cursor}.",
        )
        return " ".join(filter(None, parts))


def _palette(context: Context, editing: Editing) -> Palette:
    return draft_palette(context.session.pack.info, editing.draft.look, editing.world)
