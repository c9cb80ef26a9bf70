"""A stretch of a route as one bold arrow, which can be seen however small the tiles are."""

from itertools import groupby, pairwise

from pygame import FRect, Vector2

from game.maze import MOVES, Cell, Move, heading
from game.solver.review.reasons import Stretch
from game.ui.drawing import art
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.canvas import ROUND, Canvas, Point
from game.ui.drawing.ground.lanes import BREAK, lane_cells
from game.ui.drawing.theme import TEXT

MOST_STEPS = 200  # a longer stretch is cut short, so that a frame's work is bounded
WIDTH_SHARE, THINNEST, THICKEST = 0.22, 5, 10  # of a tile, and then in layout units
THIN_SHARE = 0.36  # of the width
CASING = 1
HEAD_WIDTHS, THIN_HEAD_WIDTHS = 3.0, 2.2  # the side of the head's sprite
DOT_SPACING = 9  # along the line that joins a tunnel's ends
SHORT_OF_END = 0.55  # tiles, so that the head does not hide a chest


class Arrow:
    """It keeps to the right by `offset` tiles, as a lane does, and crosses each tunnel as dots."""

    def __init__(self, stretch: Stretch, colour: str, offset: float) -> None:
        cells = lane_cells(stretch.run.first(MOST_STEPS))
        parts = [list(part) for is_break, part in groupby(cells, BREAK.__eq__) if not is_break]
        self.colour, self.caption = colour, stretch.caption
        self.is_thin = stretch.is_thin
        self._hops = [(before[-1], after[0]) for before, after in pairwise(parts)]
        self.cells = [cell for part in parts for cell in part]
        self.heads = [cell for part in parts for cell in part[-2:]]  # the cells that they cover
        is_stop = stretch.is_stop and stretch.run.steps <= MOST_STEPS
        self.stop = self.cells[-1] if is_stop else None  # the cell that its caption speaks of
        chests, tunnels = stretch.run.states[0].chests, stretch.run.level.twins
        self._lines = [
            _line(part, offset, SHORT_OF_END if part[-1] in chests or part[-1] in tunnels else 0)
            for part in parts
            if len(part) > 1
        ]

    def draw_shaft(self, canvas: Canvas, board: Board) -> None:
        width = round(_width(canvas, board) * (THIN_SHARE if self.is_thin else 1))
        boxes = [dot for hop in self._hops for dot in _dots(canvas, board, *hop)]
        for corners, _ in self._lines:
            for start, end in pairwise(_point(canvas, board, spot) for spot in corners):
                box = FRect(start, (end[0] - start[0], end[1] - start[1]))
                box.normalize()
                boxes.append(box.inflate(width, width))
        boxes = [box for box in boxes if box.colliderect(board.rect)]
        for box in boxes:
            canvas.panel(box.inflate(2 * CASING, 2 * CASING), TEXT, ROUND)
        for box in boxes:
            canvas.panel(box, self.colour, ROUND)

    def draw_heads(self, canvas: Canvas, board: Board) -> None:
        """Draws a head at the end, and at each tunnel that the arrow enters."""
        widths = THIN_HEAD_WIDTHS if self.is_thin else HEAD_WIDTHS
        size = canvas.px(_width(canvas, board) * widths)
        for corners, move in self._lines:
            head = art.pointing("arrowhead", size, move, self.colour)
            board.put(canvas.surface, head, corners[-1])


def _line(cells: list[Cell], offset: float, short: float) -> tuple[list[Spot], Move]:
    """The corners of a line through cells that touch, which ends `short` tiles before the middle
    of the last, and its last direction."""
    moves = [move for pair in pairwise(cells) if (move := heading(*pair))]
    corners = [_shifted(cells[0], moves[0], aside=offset)]
    for cell, (into, out) in zip(cells[1:], pairwise(moves), strict=False):
        if into == out:
            continue
        entry = _shifted(cell, into, aside=offset)
        if abs(art.ANGLES[into] - art.ANGLES[out]) == art.ANGLES["D"]:  # it turns back
            corners += [entry, _shifted(cell, out, aside=offset)]
        else:
            corners.append(_shifted(entry, out, aside=offset))
    corners.append(_shifted(cells[-1], moves[-1], aside=offset, ahead=-short))
    return corners, moves[-1]


def _dots(canvas: Canvas, board: Board, start: Cell, end: Cell) -> list[FRect]:
    """Dots along the straight line between two cells."""
    first, last = (Vector2(_point(canvas, board, cell)) for cell in (start, end))
    count = min(round(first.distance_to(last) / DOT_SPACING), MOST_STEPS)
    dot = FRect((0, 0), (_width(canvas, board) * THIN_SHARE,) * 2)
    return [dot.move_to(center=first.lerp(last, index / count)) for index in range(1, count)]


def _shifted(spot: Spot, move: Move, aside: float, ahead: float = 0) -> Spot:
    """A spot moved so many tiles to the right of a direction, and along it."""
    down, right = MOVES[move]
    return spot[0] + down * ahead + right * aside, spot[1] + right * ahead - down * aside


def _point(canvas: Canvas, board: Board, spot: Spot) -> Point:
    x, y = board.centre(spot)
    return x / canvas.scale, y / canvas.scale


def _width(canvas: Canvas, board: Board) -> float:
    return round(min(max(board.camera.tile / canvas.scale * WIDTH_SHARE, THINNEST), THICKEST))
