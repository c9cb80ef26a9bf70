"""The pictures that stand for a world: its landmark and its relic."""

from typing import NamedTuple

from game.maze.pack_info import PackInfo
from game.ui.drawing.looks import PLAIN, world_palette
from game.ui.drawing.svg import layers
from game.ui.drawing.theme import Palette

PLAIN_VARIANTS = PLAIN, *(f"{PLAIN}-{number}" for number in range(1, 5))


class Emblem(NamedTuple):
    """The names of two sprites, and the colours to draw them in."""

    landmark: str
    relic: str
    palette: Palette


def emblem_of(info: PackInfo, folder: str) -> Emblem:
    """A side path's own pictures, if there are any, or else those of the world's look. Worlds in a
    designer's colours take turns at a few, so that neighbours differ."""
    palette = world_palette(info, folder)
    name = palette.name
    if name == PLAIN:
        listed = [world.folder for world in info.worlds]
        turn = listed.index(folder) if folder in listed else sum(map(ord, folder))
        name = PLAIN_VARIANTS[turn % len(PLAIN_VARIANTS)]
    elif info.world(folder).side and f"landmark-{folder}" in layers():
        name = folder
    return Emblem(f"landmark-{name}", f"relic-{name}", palette)
