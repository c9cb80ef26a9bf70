"""A level in the level select: its picture, its title, and how the player has done."""

from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Surface

from game.maze import Level, counted
from game.session.attempt import Result
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.terrain import Terrain
from game.ui.drawing.theme import GOLD, TEXT, Palette

CAPTION = 46
TITLE_SIZE, STEPS_SIZE, STAR_SIZE = 15, 13, 15


class LevelCard(NamedTuple):
    level: Level
    title: str
    result: Result | None
    stars: int | None  # None until they are known

    @property
    def standing(self) -> str:
        """The result in words."""
        if self.result is None:
            return ""
        earned = "solved" if self.stars is None else counted(self.stars, "star")
        best = f"{earned}, best {self.result.run.steps}"
        return f"{best} with help" if self.result.helped else best

    def draw(self, canvas: Canvas, box: FRect, palette: Palette) -> None:
        canvas.panel(box, palette.void)
        above_caption = FRect(box.topleft, (box.width, box.height - CAPTION))
        room = canvas.pixels(above_caption.inflate(-16, -12))
        picture = thumbnail(self.level, palette, max(room.width, 1), max(room.height, 1))
        canvas.surface.blit(picture, picture.get_rect(center=room.center).move(0, 2))
        x, y = box.centerx, box.bottom - 15
        canvas.text(self.title, (x, y - 20), TITLE_SIZE, TEXT, width=box.width - 10)
        if self.result is None:
            canvas.stars(0, (x, y), STAR_SIZE)
            return
        canvas.stars(self.stars or 0, (x - 36, y), STAR_SIZE)
        steps = counted(self.result.run.steps, "step")
        best = canvas.text(steps, (x - 6, y), STEPS_SIZE, GOLD, "midleft")
        if self.result.helped:
            canvas.icon("bulb", (best.right + 10, y), STAR_SIZE)


@lru_cache(maxsize=24)
def thumbnail(level: Level, palette: Palette, width: int, height: int) -> Surface:
    return Terrain(level).thumbnail(palette, width, height)
