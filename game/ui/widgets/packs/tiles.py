"""A level's tile and a world's heading, on the screen of a pack that is being made."""

from typing import NamedTuple

from pygame import FRect

from game.maze import Level
from game.ui.drawing import art
from game.ui.drawing.canvas import ROUND, Canvas, Point
from game.ui.drawing.emblems import Emblem
from game.ui.drawing.ground.thumbnails import draw_thumbnail
from game.ui.drawing.theme import BAD, FAINT, GOLD, INK, Palette
from game.ui.widgets.packs.pictures import Pictures

INSET, TITLE_HEIGHT, NOTE_HEIGHT = 6, 20, 20
TITLE_SIZE, NOTE_SIZE, LEAST_SIZE = 14, 12, 11
WORLD_TITLE_SIZE, LANDMARK, BADGE = 18, 48, 22
CARRIED_LEVEL, CARRIED_WORLD = (92, 76), (200, 64)


class LevelTile(NamedTuple):
    level: Level
    title: str
    note: str  # its grade, or what is wrong with it
    warning: str  # the colour of its badge, if it has one
    palette: Palette

    def draw(self, canvas: Canvas, box: FRect, pictures: Pictures) -> None:
        canvas.panel(box, self.palette.void)
        inside = box.inflate(-2 * INSET, -2 * INSET)
        picture = FRect(inside.topleft, (inside.width, inside.height - TITLE_HEIGHT - NOTE_HEIGHT))
        pictures.draw(canvas, self.level, picture, self.palette)
        title = FRect(inside.left, picture.bottom + INSET, inside.width, TITLE_HEIGHT)
        canvas.fit(self.title, title, TITLE_SIZE, least=LEAST_SIZE)
        note = title.move(0, NOTE_HEIGHT - 2)
        canvas.fit(self.note, note, NOTE_SIZE, self.warning or FAINT)
        draw_badge(canvas, box, self.warning)

    def draw_carried(self, canvas: Canvas, at: Point) -> None:
        """Draws it small, so as not to hide where it would go."""
        box = FRect((0, 0), CARRIED_LEVEL).move_to(center=at)
        _draw_rim(canvas, box)
        canvas.panel(box, self.palette.void)
        draw_thumbnail(canvas, self.level, box.inflate(-2 * INSET, -2 * INSET), self.palette)


class WorldHeading(NamedTuple):
    emblem: Emblem
    title: str
    note: str
    warning: str  # the colour of its badge, if it has one

    def draw(self, canvas: Canvas, box: FRect) -> None:
        palette = self.emblem.palette
        canvas.panel(box, palette.void)
        landmark = art.sprite(self.emblem.landmark, canvas.px(LANDMARK), palette)
        left = canvas.blit(landmark, (box.left + INSET, box.centery), "midleft").right + INSET
        width = box.right - INSET - left
        most = box.height - NOTE_HEIGHT - INSET
        height = min(canvas.height(self.title, WORLD_TITLE_SIZE, width) + 1, most)
        title = FRect(left, box.centery - (height + NOTE_HEIGHT) / 2, width, height)
        canvas.fit(self.title, title, WORLD_TITLE_SIZE, left=True, least=LEAST_SIZE)
        at = left, title.bottom + NOTE_HEIGHT / 2
        canvas.text(self.note, at, NOTE_SIZE, FAINT, "midleft", width)
        draw_badge(canvas, box, self.warning)

    def draw_carried(self, canvas: Canvas, at: Point) -> None:
        box = FRect((0, 0), CARRIED_WORLD).move_to(center=at)
        _draw_rim(canvas, box)
        self.draw(canvas, box)


class Summary(NamedTuple):
    """How a pack's check stands."""

    text: str
    icon: str
    colour: str


def draw_summary(canvas: Canvas, box: FRect, summary: Summary, palette: Palette) -> None:
    canvas.panel(box, palette.card)
    words = FRect(box.left + INSET, box.centery, box.width - 2 * INSET, box.height / 2 - 2)
    words.height = min(words.height, 2 * TITLE_HEIGHT - INSET)
    mark = FRect(0, 0, BADGE + 2, BADGE + 2).move_to(midbottom=words.midtop)
    _draw_mark(canvas, mark, summary.icon, summary.colour)
    canvas.fit(summary.text, words, TITLE_SIZE + 1, summary.colour)


def warning_colour(is_serious: bool) -> str:
    return BAD if is_serious else GOLD


def draw_badge(canvas: Canvas, box: FRect, colour: str) -> None:
    """Marks the corner of a box with an exclamation mark, if there is a colour for it."""
    if colour:
        badge = FRect(box.right - BADGE - 3, box.top + 3, BADGE, BADGE)
        canvas.panel(badge.inflate(3, 3), INK, ROUND)
        _draw_mark(canvas, badge, "alert", colour)


def _draw_rim(canvas: Canvas, box: FRect) -> None:
    canvas.panel(box.inflate(INSET, INSET), GOLD, 15)


def _draw_mark(canvas: Canvas, box: FRect, icon: str, colour: str) -> None:
    canvas.panel(box, colour, ROUND)
    canvas.icon(icon, box.center, box.width - INSET, INK)
