"""Ways that lie ahead: a route with the marks that tell its order, and a walk as footprints."""

from math import ceil

from pygame import Surface

from game.maze import Cell, Run
from game.ui.drawing.board.board import TOP_RIGHT, Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.lanes import SLIM, Lane, Style, lane_cells
from game.ui.drawing.ground.treasure import FEW_CHESTS
from game.ui.drawing.theme import PALE

STEPS_AHEAD = 14
NUMBERS_AHEAD, NUMBERS_ON_SMALL_TILES = 9, 3
SMALL_TILE = 30  # under which more than a few numbers crowd a board
MOST_DRAWN = 600  # of each kind; where more are in view, they are thinned out evenly
RIDDEN_SIZE, COIN_RING_SIZE = 0.5, 0.65  # tiles


class Guide:
    """The lanes of a route. On a dense board it is pale except for its next few steps, since it
    covers most of the floor."""

    def __init__(self, style: Style, dense: bool) -> None:
        style = SLIM[style] if dense else style
        self._faded = dense
        self.whole = Lane(style._replace(colour=PALE[style.colour]) if self._faded else style)
        self.ahead = Lane(style)
        self.lanes = [self.whole, self.ahead]

    def show(self, route: Run | None, step: int = 0) -> None:
        """Shows a route, or none, of which `step` steps have been taken."""
        self.whole.show(lane_cells(route) if route else ())
        if route and self._faded:
            ahead = route.between(min(step, route.steps), step + STEPS_AHEAD)
            self.ahead.show(lane_cells(ahead))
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


class Footprints:
    """A large dot where each step ends, small ones along a ride, and a frame round the end.
    A chest or a tunnel has a ring, so that neither hides the other."""

    def __init__(self, walk: Run) -> None:
        chests, tunnels = walk.states[0].chests, walk.level.twins
        stops = [state.cell for state in walk.states[1:-1]]
        dotted = [cell for cell in stops if cell not in chests and cell not in tunnels]
        ringed = [cell for cell in stops if cell in chests or cell in tunnels]
        ridden = [cell for cells in walk.passed for cell in cells[:-1] if cell not in tunnels]
        self._end = walk.state.cell
        self._marks = dotted, ringed, ridden
        self._view: tuple[range, range] | None = None
        self._in_view: list[list[Cell]] = []

    def draw(self, surface: Surface, board: Board) -> None:
        if self._view != (view := board.in_view()):
            self._view, self._in_view = view, [_visible(cells, *view) for cells in self._marks]
        dotted, ringed, ridden = self._in_view
        board.stamp(surface, "footprint", ridden, RIDDEN_SIZE)
        board.stamp(surface, "footprint", dotted)
        board.stamp(surface, "footprint-ring", ringed, COIN_RING_SIZE if board.dense else 1)
        board.stamp(surface, "cursor", [self._end])


def _visible(cells: list[Cell], rows: range, columns: range) -> list[Cell]:
    seen = [cell for cell in cells if cell[0] in rows and cell[1] in columns]
    return seen[:: ceil(len(seen) / MOST_DRAWN) or 1]
