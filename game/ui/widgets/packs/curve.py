"""The curve of a pack's difficulty: a point a level, in order, over its world's colour."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from pygame import FRect, draw

from game.design.difficulty import GRADES, TOP_SCORE
from game.ui.drawing.canvas import ROUND, Canvas, Point
from game.ui.drawing.theme import FAINT, TEXT, Palette

PADDING, LABEL_SIZE, LABEL_ROOM = 10, 11, 48
LARGEST_DOT, SMALLEST_DOT, LINE, WORLD_STRIP, BETWEEN_WORLDS = 8, 3, 2, 4, 3
NO_LEVELS = "The curve of difficulty shows here."


class Stretch(NamedTuple):
    """One world's part of the curve."""

    scores: list[int | None]  # None for a level that has none, or none yet
    palette: Palette
    side: bool  # whether it is a side path


class Curve(NamedTuple):
    stretches: Sequence[Stretch]

    @property
    def _count(self) -> int:
        return sum(len(stretch.scores) for stretch in self.stretches)

    def level_at(self, box: FRect, x: float) -> int | None:
        """The number, through the whole pack, of the level whose point is nearest."""
        plot = _plot(box)
        index = int((x - plot.left) / plot.width * self._count)
        return min(max(index, 0), self._count - 1) if self._count else None

    def draw(self, canvas: Canvas, box: FRect, palette: Palette) -> None:
        canvas.panel(box, palette.card)
        if not self._count:
            canvas.fit(NO_LEVELS, box.inflate(-4 * PADDING, 0), LABEL_SIZE + 3, FAINT)
            return
        plot = _plot(box)
        easiest, *_, hardest = GRADES
        for grade, y in (easiest, plot.bottom - PADDING / 2), (hardest, plot.top + PADDING / 2):
            canvas.text(grade, (box.left + PADDING, y), LABEL_SIZE, FAINT, "midleft")
        pitch, left = plot.width / self._count, plot.left
        for stretch in self.stretches:
            if stretch.scores:
                area = FRect(left, plot.top, pitch * len(stretch.scores), plot.height)
                _draw_ground(canvas, stretch.palette, area)
                left = area.right
        dot = FRect(0, 0, *[min(max(pitch / 2, SMALLEST_DOT), LARGEST_DOT)] * 2)
        lines = self.lines(plot)
        for line in lines:
            for ends in pairwise(line):
                start, end = ((canvas.px(x), canvas.px(y)) for x, y in ends)
                draw.aaline(canvas.surface, FAINT, start, end, canvas.px(LINE))
        for point in chain(*lines):
            canvas.panel(dot.move_to(center=point), TEXT, ROUND)

    def lines(self, plot: FRect) -> list[list[Point]]:
        """The points of the main path, through all its worlds, and then those of each side path."""
        lines: list[list[Point]] = [[]]
        pitch, first = plot.width / self._count, 0
        for stretch in self.stretches:
            points = [
                (plot.left + (index + 0.5) * pitch, plot.bottom - plot.height * score / TOP_SCORE)
                for index, score in enumerate(stretch.scores, first)
                if score is not None
            ]
            if stretch.side:
                lines.append(points)
            else:
                lines[0] += points
            first += len(stretch.scores)
        return lines


def _plot(box: FRect) -> FRect:
    plot = box.inflate(-2 * PADDING - LABEL_ROOM, -2 * PADDING - WORLD_STRIP)
    return plot.move(LABEL_ROOM / 2, -WORLD_STRIP / 2)


def _draw_ground(canvas: Canvas, palette: Palette, area: FRect) -> None:
    ground = area.inflate(-min(BETWEEN_WORLDS, area.width / 2), PADDING)
    canvas.panel(ground, palette.void, WORLD_STRIP)
    canvas.panel(FRect(ground.bottomleft, (ground.width, WORLD_STRIP)), palette.top, ROUND)
