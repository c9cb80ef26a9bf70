"""A win at a glance: its stars, medal, steps and par, and the histogram."""

from typing import NamedTuple

from pygame import FRect

from game.maze.run import MOST_STARS
from game.session.play.standing import Standing
from game.solver import Review
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import Palette
from game.ui.widgets.buttons import GAP
from game.ui.widgets.figures import LEAST_SIZE, Figure, draw_figures, par_figure
from game.ui.widgets.result.histogram import draw_histogram

STAR_SECONDS = 0.18
ALL_STARS_SECONDS = (MOST_STARS + 1) * STAR_SECONDS
STAR_SPACING = 1.17  # in stars
GROWING_STAR = 0.4, 0.8, 1.2, 1.13, 1  # it swells a little past its last size
# The height of the whole: with the histogram under the stars, beside them, and squeezed.
STACKED, SIDE_BY_SIDE, SQUEEZED = 232, 100, 53
LEAST_HEIGHT_TO_STACK = 560  # of the screen, as are the next two
ROOMY_HEIGHT, ROOMY_WIDTH = 420, 560  # with neither, the buttons leave little room
STACKED_HISTOGRAM = 112
HISTOGRAM_SHARE = 0.62  # of the width, beside the stars
STARS_SHARE = 0.55  # of the height that they share with the figures
WIDEST_FIGURES, LEAST_FIGURES_HEIGHT, SMALL_FIGURES_SIZE = 300, 36, 13


def score_height(screen: FRect) -> float:
    """It depends on the screen alone, so that nothing moves as the parts come in."""
    if screen.height >= LEAST_HEIGHT_TO_STACK:
        return STACKED
    is_roomy = screen.height >= ROOMY_HEIGHT or screen.width >= ROOMY_WIDTH
    return SIDE_BY_SIDE if is_roomy else SQUEEZED


class Score(NamedTuple):
    steps: int
    review: Review | None  # None until it is worked out, as is the standing
    has_medal: bool
    standing: Standing | None
    age: float  # the seconds for which the stars have been coming in

    def draw(self, canvas: Canvas, box: FRect, palette: Palette) -> None:
        own, chart = _split(box)
        stars = FRect(own.topleft, (own.width, own.height * STARS_SHARE))
        self._draw_stars(canvas, stars)
        self._draw_figures(canvas, FRect(stars.bottomleft, (own.width, own.bottom - stars.bottom)))
        draw_histogram(canvas, chart, self.standing, palette)

    def _draw_stars(self, canvas: Canvas, box: FRect) -> None:
        """The stars come in one by one, and then any medal."""
        icons = ["star"] * (self.review.stars if self.review else 0) + ["medal"] * self.has_medal
        places = max(len(icons), MOST_STARS)
        size = min(box.height, box.width / ((MOST_STARS + 1) * STAR_SPACING))
        for index in range(places):
            at = box.centerx + (index - (places - 1) / 2) * size * STAR_SPACING, box.centery
            grown = min(self.age / STAR_SECONDS - index, 1) if index < len(icons) else 0
            if grown < 1 and index < MOST_STARS:
                canvas.icon("star-empty", at, size)
            if grown > 0:
                swell = GROWING_STAR[round(grown * (len(GROWING_STAR) - 1))]
                canvas.icon(icons[index], at, size * swell)

    def _draw_figures(self, canvas: Canvas, box: FRect) -> None:
        figures = [Figure("Steps", str(self.steps))]
        if self.review:
            figures.append(par_figure(self.review.par, self.review.proven))
        if box.height < LEAST_FIGURES_HEIGHT:
            canvas.fit(", ".join(map(str, figures)), box, SMALL_FIGURES_SIZE, least=LEAST_SIZE)
        else:
            draw_figures(canvas, box.inflate(min(WIDEST_FIGURES - box.width, 0), 0), figures)


def _split(box: FRect) -> tuple[FRect, FRect]:
    """The places of the stars with the figures, and of the histogram."""
    own = FRect(box.topleft, (box.width, box.height - GAP / 2))
    chart = own.copy()
    if box.height == STACKED:
        own.height -= STACKED_HISTOGRAM + GAP
        chart.top, chart.height = own.bottom, STACKED_HISTOGRAM
    else:
        chart.width *= HISTOGRAM_SHARE
        chart.right = box.right
        own.width -= chart.width + GAP
    return own, chart
