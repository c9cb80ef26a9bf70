"""A route that is being followed, with the marks that tell its order."""

from game.maze import Run
from game.ui.drawing.board import TOP_RIGHT, Board
from game.ui.drawing.camera import Spot
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.lanes import Lane, Style, pale, slim, trail

STEPS_AHEAD = 14
NUMBERS_AHEAD = 9


class Guide:
    """On a dense board a route goes everywhere, so it is pale but for its next few steps."""

    def __init__(self, style: Style, dense: bool) -> None:
        self.whole = Lane(pale(slim(style)) if dense else style)
        self.ahead = Lane(slim(style))
        self.lanes = [self.whole, self.ahead]
        self._dense = dense

    def show(self, route: Run | None, step: int = 0) -> None:
        """Makes the route this one, of which so many steps have been taken."""
        self.whole.show(trail(route) if route else ())
        if route and self._dense:
            self.ahead.show(trail(route.first(step + STEPS_AHEAD).since(min(step, route.steps))))
        else:
            self.ahead.show(())


def mark_order(
    canvas: Canvas, board: Board, route: Run, style: Style, step: int = 0, corner: Spot = TOP_RIGHT
) -> None:
    """Numbers a route's chests: all of a few, the next of many, and none on a dense board, where
    the lane tells the order. If the last has no number, it has a flag."""
    first = len(route.level.chests) - len(route.states[0].chests) + 1
    if not board.has_many:
        board.number(canvas, route.pickups, first, style.colour, corner)
        return
    ahead = [chest for chest, pickup in route.pickups.items() if pickup > step]
    numbered = [] if board.dense else ahead[:NUMBERS_AHEAD]
    taken = len(route.pickups) - len(ahead)
    board.number(canvas, numbered, first + taken, style.colour, corner)
    if route.won and route.state.cell not in numbered:
        board.flag(canvas.surface, route.state.cell, style.colour, mirrored=corner != TOP_RIGHT)
