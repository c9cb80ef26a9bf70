"""The browser's own fonts, through a 2D canvas, which also joins letters and orders words."""

from functools import cached_property
from math import ceil
from typing import Any

import js
import pygame
from pyodide.ffi import to_js

from game.ui.drawing.text import RenderedText, reads_right_to_left

FONT = "bold {size}px sans-serif"
ABOVE, BELOW = 1.5, 1.0  # room about the baseline, in font sizes, for the tallest of letters


class BrowserFonts:
    def __init__(self) -> None:
        self._size: int | None = None

    def width(self, text: str, size: int) -> int:
        self._set_size(size)
        width: float = self._context.measureText(text).width
        return ceil(width)

    def draw(self, text: str, size: int, colour: str) -> RenderedText:
        context, baseline = self._context, ceil(size * ABOVE)
        width, height = self.width(text, size), baseline + ceil(size * BELOW)
        context.canvas.width, context.canvas.height = width, height
        self._size = None  # resizing clears the canvas, and resets its font
        self._set_size(size)
        context.direction = "rtl" if reads_right_to_left(text) else "ltr"
        context.textAlign, context.fillStyle = "left", colour
        context.fillText(text, 0, baseline)
        pixels = context.getImageData(0, 0, width, height).data.to_bytes()
        return RenderedText(pygame.image.frombytes(pixels, (width, height), "RGBA"), baseline)

    def _set_size(self, size: int) -> None:
        if size != self._size:
            self._size, self._context.font = size, FONT.format(size=size)

    @cached_property
    def _context(self) -> Any:
        options = to_js({"willReadFrequently": True}, dict_converter=js.Object.fromEntries)
        return js.document.createElement("canvas").getContext("2d", options)
