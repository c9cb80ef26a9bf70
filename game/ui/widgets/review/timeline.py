"""The review's timeline: a slider over the steps of a run."""

from pygame import FRect

from game.maze import Run
from game.solver import Review
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground.treasure import has_many
from game.ui.drawing.theme import BAD, FAINT, GOLD, TEXT, Palette

RAIL = 6
BAR_A_WASTED_STEP, THINNEST_BAR = 8, 1.5
TALLEST_WASTE = 3
KNOB_WIDTH, KNOB_HEIGHT = 12, 30
COIN_SIZE, GOLD_HEIGHT = 11, 4


def step_at(line: FRect, x: float, steps: int) -> int:
    return round((x - line.left) / line.width * steps)


def draw_timeline(canvas: Canvas, line: FRect, review: Review, step: int, palette: Palette) -> None:
    """A bar for each wasted step, as tall as its waste, the chests, and a knob."""
    each, y = line.width / review.run.steps, line.centery + 4
    rail = FRect(line.left, y - RAIL / 2, line.width, RAIL)
    canvas.panel(rail, palette.button, RAIL / 2)
    canvas.panel(FRect(rail.topleft, (each * step, RAIL)), FAINT, RAIL / 2)
    bars = {round(index * each): waste for index, waste in enumerate(review.wasted) if waste}
    for x, waste in bars.items():
        top = rail.top - 1 - BAR_A_WASTED_STEP * min(waste, TALLEST_WASTE)
        width = max(each - 1, THINNEST_BAR)
        canvas.fill(FRect(line.left + x, top, width, rail.bottom - top), BAD)
    _draw_pickups(canvas, review.run, (line.left, y + COIN_SIZE), each)
    knob = FRect(0, 0, KNOB_WIDTH, KNOB_HEIGHT).move_to(center=(line.left + each * step, rail.top))
    canvas.panel(knob.inflate(4, 4), palette.bar, 8)
    canvas.panel(knob, TEXT, 6)


def _draw_pickups(canvas: Canvas, run: Run, start: Point, each: float) -> None:
    """Draws a coin at each step that took a chest, or a gold band if the chests are many."""
    left, y = start
    many, width = has_many(run.level), max(each, 1 / canvas.scale)
    for pickup in run.pickups.values():
        x = left + pickup * each
        if many:
            canvas.fill(FRect(x - width, y - GOLD_HEIGHT, width, GOLD_HEIGHT), GOLD)
        else:
            canvas.icon("coin", (x, y), COIN_SIZE)
