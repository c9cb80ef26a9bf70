"""A run on a board in the review: its John, its lane and its legend."""

from pygame import FRect

from game.maze import Run
from game.ui.drawing.board import BOTTOM_LEFT, TOP_RIGHT, Board
from game.ui.drawing.camera import Spot
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.guides import mark_order
from game.ui.drawing.john import John
from game.ui.drawing.lanes import BEST, YOURS, Style, legend
from game.ui.drawing.theme import INK, TEXT, Palette

LEGEND = 32  # the height of the strip above each board
NAME_SIZE, LEAST_NAME_SIZE, SAMPLE_SIZE, SAMPLE_ROOM = 14, 9, 36, 38
GAP = 6


class Track:
    def __init__(self, run: Run, name: str, own: bool, step: int = 0) -> None:
        """The player's `own` run is told from the best by colour, shape and corner."""
        self.run, self.name = run, name
        self.style: Style = YOURS if own else BEST
        self._corner: Spot = BOTTOM_LEFT if own else TOP_RIGHT
        self._step = min(step, run.steps)
        self.john = John(run.level, run.states[self._step])

    def seek(self, step: int) -> None:
        was, self._step = self._step, min(step, self.run.steps)
        if self._step == was + 1:
            self.john.walk(self.run.first(self._step).since(was))
        elif self._step != was:
            self.john.jump(self.run.states[self._step])

    def number(self, canvas: Canvas, board: Board) -> None:
        mark_order(canvas, board, self.run, self.style, self._step, self._corner)


def draw_legend(canvas: Canvas, board: FRect, tracks: list[Track], palette: Palette) -> None:
    """Names the tracks, in a strip above their board."""
    strip = FRect(board.left, board.top - LEGEND, board.width, LEGEND)
    canvas.fill(strip, palette.void)
    left = strip.left + GAP
    for track in tracks:
        width = min(canvas.width(track.name, NAME_SIZE) + SAMPLE_ROOM + 10, strip.right - 4 - left)
        chip = FRect(left, strip.top + 4, width, LEGEND - GAP)
        canvas.panel(chip, TEXT, 9)
        canvas.blit(legend(track.style, canvas.px(SAMPLE_SIZE)), (chip.left + 20, chip.centery))
        name = FRect(chip.left + SAMPLE_ROOM, chip.top, width - SAMPLE_ROOM - 4, chip.height)
        canvas.fit(track.name, name, NAME_SIZE, INK, left=True, least=LEAST_NAME_SIZE)
        left = chip.right + GAP
