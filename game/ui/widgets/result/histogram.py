"""The model players' results as bars, with par and the player's run marked."""

from pygame import FRect

from game.session.play.standing import STUCK, Bin, Standing
from game.ui.drawing.canvas import ROUND, Canvas
from game.ui.drawing.theme import BAD, FAINT, GOLD, INK, MUTED, TEXT, Palette

WAITING = "Model players"
ROOMY_HEIGHT = 80  # with less, the words are smaller
TEXT_SIZE, SMALL_TEXT_SIZE, LEAST_TEXT_SIZE = 13, 10, 8
LINE = 1.3  # in text sizes
PADDING, BAR_GAP, LEAST_BAR, BAR_RADIUS = 6, 3, 2, 3
LABEL_GAP = 3


def draw_histogram(canvas: Canvas, box: FRect, standing: Standing | None, palette: Palette) -> None:
    """Fills a box. Until there is a standing it shows only what is to come."""
    canvas.panel(box, palette.bar, 10)
    is_roomy = box.height >= ROOMY_HEIGHT
    size = TEXT_SIZE if is_roomy else SMALL_TEXT_SIZE
    inside = box.inflate(-2 * PADDING, -PADDING if is_roomy else 0)
    caption = FRect(inside.topleft, (inside.width, size * LINE + 1))
    words = standing.caption if standing else WAITING
    canvas.fit(words, caption, size, FAINT, least=LEAST_TEXT_SIZE)
    if standing:
        chart = FRect(caption.bottomleft, (inside.width, inside.bottom - caption.bottom))
        _draw_chart(canvas, chart, standing.bins, size - is_roomy)


def _draw_chart(canvas: Canvas, box: FRect, bins: list[Bin], size: int) -> None:
    line, pitch = size * LINE, box.width / len(bins)
    base, tallest = box.bottom - line, box.height - 2 * line - 1
    most = max(each.players for each in bins)
    labels = []
    for index, each in enumerate(bins):
        x = box.left + (index + 0.5) * pitch
        colour = GOLD if index == 0 else BAD if each.label == STUCK else FAINT
        height = max(tallest * each.players / most, LEAST_BAR) if each.players else 1
        bar = FRect(x - (pitch - BAR_GAP) / 2, base - height, pitch - BAR_GAP, height)
        canvas.panel(bar, colour if each.players else MUTED, BAR_RADIUS)
        if each.has_run:
            _draw_tag(canvas, FRect(x, bar.top - line - 1, 0, line), box, size)
        place = FRect(x, base, 0, line).inflate(canvas.width(each.label, size), 0).clamp(box)
        labels.append((each.label, place, colour))
    taken: list[FRect] = []
    for label, place, colour in labels[0], labels[-1], *labels[1:-1]:  # the ends matter most
        if place.inflate(2 * LABEL_GAP, 0).collidelist(taken) < 0:
            canvas.text(label, place.center, size, colour)
            taken.append(place)


def _draw_tag(canvas: Canvas, over_bar: FRect, within: FRect, size: int) -> None:
    tag = over_bar.inflate(canvas.width("You", size) + size, 0).clamp(within.inflate(PADDING, 0))
    canvas.panel(tag, TEXT, ROUND)
    canvas.text("You", tag.center, size, INK)
