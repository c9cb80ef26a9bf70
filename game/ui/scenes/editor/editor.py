"""The editor's board. The editing itself is in the session; this shows it, and passes input on."""

from collections.abc import Iterable
from functools import partial

from game.maze import Level, Move, neighbour, place
from game.maze.tiles import PLAIN_KINDS, TileKind, tile_name
from game.session.editor.editing import Editing
from game.session.editor.strokes import Shape
from game.session.files import File
from game.session.modes import Playtest
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.guides import mark_order
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground.lanes import BEST, SLIM, Lane, lane_cells
from game.ui.drawing.looks import other_palette
from game.ui.drawing.theme import BAD, FAINT, GOLD
from game.ui.scenes.base import par_notes
from game.ui.scenes.base.board_scene import BoardScene
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu
from game.ui.scenes.base.scene import Context
from game.ui.scenes.editor.draft_files import DraftFiles, FilesMenu
from game.ui.scenes.editor.level_menu import LevelMenu
from game.ui.scenes.files.opening import pick_file
from game.ui.widgets.actions import (
    ACCEPT_KEYS,
    UNDO_KEYS,
    Action,
    Command,
    redo_action,
    undo_action,
)
from game.ui.widgets.brushes import BRUSHES, TILE_BRUSHES, Tool
from game.ui.widgets.buttons import Button
from game.ui.widgets.figures import Figure, par_so_far
from game.ui.widgets.frame import LOW_SCREEN
from game.ui.widgets.gestures import Drag

NOTE_SIZE = 14
ROOM_FOR_EVERY_BRUSH = 1100  # on a narrower screen, or a low one, the tiles share one button
SHAPES = {
    Shape.PEN: Tool("Pen", "pen", "p"),
    Shape.LINE: Tool("Line", "line", "l"),
    Shape.BOX: Tool("Box", "box", "b"),
    Shape.FILL: Tool("Fill", "fill", "f"),
}
TIPS = {
    TileKind.CURRENT: "A current flows the way you draw it. Press one to turn it.",
    TileKind.GATE: "Press a key to draw more of its gates.",
}


