"""A picture of the whole of a file that is being imported, to go under its grid."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from game.design.legend import Crop, Source, colour_of
from game.ui.drawing.board.sketch import ink_on
from game.ui.drawing.text import label
from game.ui.drawing.theme import NIGHT

PAPER, RULING = "#ffffff", "#d8d8d8"
GRID_LINE = "#ff3df2"  # which shows on black and on white, and is rare in a maze
LONGEST_SIDE = 2048  # pixels of a sheet's picture
LARGEST_CELL, SMALLEST_WRITTEN_CELL, TEXT_SHARE = 64, 16, 0.3
LONGEST_TEXT = 12  # characters; a cell has room for fewer
SMALLEST_RULED = 8  # pixels; lines round smaller cells would hide them
DIMMED = 150  # the opacity of the shade over what is left out


class Backdrop(NamedTuple):
    image: Surface
    whole: Crop  # what it shows, in pixels or in a sheet's cells
    unit: str  # "pixel" or "cell"

    def draw(self, surface: Surface, place: FRect) -> None:
        """Stretches the picture over a place. Only what is inside the surface's clip is scaled."""
        image, seen = self.image, place.clip(surface.get_clip())
        across, down = place.width / image.width, place.height / image.height
        left, top = floor((seen.left - place.left) / across), floor((seen.top - place.top) / down)
        right, bottom = (
            ceil((seen.right - place.left) / across),
            ceil((seen.bottom - place.top) / down),
        )
        part = Rect(left, top, right - left, bottom - top).clip(image.get_rect())
        if not (seen and part):
            return
        x, y = round(place.left + part.left * across), round(place.top + part.top * down)
        size = (
            round(place.left + part.right * across) - x,
            round(place.top + part.bottom * down) - y,
        )
        scale = pygame.transform.smoothscale if across < 1 else pygame.transform.scale
        surface.blit(scale(image.subsurface(part), size), (x, y))

    def columns(self, place: FRect, edges: Sequence[float]) -> list[int]:
        """The x of each of some edges, when the picture is drawn over a place."""
        scale = place.width / self.whole.width
        return [round(place.left + (edge - self.whole.left) * scale) for edge in edges]

    def rows(self, place: FRect, edges: Sequence[float]) -> list[int]:
        """The y of each of some edges, when the picture is drawn over a place."""
        scale = place.height / self.whole.height
        return [round(place.top + (edge - self.whole.top) * scale) for edge in edges]


def picture_backdrop(picture: Surface) -> Backdrop:
    image = Surface(picture.size).convert()
    image.fill(PAPER)
    image.blit(picture)
    return Backdrop(image, Crop(0, 0, *picture.size), "pixel")


def sheet_backdrop(whole: Crop, source: Source) -> Backdrop:
    """A sheet with the cells of `source` filled in. Text is at the top left, clear of any mark."""
    assert source.frame is not None
    side = min(LONGEST_SIDE / max(whole.width, whole.height), LARGEST_CELL)
    image = Surface((ceil(whole.width * side), ceil(whole.height * side))).convert()
    image.fill(PAPER)
    backdrop, place = Backdrop(image, whole, "cell"), FRect(image.get_rect())
    xs = backdrop.columns(place, source.frame.column_edges)
    ys = backdrop.rows(place, source.frame.row_edges)
    colours = {token: token if colour_of(token) else PAPER for token in source.counts}
    for row, tokens in enumerate(source.tokens):
        for column, token in enumerate(tokens):
            box = Rect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row])
            is_border = min(box.size) < side / 2  # a line between two of the sheet's cells
            image.fill(NIGHT if is_border and token else colours[token], box)
            if side >= SMALLEST_WRITTEN_CELL and not is_border:
                pygame.draw.rect(image, RULING, box, 1)
                if token and token.isprintable() and not colour_of(token):
                    size, ink = round(side * TEXT_SHARE), ink_on(colours[token])
                    image.blit(
                        label(token[:LONGEST_TEXT], size, ink, box.width - 4), box.move(3, 1)
                    )
    return backdrop


def draw_grid(surface: Surface, xs: list[int], ys: list[int]) -> None:
    """Draws a grid's outline, just outside it, and those of its lines that hide no narrow cell."""
    left, top, width, height = xs[0] - 1, ys[0] - 1, xs[-1] - xs[0] + 2, ys[-1] - ys[0] + 2
    lines = [Rect(x, top, 1, height) for x in (left, *_between_wide_cells(xs), xs[-1])]
    lines += [Rect(left, y, width, 1) for y in (top, *_between_wide_cells(ys), ys[-1])]
    for line in lines:
        surface.fill(GRID_LINE, line.clip(surface.get_clip()))


def _between_wide_cells(edges: list[int]) -> list[int]:
    threes = zip(edges, edges[1:], edges[2:], strict=False)
    return [at for before, at, after in threes if min(at - before, after - at) >= SMALLEST_RULED]


def dim_outside(surface: Surface, place: FRect, kept: Rect) -> None:
    """Darkens all of a place but the part that is kept."""
    seen = Rect(place).inflate(2, 2).clip(surface.get_clip())
    shade = Surface(seen.size, pygame.SRCALPHA)
    shade.fill((*pygame.Color(NIGHT)[:3], DIMMED))
    shade.fill((0, 0, 0, 0), kept.clip(seen).move(-seen.left, -seen.top))
    surface.blit(shade, seen)
