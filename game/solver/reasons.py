"""Why a mistake cost steps, as data. `wording` puts it into words."""

from enum import Enum, auto
from typing import NamedTuple

from game.maze import Move


class Misstep(Enum):
    # John went straight to a chest with which no best route goes on. Beside the right one, it was:
    NEARER_CHEST = auto()
    FARTHER_CHEST = auto()
    EQUALLY_FAR_CHEST = auto()
    # Or he went straight to none:
    TURNED_BACK = auto()  # to where he had just been
    CAME_BACK = auto()  # later, to where the mistake began
    LONG_WAY = auto()


class Reason(NamedTuple):
    misstep: Misstep
    move: Move  # the first of the mistake
    chest_number: int  # how many chests John would have with the next one
