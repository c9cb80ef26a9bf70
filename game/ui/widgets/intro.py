"""A world's landmark with a line or two of story, in a strip across the screen."""

from typing import NamedTuple

from pygame import FRect

from game.ui.drawing import art
from game.ui.drawing.canvas import LINE_HEIGHT, Canvas
from game.ui.drawing.emblems import Emblem
from game.ui.drawing.theme import GOLD

HEADING_SIZE, STORY_SIZE, LEAST_SIZE = 22, 15, 12
PICTURE, SPACE = 54, 10


class Intro(NamedTuple):
    emblem: Emblem
    heading: str  # which may be empty
    story: str

    @property
    def words(self) -> str:
        heading = f"{self.heading.rstrip('.?!')}." if self.heading else ""
        return " ".join(f"{heading} {self.story}".split())

    def height(self, canvas: Canvas, width: float) -> float:
        return max(self._heading_height + self._story_height(canvas, width), PICTURE)

    def draw(self, canvas: Canvas, box: FRect) -> None:
        """Draws the picture and the words together, in the middle of a box."""
        widths = canvas.width(self.heading, HEADING_SIZE), canvas.width(self.story, STORY_SIZE)
        width = min(max(widths) + 1, box.width - PICTURE - SPACE)
        left = box.centerx - (PICTURE + SPACE + width) / 2
        picture = art.sprite(self.emblem.landmark, canvas.px(PICTURE), self.emblem.palette)
        canvas.blit(picture, (left, box.centery), "midleft")
        above, below = self._heading_height, self._story_height(canvas, box.width)
        heading = FRect(left + PICTURE + SPACE, box.centery - (above + below) / 2, width, above)
        if self.heading:
            canvas.fit(self.heading, heading, HEADING_SIZE, GOLD, left=True, least=LEAST_SIZE)
        story = FRect(heading.bottomleft, (width, below))
        canvas.fit(self.story, story, STORY_SIZE, left=True, least=LEAST_SIZE)

    @property
    def _heading_height(self) -> float:
        return HEADING_SIZE * LINE_HEIGHT + 1 if self.heading else 0

    def _story_height(self, canvas: Canvas, width: float) -> float:
        return canvas.height(self.story, STORY_SIZE, width - PICTURE - SPACE) + 1
