"""Sprites, rasterised from SVG at the very size that they are shown, and text."""

import re
import tempfile
from bisect import bisect
from functools import cache, lru_cache
from pathlib import Path

import pygame

from game import bundled
from game.ui.drawing.svg import layers
from game.ui.drawing.theme import PALETTES, TEXT, Palette

FONT = "files/FredokaOne-Regular.ttf"
LONGEST_LABEL, LONGEST_TEXT = 300, 3000  # characters; no screen has room for more


@lru_cache(maxsize=600)
def sprite(
    names: str, size: int, palette: Palette = PALETTES[0], ink: str = TEXT
) -> pygame.Surface:
    """The named layers, one over another, as a square of so many pixels."""
    colours = palette._asdict() | {"ink": ink}
    body = "".join(layers()[name] for name in names.split())
    return rasterise(re.sub(r"var\(--(\w+)\)", lambda name: colours[name[1]], body), size)


@lru_cache(maxsize=600)
def rasterise(body: str, size: int) -> pygame.Surface:
    """SVG drawn on a 64 by 64 square. It goes through a file, as a browser's pygame needs."""
    size = max(size, 1)
    path = Path(_scratch().name, "sprite.svg")
    path.write_text(f'<svg width="{size}" height="{size}" viewBox="0 0 64 64">{body}</svg>')
    return pygame.image.load(path).convert_alpha()


@lru_cache(maxsize=40)
def font(size: int) -> pygame.font.Font:
    return pygame.font.Font(bundled.folder("font_fredoka_one") / FONT, max(size, 1))


@lru_cache(maxsize=400)
def label(text: str, size: int, colour: str, width: int) -> pygame.Surface:
    """A line of text, cut short with dots if it is wider than `width`."""
    face, text = font(size), text[:LONGEST_LABEL]
    if face.size(text)[0] > width:
        kept = bisect(range(len(text)), width, key=lambda n: face.size(f"{text[:n]}...")[0])
        text = f"{text[: max(kept - 1, 0)].rstrip()}..."
    # SDL_ttf refuses text of no width, which a title of invisible characters can be.
    return face.render(text if face.size(text)[0] else " ", True, colour)


@lru_cache(maxsize=100)
def wrapped(text: str, size: int, width: int) -> list[str]:
    """Text broken into lines that fit, at spaces where it can be."""
    face, lines = font(size), []
    for paragraph in text[:LONGEST_TEXT].splitlines():
        line = ""
        for word in paragraph.split():
            if line and face.size(f"{line} {word}")[0] > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return lines


@cache
def _scratch() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="treasure-maze-")