class Editor(BoardScene):
    def __init__(self, context: Context, editing: Editing) -> None:
        palette = other_palette(context.session.pack.info)
        super().__init__(context, Board(editing.level, palette, solid=True))
        self.editing, self.jobs = editing, editing.jobs
        self._files = DraftFiles(context, editing.draft)
        self._new_lane()
        self._cursor_shown = False
        self._tips = dict(TIPS)  # those not yet given
        self._route_shown = editing.analysis.route

    def enter(self) -> None:
        self.editing.note_place()

    def sync(self) -> None:
        self.recolour(other_palette(self.session.pack.info))
        self.editing.sync()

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
        editing = self.editing
        if editing.level != self.board.level or editing.analysis.route is not self._route_shown:
            self._route_shown = editing.analysis.route
            self.refresh()
        super().update(seconds)

    # Input.

    def shortcuts(self) -> dict[str, Command]:
        keys = super().shortcuts() | dict.fromkeys(ACCEPT_KEYS, self._press_brush)
        for brush, tool in TILE_BRUSHES.items():
            keys[tool.key] = partial(self._choose_brush, brush)
        keys["ctrl+s"] = self._files.save
        keys["ctrl+o"] = partial(pick_file, self.context)
        if self.editing.stroking:
            keys |= dict.fromkeys(("escape", *UNDO_KEYS), self.editing.cancel_stroke)
        return keys

    def drag_start(self, drag: Drag) -> None:
        if not self.steer_by_minimap(drag) and self._on_level(drag.at):
            self._cursor_shown = not drag.finger
            self.editing.begin_stroke(self.board.cell_at(drag.at))

    def drag_move(self, drag: Drag, by: Point) -> None:
        if self.editing.stroking:
            self.editing.move_cursor(self.board.cell_at(drag.at))
            self.stale = True
        elif not self.steer_by_minimap(drag):
            self.pan(by)

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        if cancelled:
            self.editing.cancel_stroke()
        else:
            self.editing.end_stroke()

    def hover(self, at: Point) -> None:
        cell, shown = self.board.cell_at(at), self._on_level(at)
        changed = shown != self._cursor_shown or (shown and cell != self.editing.cursor)
        if changed and not self.editing.stroking:
            if shown:
                self.editing.move_cursor(cell)
            self._cursor_shown, self.stale = shown, True

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        editing = self.editing
        self.focus, self._cursor_shown = None, True
        onward = neighbour(editing.cursor, move)
        if shift and not editing.stroking:
            editing.paint_to(onward)
        else:
            editing.move_cursor(onward)
        self.board.camera.follow(editing.cursor)

    def _press_brush(self) -> None:
        """By keyboard, a line or a box takes a press at each end."""
        editing = self.editing
        self._cursor_shown = True
        if editing.stroking:
            editing.end_stroke()
            return
        editing.begin_stroke(editing.cursor)
        if editing.shape in (Shape.PEN, Shape.FILL):
            editing.end_stroke()

    def _on_level(self, at: Point) -> bool:
        return self.board.rect.collidepoint(at) and self.board.cell_at(at) in self.editing.level

    def _choose_brush(self, brush: TileKind) -> None:
        self.editing.choose(brush)
        if tip := self._tips.pop(brush, None):
            self.context.tell(tip)

    def _choose_shape(self, shape: Shape) -> None:
        self.editing.shape = shape

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        if self.board.level != self.editing.level:
            was_dense = self.board.dense
            self.board.change(self.editing.level)
            if self.board.dense != was_dense:
                self._new_lane()
        editing = self.editing
        title = editing.level.title or "Untitled"
        if editing.draft.unsaved:
            title += " *"
        tools = self._tools(canvas)
        frame = self.arrange_frame(canvas, title, self._corners(), tools, self._figures())
        colour = FAINT
        if editing.missing_half:
            colour = GOLD
        elif editing.analysis.coach.error:
            colour = BAD
        area, about = self.arrange_note(canvas, self._note(), colour, NOTE_SIZE, steady=True)
        zooms = self.arrange_board(canvas, area)
        return [*frame.tools, *zooms, *about, *frame.corners]

    def _new_lane(self) -> None:
        self._lane = Lane(SLIM[BEST] if self.board.dense else BEST)
        self.board.ground.set_lanes([self._lane])

    def _corners(self) -> list[Action]:
        leave = partial(self._files.leave_for, self.go.choose_level)
        show_files = opener(FilesMenu, self.context, self._files)
        return [
            Action("levels", "Levels", leave, "levels"),
            Action("files", "Files and sharing", show_files, "menu", ("escape",)),
        ]

    def _brushes(self, brushes: Iterable[TileKind]) -> list[Action]:
        actions = []
        for brush in brushes:
            label, icon, key = BRUSHES[brush]
            choose, on = partial(self._choose_brush, brush), brush is self.editing.brush
            actions.append(Action(f"brush {brush.name}", label, choose, icon, (key,), on))
        return actions

    def _tiles_button(self) -> Action:
        """The button that opens the menu of tiles, with the icon of the selected one."""
        show_tiles = opener(Menu, self.context, "Tiles", choices=self._brushes(TILE_BRUSHES))
        is_chosen = self.editing.brush in TILE_BRUSHES
        icon = TILE_BRUSHES[self.editing.brush if is_chosen else TileKind.KEY].icon
        return Action("tiles", "Tiles", show_tiles, icon, on=is_chosen)

    def _tools(self, canvas: Canvas) -> list[Action]:
        editing = self.editing
        if canvas.rect.width >= ROOM_FOR_EVERY_BRUSH and canvas.rect.height >= LOW_SCREEN:
            tools = self._brushes(BRUSHES)
        else:
            tools = [*self._brushes(PLAIN_KINDS), self._tiles_button()]
        tools.append(undo_action(editing.undo, bool(editing.draft.past)))
        tools.append(redo_action(editing.redo, bool(editing.draft.future)))
        for shape, (label, icon, key) in SHAPES.items():
            choose, on = partial(self._choose_shape, shape), shape is editing.shape
            tools.append(Action(f"shape {shape.name}", label, choose, icon, (key,), on))
        test = partial(self.go.play, Playtest(editing.draft.level))
        playable = not editing.analysis.flaws
        return [
            *tools,
            Action("level", "Level", opener(LevelMenu, self.context, editing), "text", ("e",)),
            Action("test", "Test", test, "play", ("t",), enabled=playable, primary=True),
        ]

    def paint(self, canvas: Canvas) -> None:
        board, surface, editing = self.board, canvas.surface, self.editing
        level, route, coach = board.level, editing.analysis.route, editing.analysis.coach
        if not editing.shows_route:
            self._lane.show(())
        elif route:  # while it is worked out, the old one stays
            self._lane.show(lane_cells(route))
        with board.drawing(canvas, level.john, level.chests):
            board.draw_treasure(surface, level.chests)
            board.stamp(surface, "shadow legs-0 john-D", [level.john])
            board.stamp(surface, "cut-off", coach.crossed_out)
            if route and editing.shows_route:
                mark_order(canvas, board, route, BEST)
            if self._cursor_shown:
                board.stamp(surface, "cursor", [editing.cursor])

    def status(self) -> str:
        editing = self.editing
        figures = ". ".join(map(str, self._figures()))
        shape, brush = SHAPES[editing.shape].label, BRUSHES[editing.brush].label
        cursor = f"Cursor on {tile_name(editing.level[editing.cursor])} at {place(editing.cursor)}"
        return f"Editor. {figures}. {self._note()} {shape} with {brush.lower()}. {cursor}."

    def _figures(self) -> list[Figure]:
        level, analysis = self.editing.level, self.editing.analysis
        difficulty = Figure("Difficulty", "-", FAINT)
        if rated := analysis.difficulty:
            score = str(rated.score) if rated.proven else f"{rated.score}+"
            difficulty = Figure(rated.grade.title(), score, GOLD)
        size = Figure("Size", f"{level.width}x{level.height}", FAINT)
        return [size, par_so_far(analysis.coach), difficulty]

    def _note(self) -> str:
        analysis = self.editing.analysis
        if missing_half := self.editing.missing_half:
            twin = "the twin of " if self.editing.brush is TileKind.TUNNEL else ""
            return f"Now place {twin}{tile_name(missing_half)}."
        if analysis.coach.error:
            return par_notes.warning(analysis.coach.error)
        if not analysis.level.chests:
            return "Paint some walls, then place a few chests."
        reasons = f"{analysis.difficulty.reasons.capitalize()}." if analysis.difficulty else ""
        return f"{par_notes.unproven_gap(analysis.coach)} {reasons}".strip()
