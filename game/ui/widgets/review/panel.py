"""The review's words, buttons and timeline: beside the boards on a wide screen, or else under."""

from pygame import FRect

from game.maze import Run
from game.session.play.lesson import Lesson
from game.session.play.replay import Replay
from game.solver.review import wording
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground.treasure import has_many
from game.ui.drawing.theme import BAD, FAINT, GOLD, MUTED, TEXT, Palette
from game.ui.widgets.buttons import GAP, TOUCH, grid
from game.ui.widgets.review.lesson_text import LessonText

MARGIN, HEADLINE_SIZE = 10, 14
SIDE_SHARE, NARROWEST_SIDE, WIDEST_SIDE, LEAST_WIDTH_FOR_SIDE = 0.46, 180, 380, 400
WORDS_SHARE, LOWEST_WORDS, HIGHEST_WORDS = 0.33, 34, 275  # under the boards
TALL, TALL_WORDS_SHARE = 600, 0.36  # such an area has room for the whole lesson
LOWEST_WITH_TABS, WIDEST_TAB = 150, 190
RAIL = 6
LOWEST_BAR, BAR_A_STEP, TALLEST_BAR, THINNEST_BAR = 10, 1.5, 22, 2
KNOB_WIDTH = 12
COIN_SIZE, GOLD_HEIGHT = 11, 4


class ReviewPanel:
    """The panel's layout. `rest` is the area left for the boards; `buttons` are their places."""

    def __init__(self, area: FRect, buttons: int) -> None:
        """`buttons` is how many need a place. A low screen has none, and a tighter layout."""
        self.buttons: list[FRect] = []
        self._tabs = FRect(0, 0, 0, 0)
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
        share = TALL_WORDS_SHARE if area.height >= TALL else WORDS_SHARE
        words = min(max(area.height * share, LOWEST_WORDS), HIGHEST_WORDS)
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

    def reserve_tabs(self, count: int) -> list[FRect]:
        """Takes a strip off the top of the boards for some buttons, and returns their places.
        Boards that are too low for that get none."""
        if self.rest.height < LOWEST_WITH_TABS:
            return []
        self._tabs, self.rest = _cut_bottom(self.rest, self.rest.height - TOUCH - GAP)
        width = min(self._tabs.width - 2 * GAP, count * WIDEST_TAB)
        return grid(count, self._tabs.inflate(width - self._tabs.width, -GAP), columns=count)

    def draw(self, canvas: Canvas, lesson: Lesson, replay: Replay, palette: Palette) -> None:
        for box in self._box, self._timeline_box, self._tabs:
            canvas.fill(box, palette.bar)
        draw_timeline(canvas, self.timeline, replay, palette)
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


def draw_timeline(canvas: Canvas, line: FRect, replay: Replay, palette: Palette) -> None:
    """A bar over the steps of each mistake, bright for the one in view; the chests; and a knob."""
    review, step = replay.review, replay.step
    each, y = line.width / review.run.steps, line.centery + 4
    rail = FRect(line.left, y - RAIL / 2, line.width, RAIL)
    canvas.panel(rail, palette.button, RAIL / 2)
    canvas.panel(FRect(rail.topleft, (each * step, RAIL)), FAINT, RAIL / 2)
    one_a_place = {round(mistake.step * each): mistake for mistake in reversed(replay.mistakes)}
    for mistake in filter(None, (*one_a_place.values(), replay.mistake)):
        height = min(LOWEST_BAR + BAR_A_STEP * (mistake.cost or TALLEST_BAR), TALLEST_BAR)
        width = max((mistake.last_step - mistake.step + 1) * each - 1, THINNEST_BAR)
        bar = FRect(line.left + (mistake.step - 1) * each, rail.top - height, width, height)
        canvas.fill(bar, BAD if mistake is replay.mistake else MUTED)
    _draw_pickups(canvas, review.run, (line.left, y + COIN_SIZE), each)
    knob = FRect(0, 0, KNOB_WIDTH, KNOB_WIDTH).move_to(center=(line.left + each * step, y))
    canvas.pill(knob, TEXT)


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
