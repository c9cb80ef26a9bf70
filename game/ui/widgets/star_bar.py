"""A star total, as a bar that fills."""

from pygame import FRect

from game.session.star_totals import StarTotal
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import FAINT, GOLD, Palette
from game.ui.widgets.figures import THINKING

HEIGHT = 28
NAME_SIZE, TOTAL_SIZE, STAR_SIZE, THICKNESS = 13, 15, 15, 5


def draw_star_bar(
    canvas: Canvas, box: FRect, name: str, total: StarTotal, palette: Palette
) -> None:
    y = box.top + TOTAL_SIZE / 2 + 1
    count = f"{total.stars if total.counted else THINKING}/{total.most_stars}"
    words = canvas.text(count, (box.right, y), TOTAL_SIZE, GOLD, "midright")
    canvas.icon("star", (words.left - STAR_SIZE * 0.7, y), STAR_SIZE)
    if canvas.width(name, NAME_SIZE) < words.left - 1.5 * STAR_SIZE - box.left:
        canvas.text(name, (box.left, y), NAME_SIZE, FAINT, "midleft")
    track = FRect(box.left, box.top + TOTAL_SIZE + THICKNESS, box.width, THICKNESS)
    canvas.panel(track, palette.button)
    if total.stars:
        track.width = max(track.width * total.stars / total.most_stars, THICKNESS)
        canvas.panel(track, GOLD)
