"""A route that is being followed, with the marks that tell its order."""

from game.maze import Run
from game.ui.drawing.board.board import TOP_RIGHT, Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.lanes import Lane, Style, lane_cells, slim
from game.ui.drawing.ground.treasure import FEW_CHESTS
from game.ui.drawing.theme import PALE

STEPS_AHEAD = 14
NUMBERS_AHEAD, NUMBERS_ON_SMALL_TILES = 9, 3
SMALL_TILE = 30  # under which more than a few numbers crowd a board


class Guide:
    """The lanes of a route. A `faded` route is pale except for its next few steps. A route on a
    dense board is always faded, since it covers most of the floor."""

    def __init__(self, style: Style, dense: bool, faded: bool = False) -> None:
        style = slim(style) if dense else style
        self._faded = faded or dense
        self.whole = Lane(style._replace(colour=PALE[style.colour]) if self._faded else style)
        self.ahead = Lane(style)
        self.lanes = [self.whole, self.ahead]

    def show(self, route: Run | None, step: int = 0, ahead: int = STEPS_AHEAD) -> None:
        """Shows a route, or none, of which `step` steps have been taken."""
        self.whole.show(lane_cells(route) if route else ())
        if route and self._faded:
            self.ahead.show(lane_cells(route.first(step + ahead).since(min(step, route.steps))))
        else:
            self.ahead.show(())


def mark_order(
    canvas: Canvas, board: Board, route: Run, style: Style, step: int = 0, corner: Spot = TOP_RIGHT
) -> None:
    """Numbers a route's chests in order. Where numbers would crowd the board only the next few
    have one, and on a dense board none does. A last chest with no number has a flag."""
    first = len(route.level.chests) - len(route.states[0].chests) + 1
    crowded = len(route.level.chests) > FEW_CHESTS and board.camera.tile < SMALL_TILE * canvas.scale
    if not (board.ground.terrain.has_many or crowded):
        board.number(canvas, route.pickups, first, style.colour, corner)
        return
    ahead = [chest for chest, pickup in route.pickups.items() if pickup > step]
    numbered = [] if board.dense else ahead[: NUMBERS_ON_SMALL_TILES if crowded else NUMBERS_AHEAD]
    taken = len(route.pickups) - len(ahead)
    board.number(canvas, numbered, first + taken, style.colour, corner)
    if route.won and route.state.cell not in numbered:
        board.flag(canvas.surface, route.state.cell, style.colour, mirrored=corner != TOP_RIGHT)
