"""The picture on a celebration card: John cheering beside a relic, under an arch of medals."""

from itertools import pairwise
from math import cos, hypot, pi, sin, sqrt, tau
from typing import NamedTuple

import pygame
from pygame import FRect

from game.ui.drawing import art
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.emblems import Emblem
from game.ui.drawing.theme import FAINT, GOLD, TEXT, Palette

SECONDS = 6.0  # after which the picture is at rest
RAYS = 14
HOPS, HOP_SECONDS, HOP_HEIGHT = 6, 0.55, 0.07
MOST_MEDALS, SHARED_MEDALS, MEDALS_SECONDS = 24, 10, 2.0
ARCH, WIDEST_PITCH = 1.12 * pi, 0.45  # radians
SHOWER, FALL_SECONDS, SHOWER_SIZES = 48, 2.4, (14, 20, 26)
GOLDEN_RATIO = (1 + sqrt(5)) / 2  # its multiples spread things evenly, with no pattern to see
LEAST_SIDE, LEAST_FOR_NUMBERS = 90, 30
# Sizes and places are in sides of the picture's square, from its middle.
ARCH_RADIUS, LARGEST_MEDAL = 0.42, 0.14
GROUND_SIZE, GROUND_DOWN = 0.86, 0.2
JOHN_SIZE = 0.4
CHEST_SIZE, CHEST_PLACE = 0.2, (-0.265, 0.235)
RELIC_SIZE, RELIC_PLACE = 0.3, (0.28, 0.19)
SPARKLES = (-0.24, -0.13, 0.06), (0.22, -0.19, 0.045), (0.28, 0.0, 0.055), (0.45, 0.2, 0.045)


class Medal(NamedTuple):
    """The stars earned in one level or one world."""

    palette: Palette
    stars: int
    perfect: bool


def grouped_medals(medals: list[Medal]) -> list[Medal]:
    """The medals, or if there are too many for the arch, one for each equal group of them."""
    if len(medals) <= MOST_MEDALS:
        return medals
    cuts = [len(medals) * index // SHARED_MEDALS for index in range(SHARED_MEDALS + 1)]
    shared = []
    for first, end in pairwise(cuts):
        run = medals[first:end]
        stars = sum(medal.stars for medal in run)
        shared.append(Medal(run[0].palette, stars, all(medal.perfect for medal in run)))
    return shared


class CelebrationPicture(NamedTuple):
    palette: Palette
    ground: str  # the sprite that John stands on
    shower: str  # and the one that rains down
    medals: list[Medal]
    prize: Emblem

    def draw_still(self, canvas: Canvas, area: FRect) -> None:
        """Draws the parts that do not move: rays over the screen, and the ground in `area`."""
        canvas.fill(canvas.rect, self.palette.void)
        self._draw_rays(canvas, area.center)
        if min(area.size) >= LEAST_SIDE:
            self._put(canvas, area, self.ground, (0, GROUND_DOWN), GROUND_SIZE)
            self._put(canvas, area, "shadow", (0, 0), JOHN_SIZE)
            self._put(canvas, area, "chest", CHEST_PLACE, CHEST_SIZE)
            in_its_colours = self._replace(palette=self.prize.palette)
            in_its_colours._put(canvas, area, self.prize.relic, RELIC_PLACE, RELIC_SIZE)
            for right, down, size in SPARKLES:
                self._put(canvas, area, "sparkle", (right, down), size)

    def draw_motion(self, canvas: Canvas, area: FRect, age: float) -> None:
        """Draws the parts that move, as they are `age` seconds after the card opened."""
        self._draw_shower(canvas, age)
        if min(area.size) >= LEAST_SIDE:
            hop = abs(sin(pi * age / HOP_SECONDS)) if age < HOPS * HOP_SECONDS else 0
            self._put(canvas, area, "legs-0 cheering", (0, -HOP_HEIGHT * hop), JOHN_SIZE)
            if self.medals:
                self._draw_arch(canvas, area.center, min(area.size), age)

    def _put(self, canvas: Canvas, area: FRect, names: str, place: Point, size: float) -> None:
        side = min(area.size)
        at = area.centerx + place[0] * side, area.centery + place[1] * side
        canvas.blit(art.sprite(names, canvas.px(size * side), self.palette), at)

    def _draw_rays(self, canvas: Canvas, middle: Point) -> None:
        x, y = map(canvas.px, middle)
        reach = 2 * hypot(*canvas.surface.size)
        for ray in range(RAYS):
            edges = (tau * (ray + share) / RAYS for share in (0.25, 0.75))
            ends = [(x + reach * cos(angle), y + reach * sin(angle)) for angle in edges]
            pygame.draw.polygon(canvas.surface, self.palette.haze, [(x, y), *ends])

    def _draw_shower(self, canvas: Canvas, age: float) -> None:
        for drop in range(SHOWER):
            fallen = (age - drop / SHOWER * (SECONDS - FALL_SECONDS)) / FALL_SECONDS
            if 0 < fallen < 1:
                size = SHOWER_SIZES[drop % len(SHOWER_SIZES)]
                x = drop * GOLDEN_RATIO % 1 * canvas.rect.width + size * sin(tau * fallen + drop)
                canvas.icon(self.shower, (x, fallen * (canvas.rect.height + 2 * size) - size), size)

    def _draw_arch(self, canvas: Canvas, middle: Point, side: float, age: float) -> None:
        """Draws the medals that have appeared so far, which they do one by one from the left."""
        count, radius = len(self.medals), ARCH_RADIUS * side
        pitch = min(ARCH / count, WIDEST_PITCH)
        size = min(0.92 * pitch * radius, LARGEST_MEDAL * side)
        for index, medal in enumerate(self.medals):
            if age >= MEDALS_SECONDS * (index + 1) / count:
                angle = (index - (count - 1) / 2) * pitch
                at = middle[0] + radius * sin(angle), middle[1] - radius * cos(angle)
                _draw_medal(canvas, medal, at, size)


def _draw_medal(canvas: Canvas, medal: Medal, at: Point, size: float) -> None:
    rim = GOLD if medal.perfect else FAINT
    canvas.blit(art.sprite("world-medal", canvas.px(size), medal.palette, rim), at)
    x, y = at
    if size < LEAST_FOR_NUMBERS:
        canvas.icon("star" if medal.perfect else "star-empty", at, size * 0.55)
    else:
        canvas.icon("star", (x, y - size * 0.17), size * 0.36)
        canvas.text(str(medal.stars), (x, y + size * 0.19), size * 0.32, TEXT)
