"""A level in the level select: its picture, its title, and how the player has done."""

from typing import NamedTuple

from pygame import FRect

from game.maze import Level, Result, counted
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.thumbnails import draw_thumbnail
from game.ui.drawing.theme import GOLD, Palette

TITLE_SIZE, STEPS_SIZE, STAR_SIZE = 15, 13, 15
STARS_HEIGHT, INSET = 26, 5
TALLEST_TITLE = 120  # a longer one is cut here, and whole in the level's own screen


def standing_in_words(result: Result | None, stars: int | None, has_medal: bool) -> str:
    if result is None:
        return ""
    earned = "solved" if stars is None else counted(stars, "star")
    best = f"{earned}, best {result.run.steps}"
    if has_medal:
        return f"{best}, first try"
    return f"{best} with help" if result.helped else best


def mark_of(result: Result, has_medal: bool) -> str:
    """The icon that goes beside a result's steps, if any."""
    return "medal" if has_medal else "bulb" if result.helped else ""


class LevelCard(NamedTuple):
    level: Level
    title: str
    result: Result | None
    stars: int | None  # None until they are known
    has_medal: bool

    @property
    def standing(self) -> str:
        return standing_in_words(self.result, self.stars, self.has_medal)

    def caption_height(self, canvas: Canvas, width: float) -> float:
        title = canvas.height(self.title, TITLE_SIZE, width - 2 * INSET)
        return min(title, TALLEST_TITLE) + STARS_HEIGHT + 1

    def draw(self, canvas: Canvas, box: FRect, palette: Palette) -> None:
        canvas.panel(box, palette.void)
        caption = self.caption_height(canvas, box.width)
        above = FRect(box.topleft, (box.width, box.height - caption))
        draw_thumbnail(canvas, self.level, above.inflate(-16, -12).move(0, 2), palette)
        title = FRect(above.bottomleft, (box.width, caption - STARS_HEIGHT))
        canvas.fit(self.title, title.inflate(-2 * INSET, 0), TITLE_SIZE)
        x, y = box.centerx, box.bottom - 15
        if self.result is None:
            canvas.stars(0, (x, y), STAR_SIZE)
            return
        steps = counted(self.result.run.steps, "step")
        mark = mark_of(self.result, self.has_medal)
        stars_room, mark_room = 3.6 * STAR_SIZE, STAR_SIZE + 2 if mark else 0
        left = x - (stars_room + canvas.width(steps, STEPS_SIZE) + mark_room) / 2
        canvas.stars(self.stars or 0, (left + stars_room / 2 - 2, y), STAR_SIZE)
        best = canvas.text(steps, (left + stars_room, y), STEPS_SIZE, GOLD, "midleft")
        if mark:
            canvas.icon(mark, (best.right + 10, y), STAR_SIZE)
