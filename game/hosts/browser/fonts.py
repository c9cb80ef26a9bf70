"""The browser's own fonts, through a 2D canvas, which also joins letters and orders words."""

from functools import cached_property
from math import ceil
from typing import Any

import js
import pygame
from pyodide.ffi import to_js

from game.ui.drawing.text import Lettering, reads_right_to_left

FONT = "bold {size}px sans-serif"
ABOVE, BELOW = 1.5, 1.0  # room about the baseline, in font sizes, for the tallest of letters


class BrowserFonts:
    def __init__(self) -> None:
        self._size: int | None = None

    def width(self, text: str, size: int) -> int:
        self._set_size(size)
        width: float = self._pen.measureText(text).width
        return ceil(width)

    def draw(self, text: str, size: int, colour: str) -> Lettering:
        pen, baseline = self._pen, ceil(size * ABOVE)
        width, height = self.width(text, size), baseline + ceil(size * BELOW)
        pen.canvas.width, pen.canvas.height = width, height
        self._size = None  # resizing clears the canvas, and resets its font
        self._set_size(size)
        pen.direction = "rtl" if reads_right_to_left(text) else "ltr"
        pen.textAlign, pen.fillStyle = "left", colour
        pen.fillText(text, 0, baseline)
        pixels = pen.getImageData(0, 0, width, height).data.to_bytes()
        return Lettering(pygame.image.frombytes(pixels, (width, height), "RGBA"), baseline)

    def _set_size(self, size: int) -> None:
        if size != self._size:
            self._size, self._pen.font = size, FONT.format(size=size)

    @cached_property
    def _pen(self) -> Any:
        options = to_js({"willReadFrequently": True}, dict_converter=js.Object.fromEntries)
        return js.document.createElement("canvas").getContext("2d", options)
