"""A run as a line to scrub along."""

from pygame import FRect

from game.solver import Review
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import BAD, FAINT, TEXT, Palette

RAIL = 6
BAR_A_WASTED_STEP, THINNEST_BAR = 8, 1.5
KNOB_WIDTH, KNOB_HEIGHT = 12, 30
COIN_SIZE = 11


def step_at(line: FRect, x: float, steps: int) -> int:
    return round((x - line.left) / line.width * steps)


def draw_timeline(canvas: Canvas, line: FRect, review: Review, step: int, palette: Palette) -> None:
    """A bar for each wasted step, as tall as its waste, a coin for each chest, and a knob."""
    each, y = line.width / review.run.steps, line.centery + 4
    rail = FRect(line.left, y - RAIL / 2, line.width, RAIL)
    canvas.panel(rail, palette.button, RAIL / 2)
    canvas.panel(FRect(rail.topleft, (each * step, RAIL)), FAINT, RAIL / 2)
    bars = {round(index * each): waste for index, waste in enumerate(review.wasted) if waste}
    for x, waste in bars.items():
        top = rail.top - 1 - BAR_A_WASTED_STEP * waste
        width = max(each - 1, THINNEST_BAR)
        canvas.fill(FRect(line.left + x, top, width, rail.bottom - top), BAD)
    for pickup in review.run.pickups.values():
        canvas.icon("coin", (line.left + pickup * each, y + COIN_SIZE), COIN_SIZE)
    knob = FRect(0, 0, KNOB_WIDTH, KNOB_HEIGHT)
    knob.center = line.left + each * step, rail.top
    canvas.panel(knob.inflate(4, 4), palette.bar, 8)
    canvas.panel(knob, TEXT, 6)
