"""An earlier run, shown beside the one that is being played."""

from game.maze import Cell, Run
from game.ui.drawing import art
from game.ui.drawing.board.board import BOTTOM_LEFT, Board
from game.ui.drawing.board.guides import Guide, mark_order
from game.ui.drawing.board.john import FIGURE_SIZE, RAISED
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.lanes import YOURS_OUTSIDE

OPACITY = 140  # of 255


class Ghost:
    """Draws a run's lane, its order of chests, and a pale John at the same step as the real one."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._guide = Guide(YOURS_OUTSIDE, board.dense)
        self.lanes = self._guide.lanes
        self._run: Run | None = None
        self._step = 0

    def show(self, run: Run | None, step: int) -> None:
        """Shows a run, or none, as it stood after so many steps."""
        step = min(step, run.steps) if run else 0
        if run is not self._run or step != self._step:
            self._run, self._step = run, step
            self._guide.show(run, step)

    def draw(self, canvas: Canvas, john: Cell) -> None:
        if self._run is None:
            return
        board = self._board
        row, column = cell = self._run.states[self._step].cell
        if cell != john:
            figure = art.faded(art.sprite("legs-0 john-D", board.size(FIGURE_SIZE)), OPACITY)
            board.put(canvas.surface, figure, (row - RAISED, column))
        mark_order(canvas, board, self._run, YOURS_OUTSIDE, self._step, BOTTOM_LEFT)
