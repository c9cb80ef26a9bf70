"""The thumbnails of the levels in view, which may be many more than a frame has time to draw."""

from time import perf_counter

from pygame import FRect, Surface

from game.maze import Level
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.thumbnails import thumbnail
from game.ui.drawing.theme import Palette

SECONDS_A_FRAME = 0.003  # for making new ones; a frame always makes at least one

Key = tuple[Level, Palette, int, int]  # the arguments of `thumbnail`


class Pictures:
    """Keeps those that the last frame drew, however many they are."""

    def __init__(self) -> None:
        self.unfinished = False  # whether this frame has left any out
        self._before: dict[Key, Surface] = {}
        self._drawn: dict[Key, Surface] = {}
        self._spent = 0.0

    def begin_frame(self) -> None:
        self._before, self._drawn = self._drawn, {}
        self._spent, self.unfinished = 0, False

    def draw(self, canvas: Canvas, level: Level, box: FRect, palette: Palette) -> None:
        key = level, palette, canvas.px(box.width), canvas.px(box.height)
        image = self._before.get(key)
        if image is None:
            if self._spent > SECONDS_A_FRAME:
                self.unfinished = True
                return
            began = perf_counter()
            image = thumbnail(*key)
            self._spent += perf_counter() - began
        self._drawn[key] = image
        canvas.blit(image, box.center)
