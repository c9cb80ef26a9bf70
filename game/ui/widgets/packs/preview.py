"""A world's look as a player will see it, and the swatches that it is chosen from."""

from pygame import FRect

from game.maze import Level
from game.ui.drawing import art
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.emblems import Emblem
from game.ui.drawing.ground.thumbnails import draw_thumbnail
from game.ui.drawing.theme import GOLD, INK, TEXT, Palette

INSET, LARGEST_EMBLEM, EMBLEM_SHARE = 12, 96, 0.2
WARNING_SIZE, NAME_SIZE, NAME_HEIGHT = 14, 14, 24


def draw_preview(canvas: Canvas, box: FRect, level: Level, emblem: Emblem, warning: str) -> None:
    """Draws a level beside its world's landmark and relic, with any warning over its foot."""
    palette = emblem.palette
    canvas.panel(box, palette.void)
    inside = box.inflate(-2 * INSET, -2 * INSET)
    side = max(min(inside.width * EMBLEM_SHARE, inside.height / 2, LARGEST_EMBLEM), 1)
    for name, anchor in (emblem.landmark, "bottomright"), (emblem.relic, "topright"):
        canvas.blit(art.sprite(name, canvas.px(side), palette), inside.midright, anchor)
    inside.width -= side + INSET
    draw_thumbnail(canvas, level, inside, palette)
    if warning:
        height = canvas.height(warning, WARNING_SIZE, box.width - 2 * INSET) + INSET
        strip = FRect(box.left, box.bottom - height, box.width, height)
        canvas.panel(strip, GOLD)
        canvas.fit(warning, strip.inflate(-2 * INSET, 0), WARNING_SIZE, INK)


def draw_look(canvas: Canvas, box: FRect, name: str, palette: Palette, chosen: bool) -> None:
    """Draws a built-in look's button."""
    picture = _draw_named(canvas, box, name, palette.card, chosen)
    canvas.icon("swatch", picture.center, min(picture.size), palette=palette)


def draw_colour(
    canvas: Canvas, box: FRect, name: str, colour: str, palette: Palette, chosen: bool
) -> None:
    """Draws the button for one of a designer's own colours."""
    picture = _draw_named(canvas, box, name, palette.button, chosen)
    canvas.panel(picture, INK, 8)
    canvas.panel(picture.inflate(-3, -3), colour, 7)


def _draw_named(canvas: Canvas, box: FRect, name: str, back: str, chosen: bool) -> FRect:
    """Draws a button with a name at its foot, and returns the room for its picture."""
    canvas.panel(box, TEXT if chosen else back)
    foot = FRect(box.left + 2, box.bottom - NAME_HEIGHT - 2, box.width - 4, NAME_HEIGHT)
    canvas.fit(name, foot, NAME_SIZE, INK if chosen else TEXT)
    inset = INSET / 2
    return FRect(box.left + inset, box.top + inset, box.width - INSET, foot.top - box.top - inset)
