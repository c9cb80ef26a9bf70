"""A run on a board in the review: its John, its lane and its legend."""

from typing import NamedTuple

from pygame import FRect

from game.maze import Run
from game.ui.drawing.board.board import BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT, Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.board.guides import mark_order
from game.ui.drawing.board.john import John
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground import lanes
from game.ui.drawing.ground.lanes import Style, style_sample
from game.ui.drawing.theme import INK, TEXT, Palette

LEGEND_HEIGHT = 32  # the height of the strip above each board
NAME_SIZE, LEAST_NAME_SIZE, SAMPLE_SIZE, SAMPLE_ROOM = 14, 9, 36, 32
GAP = PADDING = 6


class RouteStyle(NamedTuple):
    """How one kind of route is drawn, alone and with others, and where its numbers go."""

    alone: Style
    with_others: Style
    corner: Spot
    arrow_offset: float  # in tiles, with others


OWN_ROUTE = RouteStyle(lanes.YOURS, lanes.YOURS_OUTSIDE, BOTTOM_LEFT, 0.34)
BEST_ROUTE = RouteStyle(lanes.BEST, lanes.BEST_INSIDE, TOP_RIGHT, 0.11)
NEAREST_ROUTE = RouteStyle(lanes.NEAREST, lanes.NEAREST_AT_EDGE, BOTTOM_RIGHT, 0)


class Track:
    def __init__(self, run: Run, name: str, role: RouteStyle, step: int) -> None:
        self.run, self.name, self.role = run, name, role
        self.colour = role.alone.colour
        self._step = min(step, run.steps)
        self.john = John(run.level, run.states[self._step])

    def seek(self, step: int) -> None:
        was, self._step = self._step, min(step, self.run.steps)
        if self._step == was + 1:
            self.john.walk(self.run.between(was, self._step))
        elif self._step != was:
            self.john.jump(self.run.states[self._step])

    def number(self, canvas: Canvas, board: Board) -> None:
        mark_order(canvas, board, self.run, self.role.alone, self._step, self.role.corner)


def draw_legend(canvas: Canvas, board: FRect, tracks: list[Track], palette: Palette) -> None:
    """Names the tracks, in a strip above their board."""
    strip = FRect(board.left, board.top - LEGEND_HEIGHT, board.width, LEGEND_HEIGHT)
    canvas.fill(strip, palette.void)
    widths = [canvas.width(track.name, NAME_SIZE) + 2 * PADDING for track in tracks]
    room = strip.width - GAP * (len(tracks) + 1)
    has_samples = sum(widths) + SAMPLE_ROOM * len(tracks) <= room
    left, squeeze = strip.left + GAP, min(room / sum(widths), 1)
    for track, width in zip(tracks, widths, strict=True):
        name = FRect(left, strip.top + 4, width * squeeze, LEGEND_HEIGHT - GAP)
        style, ink = track.role.alone, TEXT
        if has_samples:
            canvas.panel(FRect(name.topleft, (width + SAMPLE_ROOM, name.height)), TEXT, 9)
            canvas.blit(style_sample(style, canvas.px(SAMPLE_SIZE)), (left + 20, name.centery))
            name.left, ink = left + SAMPLE_ROOM, INK
        else:
            canvas.panel(name, style.colour, 9)
        canvas.fit(track.name, name.inflate(-PADDING, 0), NAME_SIZE, ink, least=LEAST_NAME_SIZE)
        left = name.right + GAP
