"""The walk that a click or a tap would take, shown before it is taken."""

from pygame import FRect

from game.maze import WALL, Cell, Run, counted
from game.session.play.game import Game
from game.solver import Job
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.guides import Footprints
from game.ui.drawing.canvas import Canvas
from game.ui.widgets.bubbles import draw_tag, place_tag

NO_WAY = "No way there"
# With tiles there may be a way that a click does not take, and to say which would be a hint.
UNKNOWN_WAY = "John does not know the way"
LEAD_HIM = f"{UNKNOWN_WAY} there. Lead him a stretch at a time."
# The room that the count leaves round the cell. A fingertip hides far more than it touches.
CLEAR_OF_MOUSE, CLEAR_OF_FINGER = 4, 44


class WalkPreview:
    """It knows only the way to one cell, and nothing of the best route, so it is not help."""

    def __init__(self, game: Game, board: Board) -> None:
        self._game, self._board = game, board
        self.target: Cell | None = None
        self.by_finger = False
        self.walk: Run | None = None  # None until it is worked out
        self._footprints: Footprints | None = None

    @property
    def words(self) -> str:
        if self.walk is None:
            return ""
        if self.walk.steps:
            return counted(self.walk.steps, "step")
        if self.target == self.walk.state.cell:
            return ""
        return UNKNOWN_WAY if self._board.level.tiles else NO_WAY

    @property
    def status(self) -> str:
        """That there is no walk to show. A count is left out, or each cell would be read aloud."""
        return f"{self.words}." if self.words and self.walk and not self.walk.steps else ""

    def can_aim_at(self, target: Cell) -> bool:
        return self._board.level[target] != WALL and self._game.can_find_ways

    def aim(self, target: Cell | None, by_finger: bool = False) -> bool:
        """Points at a cell, or at none. Returns whether that is a change."""
        if target and not self.can_aim_at(target):
            target = None
        changed = target != self.target
        self.by_finger = by_finger
        if changed:
            self.target, self.walk, self._footprints = target, None, None
            self._game.jobs.drop("preview")
            if target:
                self._game.jobs.start("preview", self._trace(target))
        return changed

    def draw_walk(self, canvas: Canvas) -> None:
        if self._footprints:
            self._footprints.draw(canvas.surface, self._board)

    def count_box(self, canvas: Canvas) -> FRect | None:
        """Where the words go, if there are any."""
        if self.target is None or not self.words:
            return None
        clear = CLEAR_OF_FINGER if self.by_finger else CLEAR_OF_MOUSE
        hidden = self._board.box(self.target).inflate(2 * clear, 2 * clear)
        return place_tag(canvas, self.words, hidden, self._board.rect)

    def draw_count(self, canvas: Canvas) -> None:
        if box := self.count_box(canvas):
            draw_tag(canvas, self.words, box)

    def _trace(self, target: Cell) -> Job[None]:
        self.walk = yield from self._game.way_to(target)
        if self.walk.steps:
            self._footprints = Footprints(self.walk)
