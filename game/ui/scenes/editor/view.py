"""The editor's board: the level or a suggestion's preview, with a route, marks and drawing aids."""

from game.design.analysis.findings import Outcome
from game.design.drawing.symmetry import Symmetry
from game.maze import Level, Move
from game.session.editor.analysis import Route, RouteKind
from game.session.editor.editing import Editing, Tool
from game.session.editor.inspection import Inspection, Tab
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.guides import mark_order
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.ground import changed_cells
from game.ui.drawing.ground.lanes import BEST, NEAREST, SLIM, YOURS, Lane, lane_cells
from game.ui.drawing.theme import RED, Palette
from game.ui.widgets.editor import marks, outlines

STYLES = {
    RouteKind.BEST: BEST,
    RouteKind.PINNED: BEST,
    RouteKind.RUNNER_UP: NEAREST,
    RouteKind.TRAP: YOURS,
}
# Seconds a frame for painting the ground: while the editor opens, and after that.
OPENING_SECONDS, PAINTING_SECONDS = 0.008, 0.02


class View:
    def __init__(self, editing: Editing, inspection: Inspection, palette: Palette) -> None:
        self._editing, self._inspection = editing, inspection
        self.board = Board(editing.level, palette, solid=True)
        self.board.ground.small_level, self.board.ground.seconds_a_frame = 0, OPENING_SECONDS
        self._has_begun = False
        self.shows_cursor = False
        self.lit_edge: Move | None = None  # whose handle is pointed at or dragged
        # A lane for every style, since changing the ground's lanes would repaint all of it.
        self._lanes = [
            Lane(each) for style in (BEST, NEAREST, YOURS) for each in (style, SLIM[style])
        ]
        self.board.ground.set_lanes(self._lanes)

    @property
    def level(self) -> Level:
        """The level that the board should show."""
        suggestion = self._inspection.suggestion
        return suggestion.level if suggestion else self._editing.level

    def follow_level(self) -> None:
        if self.board.level != self.level:
            self.board.change(self.level)

    def paint(self, canvas: Canvas) -> None:
        if not self._has_begun:  # the first frame has time only for the screen's text and icons
            self._has_begun = True
            canvas.fill(self.board.rect, self.board.palette.void)
            return
        self._paint_level(canvas)
        if not self.board.unfinished:
            self.board.ground.seconds_a_frame = PAINTING_SECONDS

    def _paint_level(self, canvas: Canvas) -> None:
        board, level, inspection = self.board, self.board.level, self._inspection
        route = inspection.on_board
        if route and not _same_size(route.run.level, level):
            route = None
        self._lay([each for each in (route, inspection.previewed_trap) if each])
        with board.drawing(canvas, level.john, level.chests):
            board.draw_treasure(canvas.surface, level.chests)
            board.stamp(canvas.surface, "shadow legs-0 john-D", [level.john])
            if inspection.suggestion:
                for cell in inspection.suggestion.cells:
                    outlines.draw_outline(canvas, board.box(cell))
            elif inspection.tab is Tab.WHAT_IF:
                self._paint_what_if(canvas)
            else:
                self._paint_findings(canvas)
            if route and route.run.level.chests == level.chests:
                mark_order(canvas, board, route.run, STYLES[route.kind])
                if route.trap and not route.run.complete:
                    board.flag(canvas.surface, route.run.state.cell, RED)
            self._paint_aids(canvas)

    def _lay(self, routes: list[Route]) -> None:
        runs = {STYLES[route.kind]: route.run for route in routes}
        if self.board.dense:
            runs = {SLIM[style]: run for style, run in runs.items()}
        for lane in self._lanes:
            lane.show(lane_cells(runs[lane.style]) if lane.style in runs else ())

    def _paint_findings(self, canvas: Canvas) -> None:
        """Draws the marks of the last analysis, on the cells that have not changed since."""
        board, analysis = self.board, self._inspection.settled
        if not _same_size(analysis.level, board.level):
            return
        findings, changed = analysis.findings, set(changed_cells(analysis.level, board.level))
        unused = findings.unused_floor or frozenset()
        marks.shade(canvas, board, unused - changed if changed else unused, marks.UNUSED_SHADE)
        idle = [piece for piece in findings.idle or () if changed.isdisjoint(piece.cells)]
        if board.dense:  # where nearly every coin lies on the way to another
            idle = [piece for piece in idle if piece.cells[0] not in board.level.chests]
        marks.mark_idle(canvas, board, idle, findings.decoys or ())

    def _paint_what_if(self, canvas: Canvas) -> None:
        what_if, base = self._inspection.what_if, self._inspection.what_if_base
        if what_if and _same_size(base.level, self.board.level):
            par = base.coach.par
            now = Outcome(par.steps if par else None, self._inspection.has_one_best_order)
            marks.mark_outcomes(canvas, self.board, what_if.outcomes, now)

    def _paint_aids(self, canvas: Canvas) -> None:
        board, editing = self.board, self._editing
        if not self._inspection.suggestion:
            board.stamp(canvas.surface, "cut-off", self._inspection.crossed_out)
        marks.mark_locks(canvas, board, editing.locks)
        upright = editing.symmetry in (Symmetry.LEFT_RIGHT, Symmetry.BOTH)
        level = editing.symmetry in (Symmetry.TOP_BOTTOM, Symmetry.BOTH)
        outlines.draw_axes(canvas, board, upright, level)
        outlines.draw_handles(canvas, board, self.lit_edge)
        if area := editing.selection:
            corners = (area.top, area.left), (area.bottom, area.right)
            outlines.draw_outline(canvas, outlines.box_of(board, *corners))
        if self.shows_cursor:
            is_drawing = editing.tool is not Tool.SELECT
            images = editing.symmetry.images(editing.cursor, board.level) if is_drawing else []
            board.stamp(canvas.surface, "cursor", [editing.cursor, *images])


def _same_size(a: Level, b: Level) -> bool:
    return (a.width, a.height) == (b.width, b.height)
