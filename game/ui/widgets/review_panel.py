"""The review's words and timeline: under the boards or, on a low screen, beside them."""

from pygame import FRect

from game.solver import Review
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import Palette
from game.ui.widgets.buttons import GAP, TOUCH
from game.ui.widgets.timeline import KNOB_WIDTH, draw_timeline

WORDS_SIZE, WORDS_HEIGHT, LOW_WORDS_HEIGHT = 17, 50, 30
BUTTON_WIDTH, WIDEST, MARGIN = 212, 960, 10
WIDE, LOW = 600, 340  # an area's width and height
SIDE_WIDTH, LEAST_WIDTH_FOR_SIDE = 180, 420
LOW_TIMELINE = 36


class ReviewPanel:
    """`rest` is the part of the area that is left for the boards."""

    def __init__(self, area: FRect, has_button: bool) -> None:
        low, wide = area.height < LOW and not has_button, area.width > WIDE
        timeline = LOW_TIMELINE if low else TOUCH
        if low and area.width >= LEAST_WIDTH_FOR_SIDE:
            self._box = FRect(area.right - SIDE_WIDTH, area.top, SIDE_WIDTH, area.height)
            self.rest = FRect(area.topleft, (area.width - SIDE_WIDTH, area.height))
        else:
            height = (LOW_WORDS_HEIGHT if low else WORDS_HEIGHT) + timeline
            if has_button and not wide:
                height += TOUCH + GAP
            self._box = FRect(area.left, area.bottom - height, area.width, height)
            self.rest = FRect(area.topleft, (area.width, area.height - height))
        inner = self._box.inflate(min(WIDEST - self._box.width, -2 * MARGIN), 0)
        if self._box.height == area.height:  # at the edge of the screen
            inner.height -= MARGIN
        self.timeline = FRect(inner.left, inner.bottom - timeline, inner.width, timeline)
        self.timeline.inflate_ip(-2 * KNOB_WIDTH, 0)
        self._words = FRect(inner.left, inner.top + 2, inner.width, inner.height - timeline - 2)
        self.button = FRect(inner.left, self._words.bottom - TOUCH, inner.width, TOUCH)
        if has_button and wide:
            self.button = FRect(inner.right - BUTTON_WIDTH, inner.top + GAP, BUTTON_WIDTH, TOUCH)
            self._words.width -= BUTTON_WIDTH + GAP
        elif has_button:
            self._words.height -= TOUCH + GAP

    def draw(self, canvas: Canvas, words: str, review: Review, step: int, palette: Palette) -> None:
        canvas.fill(self._box, palette.bar)
        canvas.fit(words, self._words, WORDS_SIZE)
        draw_timeline(canvas, self.timeline, review, step, palette)
