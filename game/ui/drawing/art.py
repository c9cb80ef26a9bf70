"""Sprites, rasterised from SVG at the very size that they are shown."""

import re
import tempfile
from functools import cache, lru_cache
from pathlib import Path

import pygame

from game.maze import Move
from game.ui.drawing.svg import layers
from game.ui.drawing.theme import PALETTES, TEXT, Palette

ANGLES = {"U": 0, "R": 90, "D": 180, "L": 270}  # degrees clockwise


@lru_cache(maxsize=600)
def sprite(
    names: str, size: int, palette: Palette = PALETTES[0], ink: str = TEXT
) -> pygame.Surface:
    """The named layers, one over another, as a square of so many pixels."""
    colours = palette._asdict() | {"ink": ink}
    body = "".join(layers()[name] for name in names.split())
    return rasterise(re.sub(r"var\(--(\w+)\)", lambda name: colours[name[1]], body), size)


def disc(colour: str, size: int) -> pygame.Surface:
    return rasterise(f'<circle cx="32" cy="32" r="32" fill="{colour}"/>', size)


def faded(image: pygame.Surface, opacity: int) -> pygame.Surface:
    copy = image.copy()
    copy.set_alpha(opacity)
    return copy


def pointing(name: str, size: int, move: Move, ink: str = TEXT) -> pygame.Surface:
    """A sprite that is drawn pointing up, turned to point along a move."""
    return pygame.transform.rotate(sprite(name, size, ink=ink), -ANGLES[move])


@lru_cache(maxsize=600)
def rasterise(body: str, size: int) -> pygame.Surface:
    """Renders SVG of 64 by 64 units. It goes through a file, as the browser's pygame needs."""
    size = max(size, 1)
    path = Path(_scratch().name, "sprite.svg")
    path.write_text(f'<svg width="{size}" height="{size}" viewBox="0 0 64 64">{body}</svg>')
    return pygame.image.load(path).convert_alpha()


@cache
def _scratch() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="treasure-maze-")
