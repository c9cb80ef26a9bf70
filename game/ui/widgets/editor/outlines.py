"""The editor's drawing aids: the selection, the mirror's axes, and the handles on the edges."""

from pygame import FRect

from game.maze import MOVES, Cell, Move
from game.ui.drawing.board.board import Board
from game.ui.drawing.canvas import ROUND, Canvas, Point
from game.ui.drawing.theme import FAINT, GOLD, INK, PURPLE, TEXT
from game.ui.widgets.buttons import TOUCH

LINE, CASING = 3, 1.5
DASH, DASH_GAP = 10, 7
HANDLE_LENGTH, HANDLE_WIDTH, HANDLE_OFFSET = 36, 6, 9  # the last is from the level's edge


def box_of(board: Board, first: Cell, last: Cell) -> FRect:
    """Where the cells from one corner to another were last drawn."""
    return board.box(first).union(board.box(last))


def level_box(board: Board) -> FRect:
    return box_of(board, (0, 0), (board.level.height - 1, board.level.width - 1))


def draw_outline(canvas: Canvas, box: FRect, colour: str = GOLD) -> None:
    across = [FRect(box.left, y, box.width, 0) for y in (box.top, box.bottom)]
    down = [FRect(x, box.top, 0, box.height) for x in (box.left, box.right)]
    _draw_lines(canvas, across + down, colour, INK)


def draw_axes(canvas: Canvas, board: Board, upright: bool, level: bool) -> None:
    """Draws dashed lines through the level's middle: from top to bottom, or side to side."""
    box = level_box(board)
    seen, dashes = box.clip(board.rect), []
    if upright:
        tops = range(round(seen.top), round(seen.bottom - DASH), DASH + DASH_GAP)
        dashes += [FRect(box.centerx, top, 0, DASH - LINE) for top in tops]
    if level:
        lefts = range(round(seen.left), round(seen.right - DASH), DASH + DASH_GAP)
        dashes += [FRect(left, box.centery, DASH - LINE, 0) for left in lefts]
    _draw_lines(canvas, dashes, PURPLE, TEXT)


def draw_handles(canvas: Canvas, board: Board, lit: Move | None) -> None:
    for edge, handle in _handles(board).items():
        canvas.panel(handle.inflate(2 * CASING, 2 * CASING), INK, ROUND)
        canvas.panel(handle, GOLD if edge == lit else FAINT, ROUND)


def handle_at(board: Board, at: Point) -> Move | None:
    """The edge whose handle is at a point outside the level, as the direction that it faces."""
    if level_box(board).collidepoint(at):
        return None
    handles = _handles(board).items()
    return next((edge for edge, box in handles if box.inflate(TOUCH, TOUCH).collidepoint(at)), None)


def _handles(board: Board) -> dict[Move, FRect]:
    box, handles = level_box(board), {}
    reach = box.inflate(2 * HANDLE_OFFSET, 2 * HANDLE_OFFSET)
    for edge, (down, right) in MOVES.items():
        size = (HANDLE_LENGTH, HANDLE_WIDTH) if down else (HANDLE_WIDTH, HANDLE_LENGTH)
        centre = box.centerx + right * reach.width / 2, box.centery + down * reach.height / 2
        handles[edge] = FRect((0, 0), size).move_to(center=centre)
    return handles


def _draw_lines(canvas: Canvas, lines: list[FRect], colour: str, casing: str) -> None:
    for width, ink in (LINE + 2 * CASING, casing), (LINE, colour):
        for line in lines:
            canvas.fill(line.inflate(width, width), ink)
