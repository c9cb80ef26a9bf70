"""The review's words, buttons and timeline: beside the boards on a wide screen, or else under."""

from pygame import FRect

from game.maze import Run
from game.session.play.lesson import Lesson
from game.solver import Review
from game.solver.review import wording
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground.treasure import has_many
from game.ui.drawing.theme import BAD, FAINT, GOLD, TEXT, Palette
from game.ui.widgets.buttons import GAP, TOUCH, grid
from game.ui.widgets.review.lesson_text import LessonText

MARGIN, HEADLINE_SIZE = 10, 14
SIDE_SHARE, NARROWEST_SIDE, WIDEST_SIDE, LEAST_WIDTH_FOR_SIDE = 0.46, 180, 380, 400
WORDS_SHARE, LOWEST_WORDS, HIGHEST_WORDS = 0.33, 34, 225  # under the boards
RAIL = 6
BAR_A_WASTED_STEP, THINNEST_BAR = 8, 1.5
TALLEST_WASTE = 3
KNOB_WIDTH, KNOB_HEIGHT = 12, 30
COIN_SIZE, GOLD_HEIGHT = 11, 4


class ReviewPanel:
    """The panel's layout. `rest` is the area left for the boards; `buttons` are their places."""

    def __init__(self, area: FRect, buttons: int) -> None:
        """`buttons` is how many need a place. A low screen has none, and a tighter layout."""
        self.buttons: list[FRect] = []
        if area.width > area.height and area.width >= LEAST_WIDTH_FOR_SIDE:
            self._at_side(area, buttons)
        else:
            self._underneath(area, buttons)
        self.timeline = self._timeline_box.inflate(-2 * (KNOB_WIDTH + MARGIN), 0)

    def _at_side(self, area: FRect, buttons: int) -> None:
        width = min(max(area.width * SIDE_SHARE, NARROWEST_SIDE), WIDEST_SIDE)
        self.rest, self._box = _cut_right(area, width)
        if buttons:
            self.rest, self._timeline_box = _cut_bottom(self.rest, TOUCH)
            column = self._box.inflate(-3 * MARGIN, -2 * MARGIN)
            self.words, foot = _cut_bottom(column, buttons * (TOUCH + GAP) - GAP)
            self.words.height -= MARGIN
            self.buttons = grid(buttons, foot, columns=1)
        else:
            column, self._timeline_box = _cut_bottom(self._box, TOUCH)
            self.words = column.inflate(-2 * MARGIN, 0)

    def _underneath(self, area: FRect, buttons: int) -> None:
        words = min(max(area.height * WORDS_SHARE, LOWEST_WORDS), HIGHEST_WORDS)
        row = TOUCH if buttons else 0
        self.rest, self._box = _cut_bottom(area, words + 2 * GAP + row + TOUCH)
        upper, self._timeline_box = _cut_bottom(self._box, TOUCH)
        upper, foot = _cut_bottom(upper.inflate(-2 * MARGIN, 0), row)
        self.words = upper.inflate(0, -2 * GAP)
        if buttons:
            self.buttons = grid(buttons, foot, columns=buttons)

    def holds(self, canvas: Canvas, lesson: Lesson) -> bool:
        """Whether there is room for all but the notes."""
        return LessonText.fitted(canvas, lesson, self.words) is not None

    def reserve_button(self) -> FRect:
        """Narrows the text to make room for one button, and returns that button's place."""
        self.words, column = _cut_right(self.words, TOUCH)
        return FRect(column.left, min(column.top, column.bottom - TOUCH), TOUCH, TOUCH)

    def draw(
        self, canvas: Canvas, lesson: Lesson, review: Review, step: int, palette: Palette
    ) -> None:
        canvas.fill(self._box, palette.bar)
        canvas.fill(self._timeline_box, palette.bar)
        draw_timeline(canvas, self.timeline, review, step, palette)
        if text := LessonText.fitted(canvas, lesson, self.words):
            text.draw()
        else:
            canvas.fit(_headline(lesson), self.words, HEADLINE_SIZE, GOLD, left=True)


def _headline(lesson: Lesson) -> str:
    """The part to show where there is no room for all: the reason if that was asked for."""
    if lesson.motif is None:
        return lesson.heading or lesson.why
    return f"{lesson.why} {lesson.advice}".strip() or wording.lesson(lesson.motif)


def _cut_right(area: FRect, width: float) -> tuple[FRect, FRect]:
    rest = FRect(area.topleft, (area.width - width, area.height))
    return rest, FRect(rest.topright, (width, area.height))


def _cut_bottom(area: FRect, height: float) -> tuple[FRect, FRect]:
    rest = FRect(area.topleft, (area.width, area.height - height))
    return rest, FRect(rest.bottomleft, (area.width, height))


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
