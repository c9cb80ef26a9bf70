"""The keys of a level, beside its board: bright if John has them, and faint if not."""

from collections.abc import Container

from pygame import FRect

from game.maze import Level
from game.ui.drawing import art
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground import pairs
from game.ui.drawing.theme import Palette

KEY_SIZE, SMALL_KEY_SIZE = 48, 36
BOW = 0.54  # of a key's size: the round end, which has the mark, and so is never covered
GAP = 6
LOW_AREA = 300  # a lower one has small keys, and at its side if they fit there
NOT_HELD = 100  # opacity, of 255


class KeyRing:
    """A strip of keys along one edge of an area. `rest` is what is left for the board."""

    def __init__(self, level: Level, area: FRect) -> None:
        self._keys = list(level.keys)
        self._box, self.rest = FRect(0, 0, 0, 0), area.copy()
        if not self._keys:
            return
        count, low = len(self._keys), area.height < LOW_AREA
        self._size: float = SMALL_KEY_SIZE if low else KEY_SIZE
        thickness = self._size * BOW + GAP
        if low and count * thickness <= area.height:
            self._box = FRect(area.topleft, (self._size + 2 * GAP, area.height))
            self._pitch = 0.0, thickness
            self.rest = FRect(self._box.topright, (area.width - self._box.width, area.height))
            return
        room = area.width - 2 * GAP
        self._size = min(self._size, room / (1 + (count - 1) * BOW))
        self._box = FRect(area.topleft, (area.width, self._size * BOW + 2 * GAP))
        self._pitch = min(self._size + GAP, (room - self._size) / max(count - 1, 1)), 0.0
        self.rest = FRect(self._box.bottomleft, (area.width, area.height - self._box.height))

    def draw(self, canvas: Canvas, held: Container[str], palette: Palette) -> None:
        canvas.fill(self._box, palette.card)
        for index, key in enumerate(self._keys):
            image = pairs.sprite(key, canvas.px(self._size))
            if key not in held:
                image = art.faded(image, NOT_HELD)
            across, down = (pitch * (index - (len(self._keys) - 1) / 2) for pitch in self._pitch)
            canvas.blit(image, (self._box.centerx + across, self._box.centery + down))
