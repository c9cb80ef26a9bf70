"""Named figures, such as steps and par."""

from typing import NamedTuple

from pygame import FRect

from game.session.play.coach import Coach
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import FAINT, GOLD, TEXT

NAME_SIZE, VALUE_SIZE = 14, 22
STACKED_NAME_SIZE, STACKED_VALUE_SIZE = 12, 19
ICON_SIZE, LEAST_SIZE = 20, 9
LEAST_SPACE = 12  # between figures on one line
THINKING = "..."


class Figure(NamedTuple):
    name: str
    value: str
    colour: str = TEXT
    icon: str = ""  # a mark after the value

    def __str__(self) -> str:
        return f"{self.name} {self.value}"


def par_figure(steps: int, proven: bool) -> Figure:
    """The figure for a par, which is named "Best known" unless it is proven."""
    return Figure("Par" if proven else "Best known", str(steps), GOLD)


def par_so_far(coach: Coach) -> Figure:
    if coach.par:
        return par_figure(coach.par.steps, coach.par.proven)
    return Figure("Par", "none" if coach.error else THINKING, GOLD)


def draw_figures(canvas: Canvas, area: FRect, figures: list[Figure]) -> None:
    """Spreads figures across an area, each name over its value if they are crowded."""
    room = area.width / len(figures)
    widths = [
        (canvas.width(figure.name, NAME_SIZE), canvas.width(figure.value, VALUE_SIZE))
        for figure in figures
    ]
    icon_room = ICON_SIZE if any(figure.icon for figure in figures) else 0
    crowded = any(name + value + icon_room > room - LEAST_SPACE for name, value in widths)
    for index, (name, value, colour, icon) in enumerate(figures):
        x, y = area.left + (index + 0.5) * room, area.centery
        if crowded:
            width = room - ICON_SIZE if icon else room
            above = FRect(x - room / 2 + 1, y - 25, room - 2, 24)
            canvas.fit(name, above, STACKED_NAME_SIZE, FAINT, least=LEAST_SIZE)
            box = FRect(x - width / 2, y - 6, width, 25)
            size = canvas.size_to_fit(value, box, STACKED_VALUE_SIZE, LEAST_SIZE) or LEAST_SIZE
            box = canvas.text(value, box.center, size, colour, width=width)
        else:
            name_width, value_width = widths[index]
            x += (name_width - value_width) / 2
            canvas.text(name, (x - 3, y + 2), NAME_SIZE, FAINT, "midright")
            box = canvas.text(value, (x + 3, y), VALUE_SIZE, colour, "midleft")
        if icon:
            canvas.icon(icon, (box.right + ICON_SIZE * 0.6, box.centery), ICON_SIZE, GOLD)
