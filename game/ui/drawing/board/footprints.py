"""The preview of a walk that has yet to be taken."""

from math import ceil

from pygame import Surface

from game.maze import Cell, Run
from game.ui.drawing.board.board import Board

MOST_DRAWN = 600  # of each kind; where more are in view, they are thinned out evenly
RIDDEN_SIZE, COIN_RING_SIZE = 0.5, 0.65  # tiles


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
