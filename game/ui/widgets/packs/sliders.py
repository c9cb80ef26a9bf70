"""Choosing a colour by its hue, saturation and lightness."""

from enum import Enum
from typing import NamedTuple

from pygame import Color, FRect, Surface
from pygame.transform import smoothscale

from game.ui.drawing.canvas import ROUND, Canvas
from game.ui.drawing.theme import FAINT, INK, TEXT

STOPS = 25  # the colours that a track is blended from
TRACK, KNOB, LABEL_SIZE = 14, 22, 11
OPAQUE = 100
STEPS = 36  # presses of a button, from one end of a track to the other


class Channel(Enum):
    """One of the three, in the order of `Hsl`, with its greatest value."""

    HUE = 0, 359
    SATURATION = 1, 100
    LIGHTNESS = 2, 100

    def __init__(self, index: int, most: int) -> None:
        self.index, self.most = index, most


class Hsl(NamedTuple):
    """Unlike `#rrggbb`, this keeps its hue when it is made grey, black or white."""

    hue: float
    saturation: float
    lightness: float

    @classmethod
    def of(cls, colour: str) -> "Hsl":
        return cls(*Color(colour).hsla[:3])

    @property
    def colour(self) -> str:
        colour = Color(0)
        hue, saturation, lightness = (min(self[each.index], each.most) for each in Channel)
        colour.hsla = hue, saturation, lightness, OPAQUE
        return "#" + bytes(colour)[:3].hex()

    def share(self, channel: Channel) -> float:
        return self[channel.index] / channel.most

    def with_share(self, channel: Channel, share: float) -> "Hsl":
        values = list(self)
        values[channel.index] = min(max(share, 0), 1) * channel.most
        return Hsl(*values)


def share_at(box: FRect, x: float) -> float:
    """How far along a slider a point is."""
    return (x - box.left - KNOB / 2) / (box.width - KNOB)


def draw_slider(canvas: Canvas, box: FRect, hsl: Hsl, channel: Channel) -> None:
    """Draws a track of the colours that a channel leads to, with a knob at the present one."""
    canvas.text(channel.name.title(), (box.left + KNOB / 2, box.top), LABEL_SIZE, FAINT, "topleft")
    stops = Surface((STOPS, 1))
    for stop in range(STOPS):
        stops.set_at((stop, 0), hsl.with_share(channel, stop / (STOPS - 1)).colour)
    track = FRect(box.left + KNOB / 2, box.bottom - (KNOB + TRACK) / 2 - 4, box.width - KNOB, TRACK)
    canvas.panel(track.inflate(4, 4), INK, 4)
    canvas.blit(smoothscale(stops, canvas.pixels(track).size), track.center)
    knob = FRect(0, 0, KNOB, KNOB)
    knob.center = track.left + track.width * hsl.share(channel), track.centery
    canvas.panel(knob.inflate(2, 2), INK, ROUND)
    canvas.panel(knob, TEXT, ROUND)
    canvas.panel(knob.inflate(-6, -6), hsl.colour, ROUND)
