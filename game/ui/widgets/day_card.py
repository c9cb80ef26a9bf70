"""A day in the calendar: its number, and how the player did."""

from datetime import date
from typing import NamedTuple

from pygame import FRect

from game.maze import Result, counted
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import FAINT, GOLD, MUTED, TEXT, Palette
from game.ui.widgets.level_card import mark_of, standing_in_words

ROOMY_WIDTH, ROOMY_HEIGHT = 80, 64  # a card with less has no room for words
RADIUS = 9


class DayCard(NamedTuple):
    day: date
    today: date
    is_open: bool  # whether it can be played
    solved: bool
    on_time: bool
    result: Result | None  # None until it is found, as are its stars
    stars: int | None
    has_medal: bool

    @property
    def standing(self) -> str:
        """The result in words."""
        if not self.solved:
            return "today" if self.day == self.today else ""
        words = standing_in_words(self.result, self.stars, self.has_medal) or "solved"
        return words if self.on_time else f"{words}, played late"

    def draw(self, canvas: Canvas, box: FRect, palette: Palette) -> None:
        if self.day == self.today:
            canvas.panel(box, TEXT, RADIUS + 2)
            inside = box.inflate(-5, -5)
        else:
            inside = box.inflate(-2, -2)
        if self.is_open:
            canvas.panel(inside, palette.button if self.solved else palette.void, RADIUS)
        if not self.solved:
            colour = TEXT if self.is_open else MUTED
            canvas.text(str(self.day.day), box.center, 22 if _is_roomy(box) else 17, colour)
        elif _is_roomy(box):
            self._draw_in_full(canvas, box)
        else:
            self._draw_in_brief(canvas, box)

    def _draw_in_full(self, canvas: Canvas, box: FRect) -> None:
        top = box.top + 16
        canvas.text(str(self.day.day), (box.left + 10, top), 16, TEXT, "midleft")
        self._draw_mark(canvas, box.right - 17, top, 17)
        canvas.stars(self.stars or 0, (box.centerx, box.centery + 3), min(box.height / 4.4, 19))
        if self.result:
            steps = counted(self.result.run.steps, "step")
            line = canvas.text(steps, (box.centerx, box.bottom - 14), 12, GOLD)
            if mark := mark_of(self.result, self.has_medal):
                canvas.icon(mark, (line.right + 8, line.centery), 13)

    def _draw_in_brief(self, canvas: Canvas, box: FRect) -> None:
        x, y = box.center
        canvas.text(str(self.day.day), (x - 7, y - 8), 14)
        self._draw_mark(canvas, x + 10, y - 8, 12)
        if self.has_medal:  # which implies every star
            canvas.icon("medal", (x, y + 10), 17)
        else:
            canvas.stars(self.stars or 0, (x, y + 10), 11)

    def _draw_mark(self, canvas: Canvas, x: float, y: float, size: float) -> None:
        """A flame for a day of a streak, and a clock for one that was played late."""
        canvas.icon("flame" if self.on_time else "clock", (x, y), size, FAINT)


def _is_roomy(box: FRect) -> bool:
    return box.width >= ROOMY_WIDTH and box.height >= ROOMY_HEIGHT
